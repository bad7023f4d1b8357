#include "runtime/rig/layer.h"
#include "runtime/rig/retargeter.h"
#include "tests/c/calls.h"

namespace limber::test {
namespace {

TEST(CRig, FindsTheBonesOfANamelessSkeleton) {
  const Rig host = host_rig(cpp_motion().rig);
  std::vector<LimberJoint> joints = joints_of(host);
  const std::vector<LimberJoint> named = joints;
  for (LimberJoint& joint : joints) joint = {nullptr, joint.parent, LIMBER_BONE_NONE, joint.rest};
  const auto rig = make(limber_rig_create, limber_rig_destroy, joints.data(), joint_count());
  OK(limber_rig_joints(rig.get(), joints.data(), joint_count()));
  EXPECT_TRUE(std::ranges::equal(joints, named, {}, &LimberJoint::bone, &LimberJoint::bone));
  int32_t joint = 0;
  OK(limber_rig_find_bone(rig.get(), LIMBER_BONE_RIGHT_LITTLE_DISTAL, &joint));
  EXPECT_EQ(host.skeleton[joint].name, "rightLittleDistal");

  CPose pose(joint_count());
  OK(limber_rig_reference_pose(rig.get(), pose.data(), joint_count()));
  OK(limber_pose_to_world(rig.get(), pose.data(), pose.data(), joint_count()));
  EXPECT_GT(pose[joint_of(Bone::kLeftHand)].position.x, 0.5F);
}

TEST(CRig, RefusesWhatIsNoSkeletonOrNoHumanoid) {
  const auto create = [](const std::function<void(std::vector<LimberJoint>&)>& spoil) {
    std::vector<LimberJoint> joints = joints_of(cpp_motion().rig);
    spoil(joints);
    auto* rig = reinterpret_cast<LimberRig*>(&joints);
    const LimberResult result = limber_rig_create(joints.data(), joints.size(), &rig);
    EXPECT_EQ(rig, nullptr);
    return result;
  };
  EXPECT_TRUE(
      refused(create([](auto& j) { j[1].rest.rotation = {}; }), {"'spine'", "unit length"}));
  EXPECT_TRUE(refused(create([](auto& j) { j[1].bone = 56; }), {"no LimberBone"}));
  EXPECT_TRUE(refused(create([](auto& j) { j[1].parent = 7; }), {"before"}, LIMBER_ERROR_DATA));
  EXPECT_TRUE(refused(create([](auto& j) { j[1].bone = 1; }), {"both"}, LIMBER_ERROR_DATA));
  EXPECT_TRUE(refused(create([](auto& j) { j.resize(3); }), {"no humanoid"}, LIMBER_ERROR_DATA));
}

TEST(CRig, RetargetsAndLayersAsCppDoes) {
  const Performance take = long_walk();
  const Rig host = host_rig(take.rig);
  const auto motion = c_motion();
  const auto rig = c_rig(host);
  LimberMotionInfo info;
  OK(limber_motion_info(motion.get(), &info));
  const auto retargeter =
      make(limber_retargeter_create, limber_retargeter_destroy, info.rig, rig.get(), nullptr);
  const Retargeter cpp(cpp_motion().rig, host);
  float scale = 0;
  OK(limber_retargeter_scale(retargeter.get(), &scale));
  EXPECT_NEAR(scale, 0.84F, 0.01F);

  const int count = joint_count();
  const Pose world = to_world(take.rig.skeleton, take.clip[400]);
  CPose source(count);
  CPose target(count);
  Pose expected(count);
  std::ranges::copy(world, border::view(source.data(), count).begin());
  OK(limber_retargeter_apply(retargeter.get(), source.data(), count, target.data(), count));
  cpp.apply(world, expected);
  EXPECT_TRUE(is_same(target, expected));
  EXPECT_TRUE(
      refused(limber_retargeter_apply(retargeter.get(), source.data(), count, source.data(), count),
              {"overlap"}));

  std::vector<float> mask(count);
  OK(limber_mask_below(rig.get(), joint_of(Bone::kLeftUpperArm), mask.data(), count));
  EXPECT_EQ(mask, mask_below(host.skeleton, joint_of(Bone::kLeftUpperArm)));
  OK(limber_mask_upper_body(rig.get(), mask.data(), count));
  OK(limber_rig_reference_pose(rig.get(), source.data(), count));
  OK(limber_pose_layer(source.data(), mask.data(), 0.7F, target.data(), count));
  apply_layer(host.humanoid.reference, upper_body_mask(host), 0.7F, expected);
  EXPECT_TRUE(is_same(target, expected));
}

}  // namespace
}  // namespace limber::test
