#include <algorithm>

#include "authoring/learn/lesson.h"
#include "authoring/learn/loss.h"
#include "authoring/learn/rehearsal.h"

namespace limber {
namespace {

constexpr int kFrames = 12;
// Roll-outs start off the takes by up to this much, so that the stepper learns to return to them.
constexpr float kMostNoise = 0.12F;
constexpr float kPerChange = 4;

class StepperLesson final : public Lesson {
 public:
  StepperLesson(const Examples& examples, Motion& learned, LessonSize size, Dice& dice)
      : examples_(examples),
        networks_(*learned.networks),
        runs_(std::max(1, size.rows / 8)),
        rehearsed_(size.rows * 300),
        scales_(examples.states.columns()),
        rows_(kShards * runs_ * kFrames) {
    const int width = size.part(2.0 / 3);
    const int state = examples.states.columns();
    perceptrons.emplace_back(std::vector{state, width, width, state},
                             static_cast<int>(rows_.size()), dice);
    Matrix changes(examples.size(), examples.first_gait);
    for (int row = 0; row < examples.size(); ++row) {
      if (examples.next[row] == Examples::kNoRow) continue;
      std::transform(examples.states[row], examples.states[row] + examples.first_gait,
                     examples.states[examples.next[row]], changes[row], std::minus());
    }
    std::ranges::transform(Columns(changes).spreads, scales_.begin(),
                           [](float spread) { return std::max(spread, 0.01F); });
  }

  void begin_round(Dice& dice, JobPool& jobs) override {
    played_.clear();
    for (const Rehearsal::Question& question :
         Rehearsal(*examples_.motion, examples_.gaits, rehearsed_, dice, jobs).questions)
      played_.push_back(std::max(0, examples_.row_of(question.playing)));
  }

  double run_shard(int shard, Dice& dice) override {
    const int first = shard * runs_ * kFrames;
    for (int row = first; row < first + runs_; ++row) start(row, dice);
    for (int frame = 0; frame < kFrames; ++frame) {
      const int at = first + frame * runs_;
      stepper().forward(at, runs_);
      for (int row = at; frame + 1 < kFrames && row < at + runs_; ++row) {
        rows_[row + runs_] = next_of(row);
        read_state(row, stepper().input(row + runs_));
      }
    }
    // The slope by each roll-out's state, of all that follows it.
    Matrix carried(runs_, examples_.first_gait);
    double loss = 0;
    for (int frame = kFrames; frame-- > 0;) {
      const int at = first + frame * runs_;
      for (int run = 0; run < runs_; ++run) loss += charge(at + run, carried[run]);
      stepper().backward(at, runs_);
      for (int run = 0; run < runs_; ++run)
        std::transform(carried[run], carried[run] + carried.columns(),
                       stepper().input_slope(at + run), carried[run], std::plus());
    }
    return loss;
  }

  [[nodiscard]] float error() const override {
    float sum = 0;
    int count = 0;
    for (int row = 0; row < std::ssize(rows_); ++row) {
      if (row / runs_ % kFrames != kFrames - 1 || rows_[row] == Examples::kNoRow) continue;
      sum += state_error(examples_, networks_, perceptrons[0].input(row), rows_[row]);
      ++count;
    }
    return sum / static_cast<float>(std::max(count, 1));
  }

  void finish(JobPool& /*jobs*/) override { networks_.stepper = stepper().compact(scales_, {}); }

  [[nodiscard]] double other_work() const override {
    return 20'000.0 * static_cast<double>(rows_.size());
  }

 private:
  [[nodiscard]] Perceptron& stepper() { return perceptrons[0]; }
  [[nodiscard]] int next_of(int row) const {
    return rows_[row] == Examples::kNoRow ? Examples::kNoRow : examples_.next[rows_[row]];
  }

  // Half start where characters really are, which favours standing, starting and stopping.
  void start(int row, Dice& dice) {
    rows_[row] = dice.below(2) == 0 ? dice.one_of(played_) : dice.below(examples_.size());
    float* state = stepper().input(row);
    std::copy_n(examples_.states[rows_[row]], examples_.states.columns(), state);
    const float amount = std::max(0.F, dice.between(-0.3F, 1) * kMostNoise);
    const float* noise = dice.noise();
    for (int i = 0; i < examples_.first_gait; ++i) state[i] += amount * noise[i];
  }

  void read_state(int row, float* state) {
    const float* before = stepper().input(row);
    const float* change = stepper().output(row);
    for (std::size_t i = 0; i < scales_.size(); ++i) state[i] = before[i] + scales_[i] * change[i];
  }

  float charge(int row, float* carried) {
    const int size = examples_.first_gait;
    float* slope = stepper().output_slope(row);
    std::fill_n(slope, size, 0.F);
    float loss = 0;
    if (const int next = next_of(row); next != Examples::kNoRow) {
      Networks::State gap;
      const float* wanted = examples_.states[next];
      read_state(row, gap.data());
      for (int i = 0; i < size; ++i) gap[i] -= wanted[i];
      loss += add_distance(gap.data(), size, 1, 0.02F, carried);
      for (int i = 0; i < size; ++i)
        gap[i] -= stepper().input(row)[i] - examples_.states[rows_[row]][i];
      loss += add_distance(gap.data(), size, kPerChange, 0.005F, slope);
    }
    for (int i = 0; i < size; ++i) slope[i] = (slope[i] + carried[i]) * scales_[i];
    return loss;
  }

  const Examples& examples_;
  Networks& networks_;
  int runs_;  // Roll-outs in a shard. Its rows hold their first frames, then their second.
  int rehearsed_;
  std::vector<float> scales_;
  // The example that each row's input should be, or none past a take's end.
  std::vector<int> rows_;
  std::vector<int> played_;
};

}  // namespace

std::unique_ptr<Lesson> stepper_lesson(Examples& examples, Motion& learned, LessonSize size,
                                       Dice& dice) {
  return std::make_unique<StepperLesson>(examples, learned, size, dice);
}

}  // namespace limber
