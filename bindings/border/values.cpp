#include "bindings/border/values.h"

#include "bindings/border/errors.h"

namespace limber::border {

HostSkeleton read_joints(const LimberJoint* joints, int count) {
  require(joints != nullptr, "joints is null");
  require(count > 0 && count <= Skeleton::kMostJoints, "there are {} joints, and must be 1 to {}",
          count, Skeleton::kMostJoints);
  std::vector<Joint> read(count);
  BoneMap known;
  for (int index = 0; index < count; ++index) {
    const LimberJoint& given = joints[index];
    Joint& joint = read[index];
    joint = {given.name != nullptr ? given.name : fmt::format("joint {}", index), given.parent,
             from_c(given.rest)};
    require(is_sound(joint.rest),
            "the rest pose of '{}' needs finite numbers, and a rotation of unit length",
            joint.name);
    joint.rest.rotation = tidied(joint.rest.rotation);
    if (given.bone == LIMBER_BONE_NONE) continue;
    require(is_bone(given.bone), "'{}' has the bone {}, which is no LimberBone", joint.name,
            given.bone);
    int& player = known[bone_of(given.bone)];
    if (player != kNoJoint) {
      throw Error("both '{}' and '{}' are the bone {}; give it to one", read[player].name,
                  joint.name, name_of(bone_of(given.bone)));
    }
    player = index;
  }
  return {Skeleton(std::move(read)), known};
}

}  // namespace limber::border
