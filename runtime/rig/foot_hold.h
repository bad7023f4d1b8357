#pragma once

#include "runtime/core/spring.h"
#include "runtime/rig/legs.h"

namespace limber {

/// Holds one foot still on a level floor. While it is held, an offset takes up whatever its pivot
/// moves in the animation. So the pivot passes from heel to ball without a jump, and a lifted foot
/// starts from rest.
class FootHold {
 public:
  /// What all feet share for one time step.
  struct Timing {
    float dt = 0;
    float rate = 0;  ///< 1 / dt.
    Spring release{1, 0};
    Spring settle{1, 0};
    float sharpest_change = 0;  ///< Of velocity in this step, for an ordinary leg.
  };

  /// Corrects the animated `ankle`. Let go, the offset returns to `rest`.
  void apply(const Leg& leg, bool on_heel, bool on_ball, const Vec3& rest, const Timing& timing,
             Transform& ankle) noexcept;

  /// Lets go for a small step back to where the animation has the foot.
  void take_step() noexcept;
  /// Moves the foot aside, and returns the part of that which applies at once. The rest comes in
  /// the next step, within the limit on acceleration.
  Vec3 push(const Vec3& velocity, float dt) noexcept;
  void move_origin(const Vec3& step) noexcept {
    heel_ -= step;
    ball_ -= step;
  }

  [[nodiscard]] float grip() const { return grip_; }  ///< From 0, free, to 1, held.
  [[nodiscard]] float held_for() const { return held_for_; }
  [[nodiscard]] const Vec3& offset() const { return offset_; }
  /// The height of the corrected sole.
  [[nodiscard]] float get_clearance() const { return clearance_; }
  [[nodiscard]] float turn() const { return turn_; }
  [[nodiscard]] const Vec3& velocity() const { return velocity_; }

 private:
  void move_offset(const Vec3& slip, const Vec3& ball_travel, const Vec3& rest, float clearance,
                   float size, const Timing& timing) noexcept;

  // The animated foot, one step ago.
  Vec3 heel_{0};
  Vec3 ball_{0};
  Vec3 across_{0};
  Vec3 animated_velocity_{0};
  // What is added to it, and the result.
  Vec3 offset_{0};
  Vec3 offset_velocity_{0};
  float turn_ = 0;
  float turn_velocity_ = 0;
  Vec3 velocity_{0};

  Vec3 push_{0};
  float clearance_ = 0;
  float grip_ = 0;
  float held_for_ = 0;
  float step_left_ = 0;
  int steps_seen_ = 0;  // Up to 2: it takes one for a position and one more for a velocity.
};

}  // namespace limber
