#include "authoring/assets/allowance.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/bvh/euler.h"
#include "authoring/formats/bvh/header.h"
#include "authoring/formats/text/numbers.h"
#include "authoring/formats/text/sniffing.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace bvh {
namespace {

/// Frames times joints: four hours of 100 joints at 60 Hz, and 4 GB in memory.
constexpr std::size_t kMostTransforms = 100'000'000;

/// Turns each row into a pose.
class RowReader {
 public:
  RowReader(std::string_view text, const Header& header, const Take& take)
      : text_(text),
        name_(take.name),
        rest_(text.substr(header.rows_start)),
        // A file has decimal commas only if no row has a decimal point.
        decimal_mark_(rest_.find('.') == rest_.npos ? ',' : '.'),
        pose_(take.skeleton.rest_pose()),
        blocks_((pose_.size() + EulerBlock::kJoints - 1) / EulerBlock::kJoints) {
    std::vector<int> turns(pose_.size());
    for (const auto& [joint, kind, axis] : header.channels) {
      if (kind == Channel::Kind::kRotation) {
        EulerBlock::Turn& turn = blocks_[joint / EulerBlock::kJoints].turns.at(turns[joint]++);
        turn.axis.at(axis)[joint % EulerBlock::kJoints] = 1;
        places_.push_back(&turn.degrees[joint % EulerBlock::kJoints]);
      } else {
        Transform& local = pose_[joint];
        places_.push_back(&(kind == Channel::Kind::kScale ? local.scale : local.position)[axis]);
      }
    }
  }

  /// No more rows than this can follow, whatever the header says.
  [[nodiscard]] std::size_t most_rows() const {
    std::size_t lines = 1;
    for (std::size_t at = 0; (at = rest_.find('\n', at)) != rest_.npos; ++at) ++lines;
    return std::min(lines, rest_.size() / (2 * places_.size()) + 1);
  }

  bool has_row() {
    rest_ = trim(rest_);
    return !rest_.empty();
  }

  /// A row may be wrapped over several lines, but it ends where a line does.
  PoseView read_row() {
    const std::string_view row = rest_;
    numbers_.clear();
    read_line();
    const std::size_t on_first_line = numbers_.size();
    const bool is_last_line = rest_.empty();
    while (numbers_.size() < places_.size() && has_row()) read_line();
    if (numbers_.size() != places_.size()) {
      fail(row, fmt::format("the row has {} numbers, but the hierarchy has {} channels; {}",
                            on_first_line, places_.size(),
                            is_last_line && on_first_line < places_.size()
                                ? "the file is cut short, so copy or export it again"
                                : "correct the row or export the take again"));
    }
    for (std::size_t channel = 0; channel < places_.size(); ++channel) {
      if (std::abs(numbers_[channel]) > kLargestNumber) {
        fail(row, fmt::format("{} is too large; correct it or export the take again",
                              numbers_[channel]));
      }
      *places_[channel] = numbers_[channel];
    }
    apply_turns(blocks_, pose_);
    return pose_;
  }

 private:
  void read_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(line.size());
    const std::string_view fault = append_floats(line, numbers_, decimal_mark_);
    if (fault.empty()) return;
    fail(line, fmt::format("{} is not a finite number; {}", quote(fault),
                           fault.find(',') == fault.npos
                               ? "correct it or export the take again"
                               : "write numbers with a decimal point and spaces between them"));
  }

  [[noreturn]] void fail(std::string_view part, std::string_view cause) const {
    throw Error("{}: line {}: {}", name_, line_at(text_, part.data() - text_.data()), cause);
  }

  std::string_view text_;
  std::string_view name_;
  std::string_view rest_;
  char decimal_mark_;
  std::vector<float> numbers_;
  Pose pose_;
  std::vector<EulerBlock> blocks_;
  std::vector<float*> places_;  ///< For each channel, into the two above.
};

void read_rows(std::string_view text, const Header& header, Take& take) {
  RowReader rows(text, header, take);
  const std::size_t most_rows = rows.most_rows();
  if (most_rows * take.skeleton.size() > kMostTransforms) {
    throw Error("{}: has {} frames of {} joints, and the limit on their product is {}; split it",
                take.name, most_rows, take.skeleton.size(), kMostTransforms);
  }
  naming(take.name, [&] {
    // Joints without channels cost memory on every frame, and nothing in the file.
    Allowance(text.size())
        .spend(most_rows * take.skeleton.size(), sizeof(Transform) / sizeof(float));
  });
  take.clip.reserve(static_cast<int>(most_rows));
  while (rows.has_row()) take.clip.append(rows.read_row());
}

}  // namespace
}  // namespace bvh

Take parse_bvh(std::string_view text, std::string name, Warnings& warnings) {
  std::string with_line_feeds;
  if (text.find('\r') != text.npos && text.find('\n') == text.npos) {
    with_line_feeds = text;
    std::replace(with_line_feeds.begin(), with_line_feeds.end(), '\r', '\n');
    text = with_line_feeds;
  }

  const bvh::Header header = bvh::parse_header(text, name);
  if (header.channels.empty()) throw Error("{}: no joint has CHANNELS, so nothing moves", name);
  Take take{std::move(name), Skeleton(header.joints),
            Clip(static_cast<int>(header.joints.size()), 0, 1 / header.frame_time)};
  bvh::read_rows(text, header, take);

  if (take.clip.frames() == 0) {
    if (header.declared_frames != 0) {
      throw Error("{}: line {}: the file ends before its first frame; copy or export it again",
                  take.name, line_at(text, header.rows_start));
    }
    warnings.push_back(fmt::format("{}: has no frames; its rest pose is used", take.name));
    take.clip.append(take.skeleton.rest_pose());
  } else if (take.clip.frames() != header.declared_frames) {
    warnings.push_back(fmt::format("{}: says that it has {:.0f} frames, but has {}, which are used",
                                   take.name, header.declared_frames, take.clip.frames()));
  }
  return take;
}

bool is_bvh_file(const Path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".txt") return extension == ".bvh";
  // There is room for a byte-order mark before the keyword.
  const std::string prefix = read_keyword_prefix(path, 256);
  const std::size_t keyword = prefix.find("hierarchy");
  return keyword != prefix.npos && trim(prefix.substr(0, keyword)).size() <= 3 &&
         trim(prefix.substr(keyword + 9)).starts_with("root");
}

Take read_bvh(const Path& path, Warnings& warnings) {
  return parse_bvh(read_text(path), to_text(path), warnings);
}

}  // namespace limber
