#include "bench/reference_networks.h"

#include <algorithm>
#include <random>

#include "bench/harness.h"
#include "runtime/core/statistics.h"

namespace limber::bench {
namespace {

constexpr int kQuery = 27;

}  // namespace

ReferenceNetworks::ReferenceNetworks(std::vector<float> states)
    : states_(std::move(states)),
      decompressor_(make({kState, 512, 338}, {0.54F})),
      stepper_(make({kState, 512, 512, kState}, {0.37F, 0.27F})),
      projector_(make({kQuery, 512, 512, 512, 512, kState}, {0.21F, 0.13F, 0.08F, 0.15F})) {}

void ReferenceNetworks::run_layer(std::span<const float> inputs, bool rectifies, Layer& layer) {
  const std::size_t count = layer.outputs.size();
  float* __restrict outputs = layer.outputs.data();
  std::ranges::copy(layer.biases, outputs);
  const float* __restrict row = layer.weights.data();
  for (const float input : inputs) {
    if (input != 0) {
      for (std::size_t i = 0; i < count; ++i) outputs[i] += input * row[i];
    }
    row += count;
  }
  for (std::size_t i = 0; rectifies && i < count; ++i) outputs[i] = std::max(outputs[i], 0.F);
}

std::span<const float> ReferenceNetworks::run(std::span<const float> inputs, Network& network) {
  for (Layer& layer : network) {
    run_layer(inputs, &layer != &network.back(), layer);
    inputs = layer.outputs;
  }
  return inputs;
}

ReferenceNetworks::Network ReferenceNetworks::make(const std::vector<int>& widths,
                                                   const std::vector<float>& active_shares) const {
  std::mt19937 engine(widths.size());
  std::normal_distribution<float> normal(0, 0.1F);
  Network network;
  for (std::size_t index = 0; index + 1 < widths.size(); ++index) {
    const std::vector<float> zeros(widths[index + 1]);
    Layer& layer =
        network.emplace_back(Layer{std::vector<float>(widths[index] * zeros.size()), zeros, zeros});
    std::ranges::generate(layer.weights, [&] { return normal(engine); });
    if (index == active_shares.size()) break;
    std::vector<float> sums;
    for (int frame = 0; frame < frames(); frame += 5)
      std::ranges::copy(run(state(frame, widths[0]), network), std::back_inserter(sums));
    std::ranges::fill(layer.biases, -quantile(sums, 1 - active_shares[index]));
  }
  return network;
}

void ReferenceNetworks::run() {
  for (int frame = 0; frame < frames(); ++frame) {
    if (frame % 6 == 0) keep(run(state(frame, kQuery), projector_)[0]);
    keep(run(state(frame, kState), stepper_)[0]);
    keep(run(state(frame, kState), decompressor_)[0]);
  }
}

}  // namespace limber::bench
