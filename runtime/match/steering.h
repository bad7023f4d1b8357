#pragma once

#include <optional>

#include "runtime/core/spring.h"
#include "runtime/match/ground_path.h"

namespace limber {

struct TrajectoryPoint {
  Place place{0};
  Vec3 velocity{0};
  float yaw = 0;
};

/// The intended motion over the ground, now and to come: what a game's own movement code would
/// give. It follows a stick, goes to a spot or walks a path, through critically damped springs.
class Steering {
 public:
  Steering(float velocity_half_life, float turn_half_life);

  void set_half_lives(float velocity_half_life, float turn_half_life) noexcept;

  /// Gives up any spot or path. A stick's velocity stays wanted.
  void teleport(const TrajectoryPoint& point) noexcept;

  /// Without a facing it turns the way that it goes. Returns whether the change is a sharp one.
  bool steer(const Vec3& velocity, std::optional<float> facing) noexcept;
  void go_to(const Place& spot, std::optional<float> facing, float speed) noexcept;
  /// Goes to the path's start, if it is not there, then along it. The path must outlive the walk.
  void follow(const GroundPath& path) noexcept;

  void advance(float dt) noexcept;
  /// Moves the present position. A spot or a path stays where it is.
  void shift(const Place& step) noexcept { state_.place += step; }
  /// The same for a step out of an obstacle, which also ends the motion into it.
  void push_back(const Place& step) noexcept;
  /// Takes on another's position, velocity and facing, and keeps its own aim.
  void adopt(const TrajectoryPoint& point) noexcept;

  [[nodiscard]] TrajectoryPoint now() const noexcept { return with_path(state_, 0); }
  [[nodiscard]] TrajectoryPoint predict(float seconds) const noexcept;
  /// Whether a spot or a path still lies ahead.
  [[nodiscard]] bool is_under_way() const noexcept;
  /// Whether the facing is set apart from the way of travel.
  [[nodiscard]] bool holds_facing() const noexcept {
    return spot_ ? path_ != nullptr : facing_.has_value();
  }

 private:
  struct State {
    Place place{0};
    Vec3 velocity{0};
    Vec3 acceleration{0};
    float yaw = 0;
    float yaw_rate = 0;
  };

  void move(State& state, const Vec3& velocity, float yaw, float dt) const noexcept;
  [[nodiscard]] State after(float seconds) const noexcept;
  [[nodiscard]] TrajectoryPoint with_path(const State& state, float seconds) const noexcept;
  void aim() noexcept;
  void leave_path() noexcept;

  float velocity_half_life_;
  float turn_half_life_;
  Spring step_;
  // On a path, the state is what is added to the path's own motion.
  State state_;
  Vec3 velocity_{0};
  float yaw_ = 0;
  std::optional<float> facing_;
  // With a spot, `velocity_` lasts for `seconds_left_`; then the springs coast onto it.
  std::optional<Place> spot_;
  float speed_ = 0;
  float seconds_left_ = 0;
  const GroundPath* path_ = nullptr;
  double path_time_ = 0;
};

}  // namespace limber
