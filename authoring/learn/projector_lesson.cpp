#include <algorithm>

#include "authoring/learn/lesson.h"
#include "authoring/learn/loss.h"
#include "authoring/learn/rehearsal.h"

namespace limber {
namespace {

constexpr float kRealShare = 0.8F;
// In weighted standard deviations.
constexpr float kRealNoise = 0.1F;
constexpr float kWildNoise = 0.7F;
constexpr float kSoftness = 0.05F;
constexpr float kPerCost = 0.3F;

class ProjectorLesson final : public Lesson {
 public:
  ProjectorLesson(const Examples& examples, Motion& learned, LessonSize size, Dice& dice)
      : examples_(examples),
        learned_(learned),
        shard_rows_(size.rows),
        rehearsed_(size.rows * 300),
        rows_(kShards * shard_rows_) {
    const int state = examples.states.columns();
    const int width = size.part(1);
    perceptrons.emplace_back(std::vector{state, width, width, width, state},
                             static_cast<int>(rows_.size()), dice);
  }

  // The learned character asks other things than the searched one, most of all where it goes wrong.
  void begin_round(Dice& dice, JobPool& jobs) override {
    finish(jobs);
    questions_ = Rehearsal(*examples_.motion, examples_.gaits, rehearsed_, dice, jobs).questions;
    const Rehearsal own(learned_, examples_.gaits, rehearsed_, dice, jobs);
    questions_.insert(questions_.end(), own.questions.begin(), own.questions.end());
  }

  double run_shard(int shard, Dice& dice) override {
    const int first = shard * shard_rows_;
    for (int row = first; row < first + shard_rows_; ++row) ask(row, dice);
    projector().forward(first, shard_rows_);
    double loss = 0;
    for (int row = first; row < first + shard_rows_; ++row) loss += charge(row);
    projector().backward(first, shard_rows_);
    return loss;
  }

  [[nodiscard]] float error() const override {
    const int count = std::min(256, static_cast<int>(rows_.size()));
    float sum = 0;
    for (int row = 0; row < count; ++row) {
      Networks::State state;
      std::copy_n(perceptrons[0].output(row), examples_.states.columns(), state.data());
      learned_.networks->complete(perceptrons[0].input(row), state.data());
      sum += state_error(examples_, *learned_.networks, state.data(), rows_[row]);
    }
    return sum / static_cast<float>(count);
  }

  void finish(JobPool& /*jobs*/) override {
    learned_.networks->projector =
        projector().compact(std::vector(examples_.states.columns(), 1.F), {});
  }

  [[nodiscard]] double other_work() const override {
    return 150'000.0 * static_cast<double>(rows_.size());
  }

 private:
  [[nodiscard]] Perceptron& projector() { return perceptrons[0]; }

  // Writes a query: mostly a real one, a little blurred; otherwise a frame, much blurred.
  void ask(int row, Dice& dice) {
    const FeatureSpace& space = examples_.motion->space;
    float* query = projector().input(row);
    std::fill_n(query, examples_.states.columns(), 0.F);
    const bool is_real = dice.between(0, 1) < kRealShare;
    int gait = 0;
    if (is_real) {
      const Rehearsal::Question& question = dice.one_of(questions_);
      for (int i = 0; i < space.values(); ++i)
        query[i] = static_cast<float>(question.query[i]) / space.unit;
      gait = question.gait;
    } else {
      const float* state = examples_.states[dice.below(examples_.size())];
      std::copy_n(state, space.values(), query);
      const auto gaits = std::span(state + examples_.first_gait, examples_.gaits.size());
      // A character that changes its gait asks with a pose of the old one.
      gait = dice.below(2) == 0 ? dice.below(gaits.size())
                                : static_cast<int>(std::ranges::max_element(gaits) - gaits.begin());
    }
    query[examples_.first_gait + gait] = 1;
    const float amount = dice.between(0, is_real ? kRealNoise : kWildNoise);
    const float* noise = dice.noise();
    for (int i = 0; i < space.values(); ++i) query[i] += amount * noise[i];
    rows_[row] = answer(query, examples_.gaits[gait].tags);
  }

  [[nodiscard]] int answer(const float* query, TagSet tags) const {
    const Motion& motion = *examples_.motion;
    const float length = soft_length(query, examples_.features, 0);
    const float scale = kLongestQuery / std::max(length, kLongestQuery / motion.space.unit);
    SearchPoint point{};
    for (int i = 0; i < examples_.features; ++i)
      point[i] = static_cast<std::int16_t>(std::lrint(query[i] * scale));
    const FrameId nearest = find_nearest(motion.index, point, {kAnyCost, {tags, ~tags}}).frame;
    return nearest.exists() ? std::max(0, examples_.row_of(nearest)) : 0;
  }

  // The answer must also be as far from the query as the real one, for the player cuts by that.
  float charge(int row) {
    const float* query = projector().input(row);
    const float* change = projector().output(row);
    const float* wanted = examples_.states[rows_[row]];
    float* slope = projector().output_slope(row);
    std::fill_n(slope, examples_.first_gait, 0.F);
    Networks::State gap;
    for (int i = 0; i < examples_.first_gait; ++i) gap[i] = query[i] + change[i] - wanted[i];
    const float loss = add_distance(gap.data(), examples_.first_gait, 1, kSoftness, slope);

    Networks::State outward{};
    for (int i = 0; i < examples_.features; ++i) gap[i] = wanted[i] - query[i];
    const float real = soft_length(gap.data(), examples_.features, kSoftness);
    const float excess =
        add_distance(change, examples_.features, 1, kSoftness, outward.data()) - real;
    float pull = 0;
    const float cost_loss = add_distance(&excess, 1, kPerCost, kSoftness, &pull);
    for (int i = 0; i < examples_.features; ++i) slope[i] += pull * outward[i];
    return loss + cost_loss;
  }

  const Examples& examples_;
  Motion& learned_;
  int shard_rows_;
  int rehearsed_;
  std::vector<int> rows_;  // The answer to each row of the batch.
  std::vector<Rehearsal::Question> questions_;
};

}  // namespace

std::unique_ptr<Lesson> projector_lesson(Examples& examples, Motion& learned, LessonSize size,
                                         Dice& dice) {
  return std::make_unique<ProjectorLesson>(examples, learned, size, dice);
}

}  // namespace limber
