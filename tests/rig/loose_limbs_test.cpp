// Rigs whose limbs do not hang from the trunk, as exports of deform bones alone have them.

#include "runtime/rig/foot_planter.h"
#include "runtime/rig/layer.h"
#include "tests/rig/bodies.h"

namespace limber::test {
namespace {

// Both sides of `left` hang from `parent`: the root, which lies at the origin, or kNoJoint.
Rig rig_with_loose(Bone left, int parent, const Build& build = {}) {
  const Body body = make_body(build);
  std::vector<Joint> joints = body.skeleton.joints();
  for (const int joint : {body.bones[left], body.bones[opposite(left)]}) {
    joints[joint].parent = parent;
    joints[joint].rest = body.t_pose[joint];
  }
  const Skeleton skeleton(joints);
  return {skeleton, {body.bones, skeleton.rest_pose()}};
}

TEST(LooseLimbs, LegsThatAreRootsOfTheirOwnArePlantedUnderTheHips) {
  const Rig rig = rig_with_loose(Bone::kLeftUpperLeg, kNoJoint);
  const Legs legs = legs_of(rig);
  ASSERT_EQ(legs.body, rig.humanoid.bones[Bone::kHips]);
  Pose world = to_world(rig.skeleton, rig.humanoid.reference);
  const int foot = rig.humanoid.bones[Bone::kLeftFoot];
  const Vec3 standing = world[foot].position;
  FootPlanter(rig.skeleton, legs).apply(world, foot_bits(0) | foot_bits(1), 1.F / 60);
  EXPECT_TRUE(is_near(world[foot].position, standing, 0.01F));
}

TEST(LooseLimbs, TheUpperBodyMaskSparesTheLegsWhereverTheArmsHang) {
  for (const int parent : {0, kNoJoint}) {
    const Rig rig = rig_with_loose(Bone::kLeftShoulder, parent, {.loose_feet = true});
    const BoneMask mask = upper_body_mask(rig);
    for (const Bone bone : {Bone::kHead, Bone::kLeftHand, Bone::kRightUpperArm})
      EXPECT_EQ(mask[rig.humanoid.bones[bone]], 1) << name_of(bone);
    for (const Bone bone : {Bone::kHips, Bone::kLeftLowerLeg, Bone::kRightToes})
      EXPECT_EQ(mask[rig.humanoid.bones[bone]], 0) << name_of(bone);
  }
}

}  // namespace
}  // namespace limber::test
