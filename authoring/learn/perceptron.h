#pragma once

#include <vector>

#include "authoring/jobs/pool.h"
#include "authoring/learn/dice.h"
#include "authoring/learn/soap.h"

namespace limber {

/// A Network in training, with a batch of rows passing through it. Threads may run `forward` and
/// `backward` on different rows.
class Perceptron {
 public:
  struct Layer {
    Matrix weights;  ///< A row for each input, then the biases.
    Matrix transposed;
    Matrix gradient;
    Matrix inputs;  ///< Of the batch, with a last column of ones.
    Matrix slopes;  ///< Of the loss, by the batch's outputs of this layer.
    Soap optimiser;
  };

  /// `widths` runs from the inputs to the outputs, each a multiple of Network::kBlock.
  Perceptron(const std::vector<int>& widths, int rows, Dice& dice);

  [[nodiscard]] float* input(int row) { return layers_.front().inputs[row]; }
  [[nodiscard]] const float* input(int row) const { return layers_.front().inputs[row]; }
  [[nodiscard]] const float* output(int row) const { return outputs_[row]; }
  /// The loss's slope by the outputs, which `backward` turns into that by the inputs.
  [[nodiscard]] float* output_slope(int row) { return layers_.back().slopes[row]; }
  [[nodiscard]] const float* input_slope(int row) const { return input_slopes_[row]; }
  void forward(int first, int count);
  void backward(int first, int count);

  /// After `backward` on every row: the gradient of the rows' summed loss.
  void find_gradients(JobPool& jobs);
  [[nodiscard]] std::span<Layer> layers() { return layers_; }
  /// Call it when a layer's weights have changed.
  static void refresh(Layer& layer);
  /// The multiplications in a step of training, the optimiser's included.
  [[nodiscard]] double work() const;

  /// With 8-bit weights, and each output multiplied by its scale and added to its offset.
  [[nodiscard]] Network compact(std::span<const float> scales,
                                std::span<const float> offsets) const;

 private:
  std::vector<Layer> layers_;
  Matrix outputs_;
  Matrix input_slopes_;
};

}  // namespace limber
