#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/scorer.h"
#include "app/scenes/sight_scenes.h"
#include "app/trials/rover.h"
#include "app/window/graphics.h"
#include "app/window/show.h"
#include "authoring/formats/barn/barn.h"
#include "authoring/samples/arenas.h"

namespace limber {
namespace {

constexpr unsigned kSampleWorlds = 5;

struct NavigateOptions {
  Path worlds;
  std::optional<int> world;
  Path trace;
  bool json = false;
  Flaws flaws;
  ShowOptions show;
};

std::vector<Arena> chosen_worlds(const NavigateOptions& options) {
  std::vector<Arena> worlds;
  if (options.worlds.empty()) {
    for (unsigned seed = 0; seed < kSampleWorlds; ++seed) worlds.push_back(thicket(seed));
  } else {
    worlds = read_barn_worlds(options.worlds);
  }
  if (!options.world) return worlds;
  const int number = *options.world;
  const int first = worlds.front().number;
  std::erase_if(worlds, [&](const Arena& world) { return world.number != number; });
  if (worlds.empty())
    throw UsageError("--world: there is no world {}; the first is {}", number, first);
  return worlds;
}

void score(const NavigateOptions& options, const std::vector<Arena>& worlds) {
  const Graphics graphics;
  Renderer renderer;
  Scorer scorer(options.trace);
  for (const Arena& world : worlds) {
    Rover rover(world, options.flaws);
    scorer.play(rover, renderer, "world", world.number);
  }
  const Tally tally = scorer.finish();
  if (options.json) {
    print_json({{"worlds", worlds.size()},
                {"reached", tally.reached},
                {"collisions", tally.collisions},
                {"timeouts", tally.timeouts},
                {"simulated_seconds", tally.seconds}});
  } else {
    print_result(fmt::format("Reached the goal in {} of {} worlds; {} collisions, {} time-outs",
                             tally.reached, worlds.size(), tally.collisions, tally.timeouts));
  }
}

void navigate(NavigateOptions& options) {
  options.show.name = "navigate";
  options.show.inputs = {options.worlds};
  options.show.check();
  check_distinct({options.trace, options.show.picture});
  if (!options.trace.empty()) check_output_as(options.trace, {".csv"}, options.show.inputs);
  const std::vector<Arena> worlds = chosen_worlds(options);
  const bool wants_picture = !options.show.picture.empty() || options.show.frames > 1;
  const bool is_scored =
      options.json || !options.trace.empty() || !(wants_picture || opens_window(options.show));
  if (!is_scored || wants_picture) {
    RoverScene scene(worlds, options.flaws);
    show(scene, options.show);
  }
  if (is_scored) score(options, worlds);
}

void define(Command& command) {
  const auto options = std::make_shared<NavigateOptions>();
  command.option("WORLDS", options->worlds, "BARN worlds as text; by default five built-in ones");
  command.option("--world", options->world, "Run only the world of this number");
  command.option("--trace", options->trace,
                 "Score the worlds, and write the steps as a CSV of run,time,x,z");
  command.flag("--json", options->json, "Score the worlds, and print one JSON object");
  add_flaw_options(command, options->flaws);
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { navigate(*options); });
}

const CommandEntry kEntry("navigate", "Drive a robot through BARN worlds by two eyes",
                          "limber navigate worlds.txt --json", define);

}  // namespace
}  // namespace limber
