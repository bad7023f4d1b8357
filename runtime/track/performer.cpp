#include "runtime/track/performer.h"

#include "runtime/track/fingers.h"

namespace limber {

void approach(Posture& posture, const Posture& goal, float amount) noexcept {
  if (amount >= 1) {
    posture = goal;
    return;
  }
  HumanoidPose& pose = posture.pose;
  for (int bone = 0; bone < kBoneCount; ++bone) {
    pose.rotations[bone] = nlerp(pose.rotations[bone], goal.pose.rotations[bone], amount);
  }
  pose.pelvis = glm::mix(pose.pelvis, goal.pose.pelvis, amount);
  for (int side = 0; side < 2; ++side) {
    posture.ankle_lifts[side] = glm::mix(posture.ankle_lifts[side], goal.ankle_lifts[side], amount);
  }
  posture.contacts = goal.contacts;
  posture.ground = glm::mix(posture.ground, goal.ground, amount);
  posture.planting = glm::mix(posture.planting, goal.planting, amount);
}

Posture rest_posture(const Vec3& place, float yaw) noexcept {
  Posture rest;
  HumanoidPose& pose = rest.pose;
  pose.pelvis = flat(place) + kUp * kStandardPelvisHeight;
  pose.pelvis_height = kStandardPelvisHeight;
  pose[Bone::kHips] = yaw_rotation(yaw);
  pose[Bone::kLeftUpperArm] = glm::angleAxis(-1.38F, kForward);
  pose[Bone::kLeftLowerArm] = glm::angleAxis(-0.25F, kUp);
  pose[Bone::kRightUpperArm] = mirrored(pose[Bone::kLeftUpperArm]);
  pose[Bone::kRightLowerArm] = mirrored(pose[Bone::kLeftLowerArm]);
  for (int side = 0; side < 2; ++side) Fingers().pose(side, pose);
  return rest;
}

float facing_of(const HumanoidPose& pose) noexcept {
  return yaw_of(glm::cross(pose[Bone::kHips] * kLeft, kUp));
}

}  // namespace limber
