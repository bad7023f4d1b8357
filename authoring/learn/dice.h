#pragma once

#include <cstdint>
#include <initializer_list>

#include "authoring/assets/random.h"

namespace limber {

/// Random numbers that follow from a few keys alone, such as the seed, the step and the shard.
class Dice {
 public:
  static constexpr int kLongestNoise = 1024;

  Dice(std::initializer_list<std::uint32_t> keys);

  [[nodiscard]] std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
  /// From 0 to `count` - 1.
  [[nodiscard]] int below(std::size_t count) {
    return static_cast<int>(bits() * std::uint64_t{count} >> 32);
  }
  [[nodiscard]] float between(float least, float most) {
    return least + (most - least) * random_share(engine_);
  }
  template <class Items>
  [[nodiscard]] const auto& one_of(const Items& items) {
    return items[below(items.size())];
  }
  /// kLongestNoise normally distributed numbers, drawn as a run from a large table.
  [[nodiscard]] const float* noise();

 private:
  std::mt19937 engine_;
};

}  // namespace limber
