#include "app/trials/rover.h"
#include "app/trials/snake.h"
#include "app/window/graphics.h"
#include "authoring/samples/arenas.h"
#include "bench/harness.h"

namespace limber::bench {
namespace {

constexpr double kBudget = 2;  // Milliseconds.
constexpr std::size_t kMostLooks = 120;

struct Look {
  Picture left;
  Picture right;
  Eyes eyes;
  OwnPose pose;
  Goal goal;
};

// Records what an agent sees on its way, then times a new navigator on that, from RGBA pixels to
// the wanted velocity.
void time_trial(const std::string& name, Trial& trial, Renderer& renderer) {
  const Vision& vision = trial.vision();
  std::vector<Look> looks;
  int steps = 0;
  for (bool has_ended = false; !has_ended && looks.size() < kMostLooks; ++steps) {
    has_ended = trial.step(renderer, kTrialStep).has_value();
    if (!looks.empty() && looks.back().pose.position == vision.pose().position) continue;
    looks.push_back({vision.left(), vision.right(), vision.eyes, vision.pose(), trial.goal()});
  }
  const float dt = kTrialStep * steps / looks.size();
  Navigator navigator(vision.eyes, vision.navigator().settings());
  const auto all = [&] {
    navigator.reset();
    for (const auto& [left, right, eyes, pose, goal] : looks) {
      keep(navigator.update(view_of(left), view_of(right), eyes, pose, goal, dt));
    }
  };
  const std::vector<double> times =
      measure(Unit::kMilliseconds, {{"limber", all, static_cast<double>(looks.size())}});
  report(name, times[0], kBudget, "budget", "ms");
}

void run() {
  const Graphics graphics;
  Renderer renderer;
  Snake snake({.seed = 2}, 1);
  time_trial("sight", snake, renderer);
  Snake looking({.seed = 2, .looks_at_apple = true}, 1);
  time_trial("sight_turning_eyes", looking, renderer);
  Rover rover(thicket(0), {});
  time_trial("sight_rover", rover, renderer);
}

const Entry kEntry("sight", run);

}  // namespace
}  // namespace limber::bench
