#pragma once

// Blending of gait cycles, after Johansen's "Automated Semi-Procedural Animation for Character
// Locomotion" (2009): each leg is blended in its own phase, and then planted by IK.

#include "authoring/bake/gait_cycle.h"

namespace limber {

struct BlendedCycle {
  Loop loop;
  std::vector<Contacts> contacts;  ///< For each frame.
};

/// Blends `from` toward `to` by `weight`, and fits stride length and cadence to `speed`. The
/// planted feet are exactly still at that speed.
BlendedCycle blend_cycles(const Rig& rig, const Legs& legs, const GaitCycle& from,
                          const GaitCycle& to, float weight, float speed);

}  // namespace limber
