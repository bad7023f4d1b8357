// The map, the planner and the worlds, with exact scans in the place of eyes.

#include "authoring/formats/barn/barn.h"
#include "authoring/samples/arenas.h"
#include "runtime/sight/planner.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::fails_with;

/// A look along +Z at a wall across the whole view, or at open floor.
FloorScan facing_wall(const Vec2& origin, float distance) {
  FloorScan scan{.origin = origin};
  scan.rays.fill({0.5F, distance > 0 ? distance : 6, distance});
  return scan;
}

/// A map of a whole arena, as if all of it had been seen.
ObstacleMap surveyed(const Arena& arena, float cell) {
  ObstacleMap map(cell, 1000);
  map.add_free_disc({0, 0}, 200 * cell, true);
  for (const Obstacle& box : arena.obstacles) {
    const glm::ivec2 steps = glm::round(2.0F * box.half / cell);
    for (int i = 0; i < (steps.x + 1) * (steps.y + 1); ++i) {
      const glm::ivec2 at(i % (steps.x + 1), i / (steps.x + 1));
      FloorScan scan{.origin = box.centre - box.half + cell * Vec2(at) - Vec2(0, 1),
                     .spread = 1e-4F};
      std::fill_n(scan.rays.begin(), 4, FloorScan::Ray{.obstacle = 1});
      map.add(scan);
    }
  }
  return map;
}

Obstacle wall(const Vec2& from, const Vec2& to) {
  return {Obstacle::kBox, 0.5F * (from + to), 0.5F * glm::abs(to - from) + 0.2F};
}

struct Journey {
  Guidance last;
  Vec2 end{0};
  float least_room = HUGE_VALF;
  float sharpest = 0;
};

/// An agent that does exactly what it is told, ten times a second.
Journey travel(const Agent& agent, const Arena& arena, const ObstacleMap& map, int steps) {
  constexpr float kDt = 0.1F;
  Planner planner(agent, map.grid().cell);
  OwnPose pose;
  Journey journey;
  for (int step = 0; step < steps && journey.last.progress != Progress::kArrived; ++step) {
    journey.last = planner.plan(map, pose, Goal{above(arena.goal), 0.8F}, kDt);
    const float turn = wrap_angle(journey.last.facing - pose.yaw);
    const float way = pose.yaw + (agent.turning_radius > 0 ? turn / 2 : turn);
    pose.position += kDt * glm::length(journey.last.velocity) * yaw_direction(way);
    pose.yaw = journey.last.facing;
    journey.end = on_floor(pose.position);
    journey.least_room = std::min(journey.least_room, arena.clearance(journey.end));
    journey.sharpest = std::max(journey.sharpest, std::abs(journey.last.curvature));
  }
  return journey;
}

constexpr Agent kGlider{
    .radius = 0.4F, .margin = 0.3F, .speed = 4, .turning_radius = 1.5F, .can_stop = false};

TEST(ObstacleMap, TellsFreeFromBlockedFromUnseen) {
  ObstacleMap map(0.1F, 60);
  map.add(facing_wall({0, 0}, 3.05F));
  EXPECT_EQ(map.at({0.55F, 2}), Occupancy::kFree);
  EXPECT_EQ(map.at({0.55F, 3.05F}), Occupancy::kObstacle);
  EXPECT_EQ(map.at({0.55F, 4}), Occupancy::kUnknown);
  EXPECT_EQ(map.at({2.5F, 1}), Occupancy::kUnknown);
  EXPECT_EQ(map.at({1e9F, NAN}), Occupancy::kUnknown);
}

TEST(ObstacleMap, ForgetsWhatHasMovedAndInTimeWhatIsOutOfSight) {
  ObstacleMap map(0.1F, 60);
  for (int look = 0; look < 5; ++look) map.add(facing_wall({0, 0}, 3.05F));
  ObstacleMap unwatched = map;
  map.add(facing_wall({0, 0}, 0));
  EXPECT_EQ(map.at({0.55F, 3.05F}), Occupancy::kObstacle) << "one look does not outweigh five";
  for (int look = 0; look < 6; ++look) map.add(facing_wall({0, 0}, 0));
  EXPECT_EQ(map.at({0.55F, 3.05F}), Occupancy::kFree);

  unwatched.follow({0, 0}, 50);
  EXPECT_EQ(unwatched.at({0.55F, 3.05F}), Occupancy::kObstacle);
  unwatched.follow({0, 0}, 11);
  EXPECT_EQ(unwatched.at({0.55F, 3.05F}), Occupancy::kUnknown);
}

TEST(ObstacleMap, MovesWithTheAgentAndKeepsItsSize) {
  ObstacleMap map(0.1F, 60);
  map.add(facing_wall({0, 0}, 3.05F));
  map.follow({-7, 9}, 0);
  EXPECT_EQ(map.at({0.55F, 3.05F}), Occupancy::kObstacle);
  map.follow({5000, 0}, 0);
  EXPECT_EQ(std::ranges::count(map.evidence(), 0), FloorGrid::kCells);
  map.add(facing_wall({5000, 0}, 3.05F));
  EXPECT_EQ(map.at({5000.55F, 2}), Occupancy::kFree);
}

TEST(Clearance, IsTheDistanceToTheNearestObstacle) {
  const ObstacleMap map(0.1F, 60);
  test::Random random(1);
  const auto any_cell = [&] {
    return map.grid().centre_of(90 + random.below(70), 90 + random.below(70));
  };
  std::vector<Vec2> obstacles(25);
  std::ranges::generate(obstacles, any_cell);
  Clearance clearance;
  clearance.measure(map, obstacles);
  for (int i = 0; i < 300; ++i) {
    const Vec2 place = any_cell();
    float nearest = 0.1F * Clearance::kFarthest;
    for (const Vec2& obstacle : obstacles)
      nearest = std::min(nearest, glm::distance(place, obstacle));
    ASSERT_NEAR(clearance.from_obstacles(place), nearest, 1e-4F);
  }
}

TEST(Planner, LeavesADeadEndThatLiesTowardTheGoal) {
  const Arena arena{
      .obstacles = {wall({-4, 5}, {4, 5}), wall({-4, -3}, {-4, 5}), wall({4, -3}, {4, 5})},
      .goal = {0, 10}};
  for (const Agent& agent : {Agent{.speed = 3}, kGlider}) {
    const Journey journey = travel(agent, arena, surveyed(arena, 0.15F), 200);
    EXPECT_EQ(journey.last.progress, Progress::kArrived);
    EXPECT_GT(journey.least_room, agent.radius);
    EXPECT_LE(journey.sharpest * agent.turning_radius, 1.001F);
  }
}

TEST(Planner, StaysOutOfALaneTooNarrowToTurnIn) {
  const Arena arena{.obstacles = {wall({-1.4F, 6}, {-1.4F, 14}), wall({1.4F, 6}, {1.4F, 14}),
                                  wall({-1.4F, 14}, {1.4F, 14})},
                    .goal = {0, 12}};
  const ObstacleMap map = surveyed(arena, 0.15F);
  const Journey journey = travel(kGlider, arena, map, 150);
  EXPECT_NE(journey.last.progress, Progress::kArrived);
  EXPECT_GT(journey.least_room, kGlider.radius);
  EXPECT_EQ(travel({}, arena, map, 150).last.progress, Progress::kArrived);
}

TEST(Planner, ReachesAGoalInsideItsTurningCircle) {
  const Arena arena{.goal = {1.5F, 0}};
  EXPECT_EQ(travel(kGlider, arena, surveyed(arena, 0.15F), 60).last.progress, Progress::kArrived);
}

TEST(Planner, StopsOrCirclesWhenTheGoalIsWalledIn) {
  const Arena arena{.obstacles = {wall({-2, 6}, {2, 6}), wall({-2, 10}, {2, 10}),
                                  wall({-2, 6}, {-2, 10}), wall({2, 6}, {2, 10})},
                    .goal = {0, 8}};
  const ObstacleMap map = surveyed(arena, 0.15F);
  Agent car = kGlider;
  car.can_stop = true;
  for (const Agent& agent : {Agent(), car, kGlider}) {
    const Journey journey = travel(agent, arena, map, 50);
    EXPECT_EQ(journey.last.progress, Progress::kNoRoute);
    EXPECT_LT(glm::length(journey.end), agent.can_stop ? 1e-6F : 3.1F);
    EXPECT_NEAR(glm::length(journey.last.velocity), agent.can_stop ? 0 : agent.speed, 1e-4F);
  }
}

TEST(Planner, KeepsToFloorThatItHasSeen) {
  ObstacleMap map(0.1F, 1000);
  map.add_free_disc({0, 0}, 4, true);
  for (const Agent& agent : {Agent(), kGlider}) {
    for (const int steps : {15, 30, 45}) {
      const Journey journey = travel(agent, {.goal = {0, 10}}, map, steps);
      EXPECT_LT(glm::length(journey.end), 4.1F - agent.radius);
    }
  }
}

TEST(Planner, ACopyKeepsAsLongATrail) {
  const ObstacleMap map(0.1F, 60);
  const Planner original({}, 0.1F);
  Planner copy = original;
  for (const float z : {0.F, 1.F, 2.F}) copy.plan(map, {kForward * z}, std::nullopt, 1);
  EXPECT_EQ(copy.trail(10).size(), 3U);
}

TEST(Planner, RefusesAgentsThatCannotBeSteered) {
  EXPECT_TRUE(fails_with([] { Planner({.radius = NAN}, 0.1F); }, {"radius", "above 0"}));
  EXPECT_TRUE(fails_with([] { Planner({.can_stop = false}, 0.1F); }, {"turning radius"}));
  EXPECT_TRUE(fails_with([] { Planner({.radius = 3}, 0.1F); }, {"cells", "choose from"}));
}

TEST(Arena, CollisionsAreSweptAndExact) {
  const Arena arena{.obstacles = {{Obstacle::kBox, {0, 0}, {1, 1}, 2, glm::normalize(Vec2(1, 1))},
                                  {Obstacle::kPost, {10, 0}, Vec2(0.1F)}}};
  EXPECT_NEAR(arena.clearance({2, 0}), 2 - std::sqrt(2.0F), 1e-5F);
  EXPECT_TRUE(arena.touches({10.59F, -1}, {10.59F, 1}, 0.5F));
  EXPECT_FALSE(arena.touches({10.61F, -1}, {10.61F, 1}, 0.5F));
  EXPECT_TRUE(arena.touches({0, 0}, {0, 0}, 0.5F));
}

TEST(SnakeField, IsSeededAndVaried) {
  const Arena field = snake_field(7);
  EXPECT_EQ(field.obstacles.back().centre, snake_field(7).obstacles.back().centre);
  EXPECT_NE(field.obstacles.back().centre, snake_field(8).obstacles.back().centre);
  const auto plain = std::ranges::count_if(field.obstacles, &Obstacle::is_plain);
  EXPECT_GT(plain, 60);
  EXPECT_GT(std::ssize(field.obstacles) - plain, 60);
  for (const Vec2& apple : apple_places(field, 7, 50, 0.5F, 1.6F)) {
    EXPECT_GE(field.clearance(apple), 0.999F);
    EXPECT_LT(std::max(std::abs(apple.x), std::abs(apple.y)), kFieldReach);
  }
}

std::string barn_text(const std::string& end_of_line, int rows = barn::kRows) {
  std::string text = "world 12" + end_of_line;
  for (int row = 0; row < rows; ++row) {
    text += (row == 40 ? "..#" : "...") + std::string(27, '.') + end_of_line;
  }
  return text;
}

TEST(Barn, ReadsPostsHoweverTheFileWasSaved) {
  const test::Scratch scratch;
  for (const std::string& text :
       {barn_text("\n"), "\xEF\xBB\xBF" + barn_text("\r\n"), barn_text("\r"), barn_text(" \n\n")}) {
    const std::vector<Arena> worlds = read_barn_worlds(scratch.write("worlds.txt", text));
    ASSERT_EQ(worlds.size(), 1);
    EXPECT_EQ(worlds[0].number, 12);
    ASSERT_EQ(worlds[0].obstacles.size(), 1);
    EXPECT_NEAR(worlds[0].clearance({-4.125F, 7.075F}), 0.925F, 1e-5F);
  }
}

TEST(Barn, NamesTheLineOfAFault) {
  const test::Scratch scratch;
  const auto reading = [&](const std::string& text) {
    return [path = scratch.write("worlds.txt", text)] { read_barn_worlds(path); };
  };
  EXPECT_TRUE(fails_with(reading(""), {"worlds.txt", "no world"}));
  EXPECT_TRUE(fails_with(reading(barn_text("\n", 63)), {"world 12", "63 rows"}));
  EXPECT_TRUE(fails_with(reading(barn_text("\r\n", 65)), {"line 66:", "64 rows"}));
  EXPECT_TRUE(fails_with(reading("world 1\n#.x\n"), {"line 2:", "30 characters"}));
  EXPECT_TRUE(fails_with(reading("world one\n"), {"line 1:", "whole number"}));
}

}  // namespace
}  // namespace limber
