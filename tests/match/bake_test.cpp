#include <cstring>

#include "authoring/bake/coverage.h"
#include "authoring/bake/creature.h"
#include "authoring/bake/staging.h"
#include "runtime/match/motion_file.h"
#include "tests/match/walks.h"

namespace limber::test {
namespace {

Pose unpacked(const Motion& motion, FrameId frame) {
  PackedPose pose;
  motion.poses.sample(frame, 0, pose);
  Pose world(motion.rig.skeleton.size());
  motion.poses.layout.unpack(pose, kNoRotation, world);
  return world;
}

Performance part_of(const Performance& take, int first, int frames) {
  Performance part{take.name, take.rig, Clip(take.clip.joints(), 0, take.clip.rate())};
  for (int frame = first; frame < first + frames; ++frame) part.clip.append(take.clip[frame]);
  return part;
}

std::string gaps_of(const Motion& motion) {
  std::string gaps;
  for (const std::string& gap : measure_coverage(motion).to_capture) gaps += gap + "\n";
  return gaps;
}

TEST(Bake, KeepsEveryJointWithinAMillimetre) {
  Performance take = stroll({0.6F, 0, 1});
  const int hand = take.rig.humanoid.bones[Bone::kLeftHand];
  for (int frame = 0; frame < take.clip.frames(); ++frame)
    take.clip[frame][hand].position.x += 0.05F * std::sin(frame * 0.1F);
  const Baked baked = bake({take});
  EXPECT_LT(baked.largest_error, 0.001F);
  for (const int frame : {0, 170, 333}) {
    const Pose truth = to_world(take.rig.skeleton, take.clip[frame]);
    const Pose stored = unpacked(baked.motion, FrameId::of(frame, false));
    for (int joint = 0; joint < take.clip.joints(); ++joint) {
      EXPECT_TRUE(is_near(relative_to(stored[0], stored[joint]).position,
                          relative_to(truth[0], truth[joint]).position, 0.001F));
      EXPECT_NEAR(stored[joint].position.y, truth[joint].position.y, 0.001F);
    }
  }
}

TEST(Bake, MirroringExchangesLeftAndRight) {
  const Motion motion = bake({stroll({0.8F, 0, 0.3F})}).motion;
  const Pose plain = unpacked(motion, FrameId::of(250, false));
  const Pose flipped = unpacked(motion, FrameId::of(250, true));
  const BoneMap& bones = motion.rig.humanoid.bones;
  for (const Bone bone : kAllBones) {
    if (!bones.has(bone)) continue;
    EXPECT_TRUE(is_near(flipped[bones[opposite(bone)]].position,
                        mirrored(plain[bones[bone]].position), 1e-4F));
  }
  EXPECT_NEAR(motion.poses.root_velocity(FrameId::of(250, true)).x, -0.8F, 0.15F);
}

TEST(Bake, FindsContactsWhereFeetAreStill) {
  const Motion motion = bake({stroll({0, 0, 1.3F}, 12)}).motion;
  EXPECT_EQ(motion.poses.contacts(FrameId::of(30, false)), foot_bits(0) | foot_bits(1));
  int left_down = 0;
  for (int frame = 300; frame < 700; ++frame) {
    const Contacts contacts = motion.poses.contacts(FrameId::of(frame, false));
    EXPECT_NE(contacts, 0) << "a walker always has a foot down";
    left_down += (contacts & foot_bits(0)) != 0 ? 1 : 0;
  }
  EXPECT_NEAR(left_down / 400.0, 0.62, 0.08);
}

TEST(Bake, LeavesOutTPosesAndGlitches) {
  Performance take = stroll();
  for (int frame = 0; frame < 3; ++frame)
    std::ranges::copy(take.rig.humanoid.reference, take.clip[frame].begin());
  take.clip[200][take.rig.humanoid.bones[Bone::kLeftUpperLeg]].rotation =
      glm::angleAxis(1.5F, kForward);
  const Baked baked = bake({take});
  ASSERT_EQ(baked.left_out.size(), 2U);
  EXPECT_EQ(baked.left_out[0].flaw, Flaw::kTPose);
  EXPECT_EQ(baked.left_out[1].flaw, Flaw::kGlitch);
  ASSERT_EQ(baked.motion.segments.size(), 2U);
  EXPECT_NEAR(baked.motion.segments[0].take_frame, 4, 1);
  EXPECT_NEAR(baked.motion.segments[1].take_frame, 202, 1);
}

TEST(Bake, WorksOutUnitFacingFloorAndRate) {
  const Performance walked = stroll();
  Take take{"odd", walked.rig.skeleton, walked.clip.resampled(25)};
  const Quat z_up = glm::angleAxis(kPi / 2, kLeft);
  place_take({{0, 0, 40}, z_up * yaw_rotation(kPi / 2), Vec3(100)}, take);
  const Motion motion = bake({stage(take)}).motion;
  EXPECT_NEAR(motion.segments[0].frames, walked.clip.frames(), 3);
  const RootVelocity velocity = motion.poses.root_velocity(FrameId::of(280, false));
  EXPECT_NEAR(velocity.z, 1.3F, 0.06F);
  EXPECT_NEAR(velocity.x, 0, 0.1F);
  EXPECT_NEAR(walk(Controller(motion), {{0, kForward}, {5}}).score(motion).floor,
              motion.legs.legs[0].ball_height, 0.01F);
}

TEST(Bake, PutsTakesOfOtherSkeletonsOnTheCommonest) {
  const Performance small = stroll({1, 0, 0}, 5);
  Take take{"small", small.rig.skeleton, small.clip};
  place_take({.scale = Vec3(0.85F)}, take);
  const Baked baked = bake({stage(take), stroll()});
  EXPECT_TRUE(mentions(baked.notes.at(0), {"small", "retargeted"}));
  EXPECT_NEAR(baked.motion.legs.legs[0].length, legs_of(small.rig).legs[0].length, 1e-4);
  EXPECT_NEAR(baked.motion.poses.root_velocity(FrameId::of(250, false)).x, 1, 0.15F);
}

TEST(Bake, MatchesACreatureByItsRootAndFeet) {
  const Performance walked = stroll({0, 0, 1.3F}, 10);
  const BoneMap& bones = walked.rig.humanoid.bones;
  BakeSettings settings;
  const Creature creature{0, {bones[Bone::kLeftFoot], bones[Bone::kRightFoot]}};
  const Performance staged = stage_creature({"beast", walked.rig.skeleton, walked.clip}, creature,
                                            settings.legs.emplace());
  const Motion motion = load_motion(save_motion(bake({{staged}}, settings).motion), "beast");
  EXPECT_FALSE(motion.is_humanoid() || motion.segments[0].mirrors);
  EXPECT_LT(walk(Controller(motion), {{0, {1.2F, 0, 0}}, {10}}).score(motion).stray, 0.08F);
  Legs legs;
  EXPECT_TRUE(fails_with(
      [&] {
        stage_creature({"beast", walked.rig.skeleton, walked.clip}, {0, {1}}, legs);
      },
      {"beast", "two joints"}));
}

TEST(Bake, ACreaturesRootMayRestElsewhereInEachTake) {
  const Performance walked = stroll();
  const BoneMap& bones = walked.rig.humanoid.bones;
  const Creature creature{0, {bones[Bone::kLeftFoot], bones[Bone::kRightFoot]}};
  const auto bake_with_moved = [&](int joint) {
    std::vector<Joint> joints = walked.rig.skeleton.joints();
    joints[joint].rest.position.x += 0.3F;
    BakeSettings settings;
    std::vector<BakeInput> inputs;
    for (const Skeleton& skeleton : {walked.rig.skeleton, Skeleton(joints)}) {
      inputs.push_back(
          {stage_creature({"beast", skeleton, walked.clip}, creature, settings.legs.emplace())});
    }
    return bake(std::move(inputs), settings);
  };
  EXPECT_EQ(bake_with_moved(0).motion.takes.size(), 2U);
  EXPECT_TRUE(fails_with([&] { bake_with_moved(1); }, {"beast", "another skeleton"}));
}

TEST(Bake, AJumpOntoABoxLandsOnTheFloor) {
  Performance leap = stroll({0, 0, 1.3F}, 8);
  for (int frame = 300; frame < leap.clip.frames(); ++frame) {
    leap.clip[frame][0].position.y += 0.4F * std::min(1.F, (frame - 300) / 20.F);
  }
  const Motion motion =
      bake(
          {{stroll()}, {leap, {{.frames = FrameSpan{240, 420}, .tags = {"jump"}, .action = true}}}},
          {})
          .motion;
  const FrameId late = FrameId::of(motion.segments[1].first + 150, false);
  EXPECT_NE(motion.poses.contacts(late), 0);
  EXPECT_NEAR(unpacked(motion, late)[0].position.y, leap.clip[390][0].position.y - 0.4F, 0.02F);
}

TEST(Bake, SaysWhenNothingIsLeft) {
  EXPECT_TRUE(fails_with([] { bake({part_of(stroll(), 0, 5)}); }, {"stroll", "12 good frames"}));
  EXPECT_TRUE(fails_with(
      [] {
        bake({{stroll(), {{FrameSpan{300, 900}}}}}, {});
      },
      {"stroll", "no frames 300 to 899"}));
}

TEST(Coverage, NamesWhatTheTakesLack) {
  const std::string gaps = gaps_of(bake({stroll({0, 0, 1.3F}, 10)}).motion);
  EXPECT_TRUE(mentions(gaps, {"strafing", "walking backward", "running forward", "idle"}));
  EXPECT_FALSE(mentions(gaps, {"walking forward"}));
  EXPECT_FALSE(mentions(gaps_of(bake({stroll({0.9F, 0, 0}, 10)}).motion), {"strafing"}));
}

TEST(Coverage, OfTheRealTakesLacksStrafingAndBackwardWalking) {
  SKIP_WITHOUT_REAL_DATA();
  const std::string gaps = gaps_of(real_motion());
  EXPECT_TRUE(mentions(gaps, {"strafing", "walking backward"}));
  EXPECT_FALSE(mentions(gaps, {"forward"}));
  EXPECT_LT(save_motion(real_motion()).size(), 16'000'000U);
  EXPECT_LT(real_motion().size_in_memory(), 16'000'000U);
}

TEST(MotionFile, RoundTripsAtAnyAlignment) {
  const std::string bytes = save_motion(bake({stroll()}).motion);
  EXPECT_EQ(save_motion(load_motion(bytes, "walk")), bytes);
  EXPECT_EQ(save_motion(load_motion(std::string_view(" " + bytes).substr(1), "walk")), bytes);
}

TEST(MotionFile, OfVersion1StillOpensAndWalks) {
  const Motion motion = load_motion(read_file(fixture("motion/version1.limber")), "version1");
  EXPECT_EQ(motion.tags, std::vector<std::string>{"brisk"});
  EXPECT_TRUE(motion.is_humanoid());
  const MotionScore score = walk(Controller(motion), {{0, {0, 0, 1.3F}}, {6}}).score(motion);
  EXPECT_LT(score.slide, 0.15F);
  EXPECT_LT(score.stray, 0.08F);
}

TEST(MotionFile, OfVersion2StillOpensAndWalks) {
  const Motion motion =
      load_motion(read_file(fixture("motion/version2_learned.limber")), "version2");
  EXPECT_TRUE(motion.is_learned());
  const MotionScore score = walk(Controller(motion), {{0, {0, 0, 1.3F}}, {6}}).score(motion);
  EXPECT_LT(score.slide, 0.15F);
  EXPECT_LT(score.stray, 0.08F);

  const auto refuses = [&](const std::function<void(Networks&)>& spoil, std::string_view part) {
    Motion spoiled = motion;
    spoil(*spoiled.networks);
    return fails_with([&] { load_motion(save_motion(spoiled), "walk"); }, {"damaged", part});
  };
  EXPECT_TRUE(refuses([](Networks& n) { n.stepper.layers[1].weights.pop_back(); }, "stepper"));
  EXPECT_TRUE(refuses([](Networks& n) { n.decompressor.layers.pop_back(); }, "decompressor"));
  EXPECT_TRUE(
      refuses([](Networks& n) { n.projector.layers[0].scales[0] = std::nanf(""); }, "projector"));
  EXPECT_TRUE(refuses([](Networks& n) { n.lowest.pop_back(); }, "learned state"));
}

TEST(MotionFile, RefusesDamage) {
  const std::string bytes = save_motion(bake({part_of(stroll(), 200, 40)}).motion);
  const auto refuses = [](const std::string& file, std::string_view cause) {
    return fails_with([&] { load_motion(file, "walk.limber"); }, {"walk.limber", cause});
  };
  EXPECT_TRUE(refuses("HIERARCHY", "not a Limber motion file"));
  EXPECT_TRUE(refuses(bytes.substr(0, 12), "header"));
  EXPECT_TRUE(refuses(bytes.substr(0, bytes.size() - 1), "promises"));
  EXPECT_TRUE(refuses(std::string(bytes).replace(8, 1, "\x04"), "newer Limber"));
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    std::string damaged = bytes;
    damaged[random.below(static_cast<int>(bytes.size()))] ^=
        static_cast<char>(1 << random.below(8));
    EXPECT_TRUE(refuses(damaged, ""));
  }
}

TEST(MotionFile, RefusesContentThatIsUnsafeToPlay) {
  const Motion good = bake({stroll()}).motion;
  const auto refuses = [&](const std::function<void(Motion&)>& spoil, std::string_view part) {
    Motion motion = good;
    spoil(motion);
    return fails_with([&] { load_motion(save_motion(motion), "walk"); }, {"damaged", part});
  };
  EXPECT_TRUE(refuses([](Motion& m) { m.index.children[0] = 0; }, "search tree"));
  EXPECT_TRUE(refuses([](Motion& m) { m.index.entries[3] = 1 << 30; }, "search index"));
  EXPECT_TRUE(refuses([](Motion& m) { m.segments[0].frames += 1; }, "segments"));
  EXPECT_TRUE(refuses([](Motion& m) { m.poses.layout.joints[2].lane = 999; }, "pose layout"));
  EXPECT_TRUE(refuses([](Motion& m) { m.space.scales[0] = std::nanf(""); }, "features"));
  EXPECT_TRUE(refuses([](Motion& m) { m.legs.legs[1].limb.end = -1; }, "legs"));
  EXPECT_TRUE(refuses([](Motion& m) { m.legs.legs[0].toe_tip = Vec3(0); }, "legs"));
}

}  // namespace
}  // namespace limber::test
