#include "runtime/rig/leg_separation.h"

namespace limber {
namespace {

// Lengths and speeds are for an ordinary leg.
constexpr float kShinClearance = 0.12F;  // Between the shins' axes.
constexpr float kLookaheadSeconds = 0.18F;
constexpr float kClosingFraction = 0.3F;  // Of the time until they meet, in which to make room.
constexpr float kMaxPushSpeed = 3;
constexpr float kOwnSideBias = 0.25F;

// Where two line segments, each a start and an extent, come closest: a fraction along each.
Vec2 find_closest_fractions(const Vec3& start_a, const Vec3& a, const Vec3& start_b,
                            const Vec3& b) {
  const Vec3 offset = start_b - start_a;
  const float aa = length_squared(a) + 1e-12F;
  const float bb = length_squared(b) + 1e-12F;
  const float ab = glm::dot(a, b);
  const float offset_a = glm::dot(offset, a);
  const float offset_b = glm::dot(offset, b);
  const float first =
      std::clamp((offset_a * bb - offset_b * ab) / (1.0001F * aa * bb - ab * ab), 0.F, 1.F);
  const float along_b = std::clamp((first * ab - offset_b) / bb, 0.F, 1.F);
  return {std::clamp((along_b * ab + offset_a) / aa, 0.F, 1.F), along_b};
}

}  // namespace

std::array<Vec3, 2> compute_leg_separation(const Legs& legs, PoseView world,
                                           const std::array<AnkleState, 2>& ankles,
                                           float dt) noexcept {
  const std::array limbs{legs.legs[0].limb, legs.legs[1].limb};
  // A knee moves about half as far as its ankle is displaced.
  std::array<Vec3, 2> knees;
  for (int index = 0; index < 2; ++index) {
    knees[index] = world[limbs[index].middle].position +
                   0.5F * (ankles[index].target - world[limbs[index].end].position);
  }
  const float size = legs.legs[0].size();
  const float clearance = kShinClearance * size;
  // Mostly a plane between the ankles keeps the shins apart for as long as is looked ahead.
  const Vec3 apart = flat(ankles[0].target - ankles[1].target);
  const float approach = std::min(glm::dot(ankles[0].velocity - ankles[1].velocity, apart), 0.F);
  const float margin = std::min(length_squared(apart), glm::dot(knees[0] - knees[1], apart)) +
                       approach * kLookaheadSeconds;
  if (margin > 0 && margin * margin > clearance * clearance * length_squared(apart)) return {};

  const std::array shins{ankles[0].target - knees[0], ankles[1].target - knees[1]};
  const Vec2 along = find_closest_fractions(knees[0], shins[0], knees[1], shins[1]);
  const Vec3 offset = knees[0] + shins[0] * along[0] - knees[1] - shins[1] * along[1];
  const Vec2 leverage = 0.5F + 0.5F * along;
  const Vec3 velocity = flat(ankles[0].velocity * leverage[0] - ankles[1].velocity * leverage[1]);
  const float time = std::clamp(-glm::dot(offset, velocity) / (length_squared(velocity) + 1e-3F),
                                0.F, kLookaheadSeconds);
  const Vec3 miss = offset + velocity * time;
  if (length_squared(miss) >= clearance * clearance) return {};

  // Head-on, each leg keeps to its own side.
  const Vec3 across = flat(world[limbs[0].upper].position - world[limbs[1].upper].position);
  const Vec3 normal = direction_or(flat(miss) + kOwnSideBias * across, kLeft);
  const float deficit = std::sqrt(clearance * clearance - miss.y * miss.y) - glm::dot(miss, normal);
  const float speed = std::min(deficit / (kClosingFraction * time + dt), kMaxPushSpeed * size);
  const Vec2 freedom = 1.02F - Vec2(ankles[0].lock_weight, ankles[1].lock_weight);
  const Vec2 speeds = freedom * (speed / glm::dot(freedom, leverage));
  return {normal * speeds[0], normal * -speeds[1]};
}

}  // namespace limber
