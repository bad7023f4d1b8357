#pragma once

// Clips that were exported without root motion.

#include "authoring/bake/clip_analysis.h"

namespace limber {

/// Metres, for an ordinary leg: how far the body strays on the spot, and the least travel that is
/// more than a slip of the feet.
inline constexpr float kMaxInPlaceExtent = 0.45F;
inline constexpr float kMinRestoredTravel = 0.3F;

/// The farthest that `joint` gets over the ground from where it starts.
float measure_extent(const Clip& world, FrameSpan span, int joint);

/// Gives the frames `span` of a clip that does not loop the travel and yaw that keep its planted
/// feet still, or that its use states. A clip that needs neither is left alone.
void restore_ground_motion(const Rig& rig, const Legs& legs, FrameSpan span, AnalyzedClip& clip);

}  // namespace limber
