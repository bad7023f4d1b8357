#include <fmt/core.h>

#include "authoring/bake/clip_name.h"
#include "authoring/bake/coverage.h"
#include "authoring/bake/report.h"
#include "authoring/bake/staging.h"
#include "authoring/samples/locomotion.h"
#include "tests/match/packs.h"

namespace limber::test {
namespace {

ClipReport classify(Performance take, const TakeUse& use = {}) {
  return bake({{std::move(take), {use}},
               {make_cycle("other", {0, 0, -1.1F}), {{.clip_class = ClipClass::kCycle}}}},
              {})
      .clips[0];
}

TEST(ClipNames, SeparateLocomotionFromStylesAndActions) {
  const std::vector<ClipName> names = parse_clip_names(
      std::vector<std::string>{"sword/Hit.glb (WalkForward)", "Hit.glb (Zombie_Walk_2)",
                               "Hit.glb (Jump_Idle)", "Hit.glb (turn-left-90)"});
  EXPECT_TRUE(names[0].is_gait && names[0].is_locomotion()) << "every name has the word hit";
  EXPECT_EQ(names[0].style_word_count, 0);
  EXPECT_EQ(names[1].style_word_count, 1);
  EXPECT_EQ(names[2].action_word, "jump");
  EXPECT_TRUE(names[3].is_turn);
  EXPECT_FLOAT_EQ(names[3].turn_angle, kPi / 2);
}

TEST(ClipNames, IgnoreWhatNamesTheCharacter) {
  for (const auto& [walk, cheer] : {std::pair{"TurnBased.glb (Walk)", "TurnBased.glb (Cheer)"},
                                    {"stop_motion_walk.bvh", "stop_motion_cheer.bvh"},
                                    {"run.glb (Walk)", "run.glb (Cheer)"},
                                    {"walk.fbx (mixamo.com)", "cheer.fbx (mixamo.com)"}}) {
    const std::vector<ClipName> names = parse_clip_names(std::vector<std::string>{walk, cheer});
    EXPECT_TRUE(names[0].is_gait && !names[0].is_turn && !names[0].is_stop) << walk;
    EXPECT_FALSE(names[1].is_locomotion()) << cheer;
  }
}

TEST(Classification, IsNotMisledByAWordForStandingInAGaitsName) {
  EXPECT_EQ(classify(make_cycle("Standing Run Forward", {0, 0, 3})).clip_class, ClipClass::kCycle);
  Performance start = generate_locomotion("Idle_To_Run", Course{{0}, {0.2F, {0, 0, 3}}, {1.5F}});
  for (int frame = 0; frame < start.clip.frames(); ++frame) start.clip[frame][0].position.z = 0;
  EXPECT_EQ(classify(start).clip_class, ClipClass::kStart);
}

TEST(Classification, KeepsSeveralUsesOfOneTakeApart) {
  const Motion motion = bake({{make_cycle("Walk", {0, 0, 1.2F}),
                               {{}, {.bias = 5, .direction = kPi / 2}, {.speed = 1.6F}}}},
                             {})
                            .motion;
  for (const Segment& segment : motion.segments) {
    const bool is_sideways = motion.poses.root_velocity(FrameId::of(segment.first, false)).x > 0.1F;
    EXPECT_EQ(segment.bias, is_sideways ? 5 : 0);
  }
  EXPECT_EQ(std::ranges::count(motion.segments, SegmentOrigin::kTake, &Segment::origin), 3);
}

TEST(Classification, ScreensAGlitchOutOfAClipThatWouldLoop) {
  Performance take = make_cycle("clip", {0, 0, 1.2F}, false);
  take.clip[30][0].position.x += 0.3F;
  const Baked baked = bake({take});
  EXPECT_FALSE(baked.clips[0].loops);
  EXPECT_EQ(baked.left_out.at(0).flaw, Flaw::kGlitch);
}

TEST(Classification, FindsTheSpeedAndDirectionOfAnyCycle) {
  Random random(8);
  for (int trial = 0; trial < 12; ++trial) {
    const int eighth = random.below(7) - 3;
    const float direction = static_cast<float>(eighth) * kPi / 4;
    const float speed = random.uniform(0.7F, eighth == 0 || trial % 3 == 0 ? 4 : 1.4F);
    const bool is_in_place = trial % 4 != 0;
    const ClipReport report =
        classify(make_cycle("clip", yaw_direction(direction) * speed, is_in_place));
    SCOPED_TRACE(fmt::format("{} m/s toward {}", speed, direction));
    EXPECT_EQ(report.clip_class, ClipClass::kCycle);
    EXPECT_TRUE(report.loops);
    EXPECT_EQ(report.is_in_place, is_in_place);
    EXPECT_NEAR(report.speed, speed, 0.1F * speed);
    EXPECT_NEAR(report.direction, direction, 0.1F);
  }
}

TEST(Classification, ClosesALoopThatLacksItsLastFrameAndHasASeam) {
  Performance take = make_cycle("clip", {0, 0, 1.2F});
  const int period = take.clip.frames() - 1;
  const int arm = take.rig.humanoid.bones[Bone::kLeftUpperArm];
  for (int frame = 0; frame <= period; ++frame)
    take.clip[frame][arm].rotation *= glm::angleAxis(0.12F * frame / period, kForward);
  take.clip = take.clip.resampled(26 / take.clip.duration());
  take.clip = slice_clip(take.clip, {0, 26});
  const Baked baked = bake({take});
  EXPECT_TRUE(baked.clips[0].loops);
  const Segment& own =
      *std::ranges::find(baked.motion.segments, SegmentOrigin::kTake, &Segment::origin);
  EXPECT_NEAR(own.frames, period + 1, 1);
  EXPECT_LT(walk(Controller(baked.motion), {{0, {0, 0, 1.2F}}, {20}}).score(baked.motion).pop, 120);
}

TEST(Classification, GivesATurnInPlaceItsYaw) {
  EXPECT_NEAR(classify(make_turn("clip", 1.5F, false)).yaw, 1.5F, 0.1F);
  const ClipReport unnamed = classify(make_turn("clip", -1.5F, true));
  EXPECT_EQ(unnamed.clip_class, ClipClass::kTurn);
  EXPECT_TRUE(unnamed.is_in_place);
  EXPECT_NEAR(unnamed.yaw, -1.5F, 0.45F);
  EXPECT_NEAR(classify(make_turn("TurnRight90", -kPi / 2, true)).yaw, -kPi / 2, 0.05F);
}

TEST(Classification, TellsStartsFromStopsAlsoInPlace) {
  const Performance take = generate_locomotion("clip", Course{{0}, {0.3F, {0, 0, 1.4F}}, {4}, {6}});
  const ClipReport start = classify(take, {.frames = FrameSpan{0, 150}});
  EXPECT_EQ(start.clip_class, ClipClass::kStart);
  EXPECT_EQ(classify(take, {.frames = FrameSpan{200, 360}}).clip_class, ClipClass::kStop);
  Performance in_place = take;
  for (int frame = 0; frame < take.clip.frames(); ++frame) in_place.clip[frame][0].position.z = 0;
  const ClipReport restored = classify(in_place, {.frames = FrameSpan{0, 150}});
  EXPECT_EQ(restored.clip_class, ClipClass::kStart);
  EXPECT_NEAR(restored.speed, start.speed, 0.1F);
}

TEST(Classification, IsOverriddenByTheUse) {
  const ClipReport report =
      classify(make_cycle("clip", {0, 0, 1.2F}), {.speed = 1.5F, .direction = 0.4F});
  EXPECT_EQ(report.speed, 1.5F);
  EXPECT_EQ(report.direction, 0.4F);
  EXPECT_FALSE(classify(make_cycle("clip", {0, 0, 1.2F}), {.loop = false}).loops);
  EXPECT_TRUE(classify(make_cycle("clip", {0, 0, 1.2F}), {.yaw = 0}).loops);
  const Performance there_and_back =
      generate_locomotion("clip", Course{{0, kForward}, {5, -kForward}, {10}});
  EXPECT_NEAR(classify(there_and_back, {.speed = 1.2F}).speed, 1.2F, 0.05F);
  EXPECT_NEAR(classify(make_turn("clip", 1.5F, true), {.yaw = 2}).yaw, 2, 0.05F);
  EXPECT_NE(classify(make_cycle("Attack", {0, 0, 1.2F})).exclusion_reason, "");
  EXPECT_EQ(classify(make_cycle("Attack", {0, 0, 1.2F}), {.clip_class = ClipClass::kCycle})
                .exclusion_reason,
            "");
  EXPECT_NE(classify(make_idle("Idle"), {.clip_class = ClipClass::kOther}).exclusion_reason, "");
}

TEST(Selection, KeepsOneStyleAndSaysWhyTheRestIsLeftOut) {
  std::vector<Performance> takes = make_pack();
  takes.insert(takes.begin(),
               {make_cycle("Zombie_Walk", {0, 0, 1.5F}), make_idle("Sword_Idle"),
                make_cycle("Sit_Floor_Down", {0, 0, 2.5F}), make_idle("Taunt"), make_idle("clip")});
  for (int frame = 0; frame < takes[4].clip.frames(); ++frame)
    takes[4].clip[frame][0] = {{0, 0.15F, 0}, glm::angleAxis(-kPi / 2, kLeft)};
  const Baked baked = bake(takes);
  EXPECT_EQ(baked.clips[0].exclusion_reason, "a variant of Walk");
  EXPECT_EQ(baked.clips[1].exclusion_reason, "a variant of Idle");
  EXPECT_EQ(baked.clips[2].exclusion_reason, "its name says \"sit\"");
  EXPECT_EQ(baked.clips[3].exclusion_reason, "its name is not one of locomotion");
  EXPECT_EQ(baked.clips[4].clip_class, ClipClass::kOther);
  for (const Segment& segment : baked.motion.segments) EXPECT_GE(segment.take, 5);
  EXPECT_TRUE(mentions(describe_clips(baked),
                       {"Run ", "cycle", "in place", "left out: a variant of Walk"}));
  EXPECT_TRUE(fails_with([&] { bake({takes[4]}); }, {"clip", "screen = false"}));
}

TEST(Screening, LeavesOutAWalkOverABoxUnlessItIsTurnedOff) {
  Performance take = stroll({0, 0, 1.3F}, 12);
  for (int frame = 300; frame < 450; ++frame)
    take.clip[frame][0].position.y +=
        0.3F * glm::smoothstep(0.F, 30.F, std::min(frame - 300.F, 450.F - frame));
  const Baked baked = bake({take});
  ASSERT_EQ(baked.left_out.size(), 1U);
  EXPECT_EQ(baked.left_out[0].flaw, Flaw::kAboveFloor);
  EXPECT_NEAR(baked.left_out[0].frames.first, 295, 15);
  EXPECT_NEAR(baked.left_out[0].frames.end, 455, 15);
  EXPECT_TRUE(bake({{take, {{.screen = false}}}}, {}).left_out.empty());
}

TEST(Coverage, DoesNotAskAPackForTheGaitsThatItHas) {
  std::string gaps;
  for (const std::string& gap : measure_coverage(get_pack_motion()).to_capture) gaps += gap + "\n";
  for (const char* present : {"walking forward", "running forward", "an idle"})
    EXPECT_FALSE(mentions(gaps, {present}));
  EXPECT_TRUE(mentions(gaps, {"walking backward"})) << "a reversed walk only stands in for one";
}

TEST(Staging, KeepsTheSizeOfAShortCharacterInMetres) {
  const Performance walked = stroll();
  Take take{"child", walked.rig.skeleton, walked.clip};
  place_take({.scale = Vec3(0.45F)}, take);
  EXPECT_NEAR(legs_of(stage(take).rig).legs[0].length, 0.45F * legs_of(walked.rig).legs[0].length,
              1e-3F);
}

}  // namespace
}  // namespace limber::test
