// Rigs, poses, layers and retargeting.

#include "bindings/c/handles.h"
#include "runtime/rig/layer.h"
#include "runtime/rig/mapping.h"
#include "runtime/rig/retargeter.h"

using namespace limber;
using namespace limber::border;

struct LimberRetargeter {
  Retargeter retargeter;
  int source_joints;
  int target_joints;
};

namespace {

constexpr LimberRetargetSettings kRetargetDefaults{.size = sizeof(LimberRetargetSettings),
                                                   .plant_feet = RetargetSettings().plant_feet,
                                                   .life_size = RetargetSettings().life_size};

}  // namespace

LimberResult limber_rig_create(const LimberJoint* joints, int32_t count, LimberRig** rig) {
  LIMBER_MAKES(rig);
  return guard(__func__, [&] {
    HostSkeleton host = read_joints(joints, count);
    Humanoid humanoid = map_humanoid(host.skeleton, {.known = host.known});
    *rig = new LimberRig{std::make_shared<Rig>(Rig{std::move(host.skeleton), std::move(humanoid)})};
  });
}

void limber_rig_destroy(LimberRig* rig) { delete rig; }

LimberResult limber_rig_joint_count(const LimberRig* rig, int32_t* count) {
  LIMBER_NEEDS(rig, count);
  *count = rig->joints();
  return LIMBER_OK;
}

LimberResult limber_rig_joints(const LimberRig* rig, LimberJoint* joints, int32_t count) {
  LIMBER_NEEDS(rig, joints);
  LIMBER_COUNT(count, rig->joints());
  for (int index = 0; index < count; ++index) {
    const Joint& joint = rig->rig->skeleton[index];
    joints[index] = {joint.name.c_str(), joint.parent, LIMBER_BONE_NONE, to_c(joint.rest)};
  }
  const BoneMap& bones = rig->rig->humanoid.bones;
  for (const Bone bone : kAllBones) {
    if (bones.has(bone)) joints[bones[bone]].bone = to_c(bone);
  }
  return LIMBER_OK;
}

LimberResult limber_rig_find_bone(const LimberRig* rig, LimberBone bone, int32_t* joint) {
  LIMBER_NEEDS(rig, joint);
  LIMBER_REQUIRE(is_bone(bone), "{} is no bone", bone);
  *joint = rig->rig->humanoid.bones[bone_of(bone)];
  return LIMBER_OK;
}

LimberResult limber_rig_reference_pose(const LimberRig* rig, LimberTransform* local,
                                       int32_t count) {
  LIMBER_NEEDS(rig, local);
  LIMBER_COUNT(count, rig->joints());
  std::ranges::copy(rig->rig->humanoid.reference, view(local, count).begin());
  return LIMBER_OK;
}

LimberResult limber_pose_to_world(const LimberRig* rig, const LimberTransform* local,
                                  LimberTransform* world, int32_t count) {
  LIMBER_NEEDS(rig, local, world);
  LIMBER_COUNT(count, rig->joints());
  to_world(rig->rig->skeleton, view(local, count), view(world, count));
  return LIMBER_OK;
}

LimberResult limber_pose_to_local(const LimberRig* rig, const LimberTransform* world,
                                  LimberTransform* local, int32_t count) {
  LIMBER_NEEDS(rig, world, local);
  LIMBER_COUNT(count, rig->joints());
  to_local(rig->rig->skeleton, view(world, count), view(local, count));
  return LIMBER_OK;
}

LimberResult limber_mask_upper_body(const LimberRig* rig, float* mask, int32_t count) {
  LIMBER_NEEDS(rig, mask);
  LIMBER_COUNT(count, rig->joints());
  return guard(__func__, [&] { std::ranges::copy(upper_body_mask(rig->humanoid()), mask); });
}

LimberResult limber_mask_below(const LimberRig* rig, int32_t joint, float* mask, int32_t count) {
  LIMBER_NEEDS(rig, mask);
  LIMBER_COUNT(count, rig->joints());
  LIMBER_INDEX(joint, count);
  return guard(__func__, [&] { std::ranges::copy(mask_below(rig->rig->skeleton, joint), mask); });
}

LimberResult limber_pose_layer(const LimberTransform* layer, const float* mask, float weight,
                               LimberTransform* base, int32_t count) {
  LIMBER_NEEDS(layer, mask, base);
  LIMBER_INDEX(count, Skeleton::kMostJoints + 1);
  LIMBER_REQUIRE(std::isfinite(weight), "weight is not finite");
  apply_layer(view(layer, count), std::span(mask, count), weight, view(base, count));
  return LIMBER_OK;
}

LimberResult limber_retarget_defaults(LimberRetargetSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, kRetargetDefaults);
}

LimberResult limber_retargeter_create(const LimberRig* source, const LimberRig* target,
                                      const LimberRetargetSettings* settings,
                                      LimberRetargeter** retargeter) {
  LIMBER_MAKES(retargeter);
  LIMBER_NEEDS(source, target);
  return guard(__func__, [&] {
    const LimberRetargetSettings chosen = settings_or(settings, kRetargetDefaults);
    *retargeter = new LimberRetargeter{
        {source->humanoid(),
         target->humanoid(),
         {.plant_feet = chosen.plant_feet != 0, .life_size = chosen.life_size != 0}},
        source->joints(),
        target->joints()};
  });
}

void limber_retargeter_destroy(LimberRetargeter* retargeter) { delete retargeter; }

LimberResult limber_retargeter_apply(const LimberRetargeter* retargeter,
                                     const LimberTransform* source_world, int32_t source_count,
                                     LimberTransform* target_local, int32_t target_count) {
  LIMBER_NEEDS(retargeter, source_world, target_local);
  LIMBER_COUNT(source_count, retargeter->source_joints);
  LIMBER_COUNT(target_count, retargeter->target_joints);
  constexpr std::less_equal<const LimberTransform*> kPrecedes;
  LIMBER_REQUIRE(kPrecedes(source_world + source_count, target_local) ||
                     kPrecedes(target_local + target_count, source_world),
                 "the two poses overlap; give each its own array");
  retargeter->retargeter.apply(view(source_world, source_count), view(target_local, target_count));
  return LIMBER_OK;
}

LimberResult limber_retargeter_scale(const LimberRetargeter* retargeter, float* scale) {
  LIMBER_NEEDS(retargeter, scale);
  *scale = retargeter->retargeter.scale();
  return LIMBER_OK;
}
