#pragma once

#include <vector>

#include "runtime/rig/ground.h"

namespace limber {

/// A ground to try feet on. Along +Z it climbs a ramp, comes down stairs, climbs stairs, comes down
/// a ramp and ends at a wall; it is the same for every x.
class Terraces : public Ground {
 public:
  static constexpr float kBodyRadius = 0.35F;

  Terraces();

  [[nodiscard]] GroundPoint under(const Place& place) const noexcept override;
  [[nodiscard]] Place slide(const Place& from, const Place& to) const noexcept override;

  /// The side view: z and height, in order of z. The wall stands at the last point.
  [[nodiscard]] const std::vector<Vec2>& profile() const { return profile_; }

 private:
  std::vector<Vec2> profile_;
};

}  // namespace limber
