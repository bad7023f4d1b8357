#include "runtime/rig/foot_hold.h"

namespace limber {
namespace {

constexpr float kGripTime = 0.02F;
constexpr float kStepTime = 0.3F;
// Metres a second. Of a harder push, up to as much again applies at once.
constexpr float kMaxGentlePush = 0.8F;
constexpr float kStepHeight = 0.04F;
// A foot that a blend still has in the air is not gripped, whatever its contact says.
constexpr float kLowEnough = 0.05F;
constexpr float kTooHigh = 0.09F;
// Of the animation's own jolts, this share may pass the limit, so that a stamp stays a stamp.
constexpr float kOwnJolt = 0.7F;

// Values left to decay would become denormal, which is slow.
float flushed(float value) { return std::abs(value) < 1e-12F ? 0 : value; }

}  // namespace

void FootHold::take_step() noexcept { step_left_ = kStepTime; }

Vec3 FootHold::push(const Vec3& velocity, float dt) noexcept {
  const Vec3 immediate =
      clamp_length(velocity - clamp_length(velocity, kMaxGentlePush), kMaxGentlePush);
  push_ = velocity - immediate;
  offset_ += immediate * dt;
  return immediate * dt;
}

void FootHold::move_offset(const Vec3& slip, const Vec3& ball_travel, const Vec3& rest,
                           float clearance, float size, const Timing& timing) noexcept {
  Vec3 offset = offset_;
  Vec3 velocity = offset_velocity_;
  if (grip_ < 1) timing.release.follow(offset, velocity, rest);
  if (grip_ > 0) {
    Vec3 held(offset_.x - slip.x, offset_.y, offset_.z - slip.z);
    Vec3 held_velocity(-slip.x * timing.rate, offset_velocity_.y, -slip.z * timing.rate);
    timing.settle.follow(held.y, held_velocity.y, -clearance);
    offset += (held - offset) * grip_;
    velocity += (held_velocity - velocity) * grip_;
  }
  offset += push_ * timing.dt;
  push_ = Vec3(0);
  offset.y = std::max(offset.y, -clearance);

  const Vec3 animated = ball_travel * timing.rate;
  const Vec3 wanted = animated + (offset - offset_) * timing.rate;
  const float change = length_squared(wanted - velocity_);
  const float limit = timing.sharpest_change * size;
  const float most =
      std::max(limit * limit, kOwnJolt * kOwnJolt * length_squared(animated - animated_velocity_));
  if (change > most && steps_seen_ > 1) {
    const Vec3 denied = (velocity_ - wanted) * (1 - std::sqrt(most / change));
    offset += denied * timing.dt;
    velocity += denied;
    velocity_ = wanted + denied;
  } else {
    velocity_ = wanted;
  }
  animated_velocity_ = animated;
  const bool at_rest = length_squared(offset) + length_squared(velocity) < 1e-20F;
  offset_ = at_rest ? Vec3(0) : offset;
  offset_velocity_ = at_rest ? Vec3(0) : velocity;
}

void FootHold::apply(const Leg& leg, bool on_heel, bool on_ball, const Vec3& rest,
                     const Timing& timing, Transform& ankle) noexcept {
  const float size = leg.size();
  const Mat3 axes = glm::mat3_cast(ankle.rotation);
  const Vec3 to_heel = axes * leg.heel;
  const Vec3 to_ball = axes * leg.ball;
  const Vec3 across = axes * leg.across;
  const float clearance = ankle.position.y + std::min(to_heel.y, to_ball.y - leg.ball_height);
  const bool moving = steps_seen_ > 0 && timing.dt > 0;

  if (moving) {
    step_left_ = std::max(0.F, step_left_ - timing.dt);
    const bool down = (on_ball || on_heel) && step_left_ == 0;
    const float most = !down ? 0
                       : clearance < kLowEnough * size
                           ? 1
                           : 1 - glm::smoothstep(kLowEnough * size, kTooHigh * size, clearance);
    grip_ = std::min(most, grip_ + timing.dt * (1 / kGripTime));
    held_for_ = grip_ == 1 ? held_for_ + timing.dt : 0;

    // On its ball alone a foot may pivot as the animation says.
    const float held = on_heel && on_ball ? across_.x * across.z - across_.z * across.x : 0;
    float released = turn_;
    timing.release.settle(released, turn_velocity_);
    turn_ = flushed(released + (turn_ + held - released) * grip_);
    turn_velocity_ = flushed(turn_velocity_ + (held * timing.rate - turn_velocity_) * grip_);
  }
  // A rational form of a turn by `turn_`, which needs no sine.
  const float quarter = turn_ / 4;
  const float scale = 2 / (1 + quarter * quarter);
  const float c = scale - 1;
  const float s = scale * quarter;
  const auto turned = [cosine = c * c - s * s, sine = 2 * c * s](const Vec3& v) {
    return Vec3(cosine * v.x + sine * v.z, v.y, cosine * v.z - sine * v.x);
  };
  const Vec3 heel = ankle.position + turned(to_heel);
  const Vec3 ball = ankle.position + turned(to_ball);
  if (moving)
    move_offset(on_ball ? ball - ball_ : heel - heel_, ball - ball_, rest, clearance, size, timing);
  heel_ = heel;
  ball_ = ball;
  across_ = across;
  steps_seen_ = moving ? 2 : std::max(steps_seen_, 1);

  const float through = step_left_ * (1 / kStepTime);
  const float arc = 4 * through * (1 - through);
  ankle.position += offset_;
  ankle.position.y += kStepHeight * size * arc * arc;
  clearance_ = clearance + offset_.y + kStepHeight * size * arc * arc;
  const Quat q = ankle.rotation;
  ankle.rotation = {c * q.w - s * q.y, c * q.x + s * q.z, c * q.y + s * q.w, c * q.z - s * q.x};
}

}  // namespace limber
