#include "authoring/formats/gltf/item.h"

#include <rapidjson/error/en.h>

#include <charconv>
#include <numeric>

#include "authoring/formats/text/words.h"

namespace limber::gltf {
namespace {

/// Parsing, copying and writing JSON recurse, so its depth is bounded.
constexpr int kDeepestJson = 200;

/// Passes what RapidJSON reads on to its document, with exact numbers and within the depth.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
struct Filter : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Filter> {
  using Size = rapidjson::SizeType;

  explicit Filter(rapidjson::Document& destination) : out(destination) {}

  bool Null() { return out.Null(); }
  bool Bool(bool value) { return out.Bool(value); }
  bool RawNumber(const char* text, Size size, bool /*copy*/) {
    std::int64_t whole = 0;
    const auto [end, fault] = std::from_chars(text, text + size, whole);
    if (end == text + size && fault == std::errc()) return out.Int64(whole);
    const std::optional<double> number = parse_number({text, size});
    return number ? out.Double(*number) : out.Null();
  }
  bool String(const char* text, Size size, bool copy) { return out.String(text, size, copy); }
  bool StartObject() { return ++depth <= kDeepestJson && out.StartObject(); }
  bool StartArray() { return ++depth <= kDeepestJson && out.StartArray(); }
  bool EndObject(Size count) { return --depth >= 0 && out.EndObject(count); }
  bool EndArray(Size count) { return --depth >= 0 && out.EndArray(count); }
  // NOLINTEND(readability-identifier-naming)

  rapidjson::Document& out;
  int depth = 0;
};

std::string_view text_of(const rapidjson::Value& string) {
  return {string.GetString(), string.GetStringLength()};
}

}  // namespace

Item Item::operator[](std::string_view key) const {
  if (!is_object()) return {};
  for (auto member = value_->MemberBegin(); member != value_->MemberEnd(); ++member) {
    if (text_of(member->name) == key) return {member->value, text_of(member->name)};
  }
  return {};
}

std::vector<Item> Item::elements() const {
  std::vector<Item> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = element(i);
  return all;
}

std::vector<Item> Item::members() const {
  std::vector<Item> all;
  if (!is_object()) return all;
  for (auto member = value_->MemberBegin(); member != value_->MemberEnd(); ++member)
    all.push_back({member->value, text_of(member->name)});
  return all;
}

void Item::expect(bool is_so, std::string_view kind) const {
  if (!is_so) throw Error("is not valid glTF: {} is not {}; export it again", quote(key_), kind);
}

void Item::expect_numbers(std::size_t count) const {
  expect(is_array(), "a list");
  if (value_->Size() == count) return;
  throw Error("{} has {} numbers where {} belong; export it again", quote(key_), value_->Size(),
              count);
}

double Item::number(double fallback) const {
  if (!*this) return fallback;
  expect(is_number(), "a number");
  return value_->GetDouble();
}

bool Item::flag() const {
  if (!*this) return false;
  expect(value_->IsBool(), "true or false");
  return value_->GetBool();
}

std::string_view Item::text() const {
  if (!*this) return {};
  expect(is_text(), "text");
  return text_of(*value_);
}

Json Item::to_json() const {
  if (!*this) return {};
  if (is_text()) return text();
  if (is_number()) return value_->IsInt64() ? Json(value_->GetInt64()) : Json(value_->GetDouble());
  if (value_->IsBool()) return flag();
  Json copy = is_array() ? Json::array() : Json::object();
  for (std::size_t i = 0; i < size(); ++i) copy.push_back(element(i).to_json());
  // Of a repeated key the first counts, as it does for operator[].
  for (const Item member : members()) copy.emplace(member.key(), member.to_json());
  return copy;
}

void Document::parse(std::string_view text) {
  // RapidJSON's own numbers are not exact in their last digit.
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  // Checking UTF-8 takes a third of the time, and most documents are ASCII.
  const bool is_ascii = std::reduce(text.begin(), text.end(), 0, std::bit_or()) >> 7 == 0;
  // It reads a whole UTF-8 sequence before it looks for the end.
  text_.assign(text.size() + 4, '\0');
  text.copy(text_.data(), text.size());
  rapidjson::ParseResult result;
  auto read = [&](rapidjson::Document& values) {
    rapidjson::InsituStringStream stream(text_.data());
    Filter filter(values);
    rapidjson::Reader reader;
    result = is_ascii
                 ? reader.Parse<kFlags>(stream, filter)
                 : reader.Parse<kFlags | rapidjson::kParseValidateEncodingFlag>(stream, filter);
    return !result.IsError();
  };
  values_.Populate(read);
  if (!result.IsError()) return;
  const auto line = line_at(text, std::min(result.Offset(), text.size()));
  if (result.Code() == rapidjson::kParseErrorTermination)
    throw Error("line {}: its JSON is nested more than {} deep; export it again", line,
                kDeepestJson);
  std::string_view cause = rapidjson::GetParseError_En(result.Code());
  cause.remove_suffix(1);
  throw Error("line {}: is not valid glTF: {}; export it again", line, cause);
}

}  // namespace limber::gltf
