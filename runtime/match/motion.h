#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/match/features.h"
#include "runtime/match/networks.h"
#include "runtime/match/pose_store.h"
#include "runtime/match/search.h"

namespace limber {

/// How a segment's frames were made from its take.
enum class SegmentOrigin : std::uint8_t {
  kTake,
  kBlended,   ///< The take's cycle at another speed, perhaps mixed with a lesser part of another.
  kReversed,  ///< The take played backward.
};

/// An unbroken run of frames from one take.
struct Segment {
  int take = 0;        ///< In Motion::takes.
  int take_frame = 0;  ///< Where in the take it starts, at 60 frames a second.
  int first = 0;       ///< In the PoseStore.
  int frames = 0;
  int entries = 0;  ///< How many of its first frames the search may land on.
  TagSet tags = 0;
  float bias = 0;        ///< Added to its frames' cost, in squared standard deviations.
  bool mirrors = false;  ///< Whether it is also searched mirrored.
  bool loops = false;    ///< Whether its last frame repeats its first.
  SegmentOrigin origin = SegmentOrigin::kTake;

  [[nodiscard]] int last() const { return first + frames - 1; }
  /// Where in the take a stored `frame` comes from, at 60 frames a second.
  [[nodiscard]] int get_take_frame(int frame) const {
    return take_frame + (origin == SegmentOrigin::kReversed ? last() - frame : frame - first);
  }
};

inline constexpr int kTravelDirections = 16;
/// The sector of travel, from 0 to kTravelDirections - 1, that is nearest to `yaw`.
inline int find_sector(float yaw) {
  const auto sector = static_cast<int>(std::lround(yaw * (kTravelDirections / (2 * kPi))));
  return (sector % kTravelDirections + kTravelDirections) % kTravelDirections;
}
inline float get_sector_yaw(int sector) {
  return static_cast<float>(sector) * (2 * kPi / kTravelDirections);
}

/// The fastest sustained travel in each direction, in metres a second: straight ahead, then round
/// to the left.
using TopSpeeds = std::array<float, kTravelDirections>;

/// What the takes can do, so that the controller knows when to warp.
struct Repertoire {
  struct Gait {
    TagSet tags = 0;
    TopSpeeds top_speeds{};
    /// Whether it travels by straight cycles alone, so that steering must do all its turning.
    bool is_blend_space = false;
  };

  FrameId stillest;         ///< Where a character starts, in a searched motion.
  std::vector<Gait> gaits;  ///< One for each set of tags.

  [[nodiscard]] TopSpeeds top_speeds(const TagFilter& filter) const noexcept;
  /// Whether every gait that passes `filter` is a blend space.
  [[nodiscard]] bool is_blend_space(const TagFilter& filter) const noexcept;
};

/// Baked takes, ready to be searched and played, or the networks that were learned from them. Any
/// number of characters and threads may share one.
struct Motion {
  static constexpr int kShortestSegment = 12;  ///< Frames.
  static constexpr int kMostFrames = 8'000'000;

  /// The takes' own skeleton, in metres. For a rig that is no humanoid the bone map is empty, and
  /// the reference is a standing pose.
  Rig rig;
  Legs legs;
  std::vector<std::string> takes;
  std::vector<std::string> tags;
  std::vector<Segment> segments;
  PoseStore poses;
  FeatureSpace space;
  SearchIndex index;
  Repertoire repertoire;
  /// A learned motion has these, and neither segments, nor pose records, nor an index.
  std::optional<Networks> networks;

  [[nodiscard]] bool is_humanoid() const { return rig.humanoid.bones.has(Bone::kHips); }
  [[nodiscard]] bool is_learned() const { return networks.has_value(); }
  [[nodiscard]] const Segment& segment_of(FrameId frame) const noexcept;
  /// The bit of the tag of that name, or 0.
  [[nodiscard]] TagSet tag(std::string_view name) const noexcept;
  [[nodiscard]] bool has_frames(const TagFilter& filter) const noexcept;
  /// The bytes that it holds in memory.
  [[nodiscard]] std::size_t size_in_memory() const noexcept;
};

/// Throws unless every index and number in `motion` is safe to play.
void validate(const Motion& motion);

}  // namespace limber
