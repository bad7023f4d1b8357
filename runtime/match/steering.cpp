#include "runtime/match/steering.h"

namespace limber {
namespace {

constexpr float kFastest = 100;
constexpr float kSlowestHeading = 0.05F;  // Below this speed a stick gives no direction.
constexpr float kSharpSpeedChange = 0.5F;
constexpr float kSharpTurn = 0.5F;
constexpr float kSecondsToFaceSpot = 0.3F;  // Nearer than this, it turns to its last facing.
constexpr float kApproachSpeed = 1.4F;
constexpr float kArrivedWithin = 0.01F;

float finite_or(std::optional<float> value, float fallback) {
  return value && std::isfinite(*value) ? *value : fallback;
}

}  // namespace

Steering::Steering(float velocity_half_life, float turn_half_life)
    : velocity_half_life_(velocity_half_life),
      turn_half_life_(turn_half_life),
      step_(velocity_half_life, 0) {}

void Steering::set_half_lives(float velocity_half_life, float turn_half_life) noexcept {
  velocity_half_life_ = velocity_half_life;
  turn_half_life_ = turn_half_life;
  step_ = Spring(velocity_half_life, 0);
}

void Steering::teleport(const TrajectoryPoint& point) noexcept {
  if (spot_) steer(Vec3(0), {});
  state_ = {point.place, point.velocity, Vec3(0), point.yaw, 0};
  if (!facing_ && length_squared(velocity_) <= kSlowestHeading * kSlowestHeading) yaw_ = point.yaw;
}

bool Steering::steer(const Vec3& velocity, std::optional<float> facing) noexcept {
  if (!spot_ && velocity == velocity_ && facing == facing_) return false;
  facing_ = facing;
  leave_path();
  if (spot_) yaw_ = state_.yaw;
  spot_.reset();
  const Vec3 wanted = is_finite(velocity) ? clamp_length(flat(velocity), kFastest) : Vec3(0);
  const bool has_heading = !facing && length_squared(wanted) > kSlowestHeading * kSlowestHeading;
  const float yaw = has_heading ? yaw_of(wanted) : finite_or(facing, yaw_);
  const bool sharp = length_squared(wanted - velocity_) > kSharpSpeedChange * kSharpSpeedChange ||
                     std::abs(wrap_angle(yaw - yaw_)) > kSharpTurn;
  velocity_ = wanted;
  yaw_ = yaw;
  return sharp;
}

void Steering::go_to(const Place& spot, std::optional<float> facing, float speed) noexcept {
  if (!is_finite(Vec3(spot))) return;
  leave_path();
  spot_ = spot;
  facing_ = facing && std::isfinite(*facing) ? facing : std::nullopt;
  speed_ = std::clamp(finite_or(speed, kApproachSpeed), kSlowestHeading, kFastest);
  aim();
}

void Steering::follow(const GroundPath& path) noexcept {
  go_to(path.start(), path.at(0).yaw, kApproachSpeed);
  path_ = &path;
  path_time_ = -seconds_left_;
}

void Steering::leave_path() noexcept {
  if (path_ == nullptr) return;
  const TrajectoryPoint point = now();
  path_ = nullptr;
  adopt(point);
}

// The position is a smoothed copy of the place where the springs would come to rest, and that place
// moves at exactly the wanted velocity. So it is enough to send that place to the spot.
void Steering::aim() noexcept {
  if (!spot_) return;
  const float lag = velocity_half_life_ / (2 * std::numbers::ln2_v<float>);
  const Vec3 coast = (2.F * state_.velocity + state_.acceleration * lag) * lag;
  const Vec3 rest = flat(Vec3(*spot_ - state_.place)) - coast;
  seconds_left_ = glm::length(rest) / speed_;
  velocity_ = direction_or(rest, Vec3(0)) * speed_;
  const bool walking_path = path_ != nullptr && path_time_ >= 0;
  yaw_ =
      seconds_left_ > kSecondsToFaceSpot && !walking_path ? yaw_of(rest) : facing_.value_or(yaw_);
}

void Steering::move(State& state, const Vec3& velocity, float yaw, float dt) const noexcept {
  const Spring spring = dt == step_.dt ? step_ : Spring(velocity_half_life_, dt);
  state.place += spring.integral(state.velocity, state.acceleration, velocity);
  spring.follow(state.velocity, state.acceleration, velocity);
  float behind = wrap_angle(state.yaw - yaw);
  (turn_half_life_ == velocity_half_life_ ? spring : Spring(turn_half_life_, dt))
      .settle(behind, state.yaw_rate);
  state.yaw = wrap_angle(yaw + behind);
  // Left to decay for long, these would become denormal, which is slow.
  if (length_squared(state.acceleration) + length_squared(state.velocity - velocity) < 1e-14F) {
    state.velocity = velocity;
    state.acceleration = Vec3(0);
  }
  if (std::abs(state.yaw_rate) + std::abs(behind) < 1e-7F) {
    state.yaw = wrap_angle(yaw);
    state.yaw_rate = 0;
  }
}

Steering::State Steering::after(float seconds) const noexcept {
  State state = state_;
  const float first = spot_ ? std::min(seconds, seconds_left_) : seconds;
  move(state, velocity_, yaw_, first);
  if (first < seconds) move(state, Vec3(0), facing_.value_or(yaw_), seconds - first);
  return state;
}

TrajectoryPoint Steering::with_path(const State& state, float seconds) const noexcept {
  if (path_ == nullptr) return {state.place, state.velocity, state.yaw};
  const GroundPath::Point point = path_->at(path_time_ + seconds);
  return {state.place + Place(point.offset), state.velocity + point.velocity,
          wrap_angle(state.yaw + point.yaw - facing_.value_or(0))};
}

TrajectoryPoint Steering::predict(float seconds) const noexcept {
  return with_path(after(seconds), seconds);
}

void Steering::advance(float dt) noexcept {
  if (dt != step_.dt) step_ = Spring(velocity_half_life_, dt);
  state_ = after(dt);
  path_time_ += dt;
  aim();
}

void Steering::push_back(const Place& step) noexcept {
  shift(step);
  const Vec3 out = direction_or(flat(Vec3(step)), Vec3(0));
  state_.velocity -= out * std::min(0.F, glm::dot(state_.velocity, out));
  state_.acceleration -= out * std::min(0.F, glm::dot(state_.acceleration, out));
}

void Steering::adopt(const TrajectoryPoint& point) noexcept {
  const TrajectoryPoint present = now();
  state_.place += point.place - present.place;
  state_.velocity += point.velocity - present.velocity;
  state_.yaw = wrap_angle(state_.yaw + point.yaw - present.yaw);
}

bool Steering::is_under_way() const noexcept {
  if (!spot_) return false;
  if (path_ != nullptr && path_time_ < path_->duration()) return true;
  return length_squared(flat(Vec3(*spot_ - state_.place))) > kArrivedWithin * kArrivedWithin ||
         std::abs(wrap_angle(state_.yaw - yaw_)) > 0.02F;
}

}  // namespace limber
