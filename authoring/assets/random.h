#pragma once

// The standard's distributions differ between libraries; its engines do not. These give the same
// numbers for a seed everywhere.

#include <glm/common.hpp>
#include <random>

namespace limber {

/// From 0 up to, but not including, 1.
inline float random_share(std::mt19937& engine) {
  return static_cast<float>(engine() >> 8) * 0x1p-24F;
}

inline float random_between(std::mt19937& engine, float least, float most) {
  return glm::mix(least, most, random_share(engine));
}

}  // namespace limber
