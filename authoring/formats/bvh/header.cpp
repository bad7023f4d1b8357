#include "authoring/formats/bvh/header.h"

#include "authoring/formats/text/cells.h"
#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber::bvh {
namespace {

constexpr int kMostChannels = 9;
constexpr double kShortestFrameTime = 1e-5;
constexpr double kMaxFrameTime = 1;

bool is_mark(char c) { return c == '{' || c == '}' || c == ':'; }

class HeaderParser {
 public:
  HeaderParser(std::string_view text, std::string_view name) : text_(text), name_(name) {}

  Header parse() {
    expect("hierarchy", "HIERARCHY, with which a BVH file starts");
    expect("root", "ROOT");
    do {
      read_tree();
    } while (next() == "root");
    if (lower_case(word_) != "motion") fail_expecting("MOTION");
    expect("frames", "'Frames:'");
    header_.declared_frames = labelled_number("the number of frames");
    expect("frame", "'Frame Time:'");
    expect("time", "'Frame Time:'");
    header_.frame_time = labelled_number("the frame time");
    // The frame time of a single pose has no effect.
    if (header_.frame_time > kMaxFrameTime && header_.declared_frames != 1) {
      fail(fmt::format(
          "the frame time is {0} seconds, and the limit is {1}; for {0} frames a "
          "second write {2:.6f}, and for {0} ms write {3:g}",
          header_.frame_time, kMaxFrameTime, 1 / header_.frame_time, header_.frame_time / 1000));
    }
    if (header_.frame_time < kShortestFrameTime) {
      fail(fmt::format("the frame time is {}; give the seconds between frames, such as 0.016667",
                       quote(word_)));
    }
    header_.frame_time = std::min(header_.frame_time, kMaxFrameTime);
    header_.rows_start = at_;
    return std::move(header_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error("{}: line {}: {}", name_, line_at(text_, at_), cause);
  }

  [[noreturn]] void fail_expecting(std::string_view expected_name) const {
    if (word_.empty()) {
      fail(fmt::format("the file ends before {}; it is cut short, so export it again",
                       expected_name));
    }
    fail(fmt::format("expected {}, but found {}", expected_name, quote(word_)));
  }

  /// Moves to the next word or mark, and returns it in lower case.
  std::string next() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_space(text_[at_]) && !is_mark(text_[at_])) ++at_;
    if (at_ == start && at_ < text_.size()) ++at_;
    word_ = text_.substr(start, at_ - start);
    return lower_case(word_);
  }

  void expect(std::string_view keyword, std::string_view description) {
    if (next() != keyword) fail_expecting(description);
  }

  double word_as_number(std::string_view description) const {
    const std::optional<double> value = parse_cell(word_);
    if (!value || std::abs(*value) > kLargestNumber) fail_expecting(description);
    return *value;
  }

  double labelled_number(std::string_view description) {
    if (next() == ":") next();
    return word_as_number(description);
  }

  Vec3 read_offset() {
    Vec3 offset;
    for (int axis = 0; axis < 3; ++axis) {
      next();
      offset[axis] = static_cast<float>(word_as_number("three finite numbers after OFFSET"));
    }
    return offset;
  }

  /// A name runs to the end of its line, or to a brace that stands free or ends the line.
  std::string read_name_and_brace() {
    const std::size_t start = at_;
    const auto opens_block = [&] {
      return text_[at_] == '{' && (at_ + 1 == text_.size() || is_space(text_[at_ + 1]));
    };
    while (at_ < text_.size() && text_[at_] != '\n' && !opens_block()) ++at_;
    const std::string_view name = trim(text_.substr(start, at_ - start));
    expect("{", "'{'");
    return std::string(name);
  }

  int open_joint(int parent) {
    const int joint = static_cast<int>(header_.joints.size());
    if (joint == Skeleton::kMostJoints) fail(fmt::format("the limit is {} joints", joint));
    std::string name = read_name_and_brace();
    if (name.empty()) name = fmt::format("joint_{}", joint);
    header_.joints.push_back({.name = std::move(name), .parent = parent});
    parts_.emplace_back();
    return joint;
  }

  Channel read_channel(int joint) {
    const std::string word = next();
    const std::string kind = word.empty() ? "" : word.substr(1);
    if ((kind != "position" && kind != "rotation" && kind != "scale") || word[0] < 'x' ||
        word[0] > 'z') {
      fail_expecting("a channel such as Xposition or Zrotation");
    }
    using enum Channel::Kind;
    return {joint,
            kind == "position"   ? kPosition
            : kind == "rotation" ? kRotation
                                 : kScale,
            word[0] - 'x'};
  }

  void read_channels(int joint) {
    next();
    const double count = word_as_number("the number of channels");
    if (count < 0 || count > kMostChannels || count != std::floor(count)) {
      fail_expecting("a number of channels from 0 to 9");
    }
    for (int i = 0; i < count; ++i) {
      const Channel channel = read_channel(joint);
      if (++parts_[joint].channels[static_cast<int>(channel.kind)] > 3) {
        fail(fmt::format("joint {} has more than three channels of one kind",
                         quote(header_.joints[joint].name)));
      }
      header_.channels.push_back(channel);
    }
  }

  void read_end_site(int joint) {
    read_name_and_brace();
    expect("offset", "the End Site's OFFSET");
    // Writers that know no tip must still close the chain, and give zero.
    if (const Vec3 tip = read_offset(); tip != Vec3(0)) header_.joints[joint].tip = tip;
    expect("}", "'}' after the End Site");
  }

  void read_tree() {
    for (int joint = open_joint(kNoJoint); joint != kNoJoint;) {
      const std::string keyword = next();
      if (keyword == "offset") {
        header_.joints[joint].rest.position = read_offset();
        parts_[joint].has_offset = true;
      } else if (keyword == "channels") {
        read_channels(joint);
      } else if (keyword == "joint") {
        joint = open_joint(joint);
      } else if (keyword == "end") {
        read_end_site(joint);
      } else if (keyword == "}" && parts_[joint].has_offset) {
        joint = header_.joints[joint].parent;
      } else {
        fail_expecting(fmt::format(
            "{} in joint {}", keyword == "}" ? "an OFFSET" : "CHANNELS, JOINT, End Site or '}'",
            quote(header_.joints[joint].name)));
      }
    }
  }

  /// What has been read of a joint.
  struct Parts {
    bool has_offset = false;
    glm::ivec3 channels{0};  ///< How many of each kind.
  };

  std::string_view text_;
  std::string_view name_;
  std::size_t at_ = 0;
  std::string_view word_;
  Header header_;
  std::vector<Parts> parts_;
};

}  // namespace

Header parse_header(std::string_view text, std::string_view name) {
  return HeaderParser(text, name).parse();
}

}  // namespace limber::bvh
