#include "runtime/track/stand_in.h"

#include "runtime/track/performer.h"

namespace limber {
namespace {

using enum Bone;

bool is_leg(Bone bone) { return bone >= kLeftUpperLeg && bone <= kRightToes; }

// Only the lengths along the spine and the neck matter, as they decide how a bend is shared.
Vec3 offset_of(Bone bone) {
  if (bone <= kJaw) return kUp * (bone == kUpperChest || bone == kNeck ? 0.15F : 0.1F);
  return kLeft * (bone < opposite(bone) ? 0.1F : -0.1F);
}

}  // namespace

Rig stand_in_for(const Rig& character) {
  const BoneMap& theirs = character.humanoid.bones;
  const Pose standing = to_world(character.skeleton, character.humanoid.reference);
  const float scale = kStandardLeg / leg_length(theirs, standing);
  const auto place_of = [&](Bone bone) {
    if (bone == kHips) return between_legs(theirs, standing) * scale;
    if (theirs.has(bone)) return standing[theirs[bone]].position * scale;
    return flat(standing[theirs.above(bone)].position) * scale +
           kForward * (kBallAheadOfAnkle * kStandardLeg);
  };

  std::array<Bone, kBoneCount> order = kAllBones;
  std::stable_partition(order.begin() + 1, order.end(), is_leg);
  BoneMap bones;
  std::vector<Joint> joints;
  for (const Bone bone : order) {
    const int parent = bones.above(bone);
    const Vec3 offset = bone == kHips  ? place_of(bone)
                        : is_leg(bone) ? place_of(bone) - place_of(order[parent])
                                       : offset_of(bone);
    bones[bone] = static_cast<int>(joints.size());
    joints.push_back({std::string(name_of(bone)), parent, {offset}});
  }
  Skeleton skeleton(std::move(joints));
  Pose reference = skeleton.rest_pose();
  return {std::move(skeleton), {bones, std::move(reference)}};
}

}  // namespace limber
