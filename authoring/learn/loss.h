#pragma once

// Losses are plain distances, not squared ones. Where the takes go several ways from one state,
// the least distance is had by choosing one of them, and the least square by a lifeless average.

#include <cmath>
#include <numeric>

namespace limber {

/// The length of `gap`, with the tip of its cone rounded off over `softness`.
inline float soft_length(const float* gap, int count, float softness) {
  return std::sqrt(std::inner_product(gap, gap + count, gap, softness * softness));
}

/// Returns `weight` times that length, and adds its slope by `gap` to `slope`.
inline float add_distance(const float* gap, int count, float weight, float softness, float* slope) {
  const float length = soft_length(gap, count, softness);
  for (int i = 0; i < count; ++i) slope[i] += weight / length * gap[i];
  return weight * length;
}

}  // namespace limber
