#pragma once

#include <span>

#include "runtime/core/math.h"

namespace limber {

/// The colour at `share` of the way, from 0 to 1, along two or more evenly spaced `stops`.
inline Vec3 along_ramp(std::span<const Vec3> stops, float share) {
  const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return glm::mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop));
}

}  // namespace limber
