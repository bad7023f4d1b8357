#include "runtime/match/warper.h"

#include "runtime/core/simd.h"
#include "runtime/core/spring.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/match/warper.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "runtime/match/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {

// `pitch` and `yaw` are modified Rodrigues parameters.
void rotate_trunk(const float* weights, int lanes, float pitch, float yaw, PackedPose& pose) {
  for (int lane = 0; lane < lanes; lane += kLanes) {
    const Quats rotation = from_rodrigues(hn::LoadU(kFloats, weights + lanes + lane) * all(pitch),
                                          hn::LoadU(kFloats, weights + lane) * all(yaw), all(0));
    store(multiply(rotation, load(pose, lane)), lane, pose);
  }
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {
namespace {

constexpr float kSlowestWarped = 0.3F;
constexpr float kEasyOverspeed = 1.2F;  // Up to this, stretching beats turning.
constexpr float kMostOverspeed = 2.5F;
constexpr float kSlowestStepped = 0.22F;  // Below it, the planter's own small steps do.

constexpr float kReinedPace = 1.25F;
constexpr float kLongestWrong = 0.6F;  // Seconds; an ordinary start takes less.
constexpr float kUrgeGrowth = 1.2F;    // A second.
constexpr float kMostUrge = 2.5F;

// Radians of twist that doubling a take's speed is worth. A blend space is hurried already.
constexpr float kHurryCost = 1.5F;
constexpr float kMaxUnheldTurn = 0.6F;  // Radians.
constexpr float kTurnHalfLife = 0.15F;
constexpr float kSteeredTurnHalfLife = 0.1F;
constexpr float kMaxTwist = 1.5F;  // Radians between the feet's direction and the chest.
constexpr float kSideStepCost =
    0.2F;  // In radians of twist: on a diagonal, walking beats side-stepping.
constexpr float kSectorChangeCost = 0.1F;
constexpr float kMaxFacingError = 0.5F;
constexpr float kFacingErrorHalfLife = 0.12F;
constexpr float kPelvisTwistWeight = 0.25F;

std::vector<float> compute_trunk_weights(const Motion& motion) {
  const int lane_count = motion.poses.layout.lanes();
  std::vector<float> weights(2 * static_cast<std::size_t>(lane_count));
  if (!motion.is_humanoid()) return weights;
  const Skeleton& skeleton = motion.rig.skeleton;
  const BoneMap& bones = motion.rig.humanoid.bones;
  const int head = bones[Bone::kHead];
  const int chest = skeleton.common_ancestor(head, bones[Bone::kLeftUpperArm]);
  const int pelvis = skeleton.common_ancestor(head, bones[Bone::kLeftUpperLeg]);
  const auto count_links = [&](int joint, int ancestor) {
    float count = 0;
    for (; joint > ancestor; joint = skeleton.parent(joint)) ++count;
    return count;
  };
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    // Whatever branches off the spine takes the weights of its branching point.
    const int spine = skeleton.common_ancestor(joint, head);
    const int lane = motion.poses.layout.joints[joint].lane;
    if (lane < 0 || weights[lane] > 0 || (spine <= pelvis && joint != pelvis)) continue;
    const float height =
        count_links(std::min(spine, chest), pelvis) / std::max(count_links(chest, pelvis), 1.F);
    weights[lane] = glm::mix(kPelvisTwistWeight, 1.F, height);
    // The lean is greatest at the chest, and the head stays level.
    weights[lane_count + lane] = spine <= chest
                                     ? std::sqrt(height)
                                     : 1 - count_links(spine, chest) / count_links(head, chest);
  }
  return weights;
}

// Like Spring::follow, but it comes to rest exactly, which lets bend_trunk be skipped.
void follow_to_rest(float half_life, float dt, float goal, float& value, float& rate) {
  if (std::abs(value - goal) + std::abs(rate) > 1e-4F) {
    Spring(half_life, dt).follow(value, rate, goal);
  } else {
    value = goal;
    rate = 0;
  }
}

}  // namespace

Warper::Warper(const Motion& motion)
    : motion_(&motion), trunk_weights_(compute_trunk_weights(motion)) {}

void Warper::use_tags(const TagFilter& tags) noexcept {
  top_speeds_ = motion_->repertoire.top_speeds(tags);
  is_blend_space_ = motion_->repertoire.is_blend_space(tags);
}

// Weighs the twist that each sector needs against how much its takes must be hurried.
void Warper::choose_sector(float travel_yaw, float speed) noexcept {
  const float last_turn = planned_turn_;
  const int last_sector = sector_;
  const float fastest = std::ranges::max(top_speeds_);
  float min_cost = std::numeric_limits<float>::max();
  for (int sector = 0; sector < kTravelDirections; ++sector) {
    const float top_speed = top_speeds_[sector];
    if (top_speed * kMostOverspeed < std::min(speed, fastest)) continue;
    float turn = wrap_angle(travel_yaw - get_sector_yaw(sector));
    // Capture holds every direction within a sector.
    if (!is_blend_space_ && sector == find_sector(travel_yaw)) turn = 0;
    // Going backward, either way round would do; it keeps to the one that it has.
    if (std::abs(turn) > 0.8F * kPi && turn * last_turn < 0) turn -= std::copysign(2 * kPi, turn);
    const float hurry = std::max(
        std::min(speed, fastest) / top_speed - (is_blend_space_ ? 1 : kEasyOverspeed), 0.F);
    const float cost =
        std::abs(turn) + (sector == last_sector ? 0 : kSectorChangeCost) +
        (is_blend_space_ ? 3 : 1) * kHurryCost * hurry +
        (holds_facing_ ? kSideStepCost * std::abs(yaw_direction(get_sector_yaw(sector)).x)
         : sector == 0 ? 0
                       : 2 * kPi);
    if (cost >= min_cost) continue;
    min_cost = cost;
    planned_turn_ = turn;
    sector_ = sector;
    overspeed_ = std::clamp(speed / top_speed, 1.F, kMostOverspeed);
  }
}

void Warper::plan(const Vec3& velocity, bool holds_facing) noexcept {
  const float speed = glm::length(velocity);
  const float fastest = std::ranges::max(top_speeds_);
  holds_facing_ = holds_facing;
  const std::vector<Leg>& legs = motion_->legs.legs;
  const float min_speed = kSlowestWarped * (legs.empty() ? 1 : std::sqrt(legs[0].size()));
  const bool is_slow = speed < min_speed / (is_blend_space_ ? 6.F : 1.F) || fastest < min_speed;
  if (is_slow || !(holds_facing || is_blend_space_)) {
    planned_turn_ = 0;
    overspeed_ = is_slow ? 1 : std::clamp(speed / fastest, 1.F, kMostOverspeed);
    return;
  }
  choose_sector(yaw_of(velocity), speed);
  if (!holds_facing) planned_turn_ = std::clamp(planned_turn_, -kMaxUnheldTurn, kMaxUnheldTurn);
  if (is_blend_space_) planned_turn_ *= glm::smoothstep(min_speed / 6, min_speed, speed);
}

// Where the takes lack a way from one gait to another, the nearest frame is always one of the
// present gait. So the longer a gait is wrong, the more the query exaggerates the other way.
void Warper::urge(float speed, float pace, Contacts contacts, float dt) noexcept {
  const bool moves = speed > kSlowestStepped;
  bool is_dragged = moves;
  for (int leg = 0; is_dragged && leg < std::ssize(motion_->legs.legs); ++leg)
    is_dragged = (contacts & foot_bits(leg)) != 0;
  const bool is_reined = moves && pace > kReinedPace * speed * std::max(urge_, 1.F);
  wrong_for_ = is_dragged || is_reined ? wrong_for_ + dt : 0;
  const float change = kUrgeGrowth * dt;
  if (wrong_for_ > kLongestWrong) {
    urge_ = std::clamp(urge_ * (is_dragged ? 1 + change : 1 - change), 1 / kMostUrge, kMostUrge);
  } else if (urge_ < 1) {
    urge_ = std::min(urge_ + change, 1.F);
  } else if (!moves || (!is_dragged && pace < speed)) {
    // An urge to walk is kept for as long as the walk is slowed for it.
    urge_ = std::max(urge_ - change, 1.F);
  }
}

void Warper::advance(float root_yaw_error, float dt) noexcept {
  follow_to_rest(is_blend_space_ ? kSteeredTurnHalfLife : kTurnHalfLife, dt, planned_turn_, turn_,
                 turn_rate_);
  const float error =
      holds_facing_ ? std::clamp(root_yaw_error, -kMaxFacingError, kMaxFacingError) : 0;
  follow_to_rest(kFacingErrorHalfLife, dt, error, facing_error_, facing_error_rate_);
}

void Warper::bend_trunk(float lean, PackedPose& pose) const noexcept {
  const float needed = -turn_ - facing_error_;
  if (needed == 0 && lean == 0) return;
  // Linear almost up to the limit, which it then meets smoothly.
  const float ratio = needed / kMaxTwist;
  const float twist = needed / std::sqrt(std::sqrt(std::sqrt(1 + std::pow(ratio * ratio, 4.F))));
  LIMBER_KERNEL(rotate_trunk)
  (trunk_weights_.data(), motion_->poses.layout.lanes(), std::tan(lean / 4), std::tan(twist / 4),
   pose);
}

}  // namespace limber
#endif
