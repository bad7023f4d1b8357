#pragma once

#include <optional>

#include "authoring/bake/capture.h"

namespace limber {

/// A clip that repeats, with its travel taken out.
struct Loop {
  Clip world;          ///< World poses at 60 frames a second. The last repeats the first.
  Vec3 velocity{0};    ///< Of the travel that was taken out.
  float seam_gap = 0;  ///< Metres by which the clip's ends missed each other.

  [[nodiscard]] int period() const { return world.frames() - 1; }
  [[nodiscard]] float duration() const { return static_cast<float>(period()) / kFrameRate; }
};

/// Closes the seam of `local`, a clip at any rate whose last frame repeats or precedes its first.
/// Returns nothing if the clip is too short or turns, or if its ends differ and `is_forced` is
/// false.
std::optional<Loop> close_loop(const Rig& rig, const Legs& legs, Clip local, bool is_forced);

}  // namespace limber
