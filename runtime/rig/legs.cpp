#include "runtime/rig/legs.h"

namespace limber {
namespace {

// An ordinary foot, as shares of the leg's length.
constexpr float kHeelBehindAnkle = 0.04F;
constexpr float kToeLength = 0.07F;

}  // namespace

Leg measure_leg(const Limb& limb, int toes, PoseView standing) {
  const Transform& hip = standing[limb.upper];
  const Vec3 knee = standing[limb.middle].position;
  const Transform& ankle = standing[limb.end];
  const Quat to_foot = glm::conjugate(ankle.rotation);

  Leg leg{limb, toes};
  leg.length = glm::distance(hip.position, knee) + glm::distance(knee, ankle.position);
  const Vec3 ball = toes != kNoJoint
                        ? standing[toes].position
                        : flat(ankle.position) + kForward * (kBallAheadOfAnkle * leg.length);
  const Vec3 ahead = direction_or(flat(ball - ankle.position), kForward);
  leg.ball = to_foot * (ball - ankle.position);
  leg.ball_height = ball.y;
  leg.heel = to_foot * (-ahead * (kHeelBehindAnkle * leg.length) - kUp * ankle.position.y);
  leg.across = to_foot * glm::cross(kUp, ahead);
  if (toes != kNoJoint) {
    leg.toe_tip = glm::conjugate(standing[toes].rotation) * (ahead * (kToeLength * leg.length));
  }
  // A straight leg is taken to bend as a person's does.
  const Vec3 bend = reject(knee - hip.position, direction_or(ankle.position - hip.position, -kUp));
  leg.knee_way = glm::conjugate(hip.rotation) *
                 (glm::length(bend) > 0.03F * leg.length ? glm::normalize(bend) : kForward);
  return leg;
}

Legs legs_of(const Rig& rig) {
  const BoneMap& bones = rig.humanoid.bones;
  const Pose standing = to_world(rig.skeleton, rig.humanoid.reference);
  const int pelvis = rig.skeleton.common_ancestor(bones.leg(0).upper, bones.leg(1).upper);
  const int body = rig.skeleton.common_ancestor(pelvis, bones[Bone::kHead]);
  return {body != kNoJoint ? body : bones[Bone::kHips],
          {measure_leg(bones.leg(0), bones[Bone::kLeftToes], standing),
           measure_leg(bones.leg(1), bones[Bone::kRightToes], standing)}};
}

}  // namespace limber
