#pragma once

#include <memory>

#include "authoring/learn/examples.h"
#include "authoring/learn/perceptron.h"

namespace limber {

/// The training of one of the three networks. A batch is made of shards, which threads take in any
/// order; as their number is fixed, so is the result.
class Lesson {
 public:
  static constexpr int kShards = 16;

  Lesson() = default;
  Lesson(const Lesson&) = delete;
  Lesson& operator=(const Lesson&) = delete;
  virtual ~Lesson() = default;

  /// Comes before the first step, and again every few seconds.
  virtual void begin_round(Dice& /*dice*/, JobPool& /*jobs*/) {}
  /// Draws a shard's examples, runs them forward and backward, and returns their summed loss.
  virtual double run_shard(int shard, Dice& dice) = 0;
  /// The mean joint error, in metres, of some of the last batch.
  [[nodiscard]] virtual float error() const = 0;
  /// Puts the network into the learned motion.
  virtual void finish(JobPool& jobs) = 0;
  /// What a step costs beside its perceptrons, in multiplications that take as long.
  [[nodiscard]] virtual double other_work() const = 0;

  /// Runs a whole batch, finds the perceptrons' gradients and returns the loss.
  double run_batch(std::uint32_t key, JobPool& jobs);

  std::vector<Perceptron> perceptrons;
};

/// Networks are `width` wide at most, and narrower where that does as well.
struct LessonSize {
  int width = 384;
  int rows = 96;  ///< In a shard; a multiple of 12.

  [[nodiscard]] int part(double share) const {
    return Network::padded(static_cast<int>(width * share));
  }
};

// In the order that they are taught. Each adds to `examples` or `learned`, which must outlive it.

/// Trains the decompressor together with a compressor, which finds each example's latent.
std::unique_ptr<Lesson> decompressor_lesson(Examples& examples, Motion& learned, LessonSize size,
                                            Dice& dice);
/// Trains the stepper on its own roll-outs.
std::unique_ptr<Lesson> stepper_lesson(Examples& examples, Motion& learned, LessonSize size,
                                       Dice& dice);
/// Trains the projector on the exact search's answers to real and to noisy queries.
std::unique_ptr<Lesson> projector_lesson(Examples& examples, Motion& learned, LessonSize size,
                                         Dice& dice);

/// The mean joint error of the pose that `networks` make of `state`, against a row.
float state_error(const Examples& examples, const Networks& networks, const float* state, int row);

}  // namespace limber
