#pragma once

// Which way a loop faces.

#include "authoring/bake/looping.h"

namespace limber {

/// The mean yaw of the shoulders over a loop; for a rig that is no humanoid, of its trunk.
float measure_chest_yaw(const Rig& rig, const Legs& legs, const Loop& loop);

/// Centres `loop` on the origin, and turns it and its velocity so that it faces +Z.
void align_loop(const Rig& rig, const Legs& legs, Loop& loop);

/// Turns the whole loop and its velocity by `yaw`.
void rotate_loop(float yaw, Loop& loop);

/// Twists a humanoid's spine so that the chest turns by `yaw`. The head keeps its rotation.
void twist_chest(const Rig& rig, float yaw, Loop& loop);

}  // namespace limber
