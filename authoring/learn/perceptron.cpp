#include "authoring/learn/perceptron.h"

#include <algorithm>
#include <cmath>

namespace limber {

Perceptron::Perceptron(const std::vector<int>& widths, int rows, Dice& dice)
    : outputs_(rows, widths.back()), input_slopes_(rows, widths.front()) {
  for (std::size_t index = 0; index + 1 < widths.size(); ++index) {
    const int from = widths[index];
    const int to = widths[index + 1];
    Layer& layer = layers_.emplace_back(Layer{
        {from + 1, to}, {to, from}, {from + 1, to}, {rows, from + 1}, {rows, to}, {from + 1, to}});
    // The last layer starts small, so that the first answers are close to the mean.
    const float reach =
        (index + 2 == widths.size() ? 0.3F : 1.7F) / std::sqrt(static_cast<float>(from));
    for (int input = 0; input < from; ++input)
      std::generate_n(layer.weights[input], to, [&] { return dice.between(-reach, reach); });
    for (int row = 0; row < rows; ++row) layer.inputs[row][from] = 1;
    refresh(layer);
  }
}

void Perceptron::refresh(Layer& layer) {
  copy(layer.weights.view().part(0, layer.transposed.columns()).transposed(), layer.transposed);
}

void Perceptron::forward(int first, int count) {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    const bool is_last = index + 1 == layers_.size();
    Matrix& results = is_last ? outputs_ : layers_[index + 1].inputs;
    multiply(layer.inputs.view().part(first, count), layer.weights, results, first);
    for (int row = first; !is_last && row < first + count; ++row) {
      for (float& value : std::span(results[row], layer.weights.columns()))
        value = value > 0 ? value : 0;
    }
  }
}

void Perceptron::backward(int first, int count) {
  for (std::size_t index = layers_.size(); index-- > 0;) {
    const Layer& layer = layers_[index];
    Matrix& slopes = index == 0 ? input_slopes_ : layers_[index - 1].slopes;
    multiply(layer.slopes.view().part(first, count), layer.transposed, slopes, first);
    for (int row = first; index > 0 && row < first + count; ++row) {
      std::transform(slopes[row], slopes[row] + slopes.columns(), layer.inputs[row], slopes[row],
                     [](float slope, float input) { return input > 0 ? slope : 0; });
    }
  }
}

void Perceptron::find_gradients(JobPool& jobs) {
  constexpr int kBand = 66;
  std::vector<std::pair<Layer*, int>> bands;
  for (Layer& layer : layers_) {
    for (int first = 0; first < layer.gradient.rows(); first += kBand)
      bands.emplace_back(&layer, first);
  }
  jobs.run(static_cast<int>(bands.size()), [&](int job) {
    const auto [layer, first] = bands[job];
    multiply(layer->inputs.view().transposed().part(
                 first, std::min(kBand, layer->gradient.rows() - first)),
             layer->slopes, layer->gradient, first);
  });
}

double Perceptron::work() const {
  double sum = 0;
  for (const Layer& layer : layers_) {
    const double from = layer.weights.rows();
    const double to = layer.weights.columns();
    sum += from * to * (3 * outputs_.rows() + 2.5 * (from + to)) +
           0.4 * (from * from * from + to * to * to);
  }
  return sum;
}

Network Perceptron::compact(std::span<const float> scales, std::span<const float> offsets) const {
  Network network;
  for (const Layer& layer : layers_) {
    const int inputs = layer.weights.rows() - 1;
    const int outputs = layer.weights.columns();
    Network::Layer& small = network.layers.emplace_back();
    small.weights.resize(static_cast<std::size_t>(inputs) * outputs);
    small.biases.assign(layer.weights[inputs], layer.weights[inputs] + outputs);
    for (int output = 0; output < outputs; ++output) {
      float largest = 1e-12F;
      for (int input = 0; input < inputs; ++input)
        largest = std::max(largest, std::abs(layer.weights[input][output]));
      const float step = small.scales.emplace_back(largest / 127);
      for (int input = 0; input < inputs; ++input)
        small.weights[small.place(input, output)] =
            static_cast<std::int8_t>(std::lrint(layer.weights[input][output] / step));
    }
  }
  Network::Layer& last = network.layers.back();
  for (int output = 0; output < last.outputs(); ++output) {
    last.scales[output] *= scales[output];
    last.biases[output] =
        last.biases[output] * scales[output] + (offsets.empty() ? 0 : offsets[output]);
  }
  return network;
}

}  // namespace limber
