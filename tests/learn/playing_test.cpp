#include "authoring/bake/bake.h"
#include "authoring/learn/verdict.h"
#include "authoring/samples/locomotion.h"
#include "authoring/samples/takes.h"
#include "authoring/samples/terraces.h"
#include "runtime/match/crowd.h"
#include "runtime/match/motion_file.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::Random;

constexpr float kStep = 1.F / 60;

// The built-in takes, a gait with the left hand up, and an action.
const Motion& searched() {
  static const Motion motion = [] {
    std::vector<BakeInput> inputs;
    for (Performance& take : sample_takes()) inputs.push_back({std::move(take)});
    Performance waving = generate_locomotion("waving", random_course(5, 30, 1.6F));
    const int arm = waving.rig.humanoid.bones[Bone::kLeftUpperArm];
    for (int frame = 0; frame < waving.clip.frames(); ++frame)
      waving.clip[frame][arm].rotation =
          glm::angleAxis(1.2F, kForward) * waving.rig.skeleton.rest_pose()[arm].rotation;
    inputs.push_back(
        {waving,
         {{.tags = {"wave"}, .mirror = false}, {FrameSpan{100, 200}, {"hop"}, true, false, true}}});
    return bake(std::move(inputs)).motion;
  }();
  return motion;
}

const Learned& result() {
  static const Learned learned = *learn(searched(), {.minutes = 0.1, .keeps_to_time = false});
  return learned;
}

const Motion& learned() {
  static const Motion motion = load_motion(save_motion(result().motion), "learned");
  return motion;
}

Pose run_for(Controller& character, float seconds, const std::function<void(PoseView)>& each = {}) {
  Pose world(character.motion().rig.skeleton.size());
  for (long frame = std::lround(seconds / kStep); frame > 0; --frame) {
    character.update(kStep, world);
    if (each) each(world);
  }
  return world;
}

Vec3 place_of(Bone bone, PoseView world) {
  return world[learned().rig.humanoid.bones[bone]].position;
}

TEST(Learned, IsSmallAndHoldsNoFrames) {
  EXPECT_LT(save_motion(learned()).size(), 200'000U);
  EXPECT_EQ(learned().poses.frames(), 0);
  EXPECT_TRUE(learned().index.leaves.empty());
  EXPECT_LT(result().errors.mean, 0.015);
  EXPECT_GT(result().errors.worst, result().errors.mean);
  EXPECT_LT(result().errors.drift, 0.1);
}

TEST(Learned, FollowsAnUnseenCourse) {
  const MotionScore score = score_course(learned(), random_course(77, 60));
  EXPECT_LT(score.slide, 0.1);
  EXPECT_GT(score.grounded, 0.8);
  EXPECT_LT(score.pop, 150);
  EXPECT_LT(score.stray, 0.05);
}

TEST(Learned, AVerdictNamesWhatIsWrong) {
  EXPECT_TRUE(Verdict(searched(), {searched()}).faults.empty());
  Learned frozen = result();
  Network::Layer& last = frozen.motion.networks->decompressor.layers.back();
  std::ranges::fill(last.scales, 0.F);
  EXPECT_EQ(std::ranges::count(Verdict(searched(), frozen).faults, "its feet slide"), 1);
}

TEST(Learned, KeepsToItsTagsAndHasNoActions) {
  Controller character(learned());
  const auto hand_over_hips = [&] {
    const Pose world = run_for(character, 2);
    return place_of(Bone::kLeftHand, world).y - place_of(Bone::kHips, world).y;
  };
  character.steer({0, 0, 1.2F});
  EXPECT_LT(hand_over_hips(), 0.2);
  ASSERT_TRUE(character.use_tags({.required = learned().tag("wave")}));
  for (int turn = 0; turn < 5; ++turn) {
    EXPECT_GT(hand_over_hips(), 0.7);
    character.steer(yaw_direction(2.F * static_cast<float>(turn)));
  }
  ASSERT_TRUE(character.use_tags({}));
  EXPECT_LT(hand_over_hips(), 0.2);
  EXPECT_EQ(result().actions_left_out, 1);
  EXPECT_FALSE(character.use_tags({.required = learned().tag("hop")}));
  EXPECT_FALSE(character.start_action(learned().tag("hop")));
}

TEST(Learned, WalksAPathAndStopsAtItsEnd) {
  const GroundPath path(std::vector<Waypoint>{{Place(0)}, {Place(0, 0, 4)}, {Place(3, 0, 4)}}, {});
  Controller character(learned());
  character.follow(path);
  run_for(character, 1.5F);
  EXPECT_TRUE(test::is_near(Vec3(character.matched(0.5F).place), Vec3(character.wanted(0.5F).place),
                            0.25F));
  const Pose world = run_for(character, path.duration() + 2);
  EXPECT_FALSE(character.is_under_way());
  EXPECT_TRUE(test::is_near(flat(place_of(Bone::kHips, world)), {3, 0, 4}, 0.06F));
}

TEST(Learned, ClimbsRampsAndStairs) {
  const Terraces terraces;
  Controller character(learned());
  character.set_ground(&terraces);
  character.steer(kForward);
  std::vector<float> gaps;
  run_for(character, terraces.profile().back().x - 1, [&](PoseView world) {
    for (int index = 0; index < 2; ++index) {
      const Leg& leg = learned().legs.legs[index];
      const auto above = [&](const Vec3& point) {
        return point.y - static_cast<float>(terraces.under(Place(point)).height);
      };
      const Transform& ankle = world[leg.limb.end];
      if ((character.contacts() & foot_bits(index)) == foot_bits(index))
        gaps.push_back(std::abs(
            std::min(above(heel_of(leg, ankle)), above(ball_of(leg, ankle)) - leg.ball_height)));
    }
  });
  ASSERT_GT(gaps.size(), 500U);
  EXPECT_LT(std::ranges::count_if(gaps, [](float gap) { return gap > 0.02F; }),
            std::ssize(gaps) / 20);
}

TEST(Learned, ACrowdMovesAsItsCharactersDoAloneAndAllocatesNothing) {
  constexpr int kSize = 70;
  Crowd crowd(learned(), kSize);
  std::vector<Controller> singles(crowd.characters().begin(), crowd.characters().end());
  Random random(1);
  Pose world(learned().rig.skeleton.size());
  for (int frame = 0; frame < 60; ++frame) {
    for (int one = frame % 20; one < kSize; one += 20) {
      const Vec3 velocity = flat(random.vector(2));
      for (Controller* character : {&crowd[one], &singles[one]}) {
        character->steer(velocity);
        character->use_tags({.forbidden = one % 3 == 0 ? learned().tag("hop") : 0});
        character->set_detail(one % 11 == 10 ? Detail::kReduced : Detail::kFull);
      }
    }
    const float dt = random.uniform(0.005F, 0.05F);
    ASSERT_EQ(test::count_allocations([&] { crowd.update(0, kSize, dt); }), 0);
    for (int one = 0; one < kSize; ++one) {
      singles[one].update(dt, world);
      ASSERT_EQ(world.back().position, crowd.pose(one).back().position) << frame << ", " << one;
    }
  }
}

TEST(Learned, AnHourOfRandomInputNeitherFreezesNorGlides) {
  Controller character(learned());
  Random random(2);
  int shuffles = 0;
  for (float time = 0; time < 3600;) {
    const bool rests = random.below(8) == 0;
    const float speed = rests ? 0 : random.uniform(0.5F, 4);
    character.steer(speed * yaw_direction(random.uniform(-kPi, kPi)));
    const float seconds = rests ? 4 : random.uniform(0.1F, 3);
    const Pose before = run_for(character, seconds);
    time += seconds;
    if (seconds < 2) continue;

    std::array<int, 2> lifted{};
    const Pose after = run_for(character, 1.5F, [&](PoseView /*world*/) {
      for (int leg = 0; leg < 2; ++leg)
        lifted[leg] += (character.contacts() & foot_bits(leg)) == 0 ? 1 : 0;
    });
    time += 1.5F;
    ASSERT_NEAR(place_of(Bone::kHips, after).y, place_of(Bone::kHips, before).y, 0.15) << time;
    if (rests) {
      shuffles += lifted[0] + lifted[1] > 0 ? 1 : 0;
      ASSERT_TRUE(test::is_near(place_of(Bone::kHips, after), place_of(Bone::kHips, before), 0.08F))
          << time;
    } else {
      ASSERT_GT(std::ranges::min(lifted), 10) << time;
      ASSERT_LT(std::ranges::max(lifted), 80) << time;
    }
  }
  // Of some 190 rests, in a model that was trained for six seconds.
  EXPECT_LT(shuffles, 15);
}

}  // namespace
}  // namespace limber
