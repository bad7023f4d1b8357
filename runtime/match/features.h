#pragma once

#include <span>
#include <vector>

#include "runtime/match/search.h"
#include "runtime/rig/skeleton.h"

namespace limber {

enum class FeatureKind : std::uint8_t {
  kJointPosition,
  kJointVelocity,
  kTrajectoryPosition,
  kTrajectoryDirection,
  kGait,  ///< From 0 to 1, whether the character is about to stride; and whether to run.
};

/// Seconds ahead at which the gait feature looks for a stride.
inline constexpr float kStrideLead = 0.2F;

/// The gait feature's rise from a shuffle to a walk. `speed` is for an ordinary leg.
inline float get_walk_weight(float speed) { return glm::smoothstep(0.12F, 0.4F, speed); }

/// One thing that frames are compared by, in the space of the character's root.
struct Feature {
  FeatureKind kind = FeatureKind::kJointPosition;
  int joint = kNoJoint;  ///< For a joint's position or velocity.
  float time = 0;        ///< For the trajectory: seconds ahead, or behind if negative.
  float weight = 1;

  /// Whether the steering supplies it in a query. The others come from the playing frame.
  [[nodiscard]] bool is_trajectory() const { return kind >= FeatureKind::kTrajectoryPosition; }
  /// A joint's x, y and z, the trajectory's x and z, or the gait's two values.
  [[nodiscard]] int size() const { return is_trajectory() ? 2 : 3; }
};

/// How the features' values become a point to search for: normalised and weighted, rotated onto
/// their principal axes, and scaled to 16 bits. The dimension after the last value holds a frame's
/// cost bias.
struct FeatureSpace {
  static constexpr float kFarthestTime = 5;  ///< Seconds.

  std::vector<Feature> features;
  std::vector<float> means;   ///< For each value.
  std::vector<float> scales;  ///< For each value: its weight over its spread, times `unit`.
  std::vector<float> axes;    ///< [value][row_size()], orthonormal.
  float unit = 1;             ///< A point's steps in one weighted standard deviation.

  [[nodiscard]] int values() const { return static_cast<int>(means.size()); }
  [[nodiscard]] int dimensions() const { return (values() + 2) / 2 * 2; }
  [[nodiscard]] int row_size() const { return (values() + 8) / 8 * 8; }

  /// The point of the `playing` frame with its trajectory replaced by `wanted`, which has an x and
  /// a z for each trajectory feature.
  void make_query(const SearchPoint& playing, std::span<const Vec2> wanted,
                  SearchPoint& query) const noexcept;

  /// Each feature's share of the cost between two points, in squared standard deviations.
  [[nodiscard]] std::vector<float> cost_by_feature(const SearchPoint& a,
                                                   const SearchPoint& b) const;
};

}  // namespace limber
