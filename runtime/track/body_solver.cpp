#include "runtime/track/body_solver.h"

namespace limber {
namespace {

using enum BodyJoint;

constexpr std::array kAnkles{kAnkleLeft, kAnkleRight};

// People balance over the middle of their feet: this share of the way from ankle to toe.
constexpr float kBalancePoint = 0.5F;
constexpr float kStepLasts = 0.2F;  // Seconds of rest that count as a step; more tells nothing new.
constexpr float kStandingStepsASecond = 0.05F;
constexpr float kHomingLag = 4;
constexpr float kUnseenSway = 0.2F;
constexpr float kAnkleHeight = kStandardPelvisHeight - kStandardLeg;

}  // namespace

void BodySolver::restart(bool is_new) noexcept {
  const std::optional<Vec3> entrance = entrance_;
  *this = {};
  if (!is_new) entrance_ = entrance;
}

bool BodySolver::observe(const Body& body, const SourceTraits& traits, float dt,
                         FloorFinder& floor) noexcept {
  body_.joints = body.joints;
  body_.hands = body.hands;
  body_.head = body.head;
  if (body.head && !(std::abs(glm::length(*body.head) - 1) < 0.5F)) body_.head.reset();
  has_room_position_ = traits.has_room_position;

  bool is_reversed = false;
  if (has_started_) {
    if (traits.confuses_front_and_back) front_back_.correct(body_, filter_, dt);
    filter_.update(body_, dt);
    is_reversed = traits.confuses_front_and_back && front_back_.reconsider(body_, filter_, dt);
  }
  figure_.dt = has_started_ && !is_reversed ? dt : 0;
  if (figure_.dt == 0) filter_.start(body_);
  has_started_ = true;
  show_floor(floor, dt);
  return is_reversed;
}

void BodySolver::show_floor(FloorFinder& floor, float dt) const noexcept {
  const auto between = [&](BodyJoint left) {
    return (filter_.position(left) + filter_.position(opposite(left))) / 2.F;
  };
  const Vec3 neck = filter_.position(kNeck);
  const Vec3 ankles = between(kAnkleLeft);
  const Vec3 hips = filter_.position(kSpineBase);
  const float trust = filter_.trust(kAnkleLeft) * filter_.trust(kAnkleRight);

  // Only somebody who stands straight and still is a good plumb line; the trunk is a poor one.
  const float path = glm::distance(neck, hips) + glm::distance(hips, between(kKneeLeft)) +
                     glm::distance(between(kKneeLeft), ankles);
  const float straight =
      glm::smoothstep(0.95F, 0.99F, glm::distance(neck, ankles) / (path + 1e-3F));
  const float still = 1 / (1 + 10 * length_squared(filter_.velocity(kSpineBase)));
  floor.see_upright(direction_or(neck - glm::mix(ankles, between(kFootLeft), kBalancePoint), kUp),
                    dt * trust * (straight * still + 0.002F));
  floor.see_upright(direction_or(neck - hips, kUp), dt * 0.001F);

  if (!has_room_position_) return;
  for (int side = 0; side < 2; ++side) {
    const float rested = footfalls_.rested_for(side);
    if (rested == 0) continue;
    floor.see_ankle(filter_.position(kAnkles[side]),
                    dt * (rested < kStepLasts ? 1 / kStepLasts : kStandingStepsASecond));
  }
}

Vec3 BodySolver::sole() const noexcept {
  const Vec3 hips = filter_.position(kSpineBase);
  const Vec3 up = direction_or(filter_.position(kNeck) - hips, kUp);
  const Vec3 ankles = (filter_.position(kAnkleLeft) + filter_.position(kAnkleRight)) / 2.F;
  const float trust = filter_.trust(kAnkleLeft) * filter_.trust(kAnkleRight);
  return glm::mix(hips - up * kStandardLeg, ankles, trust) - up * kAnkleHeight;
}

void BodySolver::place_in_room(const Transform& to_room) noexcept {
  const Mat3 axes = glm::mat3_cast(to_room.rotation);
  for (const BodyJoint joint : kAllBodyJoints) {
    const SensedJoint& sensed = body_.joints[joint];
    figure_.at[joint] = axes * filter_.position(joint) + to_room.position;
    figure_.trust[joint] = filter_.trust(joint);
    figure_.read[joint] = is_usable(sensed)
                              ? SensedJoint{axes * sensed.position + to_room.position, sensed.state}
                              : SensedJoint{figure_.at[joint]};
  }
  figure_.head.reset();
  if (body_.head) figure_.head = to_room.rotation * glm::normalize(*body_.head) * Quat(0, kUp);
}

// With no place from the source, the hips move so that the lower foot stays where it is, and
// slowly find their way home. Returns what to add to every joint.
Vec3 BodySolver::walk_on_the_spot(const Vec3& home) noexcept {
  const Vec3 hips = figure_.at[kSpineBase];
  const float trust = figure_.trust[kAnkleLeft] * figure_.trust[kAnkleRight];
  const std::array ankles{figure_.at[kAnkleLeft] - hips, figure_.at[kAnkleRight] - hips};
  const float on_right = glm::smoothstep(-0.04F, 0.04F, ankles[0].y - ankles[1].y);
  if (figure_.dt > 0) {
    const Vec3 step =
        flat(glm::mix(ankles_[0] - ankles[0], ankles_[1] - ankles[1], on_right)) * trust;
    walking_ = step / figure_.dt;
    walked_ +=
        step - (walked_ - clamp_length(walked_, 0.3F)) * follow_share(kHomingLag, figure_.dt);
  }
  ankles_ = ankles;
  const float leg = glm::mix(kStandardLeg, -std::min(ankles[0].y, ankles[1].y), trust);
  return home + walked_ + kUp * (leg + kAnkleHeight) - hips;
}

void BodySolver::solve(const Transform& to_room, const Vec2& leg, const Vec3& home,
                       Posture& posture) noexcept {
  place_in_room(to_room);
  if (!has_room_position_) {
    const Vec3 shift = walk_on_the_spot(home);
    for (Vec3& position : figure_.at) position += shift;
    for (SensedJoint& joint : figure_.read) joint.position += shift;
  }
  const auto velocity_of = [&](BodyJoint joint) {
    return to_room.rotation * filter_.velocity(joint) + walking_;
  };
  footfalls_.update(figure_, leg,
                    {{velocity_of(kAnkleLeft), velocity_of(kAnkleRight)},
                     {velocity_of(kFootLeft), velocity_of(kFootRight)},
                     velocity_of(kSpineBase)});

  HumanoidPose& pose = posture.pose;
  const float scale = kStandardLeg / (leg.x + leg.y);
  const TrunkTurns trunk = trunk_.solve(figure_, pose);
  for (int side = 0; side < 2; ++side) {
    arms_[side].solve(figure_, side, trunk.chest, pose);
    legs_[side].solve(figure_, side, trunk.pelvis, (footfalls_.contacts() & heel_bit(side)) != 0,
                      pose);
    if (fingers_[side].update(body_.hands[side], figure_.dt)) fingers_[side].pose(side, pose);
    posture.ankle_lifts[side] = footfalls_.lift(side) * scale;
  }
  posture.contacts = footfalls_.contacts();
  posture.planting = 1;

  // Strides grow with the legs, so travel does too: from where the person came in.
  const Vec3 pelvis = (figure_.at[kHipLeft] + figure_.at[kHipRight]) / 2.F;
  if (!entrance_) entrance_ = flat(pelvis);
  const float seen_legs = std::min(figure_.trust[kAnkleLeft], figure_.trust[kAnkleRight]);
  // Legs that are only imagined stand firm, rather than shuffle after every sway.
  const float sway = figure_.dt > 0 ? kUnseenSway * (1 - seen_legs) : 0;
  stand_ = flat(pelvis) + clamp_length(stand_ - flat(pelvis), sway);
  pose.pelvis = *entrance_ + (stand_ - *entrance_) * scale;
  pose.pelvis.y = kAnkleHeight +
                  glm::mix(kStandardLeg, (pelvis.y - footfalls_.ankle_level()) * scale, seen_legs);
  pose.pelvis_height = kStandardPelvisHeight;
  posture.ground = footfalls_.ankle_level() * scale * seen_legs;
}

}  // namespace limber
