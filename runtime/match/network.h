#pragma once

// A multilayer perceptron with 8-bit weights. Activations are rounded to 16 bits and summed as
// integers, so a character gets the same answer alone as in a batch.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/core/aligned.h"

namespace limber {

struct Network {
  /// Every layer's inputs and outputs are a multiple of this.
  static constexpr int kBlock = 16;
  static constexpr int kMostInputs = 512;
  static constexpr int kMostLayers = 6;
  /// Inputs must lie within this of zero, and outputs are held there.
  static constexpr float kLargest = 100;
  /// This many runs share one reading of the weights.
  static constexpr int kBatch = 4;

  struct Layer {
    AlignedVector<std::int8_t> weights;  ///< See `place`.
    std::vector<float> scales;           ///< For each output, what a step of its weights is worth.
    std::vector<float> biases;

    [[nodiscard]] int outputs() const { return static_cast<int>(biases.size()); }
    [[nodiscard]] int inputs() const { return static_cast<int>(weights.size() / biases.size()); }
    /// Weights lie in the order [block of outputs][pair of inputs][output][input].
    [[nodiscard]] int place(int input, int output) const {
      return (output / kBlock * inputs() + input / 2 * 2) * kBlock + output % kBlock * 2 +
             input % 2;
    }
  };

  struct Run {
    const float* input;
    float* output;  ///< It may be the input.
  };

  std::vector<Layer> layers;  ///< A ReLU follows all but the last.

  static constexpr int padded(int count) { return (count + kBlock - 1) / kBlock * kBlock; }
  [[nodiscard]] int inputs() const { return layers.front().inputs(); }
  [[nodiscard]] int outputs() const { return layers.back().outputs(); }
  [[nodiscard]] std::size_t bytes() const noexcept;

  void run(std::span<const Run> runs) const noexcept;
  void run(const float* input, float* output) const noexcept {
    run(std::array{Run{input, output}});
  }
};

}  // namespace limber
