#include "authoring/learn/learn.h"

#include <fmt/ranges.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/twin_scene.h"
#include "app/window/show.h"
#include "authoring/bake/bake.h"
#include "authoring/jobs/ranges.h"
#include "authoring/learn/verdict.h"
#include "authoring/samples/takes.h"
#include "runtime/match/motion_file.h"

namespace limber {
namespace {

struct Options {
  Path motion;
  Path output;
  int seed = 1;
  bool repeatable = false;
  bool json = false;
  LearnSettings settings{.threads = core_count()};
  ShowOptions show;

  [[nodiscard]] Path checkpoint() const { return Path(output) += ".checkpoint"; }
};

struct Report {
  const Learned& learned;
  Verdict verdict;
  std::size_t searched_bytes;
  std::size_t bytes;
  double seconds;
};

Json to_json(const MotionScore& score) {
  return {{"slide_cm_s", 100 * score.slide},
          {"grounded", score.grounded},
          {"pop_m_s2", score.pop},
          {"stray_cm", 100 * score.stray}};
}

void print_report_as_json(const Report& report) {
  const LearnErrors& errors = report.learned.errors;
  print_json({{"bytes", report.bytes},
              {"searched_bytes", report.searched_bytes},
              {"mean_error_cm", 100 * errors.mean},
              {"worst_error_cm", 100 * errors.worst},
              {"drift_cm", 100 * errors.drift},
              {"learned", to_json(report.verdict.learned)},
              {"searched", to_json(report.verdict.searched)},
              {"good", report.verdict.faults.empty()},
              {"faults", report.verdict.faults},
              {"seconds", report.seconds},
              {"resumed", report.learned.resumed},
              {"hurried", report.learned.hurried}});
}

void print_report(const Options& options, const Report& report) {
  const LearnErrors& errors = report.learned.errors;
  print_result(fmt::format("Wrote {}: {:.2f} MB, from {:.2f} MB, in {:.0f} s",
                           to_text(options.output), static_cast<double>(report.bytes) / 1e6,
                           static_cast<double>(report.searched_bytes) / 1e6, report.seconds));
  print_result(fmt::format(
      "Joint error: {:.2f} cm on average, {:.1f} cm at worst; {:.1f} cm after a second on its own",
      100 * errors.mean, 100 * errors.worst, 100 * errors.drift));
  print_result("Test course   slide cm/s  grounded  pop m/s2  stray cm");
  for (const auto& [name, score] : {std::pair("searched", report.verdict.searched),
                                    std::pair("learned", report.verdict.learned)}) {
    print_result(fmt::format("  {:<12}{:>10.1f}{:>10.2f}{:>10.0f}{:>10.1f}", name,
                             100 * score.slide, score.grounded, score.pop, 100 * score.stray));
  }
  const std::vector<std::string>& faults = report.verdict.faults;
  print_result(faults.empty()
                   ? "Good: it moves as well as the searched motion."
                   : fmt::format("Poor: {}. Give it more --minutes.", fmt::join(faults, ", ")));
}

void print_progress(const LearnProgress& progress) {
  const long seconds = std::lround(progress.seconds_left);
  print_status(fmt::format("{:3.0f} %  {:<12}  error {:5.2f} cm  {}:{:02} left",
                           100 * progress.done, progress.network, 100 * progress.error,
                           seconds / 60, seconds % 60));
}

Learned train(const Options& options, const Motion& searched) {
  const std::string checkpoint =
      std::filesystem::exists(options.checkpoint()) ? read_file(options.checkpoint()) : "";
  LearnSettings settings = options.settings;
  settings.seed = options.seed;
  settings.keeps_to_time = !options.repeatable;
  settings.checkpoint = checkpoint;
  settings.on_checkpoint = [&](std::string_view bytes) { write_file(options.checkpoint(), bytes); };
  LearnProgress printed{.network = {}, .done = -1};
  settings.on_progress = [&](const LearnProgress& progress) {
    // A line for each twentieth of the run, or each half minute.
    if (progress.done >= printed.done + 0.05F || progress.seconds_left <= printed.seconds_left - 30)
      print_progress(printed = progress);
    return true;
  };
  try {
    return *learn(searched, settings);
  } catch (const Error& error) {
    throw Error("{}: {}", options.motion.empty() ? "the built-in motion" : to_text(options.motion),
                error.what());
  }
}

void check(Options& options) {
  options.show.inputs = {options.motion};
  check_output_as(options.output, {".limber"}, options.show.inputs);
  check_output(options.checkpoint(), options.show.inputs);
  options.show.check();
}

void run(Options& options) {
  check(options);
  const auto start = std::chrono::steady_clock::now();
  const std::string source =
      options.motion.empty() ? save_motion(bake(sample_takes()).motion) : read_file(options.motion);
  const Motion searched = load_motion(source, to_text(options.motion));
  const Learned learned = train(options, searched);
  const std::string bytes = save_motion(learned.motion);
  write_file(options.output, bytes);
  std::filesystem::remove(options.checkpoint());

  if (learned.resumed) print_status("Went on from the checkpoint of an earlier run.");
  if (learned.hurried)
    print_status(
        "This machine did less than the planned work in that time; --repeatable does all of it.");
  if (learned.actions_left_out > 0)
    print_warnings({fmt::format("{} actions are left out: a learned motion holds only locomotion",
                                learned.actions_left_out)});
  const Report report{
      learned, Verdict(searched, learned), source.size(), bytes.size(),
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  if (options.json) {
    print_report_as_json(report);
  } else {
    print_report(options, report);
  }
  if (options.show.picture.empty()) return;
  with_window([&] {
    Warnings warnings;
    const RiggedModel mannequin = read_character({}, {}, warnings);
    TwinScene scene({Controller(searched), mannequin, tour_pilot(), warnings},
                    {Controller(learned.motion), mannequin, tour_pilot(), warnings});
    show(scene, options.show);
  });
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("MOTION", options->motion,
                 "A motion file from `limber bake`; by default the built-in one");
  command.option("-o,--output", options->output, "The learned motion file to write").required();
  command
      .option("--minutes", options->settings.minutes,
              "The most time to take; less also gives smaller networks")
      .range(0.001, 10'000);
  command.option("--seed", options->seed, "For the first weights and the order of examples")
      .range(0, 2e9);
  command.flag("--repeatable", options->repeatable,
               "Do all the planned work, even if that takes longer");
  command.option("--threads", options->settings.threads, "How many cores to use").range(1, 256);
  command
      .option("--learning-rate", options->settings.learning_rate, "Lower it if training diverges")
      .range(1e-6, 1e6);
  if constexpr (kHasWindow)
    command.option("--picture", options->show.picture,
                   "Draw the searched and the learned character side by side");
  command.flag("--json", options->json, "Print one JSON object");
  command.run([options] { run(*options); });
}

const CommandEntry kEntry("learn", "Shrink a motion file into three small networks",
                          "limber learn walk.limber -o small.limber", define);

}  // namespace
}  // namespace limber
