#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/scorer.h"
#include "app/scenes/sight_scenes.h"
#include "app/window/graphics.h"
#include "app/window/show.h"

namespace limber {
namespace {

constexpr int kUsualApples = 20;

struct SnakeOptions {
  SnakeRules rules;
  std::string pilot = "stereo";
  std::optional<int> apples;
  Path trace;
  bool json = false;
  ShowOptions show;
};

void score(const SnakeOptions& options) {
  const int apples = options.apples.value_or(kUsualApples);
  const Graphics graphics;
  Renderer renderer;
  Snake snake(options.rules, apples);
  Scorer scorer(options.trace);
  for (int apple = 0; apple < apples; ++apple) {
    snake.go_on(scorer.play(snake, renderer, "apple", apple));
  }
  const Tally tally = scorer.finish();
  if (options.json) {
    print_json({{"apples", apples},
                {"eaten", tally.reached},
                {"collisions", tally.collisions},
                {"timeouts", tally.timeouts},
                {"points", Snake::kPoints * tally.reached},
                {"simulated_seconds", tally.seconds}});
  } else {
    print_result(fmt::format("Ate {} of {} apples; {} collisions, {} time-outs", tally.reached,
                             apples, tally.collisions, tally.timeouts));
  }
}

void snake(SnakeOptions& options) {
  options.show.name = "snake";
  options.show.check();
  options.rules.three_pixels = options.pilot == "pixels";
  if (options.rules.three_pixels && options.rules.seeks) {
    throw UsageError("--find-apple needs the stereo pilot; leave out --pilot pixels");
  }
  check_distinct({options.trace, options.show.picture});
  if (!options.trace.empty()) check_output_as(options.trace, {".csv"}, {});
  const bool is_scored =
      options.json || !options.trace.empty() || (options.apples && !opens_window(options.show));
  if (!is_scored || !options.show.picture.empty()) {
    SnakeScene scene(options.rules);
    show(scene, options.show);
  }
  if (is_scored) score(options);
}

void define(Command& command) {
  const auto options = std::make_shared<SnakeOptions>();
  command.option("--seed", options->rules.seed, "Picks the field and the apples");
  command.option("--apples", options->apples, "How many a scored run has; by default 20")
      .range(1, 100'000);
  command.option("--trace", options->trace,
                 "Score a run, and write its steps as a CSV of run,time,x,z");
  command.flag("--json", options->json, "Score a run, and print one JSON object");
  command
      .option("--pilot", options->pilot,
              "pixels is the three-pixel rule, among cubes that are all red")
      .choices({"stereo", "pixels"});
  command.flag("--look-at-apple", options->rules.looks_at_apple, "Turn both eyes toward the apple");
  command.flag("--grow", options->rules.grows, "Add a segment for each apple");
  command.flag("--find-apple", options->rules.seeks, "Do not tell the snake where the apple is");
  add_flaw_options(command, options->rules.flaws);
  add_show_options(command, options->show);
  command.run([options] { snake(*options); });
}

const CommandEntry kEntry("snake", "Watch or score a snake that finds its way by two eyes",
                          "limber snake --seed 7 --json", define);

}  // namespace
}  // namespace limber
