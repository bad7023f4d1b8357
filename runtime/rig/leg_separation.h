#pragma once

#include <array>

#include "runtime/rig/legs.h"

namespace limber {

struct AnkleState {
  Vec3 target;  ///< Where IK will put it.
  Vec3 velocity;
  float lock_weight;
};

/// The velocity at which each ankle of a biped must give way, so that its shins do not pass through
/// each other. It acts before they meet, so that the swinging leg curves round the standing one.
std::array<Vec3, 2> compute_leg_separation(const Legs& legs, PoseView world,
                                           const std::array<AnkleState, 2>& ankles,
                                           float dt) noexcept;

}  // namespace limber
