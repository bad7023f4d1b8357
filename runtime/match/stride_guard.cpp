#include "runtime/match/stride_guard.h"

namespace limber {
namespace {

// For an ordinary leg.
constexpr float kMinCyclingSpeed = 0.2F;
constexpr float kMinPaceFraction = 0.6F;
constexpr float kNominalPhaseRate = 6;  // Radians a second.
constexpr float kSideStepSplay = 0.1F;  // Metres: side-steps swing about more than the hips' width.
// Travel in another direction has a cycle of its own.
constexpr float kMaxRedirectionJump = 0.5F;

Vec3 get_velocity(const PackedPose& pose) { return {pose.root.x, 0, pose.root.z}; }

}  // namespace

StrideGuard::StrideGuard(const Motion& motion) {
  const std::vector<Leg>& legs = motion.legs.legs;
  const Pose reference = to_world(motion.rig.skeleton, motion.rig.humanoid.reference);
  // A biped's legs are in antiphase, so their difference is the cleanest signal.
  const std::size_t leg_count = legs.size() == 2 ? 2 : std::min<std::size_t>(legs.size(), 1);
  for (std::size_t index = 0; index < 2 * leg_count; ++index) {
    const Limb& limb = legs[index / 2].limb;
    const auto [from, to] =
        index % 2 == 0 ? std::pair(limb.upper, limb.middle) : std::pair(limb.middle, limb.end);
    bones_[index] = {
        motion.poses.layout.joints[from].lane,
        (reference[to].position - reference[from].position) * (index < 2 ? 1.F : -1.F)};
    size_ = legs[0].size();
  }
}

// The feet's separation along `direction`, and its rate: a point that circles once in a stride.
Vec2 StrideGuard::measure_phase(const Inertializer::Moment& moment,
                                const Vec3& direction) const noexcept {
  const auto measure_separation = [&](const PackedPose& pose) {
    Vec3 separation = -kLeft * (kSideStepSplay * size_);
    for (const auto& [lane, offset] : bones_) {
      if (lane >= 0)
        separation += Quat(pose.w[lane], pose.x[lane], pose.y[lane], pose.z[lane]) * offset;
    }
    return glm::dot(separation, direction);
  };
  const float separation = measure_separation(moment.now);
  return {separation, (measure_separation(moment.next) - separation) /
                          (Inertializer::kLead * kNominalPhaseRate)};
}

bool StrideGuard::loses_pace(const Inertializer::Moment& from,
                             const Inertializer::Moment& to) const noexcept {
  return travel_speed_ > kMinCyclingSpeed * size_ &&
         glm::length(get_velocity(to.now)) <
             std::min(kMinPaceFraction * travel_speed_, glm::length(get_velocity(from.now)));
}

float StrideGuard::measure_jump(const Inertializer::Moment& from,
                                const Inertializer::Moment& to) const noexcept {
  const float from_speed = glm::length(get_velocity(from.now));
  const float to_speed = glm::length(get_velocity(to.now));
  if (std::min(from_speed, to_speed) < kMinCyclingSpeed * size_) return 0;
  const Vec3 direction = get_velocity(to.now) / to_speed;
  const Vec2 a = measure_phase(from, direction);
  const Vec2 b = measure_phase(to, direction);
  const float jump = std::abs(std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b)));
  const bool is_redirected = glm::dot(get_velocity(from.now), direction) < 0.5F * from_speed;
  return is_redirected ? std::min(jump, kMaxRedirectionJump) : jump;
}

}  // namespace limber
