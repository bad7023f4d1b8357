#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/commands/program.h"

namespace limber {
namespace {

using test::mentions;
using test::run_limber;

struct Step {
  int run = 0;
  float time = 0;
  Vec2 place{0};
};

std::vector<Step> read_trace(const Path& path) {
  std::istringstream text(read_file(path));
  std::string header;
  std::getline(text, header);
  EXPECT_EQ(header, "run,time,x,z");
  std::vector<Step> steps;
  char comma = 0;
  for (Step step;
       text >> step.run >> comma >> step.time >> comma >> step.place.x >> comma >> step.place.y;) {
    steps.push_back(step);
  }
  return steps;
}

TEST(SnakeCommand, ScoresAndTracesARunAtSixUnitsASecond) {
  const test::Scratch scratch;
  const nlohmann::json result = test::run_for_json(
      {"snake", "--seed", "5", "--apples", "2", "--trace", to_text(scratch / "trace.csv")});
  EXPECT_EQ(result["apples"], 2);
  EXPECT_EQ(result["eaten"], 2);
  EXPECT_EQ(result["collisions"], 0);
  EXPECT_EQ(result["timeouts"], 0);
  const std::vector<Step> steps = read_trace(scratch / "trace.csv");
  ASSERT_GT(steps.size(), 100);
  EXPECT_EQ(steps.back().run, 1);
  for (std::size_t i = 1; i < steps.size(); ++i) {
    ASSERT_NEAR(glm::distance(steps[i - 1].place, steps[i].place), steps[i].time > 0 ? 0.1F : 0,
                1e-3F);
  }
}

TEST(SnakeCommand, ACollisionCostsOneAppleAndTheRunGoesOn) {
  // With one dark eye, the three-pixel rule is sure to hit something.
  const nlohmann::json result = test::run_for_json(
      {"snake", "--pilot", "pixels", "--exposure", "0", "--seed", "2", "--apples", "3"});
  EXPECT_GT(result["collisions"], 0);
  EXPECT_EQ(int(result["eaten"]) + int(result["collisions"]) + int(result["timeouts"]), 3);
}

TEST(NavigateCommand, DrivesRoundAPostToTheGoal) {
  const test::Scratch scratch;
  std::string text = "world 4\n";
  for (int row = 0; row < 64; ++row) {
    text += std::string(14, '.') + (row == 40 ? "##" : "..") + std::string(14, '.') + '\n';
  }
  const Path worlds = scratch.write("worlds.txt", text);
  const nlohmann::json result =
      test::run_for_json({"navigate", to_text(worlds), "--trace", to_text(scratch / "trace.csv")});
  EXPECT_EQ(result["worlds"], 1);
  EXPECT_EQ(result["reached"], 1);
  const std::vector<Step> steps = read_trace(scratch / "trace.csv");
  ASSERT_FALSE(steps.empty());
  EXPECT_EQ(steps.front().run, 4);
  EXPECT_EQ(steps.front().place, Vec2(-2.25F, 3));
  EXPECT_LE(glm::distance(steps.back().place, Vec2(-2.25F, 13)), 1);
  for (const Step& step : steps) {
    for (const float x : {-2.325F, -2.175F})
      ASSERT_GT(glm::distance(step.place, {x, 6.075F}), 0.342F);
  }

  EXPECT_EQ(run_limber({"navigate", to_text(worlds), "--trace", to_text(worlds)}).status, 2);
  EXPECT_EQ(read_file(worlds), text);
  EXPECT_TRUE(
      mentions(run_limber({"navigate", to_text(worlds), "--world", "5"}).err, {"no world 5"}));
}

TEST(DemoCommand, ShowsTheSightScenesWithTheirPanels) {
  const test::Scratch scratch;
  for (const std::string scene : {"sight", "snake"}) {
    const Path picture = scratch / (scene + ".png");
    const test::Outcome outcome = run_limber({"demo", scene, "--time", "0.2", "--size", "320x180",
                                              "--panels", "--picture", to_text(picture)});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  EXPECT_NE(read_file(scratch / "sight.png"), read_file(scratch / "snake.png"));
  EXPECT_EQ(run_limber({"demo", "chess"}).status, 2);
}

}  // namespace
}  // namespace limber
