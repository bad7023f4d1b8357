#pragma once

#include <span>

#include "authoring/bake/cycle_blending.h"

namespace limber {

/// A cycle of a blend space.
struct BlendSample {
  BlendedCycle cycle;
  int source = 0;  ///< Of the cycle that weighs most.
};

/// Samples every speed that `cycles` can cover, which all go one way. Near a cycle's own speed only
/// that cycle is used. `standing` is a world pose of the pack's idle.
std::vector<BlendSample> sample_blend_space(const Rig& rig, const Legs& legs,
                                            std::vector<GaitCycle> cycles, PoseView standing);

}  // namespace limber
