#include "authoring/bake/facing.h"

#include "authoring/bake/root_motion.h"

namespace limber {
namespace {

constexpr float kAlignedWithin = 0.2F;  // Radians.
constexpr float kMaxChestYaw = 1.75F;

template <class GetYaw>
float average_yaw(const Loop& loop, const GetYaw& get_yaw) {
  Vec3 sum(0);
  for (int frame = 0; frame < loop.period(); ++frame) sum += yaw_direction(get_yaw(frame));
  return yaw_of(sum);
}

float measure_joint_yaw(const Rig& rig, const Loop& loop, int joint) {
  const Vec3 left =
      glm::conjugate(to_world(rig.skeleton, rig.humanoid.reference)[joint].rotation) * kLeft;
  return average_yaw(loop, [&](int frame) {
    return yaw_of(glm::cross(loop.world[frame][joint].rotation * left, kUp));
  });
}

// A game clip is authored to face the way that its rest pose does, however its trunk is turned.
// A loop that was cut from a capture faces anywhere, with its whole body.
float choose_facing(const Rig& rig, const Legs& legs, const Loop& loop) {
  const BoneMap& bones = rig.humanoid.bones;
  const float chest = measure_chest_yaw(rig, legs, loop);
  const auto is_near_chest = [&](float yaw, float tolerance) {
    return std::abs(wrap_angle(yaw - chest)) < tolerance;
  };
  const auto snap_to_axis = [](float yaw) { return std::round(yaw / (kPi / 2)) * (kPi / 2); };
  if (!bones.has(Bone::kHips))
    return is_near_chest(snap_to_axis(chest), kAlignedWithin) ? snap_to_axis(chest) : chest;
  const bool is_whole =
      is_near_chest(measure_joint_yaw(rig, loop, bones[Bone::kHead]), kAlignedWithin) &&
      is_near_chest(measure_joint_yaw(rig, loop, legs.body), kAlignedWithin);
  const bool travels_along_axis =
      loop.velocity != Vec3(0) &&
      std::abs(std::remainder(yaw_of(loop.velocity), kPi / 4)) < 0.1F * kAlignedWithin;
  const bool travels_forward =
      loop.velocity != Vec3(0) && is_near_chest(yaw_of(loop.velocity), kAlignedWithin);
  if (is_whole && travels_forward) return yaw_of(loop.velocity);
  if (is_whole && !travels_along_axis) return chest;
  const float rest =
      snap_to_axis(get_shoulder_yaw(bones, to_world(rig.skeleton, rig.skeleton.rest_pose())));
  return is_near_chest(rest, kMaxChestYaw) ? rest : snap_to_axis(chest);
}

}  // namespace

float measure_chest_yaw(const Rig& rig, const Legs& legs, const Loop& loop) {
  if (!rig.humanoid.bones.has(Bone::kHips)) return measure_joint_yaw(rig, loop, legs.body);
  return average_yaw(
      loop, [&](int frame) { return get_shoulder_yaw(rig.humanoid.bones, loop.world[frame]); });
}

void rotate_loop(float yaw, Loop& loop) {
  const Transform rotation{.rotation = yaw_rotation(yaw)};
  for (int frame = 0; frame <= loop.period(); ++frame) transform_pose(rotation, loop.world[frame]);
  loop.velocity = rotation * loop.velocity;
}

void align_loop(const Rig& rig, const Legs& legs, Loop& loop) {
  Vec3 center(0);
  for (int frame = 0; frame < loop.period(); ++frame)
    center += flat(loop.world[frame][legs.body].position) / static_cast<float>(loop.period());
  for (int frame = 0; frame <= loop.period(); ++frame) transform_pose({-center}, loop.world[frame]);
  rotate_loop(-choose_facing(rig, legs, loop), loop);
}

void twist_chest(const Rig& rig, float yaw, Loop& loop) {
  const Skeleton& skeleton = rig.skeleton;
  const BoneMap& bones = rig.humanoid.bones;
  if (!bones.has(Bone::kHips)) return;
  const int head = bones[Bone::kHead];
  const int chest = skeleton.common_ancestor(head, bones[Bone::kLeftUpperArm]);
  const int pelvis = skeleton.common_ancestor(head, bones[Bone::kLeftUpperLeg]);
  if (chest == kNoJoint || chest == pelvis) return;
  for (const auto& [chain, total] : {std::pair{joints_down_to(skeleton, pelvis, chest), yaw},
                                     {joints_down_to(skeleton, chest, head), -yaw}}) {
    const Quat rotation = yaw_rotation(total / static_cast<float>(chain.size()));
    for (int frame = 0; frame <= loop.period(); ++frame) {
      const PoseSpan world = loop.world[frame];
      for (const int joint : chain)
        place_joint(skeleton, joint, {world[joint].position, rotation * world[joint].rotation},
                    world);
    }
  }
}

}  // namespace limber
