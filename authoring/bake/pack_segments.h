#pragma once

#include <span>

#include "authoring/bake/clip_analysis.h"

namespace limber {

/// The capture of an idle or a cycle as it is: its root moves at a constant velocity. The segment's
/// `first` is not set.
Capture make_loop_capture(const Legs& legs, const AnalyzedClip& clip);

/// The yaw of the chest in a pack that is posed side-on, as for a rifle; 0 for any other.
float measure_stance_yaw(const Rig& rig, const Legs& legs, std::span<AnalyzedClip* const> clips);

/// The captures of a pack's loops: its idle, and a blend space for each direction of travel.
std::vector<Capture> make_pack_captures(const Rig& rig, const Legs& legs,
                                        std::span<AnalyzedClip* const> clips, float stance_yaw);

/// Fits the `capture` of a clip that does not loop into its pack of `clips`: it is entered only
/// while it turns or travels, so that standing is left to the idle.
void adapt_transition(const Legs& legs, const AnalyzedClip& clip,
                      std::span<AnalyzedClip* const> clips, Capture& capture);

}  // namespace limber
