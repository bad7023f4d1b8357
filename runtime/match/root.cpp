#include "runtime/match/root.h"

namespace limber {
namespace {

// How fast a gap closes, in parts a second: at rest, for each metre a second of pace, and at the
// end of the leash.
constexpr float kPullAtRest = 1;
constexpr float kPullByPace = 3;
constexpr float kPullAtLeash = 6;
// The same for the facing, which also closes faster while the take turns.
constexpr float kTurnAtRest = 0.7F;
constexpr float kTurnByPace = 1.5F;
constexpr float kTurnByTurning = 1.2F;
constexpr float kTurnAtARadian = 1.5F;

constexpr float kLeastGain = 0.8F;
constexpr float kMostGain = 1.15F;
constexpr float kSteeringRate = 12;
constexpr float kMinSteeredGain = 0.7F;
constexpr float kMaxSteeredGain = 1.3F;
constexpr float kGainTime = 0.1F;
constexpr float kStretchShare = 0.35F;  // Of a change of speed; tempo makes up the rest.
constexpr float kLongestStretch = 1.2F;
constexpr float kClimbHalfLife = 0.06F;
constexpr float kGradeTime = 0.15F;
constexpr float kShorteningByGrade = 0.9F;
// Of the ground's rise over half a stride, how much the body is lowered.
constexpr float kCrouchUphill = 0.1F;
constexpr float kCrouchDownhill = 0.6F;

}  // namespace

void Root::reset(const TrajectoryPoint& point) noexcept {
  point_ = point;
  start_ = point.place;
  heading_ = yaw_rotation(point.yaw);
  grade_ = 0;
  climb_rate_ = 0;
}

void Root::move(const RootVelocity& animated, float dt) noexcept {
  const float turn = 0.5F * (animated.yaw + animated_.yaw) * tempo_ * dt;
  const Vec3 local = Vec3(animated.x + animated_.x, 0, animated.z + animated_.z) * 0.5F;
  natural_ = heading_ * (local + Vec3(local.z, 0, -local.x) * (turn / 2));
  pace_ = glm::length(local);
  animated_ = animated;
  start_ = point_.place;
  point_.place += natural_ * (gain_ * dt);
  point_.yaw += turn;
}

float Root::get_steering_rate() const {
  return is_steered_ ? kSteeringRate * glm::smoothstep(0.1F, 0.4F, pace_) : 0;
}

void Root::pull(const Place& before, const TrajectoryPoint& after, float leash, float dt) noexcept {
  const Vec3 old_gap = flat(Vec3(before - start_));
  const Vec3 gap = flat(Vec3(after.place - point_.place));
  const float closing = (get_steering_rate() / 2 + kPullAtRest + kPullByPace * pace_ +
                         kPullAtLeash * length_squared(gap) / (leash * leash)) *
                        dt;
  // The gap closes while it opens. This is that solution, in a rational form, so that the time
  // step makes little difference.
  const float half = 1 + closing / 2;
  const Vec3 left = (old_gap + (gap - old_gap) * half) / (half * half);
  point_.place += gap - left;
  turn_toward(after.yaw, dt);
}

void Root::turn_toward(float yaw, float dt) noexcept {
  const float gap = wrap_angle(yaw - point_.yaw);
  const float closing = (get_steering_rate() + kTurnAtRest + kTurnByPace * pace_ +
                         kTurnByTurning * std::abs(animated_.yaw) + kTurnAtARadian * gap * gap) *
                        dt;
  point_.yaw += gap * closing / (1 + closing);
}

void Root::shift(const Place& step, float turn) noexcept {
  point_.place += step;
  point_.yaw += turn;
}

void Root::climb(const Ground& ground, float leg_length, float dt) noexcept {
  constexpr int kSamples = 5;
  const Vec3 velocity = flat(step()) / dt;
  const Spring spring(kClimbHalfLife, dt);
  // The samples span a stride, and lead by as much as the spring lags.
  const Vec3 middle = velocity * (2 / spring.rate);
  const Vec3 half_stride = clamp_length(velocity * 0.3F, 0.45F * leg_length);
  const auto below = static_cast<float>(ground.under(point_.place).height - point_.place.y);
  float mean = 0;
  float rise = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    const float along = 2.F * static_cast<float>(sample) / (kSamples - 1) - 1;
    const Vec3 offset = middle + half_stride * along;
    auto height =
        static_cast<float>(ground.under(point_.place + Place(offset)).height - point_.place.y);
    // What stands steeper than any stair is a wall or a drop.
    const float most = glm::length(offset) + 0.25F * leg_length;

    height = std::abs(height - below) <= most ? height : below;
    if (!std::isfinite(height)) return;
    mean += height / kSamples;
    rise += height * along * 0.4F;
  }
  const float grade = rise / (glm::length(half_stride) + 0.03F);
  grade_ += (std::clamp(grade, -1.F, 1.F) - grade_) * dt / (dt + kGradeTime);
  // The body is carried low enough for the foot that is downhill.
  float offset = 0;
  spring.follow(offset, climb_rate_, mean - rise * (rise > 0 ? kCrouchUphill : -kCrouchDownhill));
  point_.place.y += offset;
  if (std::abs(climb_rate_) < 1e-9F) climb_rate_ = 0;
  if (std::abs(grade_) < 1e-4F && std::abs(grade) < 1e-4F) grade_ = 0;
}

void Root::finish_step(float overspeed, float dt) noexcept {
  point_.yaw = wrap_angle(point_.yaw);
  point_.velocity = step() / dt;
  heading_ = yaw_rotation(point_.yaw);
  // At a crawl the ratio of two speeds is noise, so it fades to 1.
  const float ratio = 1 + glm::dot(point_.velocity - natural_, natural_) / (pace_ * pace_ + 0.1F);
  const float wanted =
      overspeed > 0
          ? std::clamp(ratio,
                       (is_steered_ ? kMinSteeredGain : kLeastGain) * std::min(overspeed, 1.F),
                       (is_steered_ ? kMaxSteeredGain : kMostGain) * std::max(overspeed, 1.F))
          : 1;
  gain_ += (wanted - gain_) * dt / (dt + kGainTime);
  // A longer side-step would be the splits, so there the tempo does all of a speed-up.
  const float sideways = animated_.x * animated_.x / (pace_ * pace_ + 0.01F);
  const float share = kStretchShare * (gain_ > 1 ? std::max(1 - sideways, 0.F) : 1);
  // Steep ground is taken in shorter, quicker steps.
  stretch_ = std::min(1 + share * (gain_ - 1), kLongestStretch) /
             (1 + kShorteningByGrade * std::abs(grade_));
  tempo_ = gain_ / stretch_;
}

}  // namespace limber
