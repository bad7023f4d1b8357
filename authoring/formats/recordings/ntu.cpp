#include <charconv>

#include "authoring/formats/recordings/readers.h"
#include "authoring/formats/text/words.h"
#include "runtime/track/landmarks.h"

namespace limber {
namespace {

struct EndOfFile {};

class Words {
 public:
  explicit Words(const Path& path) : name_(to_text(path)), text_(read_text(path)) {}

  bool is_at_end() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return at_ == text_.size();
  }

  void skip(int count) {
    for (; count > 0; --count) next();
  }

  std::uint64_t whole_number(const char* meaning) {
    const std::string_view word = next();
    const char* const end = word.data() + word.size();
    std::uint64_t value = 0;
    const auto result = std::from_chars(word.data(), end, value);
    if (result.ec == std::errc() && result.ptr == end) return value;
    throw error(fmt::format("{} is not {}", quote(word), meaning));
  }

  float number() {
    const std::string_view word = next();
    if (const std::optional<double> value = parse_number(word)) return static_cast<float>(*value);
    if (means_unknown(word)) return NAN;
    throw error(quote(word) + " is not a number");
  }

  [[nodiscard]] Error error(std::string_view cause) const {
    return Error("{}: line {}: {}; it must be a .skeleton file as NTU RGB+D has them", name_,
                 line_at(text_, at_), cause);
  }

 private:
  std::string_view next() {
    if (is_at_end()) throw EndOfFile();
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_space(text_[at_])) ++at_;
    return std::string_view(text_).substr(start, at_ - start);
  }

  std::string name_;
  std::string text_;
  std::size_t at_ = 0;
};

Body read_body(Words& words) {
  Body body{.id = words.whole_number("a tracking id")};
  words.skip(1);  // Clipped edges.
  for (HandState& hand : body.hands) {
    words.skip(1);  // Confidence.
    hand = to_hand_state(words.number());
  }
  words.skip(4);  // Restricted, the lean and its state.
  if (const auto count = words.whole_number("a count of joints"); count != kBodyJointCount) {
    throw words.error(fmt::format("a body has {} joints, not {}", count, kBodyJointCount));
  }
  for (SensedJoint& joint : body.joints) {
    const Vec3 position{words.number(), words.number(), words.number()};
    words.skip(8);  // Two pixels, and an orientation whose twist cannot be trusted.
    const TrackingState state = to_tracking_state(words.number());
    if (is_finite(position)) joint = {position, state};
  }
  return body;
}

}  // namespace

Recording read_ntu(const Path& path, Warnings& warnings) {
  Words words(path);
  Recording recording;
  std::uint64_t declared = 0;
  try {
    declared = words.whole_number("a count of frames");
    for (TrackerFrame frame; !words.is_at_end(); frame.clear()) {
      for (auto left = words.whole_number("a count of bodies"); left > 0; --left) {
        frame.add(read_body(words));
      }
      append_from(path, recording, frame);
    }
    if (declared != static_cast<std::uint64_t>(recording.frames())) {
      warnings.push_back(fmt::format("{}: declares {} frames and holds {}, which are all used",
                                     to_text(path), declared, recording.frames()));
    }
  } catch (const EndOfFile&) {
    warnings.push_back(cut_short(path, recording));
  }
  set_rate(recording, Recording::kUsualRate);
  return recording;
}

}  // namespace limber
