#include "authoring/formats/recordings/json_frames.h"

#include <sstream>

#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kDeepest = 32;
constexpr int kMostValuesInFrame = 200'000;

class Splitter final : public Json::json_sax_t {
 public:
  Splitter(const Path& path, const std::function<void(const Json&)>& take)
      : name_(to_text(path)), take_(take) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return add(nullptr); }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& name) override {
    open_.back().key = name;
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const Json::exception& /*error*/) override {
    last_token = token;
    return false;
  }

  Json header;
  std::string last_token;
  bool has_frames = false;

 private:
  struct Level {
    Json value;
    std::string key{};
  };

  [[nodiscard]] bool is_in_list() const {
    return open_.back().value.is_array() &&
           (open_.size() == 1 || (open_.size() == 2 && open_.front().key == "frames"));
  }

  bool open(Json container) {
    if (open_.size() == kDeepest) {
      throw Error("{}: nests deeper than {}, so it is no tracker's recording", name_, kDeepest);
    }
    if (open_.empty()) has_list_ = false;
    open_.push_back({std::move(container)});
    return true;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }

  void hand_over(const Json& frame) {
    take_(frame);
    has_frames = true;
    values_ = 0;
  }

  bool add(Json value) {
    if (++values_ > kMostValuesInFrame) {
      throw Error("{}: has more than {} values outside a list of frames, or in one frame", name_,
                  kMostValuesInFrame);
    }
    if (open_.empty()) {
      if (!has_list_) hand_over(value);
      header = std::move(value);
    } else if (is_in_list() && !is_json_point(value)) {
      // An array of points is one frame, and not a list of frames.
      has_list_ = true;
      hand_over(value);
    } else if (Level& level = open_.back(); level.value.is_array()) {
      level.value.push_back(std::move(value));
    } else {
      level.value[level.key] = std::move(value);
    }
    return true;
  }

  std::string name_;
  const std::function<void(const Json&)>& take_;
  std::vector<Level> open_;
  int values_ = 0;
  bool has_list_ = false;
};

// Python writes NaN, which JSON lacks. An empty array is as long, and no number either.
std::string without_nan(std::string text) {
  for (std::size_t at = 0; (at = text.find("NaN", at)) != std::string::npos;) {
    text.replace(at, 3, "[ ]");
  }
  return text;
}

}  // namespace

JsonRemainder for_each_json_frame(const Path& path, const std::function<void(const Json&)>& take) {
  std::istringstream stream(without_nan(read_text(path, TextSyntax::kUtf8Only)));
  Splitter splitter(path, take);
  while (!(stream >> std::ws).eof()) {
    if (Json::sax_parse(stream, &splitter, Json::input_format_t::json, false, true)) continue;
    if (stream.eof() && splitter.has_frames) return {.header = {}, .is_cut_short = true};
    stream.clear();
    const std::string& token = splitter.last_token;
    throw Error("{}: line {}: is not valid JSON at {}; save it again", to_text(path),
                line_at(stream.view(), stream.tellg()),
                quote(token.substr(token.size() - std::min<std::size_t>(token.size(), 30))));
  }
  return {std::move(splitter.header)};
}

}  // namespace limber
