// How packs and sparse takes play: the right gait, legs that keep cycling, and a natural pose.

#include <fmt/core.h>

#include "authoring/bake/indexing.h"
#include "authoring/bake/root_motion.h"
#include "runtime/match/motion_file.h"
#include "tests/match/packs.h"

namespace limber::test {
namespace {

const Segment& get_playing_segment(const Controller& controller) {
  return controller.motion().segment_of(controller.frame());
}

Controller settle_at(const Motion& motion, const Vec3& velocity, std::optional<float> facing = {}) {
  Controller controller(motion);
  controller.steer(velocity, facing);
  run_for(controller, 3);
  return controller;
}

// The smallest range of the feet's separation along `direction`, over seconds of travel.
float measure_min_stride(Controller& controller, const Vec3& direction, int second_count) {
  const std::vector<Leg>& legs = controller.motion().legs.legs;
  float min_stride = std::numeric_limits<float>::max();
  for (int second = 0; second < second_count; ++second) {
    std::vector<float> separations;
    run_for(controller, 1, [&](PoseView world) {
      separations.push_back(
          glm::dot(world[legs[0].limb.end].position - world[legs[1].limb.end].position, direction));
    });
    min_stride =
        std::min(min_stride, std::ranges::max(separations) - std::ranges::min(separations));
  }
  return min_stride;
}

float measure_chest_error(Controller& controller, float facing) {
  Vec3 sum(0);
  run_for(controller, 3, [&](PoseView world) {
    sum += yaw_direction(get_shoulder_yaw(controller.motion().rig.humanoid.bones, world));
  });
  return glm::degrees(std::abs(wrap_angle(yaw_of(sum) - facing)));
}

float measure_shin_distance(const Legs& legs, PoseView world) {
  const auto get_point = [&](int leg, int step) {
    const Limb& limb = legs.legs[leg].limb;
    return glm::mix(world[limb.middle].position, world[limb.end].position, step / 6.F);
  };
  float distance = std::numeric_limits<float>::max();
  for (int pair = 0; pair < 49; ++pair)
    distance = std::min(distance, glm::distance(get_point(0, pair / 7), get_point(1, pair % 7)));
  return distance;
}

TEST(Pack, PlaysEachClipNearItsOwnSpeedWithoutSwitching) {
  const Motion motion = load_motion(save_motion(get_pack_motion()), "pack");
  for (const auto& [name, velocity] : {std::pair{"Walk", Vec3(0, 0, 0.9F)},
                                       {"Run", Vec3(0, 0, 3.8F)},
                                       {"Strafe_Left", Vec3(0.7F, 0, 0)},
                                       {"Strafe_Left", Vec3(-0.7F, 0, 0)},
                                       {"Idle", Vec3(0)}}) {
    for (const float factor : {0.85F, 1.F, 1.15F}) {
      Controller controller = settle_at(motion, velocity * factor, 0);
      const Segment& segment = get_playing_segment(controller);
      EXPECT_EQ(motion.takes[segment.take], name) << factor;
      EXPECT_EQ(controller.frame().mirrored(), velocity.x < 0) << name;
      EXPECT_TRUE(factor != 1 || segment.origin == SegmentOrigin::kTake) << name;
      run_for(controller, 3,
              [&](PoseView /*world*/) { ASSERT_EQ(&get_playing_segment(controller), &segment); });
    }
  }
}

TEST(Pack, CoversEverySpeedAndDirectionAndHoldsTheFacing) {
  const Motion& motion = get_pack_motion();
  Random random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const Vec3 direction = yaw_direction(trial < 10 ? 0 : random.uniform(-kPi, kPi));
    const float speed = random.uniform(0.5F, trial < 10 ? 5 : 1.5F);
    SCOPED_TRACE(fmt::format("{} m/s toward {}", speed, yaw_of(direction)));
    Controller controller = settle_at(motion, direction * speed, 0);
    const RootVelocity own = motion.poses.root_velocity(controller.frame());
    EXPECT_NEAR(std::hypot(own.x, own.z), speed, 0.2F * speed);
    EXPECT_GT(measure_min_stride(controller, direction, 2), 0.2F);
    EXPECT_LT(measure_chest_error(controller, 0), 8);
  }
}

TEST(Pack, WalksBelowTwoMetresASecondAndRunsWellAbove) {
  const auto count_flight_frames = [](float speed) {
    Controller controller = settle_at(get_pack_motion(), kForward * speed);
    int frame_count = 0;
    run_for(controller, 2,
            [&](PoseView /*world*/) { frame_count += controller.contacts() == 0 ? 1 : 0; });
    return frame_count;
  };
  EXPECT_EQ(count_flight_frames(1.6F), 0);
  EXPECT_GT(count_flight_frames(3), 10);
}

TEST(Pack, FollowsARandomCourseAndReturnsToItsIdle) {
  const Motion& motion = get_pack_motion();
  const MotionScore score = walk(Controller(motion), random_course(4, 90)).score(motion);
  EXPECT_LT(score.slide, 0.12F);
  EXPECT_LT(score.stray, 0.04F);
  Controller controller = settle_at(motion, {2, 0, 0});
  controller.steer(Vec3(0));
  run_for(controller, 2.5F);
  EXPECT_EQ(motion.takes[get_playing_segment(controller).take], "Idle");
  controller.steer(Vec3(0), 0);
  run_for(controller, 0.2F);
  EXPECT_EQ(motion.takes[get_playing_segment(controller).take], "Turn_Left_90");
  EXPECT_TRUE(controller.frame().mirrored());
  run_for(controller, 3);
  EXPECT_EQ(motion.takes[get_playing_segment(controller).take], "Idle");
}

TEST(Pack, OfOneRunAlsoStandsWalksAndBacksUp) {
  const Motion motion = bake({make_cycle("Run", {0, 0, 4})}).motion;
  EXPECT_EQ(settle_at(motion, Vec3(0)).planted(), foot_bits(0) | foot_bits(1));
  for (const Vec3& velocity : {kForward, -kForward}) {
    Controller controller = settle_at(motion, velocity, 0);
    EXPECT_GT(measure_min_stride(controller, kForward, 2), 0.4F);
    EXPECT_LT(measure_chest_error(controller, 0), 8);
  }
}

TEST(StrideGuard, KeepsTheLegsCyclingWhateverTheSearchReturns) {
  // With only the hips' height to go by, the nearest frame is often half a stride away or back.
  for (const bool is_pack : {true, false}) {
    Motion motion = is_pack ? get_pack_motion() : bake({stroll({0, 0, 3.5F}, 10)}).motion;
    index_features({{FeatureKind::kTrajectoryPosition, kNoJoint, 0.3F, 3},
                    {FeatureKind::kJointPosition, motion.legs.body, 0, 0.1F}},
                   motion);
    Controller controller(motion, {.search_interval = 0.03F, .switch_margin = 0});
    controller.steer({0, 0, 3.9F});
    run_for(controller, 2);
    EXPECT_GT(measure_min_stride(controller, kForward, 8), 0.5F) << is_pack;
  }
}

TEST(StrideGuard, ChargesAMirroredFrameHalfAStride) {
  const Motion motion = bake({stroll({0, 0, 1.3F}, 10)}).motion;
  const auto sample_moment = [&](FrameId frame) {
    Inertializer::Moment moment;
    motion.poses.sample(frame, 0, moment.now);
    motion.poses.sample(frame + 1, 0, moment.next);
    return moment;
  };
  StrideGuard guard(motion);
  const FrameId frame = FrameId::of(400, false);
  EXPECT_NEAR(guard.measure_jump(sample_moment(frame), sample_moment(FrameId::of(400, true))), kPi,
              0.1F);
  EXPECT_EQ(guard.measure_jump(sample_moment(frame), sample_moment(FrameId::of(10, false))), 0);
  EXPECT_FALSE(guard.allows(kPi));
  guard.charge(1.2F);
  EXPECT_FALSE(guard.allows(1));
  guard.advance(0.5F);
  EXPECT_TRUE(guard.allows(1));
}

TEST(Capture, WithoutBackwardTravelBacksUpByAReversedWalk) {
  const Motion motion = bake({stroll({0, 0, 1.2F}, 12)}).motion;
  Controller controller = settle_at(motion, -kForward, 0);
  EXPECT_EQ(get_playing_segment(controller).origin, SegmentOrigin::kReversed);
  EXPECT_LT(measure_chest_error(controller, 0), 5);
}

TEST(Posture, ShinsStayApartAndTheHipsKeepTheirHeight) {
  const Motion& motion = sample_motion();
  const Course course = random_course(3, 120);
  const Clip unplanted = walk(Controller(motion, {.plant_feet = false}), course).world;
  const auto measure = [&](bool correct_posture) {
    const Clip world =
        walk(Controller(motion, {.planter = {.correct_posture = correct_posture}}), course).world;
    Vec2 means(0);
    for (int frame = 0; frame < world.frames(); ++frame) {
      means += Vec2(measure_shin_distance(motion.legs, world[frame]) < 0.07F ? 1 : 0,
                    unplanted[frame][motion.legs.body].position.y -
                        world[frame][motion.legs.body].position.y);
    }
    return means / static_cast<float>(world.frames());
  };
  const Vec2 corrected = measure(true);
  const Vec2 uncorrected = measure(false);
  EXPECT_LT(corrected.x, 0.0005F);
  EXPECT_GT(uncorrected.x, 0.001F);
  EXPECT_LT(corrected.y, uncorrected.y / 3);
}

TEST(Gaits, ARealWalkerStaysAWalkerThroughAReversal) {
  SKIP_WITHOUT_REAL_DATA();
  int flight_frame_count = 0;
  Controller controller = settle_at(real_motion(), {0, 0, 1.2F});
  for (int reversal = 1; reversal <= 10; ++reversal) {
    controller.steer({0, 0, reversal % 2 == 0 ? 1.2F : -1.2F});
    run_for(controller, 2.5F + 0.1F * reversal,
            [&](PoseView /*world*/) { flight_frame_count += controller.contacts() == 0 ? 1 : 0; });
  }
  EXPECT_LT(flight_frame_count, 25);
}

TEST(Controller, ChangesItsResponseWhileItPlays) {
  Controller controller(sample_motion());
  controller.set_response(0.1F, 0.5F);
  controller.steer({2, 0, 0});
  Controller configured(sample_motion(), {.velocity_half_life = 0.1F, .turn_half_life = 0.5F});
  configured.steer({2, 0, 0});
  EXPECT_EQ(controller.wanted(0.3F).velocity, configured.wanted(0.3F).velocity);
  EXPECT_EQ(controller.wanted(0.3F).yaw, configured.wanted(0.3F).yaw);
  EXPECT_GT(controller.wanted(0.3F).velocity.x, 1.8F);
}

TEST(MotionFile, OfVersion3StillOpensAndWalks) {
  const Motion motion = load_motion(read_file(fixture("motion/version3_pack.limber")), "version3");
  EXPECT_TRUE(motion.repertoire.is_blend_space({}));
  EXPECT_EQ(get_playing_segment(settle_at(motion, -kForward, 0)).origin, SegmentOrigin::kReversed);
  EXPECT_LT(walk(Controller(motion), {{0, {0, 0, 1.3F}}, {6}}).score(motion).slide, 0.1F);
}

}  // namespace
}  // namespace limber::test
