#include "authoring/learn/learn.h"

#include <chrono>

#include "authoring/jobs/ranges.h"
#include "authoring/learn/checkpoint.h"
#include "authoring/learn/errors.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

using Clock = std::chrono::steady_clock;

struct Subject {
  std::string_view network;
  decltype(&stepper_lesson) make;
  double share;  // Of the budget.
};

constexpr std::array kSubjects{Subject{"decompressor", decompressor_lesson, 0.2},
                               Subject{"stepper", stepper_lesson, 0.35},
                               Subject{"projector", projector_lesson, 0.45}};

// Multiplications a second: about three quarters of what two cores with AVX2 manage.
constexpr double kPlannedRate = 4.5e10;
constexpr int kLeastSteps = 24;
constexpr double kRoundSeconds = 12;
constexpr int kLeastRounds = 4;
constexpr double kGrace = 0.15;    // Of a lesson's time, that passes before the clock can hurry it.
constexpr double kReserve = 0.03;  // Of the budget, for measuring the result.
constexpr double kReportSeconds = 0.5;

// Larger networks would gain little, and cost every frame of play.
LessonSize size_for(double minutes) {
  const double scale = std::clamp(std::pow(minutes / 5, 0.25), 0.17, 1.0);
  return {static_cast<int>(384 * scale), 12 * static_cast<int>(std::ceil(8 * scale))};
}

class Training {
 public:
  Training(const Motion& searched, const LearnSettings& settings)
      : settings_(settings),
        jobs_(std::min(settings.threads > 0 ? settings.threads : core_count(), Lesson::kShards)),
        examples_(searched),
        checkpoints_(searched, settings),
        learned_{examples_.learned_motion()} {}

  std::optional<Learned> run() && {
    const std::optional<Bookmark> resumed = checkpoints_.open(settings_.checkpoint);
    learned_.resumed = resumed.has_value();
    at_ = resumed.value_or(Bookmark{});
    seconds_before_ = at_.seconds;
    for (const Subject& subject : kSubjects) {
      const auto index = static_cast<int>(lessons_.size());
      Dice dice{settings_.seed, static_cast<std::uint32_t>(index)};
      Lesson& lesson = *lessons_.emplace_back(
          subject.make(examples_, learned_.motion, size_for(settings_.minutes), dice));
      if (resumed && index <= resumed->lesson) checkpoints_.restore(lesson);
      if (index > at_.lesson) at_ = {index, 0, 0, at_.hurried};
      if (index == at_.lesson && !teach(subject, lesson)) return std::nullopt;
      lesson.finish(jobs_);
      done_ += subject.share;
    }
    learned_.hurried = at_.hurried != 0;
    learned_.errors = measure_errors(examples_, *learned_.motion.networks, jobs_);
    return std::move(learned_);
  }

 private:
  [[nodiscard]] double seconds() const {
    return seconds_before_ + std::chrono::duration<double>(Clock::now() - start_).count();
  }
  [[nodiscard]] double budget() const { return settings_.minutes * 60 * (1 - kReserve); }

  bool teach(const Subject& subject, Lesson& lesson) {
    double work = lesson.other_work();
    for (const Perceptron& perceptron : lesson.perceptrons) work += perceptron.work();
    const double planned = subject.share * budget();
    const int steps = std::max(kLeastSteps, static_cast<int>(planned * kPlannedRate / work));
    const int round = std::max(
        kLeastSteps, steps / std::max(kLeastRounds, static_cast<int>(planned / kRoundSeconds)));
    const double end = (done_ + subject.share) * budget();
    const double grace = kGrace * planned;

    const int first = at_.step;
    const double began = seconds();
    const float done_before = at_.done;
    for (; at_.done < 1; ++at_.step) {
      if (at_.step % round == 0) begin_round(lesson, at_.step > first || at_.lesson > 0);
      take_step(lesson);
      const double by_steps = static_cast<double>(at_.step + 1) / steps;
      const double late = (seconds() - began - grace) / std::max(end - began - grace, 1e-3);
      const double by_clock = std::min(done_before + (1 - done_before) * late,
                                       static_cast<double>(at_.step + 1) / kLeastSteps);
      const bool hurries = settings_.keeps_to_time && by_clock > by_steps;
      at_.hurried |= hurries ? 1 : 0;
      at_.done = static_cast<float>(hurries ? by_clock : by_steps);
      if (!report(subject, lesson)) return false;
    }
    return true;
  }

  [[nodiscard]] Dice dice_for(std::uint32_t use) const {
    return {settings_.seed, static_cast<std::uint32_t>(at_.lesson),
            static_cast<std::uint32_t>(at_.step), use};
  }

  void begin_round(Lesson& lesson, bool has_learned) {
    at_.seconds = seconds();
    if (has_learned && settings_.on_checkpoint)
      settings_.on_checkpoint(checkpoints_.write(at_, lessons_));
    Dice dice = dice_for(0);
    lesson.begin_round(dice, jobs_);
  }

  void take_step(Lesson& lesson) {
    constexpr float kWarmUpSteps = 20;
    const double loss = lesson.run_batch(dice_for(1).bits(), jobs_);
    if (at_.step == 0 || first_loss_ == 0) first_loss_ = loss;
    if (!(loss < 100 * first_loss_)) {
      throw Error("training the {} diverged at step {}; try another seed or a lower learning rate",
                  kSubjects[at_.lesson].network, at_.step);
    }
    const float rate = settings_.learning_rate *
                       std::min(1.F, static_cast<float>(at_.step + 1) / kWarmUpSteps) *
                       (1 - at_.done);
    std::vector<Perceptron::Layer*> layers;
    for (Perceptron& perceptron : lesson.perceptrons) {
      for (Perceptron::Layer& layer : perceptron.layers()) layers.push_back(&layer);
    }
    std::ranges::sort(layers, std::greater(), [](const Perceptron::Layer* layer) {
      return layer->weights.values().size();
    });
    jobs_.run(static_cast<int>(layers.size()), [&](int job) {
      Perceptron::Layer& layer = *layers[job];
      layer.optimiser.update(layer.gradient, at_.step, rate, layer.weights);
      Perceptron::refresh(layer);
    });
  }

  bool report(const Subject& subject, const Lesson& lesson) {
    const double now = seconds();
    if (!settings_.on_progress || (at_.done < 1 && now < next_report_)) return true;
    next_report_ = now + kReportSeconds;
    const double done = std::min(1.0, done_ + subject.share * at_.done);
    const double at_this_pace = now * (1 - done) / done;
    return settings_.on_progress(
        {subject.network, static_cast<float>(done),
         settings_.keeps_to_time ? std::clamp(budget() - now, 0.0, at_this_pace) : at_this_pace,
         lesson.error()});
  }

  Clock::time_point start_ = Clock::now();
  const LearnSettings& settings_;
  JobPool jobs_;
  Examples examples_;
  Checkpoints checkpoints_;
  Learned learned_;
  std::vector<std::unique_ptr<Lesson>> lessons_;
  Bookmark at_;
  double done_ = 0;  // The share of the lessons that are over.
  double seconds_before_ = 0;
  double next_report_ = 0;
  double first_loss_ = 0;
};

}  // namespace

std::optional<Learned> learn(const Motion& searched, const LearnSettings& settings) {
  if (searched.is_learned())
    throw Error("is learned already; learn from the file that `limber bake` wrote");
  if (!(settings.minutes > 0 && settings.minutes <= 1e4 && settings.learning_rate > 0))
    throw Error(
        "cannot be learned without a learning rate above 0 and a budget between 0 and 10,000 "
        "minutes");
  std::optional<Learned> learned = Training(searched, settings).run();
  if (!learned) return learned;
  validate(learned->motion);
  learned->actions_left_out = static_cast<int>(std::ranges::count_if(
      searched.segments, [](const Segment& segment) { return is_action(segment.tags); }));
  return learned;
}

}  // namespace limber
