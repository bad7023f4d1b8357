#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/coverage_scene.h"
#include "app/window/show.h"
#include "authoring/bake/report.h"
#include "authoring/recipe/cooking.h"
#include "authoring/samples/takes.h"
#include "runtime/match/motion_file.h"

namespace limber {
namespace {

struct Options {
  std::vector<Path> inputs;
  Path recipe;
  Path output;
  Path written_recipe;
  bool json = false;
  ShowOptions show;
};

// The takes' own frames. Mirrored ones count, as they are played.
int playable_frames(const Motion& motion) {
  int frames = 0;
  for (const Segment& segment : motion.segments)
    frames +=
        segment.origin == SegmentOrigin::kTake ? segment.frames * (segment.mirrors ? 2 : 1) : 0;
  return frames;
}

void print_report(const Options& options, const Baked& baked, const Coverage& coverage,
                  std::size_t bytes) {
  const Motion& motion = baked.motion;
  print_result(
      fmt::format("Wrote {}: {:.2f} MB, {} takes, {} frames with their mirror images, {} joints, "
                  "none more than {:.2f} mm off",
                  to_text(options.output), static_cast<double>(bytes) / 1e6, motion.takes.size(),
                  playable_frames(motion), motion.rig.skeleton.size(), 1000 * baked.largest_error));
  for (const std::string& note : baked.notes) print_result(note);
  print_result(describe_clips(baked) + describe(coverage, motion));
}

void print_report_as_json(const Baked& baked, const Coverage& coverage, std::size_t bytes) {
  const Motion& motion = baked.motion;
  Json left_out = Json::array();
  for (const auto& [take, frames, flaw] : baked.left_out) {
    left_out.push_back({{"take", motion.takes[take]},
                        {"first", frames.first},
                        {"last", frames.end - 1},
                        {"cause", name_of(flaw)}});
  }
  Json clips = Json::array();
  for (const ClipReport& clip : baked.clips) {
    const bool is_used = clip.exclusion_reason.empty();
    clips.push_back({{"take", motion.takes[clip.take]},
                     {"class", clip.is_action ? "action" : get_name(clip.clip_class)},
                     {"speed", clip.speed},
                     {"direction", glm::degrees(clip.direction)},
                     {"yaw", glm::degrees(clip.yaw)},
                     {"loop", clip.loops},
                     {"in_place", clip.is_in_place},
                     {"used", is_used},
                     {"left_out", describe_exclusions(baked, clip)}});
    if (is_used) continue;
    left_out.push_back({{"take", motion.takes[clip.take]},
                        {"first", clip.frames.first},
                        {"last", clip.frames.end - 1},
                        {"cause", clip.exclusion_reason}});
  }
  Json unplayed = Json::array();
  for (const auto& [take, frames] : coverage.unplayed) {
    unplayed.push_back({{"take", motion.takes[take]},
                        {"start", static_cast<float>(frames.first) / kFrameRate},
                        {"end", static_cast<float>(frames.end) / kFrameRate}});
  }
  print_json({{"frames", playable_frames(motion)},
              {"bytes", bytes},
              {"max_error_mm", 1000 * baked.largest_error},
              {"stored_frames", motion.poses.frames()},
              {"takes", motion.takes},
              {"tags", motion.tags},
              {"notes", baked.notes},
              {"clips", clips},
              {"left_out", left_out},
              {"never_chosen", unplayed},
              {"to_capture", coverage.to_capture}});
}

void check_outputs(Options& options, const Recipe& recipe) {
  std::vector<Path>& inputs = options.show.inputs;
  inputs = {options.recipe};
  for (const RecipeTake& take : recipe.takes) inputs.insert(inputs.end(), {take.file, take.map});
  check_distinct({options.output, options.written_recipe, options.show.picture});
  check_output_as(options.output, {".limber"}, inputs);
  if (!options.written_recipe.empty()) check_output_as(options.written_recipe, {".toml"}, inputs);
  options.show.check();
}

void run(Options& options) {
  Recipe recipe = options.recipe.empty() ? Recipe() : read_recipe(options.recipe);
  gather_takes(options.inputs, recipe);
  check_outputs(options, recipe);
  Warnings warnings;
  const Baked baked =
      bake_recipe(recipe, recipe.takes.empty() ? sample_takes() : std::vector<Performance>(),
                  warnings, print_status);
  print_warnings(warnings);
  const std::string bytes = save_motion(baked.motion);
  write_file(options.output, bytes);
  if (!options.written_recipe.empty())
    write_file(options.written_recipe, format_recipe(recipe, options.written_recipe));

  const Coverage coverage = measure_coverage(baked.motion);
  if (options.json) {
    print_report_as_json(baked, coverage, bytes.size());
  } else {
    print_report(options, baked, coverage, bytes.size());
  }
  if (options.show.picture.empty()) return;
  with_window([&] {
    CoverageScene scene(coverage, baked.motion);
    options.show.panels = true;
    show(scene, options.show);
  });
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("TAKES", options->inputs,
                 "Takes, or folders of them; by default the built-in ones");
  command.option("-o,--output", options->output, "The motion file to write").required();
  command.option("--recipe", options->recipe, "A TOML file of takes, tags and features");
  command.option("--write-recipe", options->written_recipe,
                 "Save the recipe that was used, to start from");
  command.option("--picture", options->show.picture, "Draw what the takes cover, as a PNG");
  command.flag("--json", options->json, "Print one JSON object");
  command.add_read_options();
  command.run([options] { run(*options); });
}

const CommandEntry kEntry("bake", "Turn takes into a motion file for matching",
                          "limber bake takes/ -o walk.limber", define);

}  // namespace
}  // namespace limber
