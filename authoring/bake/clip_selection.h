#pragma once

#include <span>

#include "authoring/bake/clip_analysis.h"

namespace limber {

/// Whether clips with the same tags are a game pack: cycles, and little or no free capture.
bool is_game_pack(std::span<AnalyzedClip* const> clips);

/// Reduces a pack to one consistent set: an idle, and a cycle for each gait and direction, with
/// their turns, starts and stops. The others get an exclusion reason that may name one of `takes`.
void select_pack_clips(std::span<AnalyzedClip* const> clips, std::span<const std::string> takes);

}  // namespace limber
