#include "authoring/learn/dice.h"

#include <vector>

#include "runtime/core/math.h"

namespace limber {

Dice::Dice(std::initializer_list<std::uint32_t> keys) {
  std::uint32_t seed = 0;
  std::seed_seq(keys).generate(&seed, &seed + 1);
  engine_.seed(seed);
}

const float* Dice::noise() {
  constexpr int kStarts = 1 << 15;
  static const std::vector<float> table = [] {
    Dice dice{0};
    std::vector<float> values(kStarts + kLongestNoise);
    for (float& value : values) {
      const float radius = std::sqrt(-2 * std::log(dice.between(1e-6F, 1)));
      value = radius * std::cos(dice.between(0, 2 * kPi));
    }
    return values;
  }();
  return table.data() + below(kStarts);
}

}  // namespace limber
