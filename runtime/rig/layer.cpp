#include "runtime/rig/layer.h"

namespace limber {

BoneMask mask_below(const Skeleton& skeleton, int joint) {
  BoneMask mask(skeleton.size());
  for (int each = std::max(joint, 0); each < skeleton.size(); ++each) {
    const int parent = skeleton.parent(each);
    mask[each] = each == joint ? 1 : parent == kNoJoint ? 0 : mask[parent];
  }
  return mask;
}

BoneMask upper_body_mask(const Rig& rig) {
  const Skeleton& skeleton = rig.skeleton;
  const BoneMap& bones = rig.humanoid.bones;
  const int chest = skeleton.common_ancestor(bones[Bone::kHead], bones[Bone::kLeftUpperArm]);
  const int pelvis = skeleton.common_ancestor(bones[Bone::kHead], bones[Bone::kLeftUpperLeg]);
  BoneMask mask = chest == kNoJoint ? BoneMask(skeleton.size(), 1.F) : mask_below(skeleton, chest);
  if (chest <= pelvis) {
    // What carries the arms carries the legs too, so there is no spine to fade along.
    for (const Limb& leg : {bones.leg(0), bones.leg(1)}) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton.is_within(joint, leg.upper) || skeleton.is_within(joint, leg.end) ||
            skeleton.is_within(leg.upper, joint)) {
          mask[joint] = 0;
        }
      }
    }
  }
  std::vector<int> spine;
  for (int joint = chest; joint > pelvis; joint = skeleton.parent(joint)) spine.push_back(joint);
  for (std::size_t step = 0; step < spine.size(); ++step) {
    mask[spine[step]] = 1 - static_cast<float>(step) / static_cast<float>(spine.size());
  }
  return mask;
}

void apply_layer(PoseView layer, std::span<const float> mask, float weight,
                 PoseSpan base) noexcept {
  for (std::size_t joint = 0; joint < base.size(); ++joint) {
    const float amount = std::clamp(mask[joint] * weight, 0.F, 1.F);
    if (amount > 0) base[joint] = blend(base[joint], layer[joint], amount);
  }
}

}  // namespace limber
