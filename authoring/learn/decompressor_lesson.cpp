#include <algorithm>

#include "authoring/learn/lesson.h"
#include "authoring/learn/loss.h"
#include "authoring/learn/pose_loss.h"

namespace limber {
namespace {

// The latent pays for its size and is blurred by noise. So it holds only what the features do not,
// and the decompressor forgives the errors of the other two networks.
constexpr float kLatentNoise = 0.08F;
constexpr float kFeatureNoise = 0.02F;
constexpr float kPerLatentSquare = 0.02F;
constexpr float kPerLatentChange = 1;
constexpr float kLeastSpread = 0.05F;
constexpr float kMargin = 0.05F;  // Of the examples' range, by which a state may leave it.

class DecompressorLesson final : public Lesson {
 public:
  DecompressorLesson(Examples& examples, Motion& learned, LessonSize size, Dice& dice)
      : examples_(examples),
        networks_(*learned.networks),
        columns_(examples.poses),
        shard_rows_(size.rows / 12 * 8),
        latents_(examples.first_gait - examples.features),
        seen_(examples.vector.contacts),
        rows_(kShards * shard_rows_) {
    const int width = size.part(0.5);
    const auto rows = static_cast<int>(rows_.size());
    perceptrons.emplace_back(std::vector{Network::padded(examples.features + seen_), width, width,
                                         Network::padded(latents_)},
                             rows, dice);
    perceptrons.emplace_back(
        std::vector{examples.states.columns(), width, width, examples.vector.size()}, rows, dice);
  }

  double run_shard(int shard, Dice& dice) override {
    const int first = shard * shard_rows_;
    const int end = first + shard_rows_;
    for (int row = first; row < end; row += 2) {
      rows_[row] = dice.below(examples_.size());
      const int next = examples_.next[rows_[row]];
      rows_[row + 1] = next == Examples::kNoRow ? rows_[row] : next;
    }
    for (int row = first; row < end; ++row) show(rows_[row], row);
    compressor().forward(first, shard_rows_);
    for (int row = first; row < end; row += 2) {
      const float* noise = dice.noise();  // The same for both frames, or it would count as speed.
      make_state(row, noise);
      make_state(row + 1, noise);
    }
    decompressor().forward(first, shard_rows_);

    PoseLoss pose_loss(examples_);
    Matrix poses(2, examples_.vector.size());
    double loss = 0;
    for (int row = first; row < end; row += 2) {
      read_pose(row, poses[0]);
      read_pose(row + 1, poses[1]);
      const std::array slopes{decompressor().output_slope(row),
                              decompressor().output_slope(row + 1)};
      loss += pose_loss({poses[0], poses[1]}, {rows_[row], rows_[row + 1]}, slopes);
      for (float* slope : slopes)
        std::ranges::transform(columns_.spreads, std::span(slope, poses.columns()), slope,
                               std::multiplies());
    }
    decompressor().backward(first, shard_rows_);
    for (int row = first; row < end; row += 2) loss += charge_latents(row);
    compressor().backward(first, shard_rows_);
    return loss;
  }

  [[nodiscard]] float error() const override {
    std::vector<float> pose(examples_.vector.size());
    float sum = 0;
    for (int row = 0; row < std::ssize(rows_); row += 2) {
      read_pose(row, pose.data());
      sum += examples_.joint_errors(pose.data(), rows_[row]).first;
    }
    return 2 * sum / static_cast<float>(rows_.size());
  }

  void finish(JobPool& jobs) override {
    networks_.decompressor = decompressor().compact(columns_.spreads, columns_.means);
    jobs.run(kShards, [&](int shard) {
      const int row = shard * shard_rows_;
      for (int first = row; first < examples_.size(); first += kShards * shard_rows_) {
        const int count = std::min(shard_rows_, examples_.size() - first);
        for (int i = 0; i < count; ++i) show(first + i, row + i);
        compressor().forward(row, count);
        for (int i = 0; i < count; ++i)
          std::copy_n(compressor().output(row + i), latents_,
                      examples_.states[first + i] + examples_.features);
      }
    });
    find_bounds();
  }

  [[nodiscard]] double other_work() const override {
    return 1500.0 * examples_.motion->rig.skeleton.size() * static_cast<double>(rows_.size());
  }

 private:
  [[nodiscard]] Perceptron& compressor() { return perceptrons[0]; }
  [[nodiscard]] Perceptron& decompressor() { return perceptrons[1]; }

  // The compressor does not see contacts and landings, whose jumps would make the latent jump.
  void show(int example, int row) {
    float* input =
        std::copy_n(examples_.states[example], examples_.features, compressor().input(row));
    const float* pose = examples_.poses[example];
    for (int i = 0; i < seen_; ++i)
      input[i] = (pose[i] - columns_.means[i]) / std::max(columns_.spreads[i], kLeastSpread);
  }

  void make_state(int row, const float* noise) {
    float* state = decompressor().input(row);
    std::copy_n(examples_.states[rows_[row]], examples_.states.columns(), state);
    std::copy_n(compressor().output(row), latents_, state + examples_.features);

    for (int i = 0; i < examples_.first_gait; ++i)
      state[i] += noise[i] * (i < examples_.features ? kFeatureNoise : kLatentNoise);
  }

  void read_pose(int row, float* pose) const {
    const float* output = perceptrons[1].output(row);
    for (int i = 0; i < examples_.poses.columns(); ++i)
      pose[i] = columns_.means[i] + columns_.spreads[i] * output[i];
  }

  float charge_latents(int row) {
    Networks::State change;
    Networks::State pull{};
    for (int i = 0; i < latents_; ++i)
      change[i] = compressor().output(row + 1)[i] - compressor().output(row)[i];
    float loss = add_distance(change.data(), latents_, 2 * kPerLatentChange, 0.01F, pull.data());
    for (int frame = 0; frame < 2; ++frame) {
      const float* latent = compressor().output(row + frame);
      const float* needed = decompressor().input_slope(row + frame) + examples_.features;
      float* slope = compressor().output_slope(row + frame);
      for (int i = 0; i < latents_; ++i) {
        loss += kPerLatentSquare * latent[i] * latent[i];
        slope[i] = needed[i] + 2 * kPerLatentSquare * latent[i] + (frame == 0 ? -pull[i] : pull[i]);
      }
    }
    return loss;
  }

  void find_bounds() {
    networks_.lowest.assign(examples_.first_gait, Network::kLargest);
    networks_.highest.assign(examples_.first_gait, -Network::kLargest);
    for (int row = 0; row < examples_.size(); ++row) {
      for (int i = 0; i < examples_.first_gait; ++i) {
        networks_.lowest[i] = std::min(networks_.lowest[i], examples_.states[row][i]);
        networks_.highest[i] = std::max(networks_.highest[i], examples_.states[row][i]);
      }
    }
    for (int i = 0; i < examples_.first_gait; ++i) {
      const float margin = kMargin * (networks_.highest[i] - networks_.lowest[i]);
      networks_.lowest[i] =
          std::clamp(networks_.lowest[i] - margin, -Network::kLargest, Network::kLargest);
      networks_.highest[i] =
          std::clamp(networks_.highest[i] + margin, -Network::kLargest, Network::kLargest);
    }
    const float* still =
        examples_.states[std::max(0, examples_.row_of(examples_.motion->repertoire.stillest))];
    networks_.standing.assign(still, still + examples_.states.columns());
    std::fill_n(networks_.standing.begin() + examples_.features, latents_, 0.F);
  }

  Examples& examples_;
  Networks& networks_;
  Columns columns_;
  int shard_rows_;
  int latents_;
  int seen_;
  std::vector<int> rows_;  // The example in each row of the batch: pairs of successive frames.
};

}  // namespace

std::unique_ptr<Lesson> decompressor_lesson(Examples& examples, Motion& learned, LessonSize size,
                                            Dice& dice) {
  return std::make_unique<DecompressorLesson>(examples, learned, size, dice);
}

}  // namespace limber
