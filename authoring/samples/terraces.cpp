#include "authoring/samples/terraces.h"

namespace limber {

Terraces::Terraces() : profile_{{0, 0}} {
  constexpr float kSlope = glm::radians(20.F);
  constexpr int kSteps = 9;
  constexpr float kRiser = 0.17F;
  constexpr float kTread = 0.3F;
  constexpr float kLanding = 2.5F;
  const auto go = [&](float along, float up) {
    profile_.push_back(profile_.back() + Vec2(along, up));
  };
  const float height = kSteps * kRiser;
  go(kLanding, 0);
  go(height / std::tan(kSlope), height);
  for (const float rise : {-kRiser, kRiser}) {
    go(kLanding - kTread, 0);
    for (int step = 0; step < kSteps; ++step) {
      go(kTread, 0);
      go(0, rise);
    }
  }
  go(kLanding, 0);
  go(height / std::tan(kSlope), -height);
  go(1.5F * kLanding, 0);
}

GroundPoint Terraces::under(const Place& place) const noexcept {
  const auto next =
      std::ranges::upper_bound(profile_, place.z, {}, [](const Vec2& point) { return point.x; });
  if (next == profile_.begin() || next == profile_.end()) return {};
  const Vec2 from = *(next - 1);
  const float rise = (next->y - from.y) / (next->x - from.x);
  return {from.y + rise * (place.z - from.x), glm::normalize(Vec3(0, 1, -rise))};
}

Place Terraces::slide(const Place& /*from*/, const Place& to) const noexcept {
  return {to.x, to.y, std::min<double>(to.z, profile_.back().x - kBodyRadius)};
}

}  // namespace limber
