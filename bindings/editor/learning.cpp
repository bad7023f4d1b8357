#include "authoring/learn/learn.h"
#include "bindings/editor/output.h"
#include "runtime/match/motion_file.h"

using namespace limber;
using namespace limber::border;

namespace {

constexpr float kMostMinutes = 10'000;
constexpr int kMostThreads = 1024;

LimberLearnSettings default_settings() {
  const LearnSettings usual;
  return {sizeof(LimberLearnSettings),
          static_cast<float>(usual.minutes),
          usual.seed,
          usual.threads,
          nullptr,
          nullptr};
}

Learned train(const Motion& searched, const LimberLearnSettings& given) {
  const auto on_progress = [&](const LearnProgress& progress) {
    return Watcher{given.progress, given.user}.goes_on(
        progress.done, fmt::format("Training the {}: {:.1f} cm off, {:.0f} s left",
                                   progress.network, 100 * progress.error, progress.seconds_left));
  };
  std::optional<Learned> learned;
  try {
    learned = learn(searched, {.minutes = given.minutes,
                               .seed = given.seed,
                               .threads = given.threads,
                               .on_progress = on_progress});
  } catch (const Error& error) {
    throw Error("the motion file: {}", error.what());
  }
  if (!learned) throw Cancelled();
  return std::move(*learned);
}

std::string report_on(const Learned& learned, std::size_t bytes, std::size_t searched_bytes) {
  std::string report = fmt::format(
      "{:.2f} MB in place of {:.2f} MB; joints are {:.2f} cm off on average, and {:.1f} at the "
      "most\n",
      static_cast<double>(bytes) / 1e6, static_cast<double>(searched_bytes) / 1e6,
      100 * learned.errors.mean, 100 * learned.errors.worst);
  if (learned.actions_left_out > 0) {
    report +=
        fmt::format("Actions left out, as networks hold none: {}\n", learned.actions_left_out);
  }
  if (learned.hurried) report += "Some training was left out, to end in time\n";
  return report;
}

}  // namespace

LimberResult limber_editor_learn_defaults(LimberLearnSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, default_settings());
}

LimberResult limber_editor_learn(const void* bytes, size_t size,
                                 const LimberLearnSettings* settings, LimberOutput** output) {
  LIMBER_MAKES(output);
  LIMBER_NEEDS(bytes);
  return guard(__func__, [&] {
    const LimberLearnSettings given = settings_or(settings, default_settings());
    require(given.minutes > 0 && given.minutes <= kMostMinutes,
            "minutes is {}, and must be above 0 and at most {}", given.minutes, kMostMinutes);
    require(given.threads >= 0 && given.threads <= kMostThreads,
            "threads is {}, and must be from 0 to {}", given.threads, kMostThreads);
    const Motion searched = load_motion({static_cast<const char*>(bytes), size}, "the motion file");
    Watcher{given.progress, given.user}.tell(0, "Preparing the examples");
    const Learned learned = train(searched, given);
    std::string file = save_motion(learned.motion);
    std::string report = report_on(learned, file.size(), size);
    *output = new LimberOutput{std::move(file), std::move(report)};
  });
}
