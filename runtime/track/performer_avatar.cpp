#include "runtime/track/performer_avatar.h"

#include "runtime/track/figure.h"
#include "runtime/track/stand_in.h"

namespace limber {
namespace {

// How far a person may sway, lean or turn before what should stand still is dragged along.
constexpr float kSwayInPlace = 0.04F;
constexpr float kSwaySeated = 0.3F;
constexpr float kTurnSeated = 0.7F;

constexpr float kClearance = 0.03F;  // Of the toes of a swinging foot.
constexpr float kSettleLag = 0.02F;
constexpr float kSteepestFoot = 0.9F;   // A sine.
constexpr float kSharedWeight = 0.02F;  // Metres of lift within which both feet carry the body.
constexpr float kLoadLag = 0.05F;
constexpr float kBodyShare = 0.45F;  // Of the way to its held feet that the body goes.
constexpr float kBodyLag = 0.08F;
constexpr float kSteadyLag = 1;
constexpr float kStill = 0.05F;  // Metres a second.
constexpr float kMoving = 0.2F;
// Metres that a held foot may float or sink, and that anything else may give, to spare a knee.
constexpr float kFloat = 0.01F;
constexpr float kSink = 0.012F;
constexpr float kMostGive = 0.04F;
// A tracked foot is let go sooner than an animated one, as its person is watching.
constexpr PlanterSettings kPlanting{.release_half_life = 0.04F, .farthest_stance = 0.07F};

Skeleton lower_body_of(const Skeleton& stand_in) {
  return Skeleton({stand_in.joints().begin(), stand_in.joints().begin() + kStandInLegJoints});
}

Contacts mirrored(Contacts contacts) {
  return static_cast<Contacts>((contacts & foot_bits(0)) << 2 | (contacts & foot_bits(1)) >> 2);
}

}  // namespace

PerformerAvatar::Shape::Shape(const Rig& character, bool life_size)
    : stand_in(stand_in_for(character)),
      retargeter(stand_in, character, {.plant_feet = false, .life_size = life_size}),
      lower_body(lower_body_of(stand_in.skeleton)),
      legs(legs_of(stand_in)) {
  for (const Bone bone : kAllBones) {
    bones[stand_in.humanoid.bones[bone]] = bone;
    opposites[stand_in.humanoid.bones[bone]] = opposite(bone);
  }
}

PerformerAvatar::PerformerAvatar(const Rig& character, bool life_size)
    : shape_(std::make_shared<const Shape>(character, life_size)),
      planter_(shape_->lower_body, shape_->legs, kPlanting),
      world_(kBoneCount) {}

void PerformerAvatar::turn_joints(const Posture& posture) noexcept {
  const Skeleton& skeleton = shape_->stand_in.skeleton;
  const HumanoidPose& pose = posture.pose;
  for (int joint = 0; joint < kBoneCount; ++joint) {
    const Quat local =
        settings.mirror ? mirrored(pose[shape_->opposites[joint]]) : pose[shape_->bones[joint]];
    world_[joint].rotation = joint == 0 ? local : world_[skeleton.parent(joint)].rotation * local;
  }
  Vec3& pelvis = world_[0].position;
  pelvis = settings.mirror ? mirrored(pose.pelvis) : pose.pelvis;
  pelvis.y += skeleton[0].rest.position.y - kStandardPelvisHeight;
}

// The spine takes up whatever the pelvis would have done.
void PerformerAvatar::stand_still() noexcept {
  Transform& pelvis = world_[0];
  const float yaw = yaw_of(glm::cross(pelvis.rotation * kLeft, kUp));
  if (is_fresh_) {
    seat_ = flat(pelvis.position);
    seat_yaw_ = std::abs(yaw) < kTurnSeated ? 0 : yaw;
  }
  seat_ = flat(pelvis.position) + clamp_length(seat_ - flat(pelvis.position), kSwaySeated);
  seat_yaw_ = yaw + std::clamp(wrap_angle(seat_yaw_ - yaw), -kTurnSeated, kTurnSeated);
  pelvis.position = seat_ + kUp * shape_->lower_body[0].rest.position.y;
  for (int joint = 0; joint < kStandInLegJoints; ++joint)
    world_[joint].rotation = yaw_rotation(seat_yaw_);
}

void PerformerAvatar::place_legs() noexcept {
  const Skeleton& skeleton = shape_->lower_body;
  for (int joint = 1; joint < kStandInLegJoints; ++joint) {
    const Transform& parent = world_[skeleton.parent(joint)];
    world_[joint].position = parent.position + parent.rotation * skeleton[joint].rest.position;
  }
}

// A sensor sees toes badly, and the height of an ankle well. So a foot that is down rolls onto its
// ball as far as its ankle has risen, and one that is not stays out of the floor.
void PerformerAvatar::set_foot(int side, float lift, bool is_down, float dt) noexcept {
  const Leg& leg = shape_->legs.legs[side];
  Quat& foot = world_[leg.limb.end].rotation;
  const float reach = std::max(glm::length(leg.ball), 1e-3F);
  const auto slope_at = [&](float height) {
    return std::asin(
        std::clamp(height / reach, -1.F, std::max(kSteepestFoot, -leg.ball.y / reach)));
  };
  const auto pitch_at = [&](float height) {
    return slope_at(height - leg.ball.y) - slope_at(-leg.ball.y);
  };

  pressed_[side] +=
      ((is_down ? 1.F : 0.F) - pressed_[side]) * follow_share(kSettleLag, is_fresh_ ? 0 : dt);
  pressed_[side] = std::max(pressed_[side], 1e-6F);
  const Vec3 left = foot * kLeft;
  const Quat level = turn_with(kUp, left);
  const Vec3 ahead = glm::conjugate(level) * (foot * kForward);
  const float pitch = std::atan2(-ahead.y, ahead.z);
  const float near_floor = 1 - glm::smoothstep(0.05F, 0.15F, lift);
  const Quat grounded =
      level * glm::angleAxis(glm::mix(std::min(pitch, pitch_at(lift - kClearance)), pitch_at(lift),
                                      pressed_[side]),
                             kLeft);
  foot = nlerp(foot, grounded, near_floor);
  world_[leg.toes].rotation = foot;
}

// The legs say how high the body is, but a sensor sees them far worse than the pelvis. So while the
// pelvis is still, the body keeps its height over it, and the legs take up their own errors.
float PerformerAvatar::steady_rise(const Vec3& sensed_pelvis, float rise, float dt) noexcept {
  const float travel = glm::distance(std::exchange(pelvis_, sensed_pelvis), sensed_pelvis);
  const float lag = dt > 0 ? kSteadyLag * (1 - glm::smoothstep(kStill, kMoving, travel / dt)) : 0;
  const float carried = world_[0].position.y - sensed_pelvis.y;
  if (dt > 0 || is_fresh_) rise_ += (carried + rise - rise_) * follow_share(lag, dt);
  rise_ = std::clamp(rise_, carried + rise - kMostGive, carried + rise + kMostGive);
  return rise_ - carried;
}

// Near full stretch a millimetre of reach is a degree at the knee. So the legs keep the bend that
// the person's have as far as they can, and the body goes to the held feet instead.
void PerformerAvatar::meet_feet(const Vec3& sensed_pelvis, float dt) noexcept {
  const std::vector<Leg>& legs = shape_->legs.legs;
  const auto mean = [&](const auto& left, const auto& right) {
    return (left * loads_[0] + right * loads_[1]) / std::max(loads_[0] + loads_[1], 1.F);
  };
  std::array<Vec3, 2> offsets{};
  for (int side = 0; side < 2; ++side) {
    loads_[side] =
        std::max(1e-6F, glm::mix(loads_[side], planter_.grip(side), follow_share(kLoadLag, dt)));
    offsets[side] = planter_.target(side).position - world_[legs[side].limb.end].position;
  }
  shift_ += (flat(mean(offsets[0], offsets[1])) * kBodyShare - shift_) * follow_share(kBodyLag, dt);

  std::array<float, 2> rises{};
  for (int side = 0; side < 2; ++side) {
    const Vec3 span = world_[legs[side].limb.end].position - world_[legs[side].limb.upper].position;
    const float level = length_squared(flat(span + offsets[side] - shift_));
    const float height = std::sqrt(std::max(length_squared(span) - level, 0.F));
    rises[side] = std::clamp(offsets[side].y + height - std::abs(span.y), -kMostGive, kMostGive);
  }
  const float rise = steady_rise(sensed_pelvis, mean(rises[0], rises[1]), dt);
  const PoseSpan world = PoseSpan(world_).first(kStandInLegJoints);
  for (Transform& joint : world) joint.position += shift_ + kUp * rise;

  for (int side = 0; side < 2; ++side) {
    Transform target = planter_.target(side);
    const float misfit = rise - rises[side];
    const float clearance = std::clamp(target.position.y + legs[side].heel.y, 0.F, 2 * kMostGive);
    const float play = misfit > 0 ? glm::mix(kMostGive, kFloat, loads_[side])
                                  : glm::mix(kSink + clearance / 2, kSink, loads_[side]);
    target.position.y += saturated(misfit, play);
    // A foot that is out of reach rises rather than slides.
    const Vec3 span = target.position - world[legs[side].limb.upper].position;
    const float deepest = std::sqrt(
        std::max(0.F, legs[side].length * legs[side].length - length_squared(flat(span))));
    target.position.y += std::clamp(-span.y - deepest, 0.F, kMostGive);
    reach(shape_->lower_body, legs[side].limb, target,
          world[legs[side].limb.upper].rotation * kForward, world);
  }
}

void PerformerAvatar::put_feet_down(const Posture& posture, float dt) noexcept {
  const Contacts contacts = settings.mirror ? mirrored(posture.contacts) : posture.contacts;
  std::array<Transform, kStandInLegJoints> given;
  std::copy_n(world_.begin(), kStandInLegJoints, given.begin());

  // The body goes as high as its own legs need for the lower foot to be where the person's is.
  std::array<float, 2> lifts{};
  std::array<float, 2> rises{};
  for (int side = 0; side < 2; ++side) {
    const Leg& leg = shape_->legs.legs[side];
    lifts[side] = posture.ankle_lifts[settings.mirror ? 1 - side : side];
    rises[side] = lifts[side] - leg.heel.y - world_[leg.limb.end].position.y;
    set_foot(side, lifts[side], (contacts & ball_bit(side)) != 0, dt);
  }
  const float rise = glm::mix(rises[0], rises[1],
                              glm::smoothstep(-kSharedWeight, kSharedWeight, lifts[0] - lifts[1]));
  world_[0].position.y +=
      std::max({rise, rises[0] - lifts[0] - kSink, rises[1] - lifts[1] - kSink});
  place_legs();
  // Somebody who appears has been standing there already.
  const PoseSpan world = PoseSpan(world_).first(kStandInLegJoints);
  for (int round = 0; round < (is_fresh_ ? 3 : 1); ++round) {
    planter_.aim(world, contacts, is_fresh_ ? 0.2F : dt);
  }
  meet_feet(given[0].position + kUp * posture.ground, is_fresh_ ? 0 : dt);
  if (posture.planting < 0.999F) blend(given, world, posture.planting, world);
}

void PerformerAvatar::pose(const Performer& performer, PoseSpan local) noexcept {
  const float dt = std::clamp(static_cast<float>(performer.clock - clock_), 0.F, 0.25F);
  clock_ = performer.clock;
  is_fresh_ = std::exchange(appearances_, performer.appearances) != performer.appearances;
  is_fresh_ = std::exchange(was_mirrored_, settings.mirror) != settings.mirror || is_fresh_;

  turn_joints(performer.posture);
  if (settings.upper_body) stand_still();
  place_legs();
  const bool plants = !settings.upper_body && performer.posture.planting > 0;
  if (is_fresh_ || !plants) planter_.reset();
  if (plants) put_feet_down(performer.posture, dt);

  const Vec3 place = flat(world_[0].position);
  origin_ = is_fresh_ ? place : place + clamp_length(origin_ - place, kSwayInPlace);
  if (settings.in_place) {
    for (int joint = 0; joint < kStandInLegJoints; ++joint) world_[joint].position -= origin_;
  }
  shape_->retargeter.apply(world_, local);
}

}  // namespace limber
