#pragma once

#include "runtime/match/packed_pose.h"
#include "runtime/match/steering.h"

namespace limber {

/// The point on the ground under a character. It moves as the animation says, and is drawn toward
/// the intended motion where that shows least: while the character is moving anyway.
class Root {
 public:
  void reset(const TrajectoryPoint& point) noexcept;

  /// A steered root follows the intended motion closely, since its cycles neither turn nor
  /// accelerate.
  void set_steered(bool is_steered) noexcept { is_steered_ = is_steered; }

  /// Takes the animation's own step.
  void move(const RootVelocity& animated, float dt) noexcept;
  /// After `move`: draws the root toward an intended motion that went from `before` to `after`.
  void pull(const Place& before, const TrajectoryPoint& after, float leash, float dt) noexcept;
  /// After `move`: draws only its facing.
  void turn_toward(float yaw, float dt) noexcept;
  void shift(const Place& step, float turn) noexcept;
  /// After those: follows the height of the ground, smoothed over a stride.
  void climb(const Ground& ground, float leg_length, float dt) noexcept;
  /// Ends the step, and fits the gait to the speed that the root really had. With an `overspeed`
  /// of 0 the gait returns to the take's own.
  void finish_step(float overspeed, float dt) noexcept;

  [[nodiscard]] const TrajectoryPoint& point() const { return point_; }
  [[nodiscard]] const Quat& heading() const { return heading_; }
  /// How far the last step took it.
  [[nodiscard]] Vec3 step() const { return point_.place - start_; }
  /// The playback speed and the stride length, as multiples of the take's.
  [[nodiscard]] float tempo() const { return tempo_; }
  [[nodiscard]] float stretch() const { return stretch_; }
  /// Radians to lean forward into a climb.
  [[nodiscard]] float climb_lean() const { return 0.5F * std::max(grade_, 0.F); }
  /// The take's own speed, and its velocity in the world.
  [[nodiscard]] float pace() const { return pace_; }
  [[nodiscard]] const Vec3& natural_velocity() const { return natural_; }

 private:
  [[nodiscard]] float get_steering_rate() const;

  TrajectoryPoint point_;
  Place start_{0};
  Quat heading_ = kNoRotation;
  RootVelocity animated_;
  Vec3 natural_{0};
  float pace_ = 0;
  float gain_ = 1;
  float tempo_ = 1;
  float stretch_ = 1;
  float grade_ = 0;  // Rise over run, along the way.
  float climb_rate_ = 0;
  bool is_steered_ = false;
};

}  // namespace limber
