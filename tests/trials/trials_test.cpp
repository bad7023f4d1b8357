// The navigator behind rendered eyes.

#include "app/render/shapes.h"
#include "app/scenes/scorer.h"
#include "app/scenes/sight_scenes.h"
#include "app/trials/rover.h"
#include "app/trials/scenery.h"
#include "app/window/graphics.h"
#include "authoring/bake/bake.h"
#include "authoring/samples/arenas.h"
#include "authoring/samples/takes.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

constexpr Goal kFarGoal{{0, 0, 12}};

class Sight : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { studio = std::make_unique<Studio>(); }
  static void TearDownTestSuite() { studio.reset(); }
  static Renderer& renderer() { return studio->renderer; }

  /// A person who stands at the origin and takes some looks at these obstacles.
  static void look(Vision& vision, const std::vector<Obstacle>& obstacles, int looks,
                   float roll = 0) {
    Canvas world;
    draw_arena(world, {.obstacles = obstacles}, 1.6F);
    const OwnPose pose{
        .head = {1.6F * kUp, glm::angleAxis(0.5F, kLeft) * glm::angleAxis(roll, kForward)}};
    vision.take_pictures(renderer(), world, pose.head);
    for (int i = 0; i < looks; ++i) vision.navigate(pose, kFarGoal);
  }

  static Ending play(Trial& trial) { return Scorer().play(trial, renderer(), "run", 0); }

 private:
  struct Studio {
    Graphics graphics;
    Renderer renderer;
  };
  static inline std::unique_ptr<Studio> studio;
};

Vision person(const Flaws& flaws = {}) { return {0.3F, 15, {}, flaws}; }

/// Its near face lies at z = 2.2.
Obstacle crate(const Vec3& colour, bool is_plain) {
  return {Obstacle::kBox, {0, 2.7F}, {1, 0.5F}, 1.8F, {0, 1}, colour, is_plain};
}

/// How far along +Z the map first has an obstacle near the middle, or 0.
float first_obstacle(const Vision& vision) {
  for (int step = 0; step < 150 * 5; ++step) {
    const glm::ivec2 at(step % 5 - 2, step / 5);
    const Vec2 place = Vec2(0.06F, 0.03F) * Vec2(at);
    if (vision.navigator().map().at(place) == Occupancy::kObstacle) return place.y;
  }
  return 0;
}

void expect_crate(const Vision& vision) {
  EXPECT_NEAR(first_obstacle(vision), 2.2F, 0.2F);
  EXPECT_EQ(vision.navigator().map().at({0, 1.3F}), Occupancy::kFree);
  for (const float z : {2.45F, 3.0F, 4.0F}) {
    EXPECT_NE(vision.navigator().map().at({0, z}), Occupancy::kFree) << z;
  }
}

TEST_F(Sight, KnowsObstaclesOfAnyColourPlainOrTextured) {
  const Vec3 like_the_floor(0.22F, 0.26F, 0.2F);
  for (const Vec3& colour : {Vec3(0.9F, 0, 0), Vec3(0, 0.2F, 0.9F), Vec3(0.95F), like_the_floor}) {
    for (const bool is_plain : {false, true}) {
      SCOPED_TRACE(testing::Message() << colour.r << (is_plain ? " plain" : " textured"));
      Vision vision = person();
      look(vision, {crate(colour, is_plain)}, 2);
      expect_crate(vision);
    }
  }
}

TEST_F(Sight, BearsARollingHeadConvergingEyesAndFlawedCameras) {
  for (const Flaws& flaws : {Flaws(), {.noise = 3}, {.exposure = 1.4F}, {.misalignment = 1}}) {
    for (const bool is_turned : {false, true}) {
      SCOPED_TRACE(testing::Message() << flaws.noise << ' ' << flaws.exposure << ' ' << is_turned);
      Vision vision = person(flaws);
      if (is_turned) vision.eyes = vision.eyes.looking_at({0.3F, 0, 2});
      look(vision, {crate(Vec3(0.7F), false)}, 10, is_turned ? 0.2F : 0);
      expect_crate(vision);
      EXPECT_EQ(vision.navigator().misalignment(), flaws.misalignment);
    }
  }
}

TEST_F(Sight, ForgetsAnObstacleThatHasGone) {
  Vision vision = person();
  look(vision, {crate(Vec3(0.7F), false)}, 5);
  ASSERT_GT(first_obstacle(vision), 0);
  look(vision, {}, 8);
  EXPECT_EQ(first_obstacle(vision), 0);
  EXPECT_GT(vision.guidance().velocity.z, 1.2F);
}

TEST_F(Sight, TakesEitherRowOrderAndAllocatesNothing) {
  Vision vision = person();
  look(vision, {crate(Vec3(0.7F), false)}, 1);
  std::vector<Picture> flipped{vision.left(), vision.right()};
  std::vector<ImageView> views;
  for (Picture& picture : flipped) {
    const auto row = [&](int y) { return picture.bytes.begin() + picture.offset(0, y); };
    const int height = picture.size.height;
    for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    views.push_back(view_of(picture));
    views.back().order = RowOrder::kBottomFirst;
  }
  for (const float turning_radius : {0.0F, 1.0F}) {
    Navigator navigator(vision.eyes, {.agent = {.turning_radius = turning_radius}});
    OwnPose pose = vision.pose();
    pose.tail = 20;
    const auto update = [&] {
      navigator.update(views[0], views[1], vision.eyes, pose, kFarGoal, 1);
    };
    EXPECT_EQ(test::count_allocations(update), 0);
    EXPECT_TRUE(
        std::ranges::equal(navigator.map().evidence(), vision.navigator().map().evidence()));
    for (int look = 0; look < 60; ++look) {
      pose.position.x += look > 40 ? 0.4F : 0;
      EXPECT_EQ(test::count_allocations(update), 0);
    }
  }
}

TEST_F(Sight, StopsAndSaysWhyWhenBlindOrMisfed) {
  Vision vision = person();
  look(vision, {}, 1);
  const Picture black(Vision::kImageSize);
  const Picture small({128, 72});
  const ImageView left = view_of(vision.left());
  const ImageView right = view_of(vision.right());
  Navigator navigator(vision.eyes);
  const auto expect = [&](const ImageView& a, const ImageView& b, const Goal& goal,
                          Progress progress) {
    const Guidance guidance = navigator.update(a, b, vision.eyes, vision.pose(), goal, 0.1F);
    EXPECT_EQ(guidance.progress, progress);
    EXPECT_EQ(guidance.velocity == Vec3(0), progress != Progress::kUnderWay);
  };
  expect(left, right, kFarGoal, Progress::kUnderWay);
  expect(view_of(black), view_of(black), kFarGoal, Progress::kBlind);
  expect(left, view_of(black), kFarGoal, Progress::kBlind);
  expect(left, view_of(small), kFarGoal, Progress::kBadInput);
  expect(left, right, {Vec3(NAN)}, Progress::kBadInput);
  OwnPose endless = vision.pose();
  endless.tail = NAN;
  EXPECT_EQ(navigator.update(left, right, vision.eyes, endless, kFarGoal, 0.1F).progress,
            Progress::kBadInput);
  expect(left, right, {}, Progress::kArrived);
  expect(left, right, kFarGoal, Progress::kUnderWay);
  EXPECT_TRUE(test::mentions(describe(Progress::kBadInput), {"image", "size"}));
}

TEST_F(Sight, RoverLeavesADeadEndWithinItsLimits) {
  Arena world = barn::empty_world(1);
  for (int column = 7; column <= 22; ++column) barn::add_post(world, column, 52);
  for (int row = 36; row < 52; ++row) {
    for (const int column : {7, 22}) barn::add_post(world, column, row);
  }
  Rover rover(world, {});
  std::optional<Ending> ending;
  for (Vec2 velocity(0); !ending;) {
    const Vec2 before = rover.place();
    ending = rover.step(renderer(), kTrialStep);
    const Vec2 now = (rover.place() - before) / kTrialStep;
    ASSERT_LE(glm::length(now), 1.001F * Rover::kTopSpeed);
    ASSERT_LE(glm::distance(now, velocity) / kTrialStep, 1.02F * Rover::kAcceleration);
    velocity = now;
  }
  EXPECT_EQ(ending, Ending::kReached);
}

TEST_F(Sight, SnakeEatsAndGrowsWithItsEyesOnTheApple) {
  Snake snake({.seed = 5, .looks_at_apple = true, .grows = true}, 1);
  ASSERT_EQ(play(snake), Ending::kReached);
  EXPECT_NE(snake.vision().eyes.left.rotation, snake.vision().eyes.right.rotation);
  snake.go_on(Ending::kReached);
  EXPECT_EQ(snake.score(), 10);
  const std::vector<Vec2> segments = snake.segments();
  ASSERT_EQ(segments.size(), Snake::kFirstSegments + 1);
  for (std::size_t i = 1; i < segments.size(); ++i) {
    EXPECT_NEAR(glm::distance(segments[i - 1], segments[i]), 1.93F, 0.08F);
  }
}

TEST_F(Sight, SeekerTellsAnAppleFromRedCubes) {
  Vision vision = person();
  const OwnPose pose{.head = {1.6F * kUp}};
  Canvas world;
  draw_arena(world,
             {.obstacles = {{Obstacle::kBox, {3, 9}, {1, 1}, 2, {0, 1}, {0.9F, 0, 0}, true}}},
             1.6F);
  AppleSeeker seeker(40, 0.45F, 1);
  const auto look_for_it = [&] {
    vision.take_pictures(renderer(), world, pose.head);
    seeker.look(vision.left(), vision.eyes.left, pose, Progress::kUnderWay, 0.1F);
  };
  look_for_it();
  EXPECT_EQ(seeker.goal().radius, 0);
  add_sphere(world, {-3, 0.45F, 10}, 0.45F, {{0.9F, 0, 0, 1}});
  look_for_it();
  EXPECT_TRUE(test::is_near(seeker.goal().position, {-3, 0.45F, 10}, 0.6F));
}

TEST_F(Sight, BlindSnakeCircles) {
  Snake snake({.flaws = {.exposure = 0}}, 1);
  for (int step = 0; step < 240; ++step) ASSERT_FALSE(snake.step(renderer(), kTrialStep));
  EXPECT_EQ(snake.vision().guidance().progress, Progress::kBlind);
  EXPECT_LT(glm::length(snake.place()), 3 * Snake::kTurningRadius);
}

TEST_F(Sight, KeysTakeOverAndACollisionEndsTheGame) {
  SnakeScene scene({});
  scene.observe(renderer());
  Input input;
  input.move = kForward;
  for (int frame = 0; frame < 40 && !scene.is_over(); ++frame) scene.update(input, 0.25F);
  ASSERT_TRUE(scene.is_over());
  EXPECT_NEAR(scene.trial().place().x, 0, 1e-3F);
  EXPECT_NEAR(scene.trial().arena().clearance(scene.trial().place()), 0.45F, 0.051F);
  input = {};
  input.keys = "r";
  scene.update(input, 0);
  EXPECT_FALSE(scene.is_over());
  EXPECT_EQ(scene.trial().place(), Vec2(0));
}

TEST_F(Sight, CharacterCrossesTheCourseWithCamerasOnItsHead) {
  const Motion motion = bake(sample_takes()).motion;
  Stroll stroll(obstacle_course(), motion, {});
  EXPECT_EQ(play(stroll), Ending::kReached);
  EXPECT_LT(stroll.time(), 35);
  EXPECT_LT(glm::distance(stroll.headset().position,
                          stroll.pose()[motion.rig.humanoid.bones[Bone::kHead]].position),
            0.2F);
}

}  // namespace
}  // namespace limber
