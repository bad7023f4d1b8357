#include "runtime/rig/clip.h"
#include "runtime/rig/humanoid.h"
#include "runtime/rig/ik.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::is_near;

Skeleton leg() {
  return Skeleton({{"hip", kNoJoint, {{0, 1, 0}}},
                   {"twist", 0, {{0, -0.2F, 0}}},
                   {"knee", 1, {{0, -0.3F, 0}}},
                   {"ankle", 2, {{0, -0.4F, 0}}},
                   {"toe", 3, {{0, -0.1F, 0.1F}}}});
}

TEST(Skeleton, RefusesAChildBeforeItsParent) {
  EXPECT_TRUE(test::fails_with([] { Skeleton({{"a", 1}, {"b", kNoJoint}}); }, {"'a'", "parent"}));
}

TEST(Skeleton, AnswersQuestionsOfAncestry) {
  const Skeleton tree({{"root"}, {"a", 0}, {"b", 0}, {"c", 1}, {"other"}});
  EXPECT_TRUE(tree.is_within(3, 0));
  EXPECT_FALSE(tree.is_within(3, 2));
  EXPECT_EQ(tree.common_ancestor(3, 2), 0);
  EXPECT_EQ(tree.common_ancestor(3, 4), kNoJoint);
  EXPECT_EQ(tree.find("c"), 3);
}

TEST(Bone, HasAnOppositeOnTheOtherSide) {
  EXPECT_EQ(opposite(Bone::kLeftToes), Bone::kRightToes);
  EXPECT_EQ(opposite(Bone::kRightLittleDistal), Bone::kLeftLittleDistal);
  EXPECT_EQ(opposite(Bone::kJaw), Bone::kJaw);
  EXPECT_EQ(bone_named("rightUpperArm"), Bone::kRightUpperArm);
}

TEST(Pose, ChildrenFollowATurnedParent) {
  const Skeleton skeleton = leg();
  Pose local = skeleton.rest_pose();
  local[0].rotation = glm::angleAxis(-kPi / 2, kLeft);
  const Pose world = to_world(skeleton, local);
  EXPECT_TRUE(is_near(world[3].position, {0, 1, 0.9F}));
  EXPECT_TRUE(is_near(to_local(skeleton, world)[4].position, local[4].position));

  Pose placed = to_world(skeleton, skeleton.rest_pose());
  place_joint(skeleton, 0, world[0], placed);
  EXPECT_TRUE(is_near(placed[4].position, world[4].position));
}

TEST(Clip, SamplesAndResamples) {
  Clip clip(1, 31, 30);
  for (int frame = 0; frame < 31; ++frame) clip[frame][0].position.x = std::pow(frame / 30.F, 2.F);
  Pose pose(1);
  clip.sample(5, pose);
  EXPECT_FLOAT_EQ(pose[0].position.x, 1);
  const Clip faster = clip.resampled(60);
  ASSERT_EQ(faster.frames(), 61);
  EXPECT_NEAR(faster[21][0].position.x, 0.35F * 0.35F, 1e-6);
}

TEST(Reach, MeetsAnyReachableTargetAndKeepsBoneLengths) {
  const Skeleton skeleton = leg();
  test::Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    Pose local = skeleton.rest_pose();
    local[0].rotation = random.rotation();
    local[2].rotation = glm::angleAxis(trial % 3 == 0 ? 0 : random.uniform(0, 2), kLeft);
    Pose world = to_world(skeleton, local);
    const Transform target{kUp + random.rotation() * kUp * random.uniform(0.15F, 0.89F),
                           random.rotation()};
    reach(skeleton, {0, 2, 3}, target, world[0].rotation * kForward, world);
    EXPECT_TRUE(is_near(world[3].position, target.position, 1e-4F));
    EXPECT_TRUE(is_near(world[3].rotation, target.rotation));
    const Pose solved = to_local(skeleton, world);
    for (int joint = 1; joint < 5; ++joint) {
      EXPECT_TRUE(is_near(solved[joint].position, local[joint].position, 1e-3F));
    }
  }
}

TEST(Reach, AStraightLegBendsTowardThePoleAndNeverStretches) {
  const Skeleton skeleton = leg();
  Pose world = to_world(skeleton, skeleton.rest_pose());
  reach(skeleton, {0, 2, 3}, {{0, 0.3F, 0}}, kForward, world);
  EXPECT_GT(world[2].position.z, 0.2F);
  reach(skeleton, {0, 2, 3}, {{0, -5, 0}}, kForward, world);
  EXPECT_TRUE(is_near(world[3].position, {0, 0.1F, 0}));
}

}  // namespace
}  // namespace limber
