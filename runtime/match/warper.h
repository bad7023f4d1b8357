#pragma once

#include <vector>

#include "runtime/match/motion.h"

namespace limber {

/// Covers speeds and directions that the takes lack. The legs turn toward a direction of travel
/// that the takes do hold while the chest turns back, a slower gait is stretched and hurried,
/// and a faster one slowed.
class Warper {
 public:
  /// The motion must outlive it.
  explicit Warper(const Motion& motion);

  /// Only the takes that pass `tags` count from now on.
  void use_tags(const TagFilter& tags) noexcept;
  [[nodiscard]] bool is_blend_space() const { return is_blend_space_; }

  /// Chooses the warp for a coming `velocity`, given in the space of the wanted facing.
  void plan(const Vec3& velocity, bool holds_facing) noexcept;
  /// Notices a take that stands while the character moves, or that runs when it should walk.
  /// `speed` is the intended one; `pace` and `contacts` are the playing take's.
  void urge(float speed, float pace, Contacts contacts, float dt) noexcept;
  /// `root_yaw_error` is how far the root faces past where `turn` would have it.
  void advance(float root_yaw_error, float dt) noexcept;

  /// The planned turn of the legs away from the wanted facing, and how much of it has been made.
  [[nodiscard]] float planned_turn() const { return planned_turn_; }
  [[nodiscard]] float turn() const { return turn_; }
  /// In a blend space, the direction of the cycles to look for, in the root's space.
  [[nodiscard]] Vec3 get_cycle_direction() const { return yaw_direction(get_sector_yaw(sector_)); }
  /// The wanted speed over that of the take to look for: above 1 beyond the takes' top speed, and
  /// below 1 where they have nothing between standing and a faster walk.
  [[nodiscard]] float overspeed() const { return overspeed_ / urge_; }

  /// Turns the upper body back toward the wanted facing, and leans it forward by `lean` radians.
  void bend_trunk(float lean, PackedPose& pose) const noexcept;

 private:
  void choose_sector(float travel_yaw, float speed) noexcept;

  const Motion* motion_;
  float planned_turn_ = 0;
  float turn_ = 0;
  float turn_rate_ = 0;
  float overspeed_ = 1;
  float urge_ = 1;
  float wrong_for_ = 0;     // Seconds that the take has had the wrong gait.
  float facing_error_ = 0;  // The smoothed root yaw error, while the facing is held.
  float facing_error_rate_ = 0;
  int sector_ = 0;
  bool holds_facing_ = false;
  bool is_blend_space_ = false;
  TopSpeeds top_speeds_{};
  std::vector<float> trunk_weights_;  // The twist's for each lane, then the lean's.
};

}  // namespace limber
