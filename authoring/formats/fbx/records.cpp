#include "authoring/formats/fbx/records.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "authoring/formats/text/unpacking.h"
#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber::fbx {
namespace {

constexpr std::size_t kDeepestRecord = 32;
constexpr std::size_t kBestDeflation = 1032;
constexpr std::size_t kBinaryHeader = 23;
constexpr std::size_t kMaxFooterSize = 176;
constexpr std::string_view kFooterEnd =
    "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
constexpr std::uint32_t kFirstWideVersion = 7500;

/// The size of a number of that type, or of an element of an array of them; otherwise 0.
std::size_t size_of(char type) {
  switch (type | ' ') {
    case 'b':
    case 'c':
    case 'z':
      return 1;
    case 'y':
      return 2;
    case 'i':
    case 'f':
      return 4;
    case 'l':
    case 'd':
      return 8;
    default:
      return 0;
  }
}

bool is_binary_array(char type) { return type >= 'a' && size_of(type) > 0; }

template <class T>
T load(const char* bytes, bool is_big_endian) {
  T value;
  char* const target = reinterpret_cast<char*>(&value);
  std::memcpy(target, bytes, sizeof value);
  if (is_big_endian) std::reverse(target, target + sizeof value);
  return value;
}

double load_number(const Value& value, const char* bytes) {
  switch (value.type | ' ') {
    case 'y':
      return load<std::int16_t>(bytes, value.is_big_endian);
    case 'i':
      return load<std::int32_t>(bytes, value.is_big_endian);
    case 'l':
      return static_cast<double>(load<std::int64_t>(bytes, value.is_big_endian));
    case 'f':
      return load<float>(bytes, value.is_big_endian);
    case 'd':
      return load<double>(bytes, value.is_big_endian);
    default:
      return static_cast<std::uint8_t>(*bytes);
  }
}

double finite(std::optional<double> number) {
  if (number && std::isfinite(*number)) return *number;
  throw Error("has something else where a finite number belongs; export it again");
}

bool is_separator(char c) { return c == ',' || is_space(c); }

template <class Visit>
void for_each_word(std::string_view list, Visit visit) {
  for (const char *at = list.data(), *end = at + list.size(); at != end;) {
    const char* const stop = std::find_if(at, end, is_separator);
    if (stop != at) visit(std::string_view(at, stop));
    at = stop == end ? end : stop + 1;
  }
}

template <class T, class FromText, class FromBytes>
std::vector<T> elements_of(const Record& record, FromText from_text, FromBytes from_bytes) {
  if (record.values.empty()) return {};
  const auto& [type, bytes, count, deflated, is_big_endian] = record.values[0];
  std::vector<T> all;
  all.reserve(count);
  if (type == Value::kList) {
    for_each_word(bytes, [&](std::string_view word) { all.push_back(from_text(word)); });
    return all;
  }
  if (!is_binary_array(type)) throw Error("its {:.40} are no array; export it again", record.name);
  const std::size_t size = size_of(type);
  std::string inflated(deflated ? count * size : 0, '\0');
  uLongf length = inflated.size();
  if (length > 0 &&
      (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK ||
       length != inflated.size())) {
    throw Error("its compressed {:.40} are damaged; copy or export it again", record.name);
  }
  const char* const first = deflated ? inflated.data() : bytes.data();
  for (std::size_t i = 0; i < count; ++i)
    all.push_back(from_bytes(record.values[0], first + i * size));
  return all;
}

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view file) : file_(file) {
    is_big_endian_ = take(kBinaryHeader).back() != 0;
    wide_ = read<std::uint32_t>() >= kFirstWideVersion;
  }

  void read_children(Record& parent, std::size_t end, std::size_t depth) {
    if (depth > kDeepestRecord)
      fail(fmt::format("records are nested more than {} deep", kDeepestRecord));
    while (at_ < end && !(depth == 0 && is_at_footer())) {
      const std::uint64_t record_end = read_size();
      const std::uint64_t values = read_size();
      read_size();
      const std::string_view name = take(read<std::uint8_t>());
      if (record_end == 0 && name.empty()) return;
      if (record_end > end) fail("a record runs past its end");
      Record& record = parent.children.emplace_back(Record{name});
      for (std::uint64_t i = 0; i < values; ++i) record.values.push_back(read_value());
      // Some writers leave the end of a record without children at 0.
      if (record_end == 0) continue;
      read_children(record, record_end, depth + 1);
      if (at_ != record_end) fail("a record is not as long as it claims");
    }
  }

 private:
  [[noreturn]] void fail(std::string_view fault) const {
    throw Error("byte {}: {}; copy or export it again", at_, fault);
  }

  /// For a file whose top-level records are not followed by a null record. The footer is a 16-byte
  /// id, zeros, the version, 120 zeros and a constant; some writers put only zeros.
  [[nodiscard]] bool is_at_footer() const {
    const std::string_view rest = file_.substr(at_);
    if (rest.size() > kMaxFooterSize) return false;
    return rest.ends_with(kFooterEnd) || rest.find_first_not_of('\0') == rest.npos;
  }

  std::string_view take(std::size_t size) {
    if (size > file_.size() - at_) fail("the file is cut short");
    at_ += size;
    return file_.substr(at_ - size, size);
  }

  template <class T>
  T read() {
    return load<T>(take(sizeof(T)).data(), is_big_endian_);
  }

  std::uint64_t read_size() { return wide_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

  Value read_value() {
    Value value{.type = read<char>(), .is_big_endian = is_big_endian_};
    if (value.type == 'S' || value.type == 'R') {
      value.bytes = take(read<std::uint32_t>());
    } else if (size_of(value.type) == 0) {
      fail("a value is of an unknown type");
    } else if (!is_binary_array(value.type)) {
      value.bytes = take(size_of(value.type));
    } else {
      value.count = read<std::uint32_t>();
      value.deflated = read<std::uint32_t>() != 0;
      value.bytes = take(read<std::uint32_t>());
      const std::size_t size = value.count * size_of(value.type);
      if (value.deflated ? size > kBestDeflation * value.bytes.size()
                         : size != value.bytes.size()) {
        fail(
            fmt::format("an array claims {} numbers in {} bytes", value.count, value.bytes.size()));
      }
      inflated_ += size;
      if (inflated_ > unpacking_limit(file_.size())) fail(past_unpacking_limit());
    }
    return value;
  }

  std::string_view file_;
  std::size_t at_ = 0;
  std::size_t inflated_ = 0;
  bool wide_ = false;
  bool is_big_endian_ = false;
};

class TextParser {
 public:
  explicit TextParser(std::string_view file) : file_(file) {}

  void read_children(Record& parent, std::size_t depth) {
    if (depth > kDeepestRecord)
      fail(fmt::format("records are nested more than {} deep", kDeepestRecord));
    for (std::string_view token = next(); token != "}" || depth == 0; token = next()) {
      if (token.empty() && depth == 0) return;
      if (token.empty()) fail("the file is cut short");
      if (token[0] != '"' && token.back() == ':') {
        parent.children.push_back({token.substr(0, token.size() - 1)});
      } else if (parent.children.empty() || token == "}") {
        fail(fmt::format("{} is not FBX", quote(token)));
      } else if (token == "{") {
        read_children(parent.children.back(), depth + 1);
      } else {
        parent.children.back().values.push_back(to_value(token));
      }
    }
  }

 private:
  [[noreturn]] void fail(std::string_view fault) const {
    throw Error("line {}: {}; copy or export it again", line_at(file_, at_), fault);
  }

  /// Moves past the next `closer`, and returns what lay before it.
  std::string_view until(char closer) {
    const std::size_t start = at_;
    const std::size_t end = file_.find(closer, start);
    if (end == std::string_view::npos) fail("the file is cut short");
    at_ = end + 1;
    return file_.substr(start, end - start);
  }

  std::string_view next() {
    while (at_ < file_.size() && (is_separator(file_[at_]) || file_[at_] == ';')) {
      at_ =
          file_[at_] == ';' ? std::min(file_.find_first_of("\r\n\f", at_), file_.size()) : at_ + 1;
    }
    if (at_ == file_.size()) return {};
    const std::size_t start = at_++;
    if (file_[start] == '"') {
      until('"');
    } else if (file_[start] != '{' && file_[start] != '}') {
      const auto ends_word = [](char c) {
        return is_separator(c) || c == '{' || c == '}' || c == '"' || c == ';';
      };
      while (at_ < file_.size() && file_[at_ - 1] != ':' && !ends_word(file_[at_])) ++at_;
    }
    return file_.substr(start, at_ - start);
  }

  /// An array is written `*3 { a: 1,2,3 }`.
  Value to_value(std::string_view token) {
    if (token[0] == '"') return {'S', token.substr(1, token.size() - 2)};
    if (token[0] != '*') return {Value::kWord, token};
    if (next() != "{") fail("an array has no body");
    const std::string_view body = until('}');
    for (const char stray : {'{', '"', ';'}) {
      if (body.find(stray) != std::string_view::npos) fail("an array holds more than numbers");
    }
    Value list{Value::kList, body.substr(body.find(':') + 1)};
    for_each_word(list.bytes, [&](std::string_view /*word*/) { ++list.count; });
    if (parse_number(token.substr(1)) != list.count) {
      fail(
          fmt::format("an array claims {} numbers and has {}", quote(token.substr(1)), list.count));
    }
    return list;
  }

  std::string_view file_;
  std::size_t at_ = 0;
};

}  // namespace

double Value::number() const {
  const bool binary = size_of(type) > 0 && !is_binary_array(type);
  return finite(binary ? load_number(*this, bytes.data()) : parse_number(bytes));
}

std::int64_t Value::integer() const {
  if (type == 'L') return load<std::int64_t>(bytes.data(), is_big_endian);
  if (type == 'I') return load<std::int32_t>(bytes.data(), is_big_endian);
  std::int64_t whole = 0;
  const auto [end, fault] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), whole);
  if (type == kWord && fault == std::errc() && end == bytes.data() + bytes.size()) return whole;
  throw Error("has {} where an object's number belongs; export it again", quote(bytes));
}

const Record& Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? none : *found;
}

std::string_view Record::text(std::size_t index) const {
  return index < values.size() && values[index].type == 'S' ? values[index].bytes : "";
}

double Record::number_or(double absent, std::size_t index) const {
  return index < values.size() ? values[index].number() : absent;
}

std::vector<double> Record::numbers() const {
  return elements_of<double>(
      *this, [](std::string_view word) { return finite(parse_number(word)); },
      [](const Value& array, const char* bytes) { return finite(load_number(array, bytes)); });
}

std::vector<std::uint32_t> Record::words() const {
  const auto from_text = [](std::string_view word) {
    const double number = finite(parse_number(word));
    return number == std::trunc(number) && std::abs(number) < 0x1p32
               ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number))
               : std::bit_cast<std::uint32_t>(static_cast<float>(number));
  };
  return elements_of<std::uint32_t>(*this, from_text, [&](const Value& array, const char* bytes) {
    if (size_of(array.type) == sizeof(std::uint32_t))
      return load<std::uint32_t>(bytes, array.is_big_endian);
    throw Error("its {:.40} are not 32-bit numbers; export it again", name);
  });
}

bool is_binary(std::string_view file) { return file.starts_with("Kaydara FBX Binary"); }

Record parse_records(std::string_view file) {
  Record root;
  if (is_binary(file)) {
    BinaryParser(file).read_children(root, file.size(), 0);
  } else {
    TextParser(file).read_children(root, 0);
  }
  return root;
}

}  // namespace limber::fbx
