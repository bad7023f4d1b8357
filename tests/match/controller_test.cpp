#include <set>

#include "authoring/bake/feature_table.h"
#include "authoring/bake/indexing.h"
#include "authoring/formats/steering/steering_files.h"
#include "authoring/jobs/ranges.h"
#include "authoring/samples/takes.h"
#include "runtime/match/crowd.h"
#include "tests/match/walks.h"

namespace limber::test {
namespace {

void expect_good(const MotionScore& score) {
  EXPECT_LE(score.slide, 0.15F);
  EXPECT_GE(score.grounded, 0.8F);
  EXPECT_LE(score.pop, 150);
  EXPECT_LE(score.stray, 0.06F);
  EXPECT_NEAR(score.floor, 0.02F, 0.02F);
}

void expect_alike_at_any_rate(const Motion& motion, const Course& course) {
  std::vector<MotionScore> scores;
  for (const double rate : {30, 60, 144})
    scores.push_back(walk(Controller(motion), course, rate).score(motion));
  scores.push_back(walk(Controller(motion), course, 60, 1).score(motion));
  for (const auto measure : {&MotionScore::slide, &MotionScore::stray}) {
    const auto [least, most] = std::ranges::minmax(scores, {}, measure);
    EXPECT_LT(most.*measure, 1.25F * least.*measure);
  }
}

// The built-in takes, with a tagged walk, and a leap as an action.
const Motion& tagged_motion() {
  static const Motion motion = [] {
    std::vector<BakeInput> inputs;
    for (Performance& take : sample_takes()) inputs.push_back({std::move(take)});
    inputs.push_back({stroll({0, 0, 1}, 10), {{.tags = {"sneak"}}}});
    Performance leap = stroll({0, 0, 2.6F}, 8);
    for (int frame = 300; frame < 330; ++frame)
      leap.clip[frame][0].position.y += 0.3F * std::pow(std::sin(kPi * (frame - 300) / 30), 2.F);
    inputs.push_back(
        {std::move(leap), {{.frames = FrameSpan{230, 380}, .tags = {"jump"}, .action = true}}});
    return bake(std::move(inputs)).motion;
  }();
  return motion;
}

TagSet playing_tags(const Controller& controller) {
  return controller.motion().segment_of(controller.frame()).tags;
}

TEST(Steering, FollowsTheSpringOfTheCourseFormat) {
  Controller controller(sample_motion());
  controller.steer({2, 0, 0});
  const double rate = 2 * std::log(2.0) / 0.27;
  const double expected = 2 * (1 - (2 - (2 + rate) * std::exp(-rate)) / rate);
  EXPECT_NEAR(controller.wanted(1).place.x, expected, 1e-4);
  run_for(controller, 1);
  EXPECT_NEAR(controller.position().x, expected, 1e-4);
  EXPECT_NEAR(controller.root().yaw, kPi / 2, 0.3);
}

TEST(Controller, WalksTheBuiltInTakesWell) {
  expect_good(walk(Controller(sample_motion()), random_course(11, 90)).score(sample_motion()));
}

TEST(Controller, WalksTheRealTakesWellAtAnyRate) {
  SKIP_WITHOUT_REAL_DATA();
  Warnings warnings;
  const Course roam = read_course(real_data("../courses/roam.csv"), warnings);
  expect_good(walk(Controller(real_motion()), roam).score(real_motion()));
  expect_good(walk(Controller(real_motion()), random_course(101, 120)).score(real_motion()));
  // One cut taken otherwise changes all that follows, so a short course is a noisy measure.
  expect_alike_at_any_rate(real_motion(), random_course(102, 600));
}

TEST(Controller, PlantingStopsFeetFromSliding) {
  const Course course = random_course(2, 30);
  const float free =
      walk(Controller(sample_motion(), {.plant_feet = false}), course).score(sample_motion()).slide;
  EXPECT_LT(walk(Controller(sample_motion()), course).score(sample_motion()).slide, free / 3);
}

TEST(Controller, SearchesTenTimesASecondAndOnASharpChange) {
  Controller controller(sample_motion());
  SearchRecord search{};
  controller.record_searches(&search);
  int searches = 0;
  const auto count = [&](PoseView /*world*/) {
    searches += std::exchange(search.playing, {}).exists() ? 1 : 0;
  };
  run_for(controller, 1 + 2.F / 60, count);
  EXPECT_EQ(searches, 11);
  controller.steer({0, 0, 3});
  run_for(controller, 1.F / 60, count);
  EXPECT_EQ(searches, 12);
}

TEST(Controller, NeitherSticksInIdleNorLoopsOverAFewFrames) {
  Controller controller(sample_motion());
  run_for(controller, 20);
  controller.steer({0, 0, 0.6F});
  run_for(controller, 1);
  std::set<int> frames;
  run_for(controller, 4, [&](PoseView /*world*/) { frames.insert(controller.frame().code); });
  EXPECT_GT(frames.size(), 60U);
  EXPECT_GT(sample_motion().poses.root_velocity(controller.frame()).z, 0.3F);
}

TEST(Controller, SurvivesAnHourFarFromTheOrigin) {
  const Motion& motion = real_data(".").empty() ? sample_motion() : real_motion();
  Controller controller(motion);
  controller.teleport({5000, 0, -5000}, 1);
  const Course course = random_course(9, 3600);
  Pose world(motion.rig.skeleton.size());
  int gliding = 0;
  for (int frame = 0; frame < 3600 * 30; ++frame) {
    if (frame % 3 == 0) controller.steer(cue_at(course, frame / 30.0).velocity);
    controller.update(1.F / 30, world);
    if (frame % 10 != 0) continue;
    ASSERT_LT(glm::length(flat(world[motion.legs.body].position - Vec3(controller.position()))),
              0.4F)
        << frame;
    ASSERT_TRUE(is_finite(world[motion.legs.legs[0].limb.end].rotation));
    const RootVelocity own = motion.poses.root_velocity(controller.frame());
    gliding = glm::length(controller.root().velocity) > 0.8F && std::hypot(own.x, own.z) < 0.2F
                  ? gliding + 1
                  : 0;
    ASSERT_LT(gliding, 3) << frame;
  }
}

TEST(Controller, ShrugsOffWildInputAndNeverAllocates) {
  const Motion& motion = tagged_motion();
  Controller controller(motion);
  Pose world(motion.rig.skeleton.size());
  const float nan = std::nanf("");
  const std::function<void()> abuse = [&] {
    for (const float dt : {0.F, -1.F, nan, 1e-9F, 0.3F, 1e9F, 0.016F}) {
      for (const float speed : {nan, 1e30F, 2.F}) {
        controller.steer({speed, 5, 0}, speed);
        controller.update(dt, world);
        controller.go_to({speed, 0, 1}, nan, speed);
        controller.start_action(motion.tag("jump"), Place(1, 0, speed));
        controller.update(dt, world);
      }
    }
  };
  EXPECT_EQ(count_allocations(abuse), 0);
  for (const Transform& joint : world)
    EXPECT_TRUE(is_finite(joint.position) && is_finite(joint.rotation));
}

TEST(Controller, DrivenByAnimationKeepsToTheTakesOwnTravel) {
  Controller controller(sample_motion(), {.drive = Drive::kAnimation});
  controller.steer({-1.4F, 0, 0});
  run_for(controller, 6);
  EXPECT_TRUE(is_near(controller.root().velocity, {-1.4F, 0, 0}, 0.3F));
  EXPECT_TRUE(is_near(controller.root().place, controller.position(), 1e-4F));
  const RootVelocity own = sample_motion().poses.root_velocity(controller.frame());
  EXPECT_NEAR(glm::length(controller.root().velocity), std::hypot(own.x, own.z), 0.12F);
}

TEST(Controller, TeleportsCleanly) {
  Controller moved(sample_motion());
  moved.steer({0, 0, 1.4F});
  run_for(moved, 3);
  Controller stayed = moved;
  const Transform jump = Transform{{100, 7, -40}, yaw_rotation(2)} *
                         inverse({stayed.root().place, yaw_rotation(stayed.wanted(0).yaw)});
  moved.teleport({100, 7, -40}, 2);
  moved.steer(jump.rotation * Vec3(0, 0, 1.4F));
  Pose expected;
  run_for(stayed, 0.1F, [&](PoseView world) { expected.assign(world.begin(), world.end()); });
  Pose actual;
  run_for(moved, 0.1F, [&](PoseView world) { actual.assign(world.begin(), world.end()); });
  for (std::size_t joint = 0; joint < actual.size(); ++joint)
    EXPECT_TRUE(is_near(actual[joint].position, jump * expected[joint].position, 0.1F));
}

TEST(Controller, MatchesThePastToo) {
  Motion motion = sample_motion();
  std::vector<Feature> features = default_features(motion.legs);
  features.push_back({FeatureKind::kTrajectoryPosition, kNoJoint, -0.4F, 0.5F});
  index_features(features, motion);
  Controller controller(motion);
  SearchRecord search{};
  controller.record_searches(&search);
  controller.steer({1.4F, 0, 0});
  run_for(controller, 5);
  SearchPoint playing{};
  motion.index.read(search.playing, playing);
  EXPECT_LT(motion.space.cost_by_feature(playing, search.query).back(), 0.02F);
}

TEST(Warping, CoversDirectionsAndSpeedsThatTheTakesLack) {
  const Motion motion = bake({stroll({0, 0, 1.3F}, 12)}).motion;
  const int head = motion.rig.humanoid.bones[Bone::kHead];
  const Walk sideways = walk(Controller(motion), {{0, {1.1F, 0, 0.4F}, 0}, {12}});
  EXPECT_LT(sideways.score(motion).slide, 0.1F);
  const PoseView last = sideways.world[sideways.world.frames() - 1];
  EXPECT_GT(yaw_of(last[0].rotation * kForward), 0.9F) << "the hips turn to the way of travel";
  EXPECT_LT(yaw_of(last[head].rotation * kForward), 0.45F) << "the head turns back";
  const MotionScore hurried = walk(Controller(motion), {{0, {0, 0, 1.9F}}, {12}}).score(motion);
  EXPECT_LT(hurried.slide, 0.1F);
  EXPECT_LT(hurried.stray, 0.08F);
}

TEST(Tags, AreRequiredOrForbiddenAndAnImpossibleFilterIsReported) {
  const Motion& motion = tagged_motion();
  const TagSet sneak = motion.tag("sneak");
  Controller controller(motion);
  const auto always_plays = [&](TagSet tags) {
    run_for(controller, 5, [&](PoseView /*world*/) { ASSERT_EQ(playing_tags(controller), tags); });
  };
  controller.steer(kForward);
  always_plays(0);
  EXPECT_TRUE(controller.use_tags({sneak}));
  always_plays(sneak);
  EXPECT_TRUE(controller.use_tags({0, sneak}));
  always_plays(0);
  EXPECT_FALSE(controller.use_tags({sneak | motion.tag("jump")}));
  always_plays(0);
  EXPECT_NEAR(controller.root().place.z, 19.6, 0.2);
}

TEST(Actions, PlayThroughLandOnTheSpotAndReturn) {
  const Motion& motion = tagged_motion();
  for (const Vec3& travel : {Vec3(0, 0, 3), Vec3(0.8F, 0, 3.8F), Vec3(-0.5F, 0, 2.2F)}) {
    Controller controller(motion);
    controller.steer({0, 0, 2.6F});
    run_for(controller, 3);
    EXPECT_FALSE(controller.start_action(motion.tag("sneak")));
    const Place spot = controller.root().place + Place(travel);
    ASSERT_TRUE(controller.start_action(motion.tag("jump"), spot));
    float highest = 0;
    std::optional<Place> landed;
    int frame = controller.frame().frame();
    while (controller.is_in_action()) {
      EXPECT_NEAR(controller.frame().frame(), std::exchange(frame, controller.frame().frame()) + 1,
                  1);
      run_for(controller, 1.F / 60,
              [&](PoseView world) { highest = std::max(highest, world[0].position.y); });
      if (!landed && highest > 1.15F && controller.contacts() != 0)
        landed = controller.root().place;
    }
    EXPECT_TRUE(is_near(landed.value_or(Place(0)), spot, 0.05F));
    run_for(controller, 2);
    EXPECT_EQ(playing_tags(controller), 0U);
    EXPECT_TRUE(is_near(controller.root().velocity, {0, 0, 2.6F}, 0.3F));
  }
}

TEST(Actions, ARealJumpLandsOnTheSpotAndARealCrouchStaysLow) {
  SKIP_WITHOUT_REAL_DATA();
  std::vector<BakeInput> inputs;
  for (Performance& take : real_takes("mocap/locomotion")) inputs.push_back({std::move(take)});
  for (Performance& take : real_takes("mocap/actions")) {
    if (take.name.ends_with("Crouching1.bvh")) {
      inputs.push_back({std::move(take), {{FrameSpan{250, 1650}, {"crouch"}}}});
    } else if (take.name.ends_with("Jumps1.bvh")) {
      inputs.push_back(
          {std::move(take), {{.frames = FrameSpan{1750, 1851}, .tags = {"jump"}, .action = true}}});
    }
  }
  const Motion motion = bake(std::move(inputs)).motion;
  Controller controller(motion);
  controller.steer({0, 0, 1.8F});
  run_for(controller, 3);
  const Place spot = controller.root().place + Place(0.3, 0, 2);
  ASSERT_TRUE(controller.start_action(motion.tag("jump"), spot));
  int airborne = 0;
  std::optional<Place> landed;
  run_for(controller, 3, [&](PoseView /*world*/) {
    if (!landed && airborne > 10 && controller.contacts() != 0) landed = controller.root().place;
    airborne = controller.contacts() == 0 ? airborne + 1 : 0;
  });
  EXPECT_TRUE(is_near(landed.value_or(Place(0)), spot, 0.05F));
  EXPECT_FALSE(controller.is_in_action());

  controller.use_tags({motion.tag("crouch")});
  controller.steer({0.8F, 0, 0});
  run_for(controller, 2);
  run_for(controller, 4, [](PoseView world) { ASSERT_LT(world[0].position.y, 0.92F); });
}

TEST(Crowd, GivesTheSameOnAnyNumberOfThreadsAndSpreadsItsSearches) {
  constexpr int kSize = 300;
  std::vector<Crowd> crowds(2, Crowd(sample_motion(), kSize));
  std::vector<SearchRecord> searches(kSize);
  Random random(4);
  for (int character = 0; character < kSize; ++character) {
    const Vec3 velocity = random.vector(2);
    for (Crowd& crowd : crowds) crowd[character].steer(velocity);
    crowds[0][character].record_searches(&searches[character]);
  }
  for (int frame = 0; frame < 40; ++frame) {
    crowds[0].update(0, kSize, 1.F / 60);
    for_ranges(kSize, 3, [&](int first, int end) { crowds[1].update(first, end, 1.F / 60); });
    int searched = 0;
    for (SearchRecord& search : searches)
      searched += std::exchange(search.playing, {}).exists() ? 1 : 0;
    EXPECT_TRUE(frame == 0 || searched < kSize / 4) << searched;
  }
  for (int character = 0; character < kSize; ++character) {
    EXPECT_EQ(crowds[0].pose(character).back().position, crowds[1].pose(character).back().position);
  }
}

TEST(Crowd, DistantCharactersKeepMoving) {
  Crowd crowd(sample_motion(), 3);
  for (int character = 0; character < 3; ++character) {
    crowd[character].teleport({100 * character, 0, 0}, 0);
    crowd[character].steer({0, 0, 2});
  }
  crowd.choose_detail(0, 3, Place(0));
  for (int frame = 0; frame < 180; ++frame) crowd.update(0, 3, 1.F / 60);
  for (int character = 0; character < 3; ++character) {
    EXPECT_EQ(crowd[character].detail(), static_cast<Detail>(character));
    EXPECT_NEAR(crowd[character].root().place.z, 5.22, 0.1);
  }
  crowd.choose_detail(0, 3, {200, 0, 0});
  crowd.update(0, 3, 1.F / 60);
  EXPECT_TRUE(is_near(flat(crowd.pose(2)[0].position), {200, 0, 5.25F}, 0.15F));
}

struct SupportFractions {
  float single = 0;
  float flight = 0;
};

// Over ten seconds of steady travel.
SupportFractions measure_support(const Motion& motion, float speed) {
  Controller controller(motion);
  controller.steer(speed * kForward);
  run_for(controller, 4);
  SupportFractions fractions;
  run_for(controller, 10, [&](PoseView /*world*/) {
    const bool is_left_down = (controller.contacts() & foot_bits(0)) != 0;
    const bool is_right_down = (controller.contacts() & foot_bits(1)) != 0;
    if (is_left_down != is_right_down) fractions.single += 1.F / 600;
    if (!is_left_down && !is_right_down) fractions.flight += 1.F / 600;
  });
  return fractions;
}

TEST(Gaits, AWalkIsSlowedWhereTheTakesHaveNothingSlower) {
  EXPECT_GT(measure_support(bake({stroll()}).motion, 0.3F).single, 0.4F);
}

TEST(Gaits, SparseTakesNeitherShuffleNorJogAtAWalkingSpeed) {
  SKIP_WITHOUT_REAL_DATA();
  const Motion motion = bake(real_takes("mocap/cmu")).motion;
  for (const float speed : {0.3F, 0.6F, 0.8F, 1.F, 1.4F}) {
    const SupportFractions fractions = measure_support(motion, speed);
    EXPECT_GT(fractions.single, 0.37F) << speed;
    EXPECT_LT(fractions.flight, 0.02F) << speed;
  }
}

TEST(Controller, LeavesASprintersStartSoonWhenAskedToWalk) {
  SKIP_WITHOUT_REAL_DATA();
  const Motion motion = bake(real_takes("mocap/cmu")).motion;
  const BoneMap& bones = motion.rig.humanoid.bones;
  int leaning = 0;
  for (const float speed : {1.F, 1.2F, 1.3F, 1.4F}) {
    Controller controller(motion);
    controller.steer(kForward * speed);
    run_for(controller, 4, [&](PoseView world) {
      const Vec3 trunk = world[bones[Bone::kHead]].position - world[bones[Bone::kHips]].position;
      leaning += angle_between(trunk, kUp) > 0.35F ? 1 : 0;
    });
  }
  EXPECT_LT(leaning / (4 * kFrameRate), 0.7F);
}

}  // namespace
}  // namespace limber::test
