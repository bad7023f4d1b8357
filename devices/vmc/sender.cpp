#include "devices/vmc/sender.h"

#include "devices/vmc/protocol.h"

namespace limber {

VmcSender::VmcSender(const Endpoint& to, const Rig& rig, bool is_vrm) : outbox_(to) {
  const BoneMap& bones = rig.humanoid.bones;
  const Pose reference = to_even_world(rig.skeleton, rig.humanoid.reference);
  for (const Transform& joint : reference) from_t_pose_.push_back(glm::conjugate(joint.rotation));

  // The reference straightens what an artist left slightly bent, and a receiver's copy of a VRM
  // does not. VRM 0 faces backwards.
  const Pose built = is_vrm ? to_even_world(rig.skeleton, rig.skeleton.rest_pose()) : reference;
  const bool faces_back =
      built[bones[Bone::kLeftHand]].position.x < built[bones[Bone::kRightHand]].position.x;
  for (const Bone bone : kAllBones) {
    if (!bones.has(bone)) continue;
    const int joint = bones[bone];
    const int parent = bones.above(bone);
    const Vec3 offset = built[joint].position - built[parent == kNoJoint ? joint : parent].position;
    links_.push_back(
        {vmc::unity_name(bone), joint, parent, yaw_rotation(faces_back ? kPi : 0) * offset});
  }
}

void VmcSender::add_transform(std::string_view address, std::string_view name, const Vec3& position,
                              const Quat& rotation) noexcept {
  const Vec3 p = mirrored(position);
  const Quat q = mirrored(glm::normalize(rotation));
  outbox_.add(address, name, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
}

bool VmcSender::send(double time, PoseView world, bool is_tracked,
                     const Expressions& expressions) noexcept {
  const auto turn = [&](int joint) { return world[joint].rotation * from_t_pose_[joint]; };
  add_transform(vmc::kRoot, "root", Vec3(0), kNoRotation);
  for (const auto& [name, joint, parent, offset] : links_) {
    if (parent == kNoJoint) {
      add_transform(vmc::kBone, name, world[joint].position, turn(joint));
    } else {
      add_transform(vmc::kBone, name, offset, glm::conjugate(turn(parent)) * turn(joint));
    }
  }
  for (const Expressions::Entry& entry : expressions.entries()) {
    outbox_.add(vmc::kExpression, entry.name(), entry.weight);
  }
  if (!expressions.entries().empty()) outbox_.add(vmc::kApplyExpressions);
  constexpr int kLoaded = 1;
  constexpr int kCalibrated = 3;
  constexpr int kUsualMode = 0;
  outbox_.add(vmc::kState, kLoaded, kCalibrated, kUsualMode, is_tracked ? 1 : 0);
  outbox_.add(vmc::kTime, static_cast<float>(time));
  return outbox_.finish();
}

}  // namespace limber
