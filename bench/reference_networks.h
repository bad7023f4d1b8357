#pragma once

#include <span>
#include <vector>

namespace limber::bench {

/// Networks of the shapes in Daniel Holden's Motion-Matching: floats, with a row of weights skipped
/// for each activation that is zero. The weights are random, and the biases are set so that each
/// layer has as few active units as his trained ones.
class ReferenceNetworks {
 public:
  static constexpr int kState = 59;

  /// `states` holds kState numbers for each frame of some real motion.
  explicit ReferenceNetworks(std::vector<float> states);

  [[nodiscard]] int frames() const { return static_cast<int>(states_.size() / kState); }
  /// Steps and decompresses every frame, and projects every sixth.
  void run();

 private:
  struct Layer {
    std::vector<float> weights;  // [input][output]
    std::vector<float> biases;
    std::vector<float> outputs;
  };
  using Network = std::vector<Layer>;

  static void run_layer(std::span<const float> inputs, bool rectifies, Layer& layer);
  static std::span<const float> run(std::span<const float> inputs, Network& network);
  [[nodiscard]] Network make(const std::vector<int>& widths,
                             const std::vector<float>& active_shares) const;
  [[nodiscard]] std::span<const float> state(int frame, int size) const {
    return std::span(states_).subspan(frame * kState, size);
  }

  std::vector<float> states_;
  Network decompressor_;
  Network stepper_;
  Network projector_;
};

}  // namespace limber::bench
