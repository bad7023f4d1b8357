#pragma once

// Clips as game packs hold them, cut from the procedural takes.

#include "tests/match/walks.h"

namespace limber::test {

/// One stride at `velocity`, facing +Z, whose last frame repeats its first.
Performance make_cycle(std::string name, const Vec3& velocity, bool is_in_place = true);
Performance make_idle(std::string name);
/// A turn on the spot by `yaw`. In place, the body keeps facing +Z while the feet slide round.
Performance make_turn(std::string name, float yaw, bool is_in_place);

/// An idle, a walk at 0.9 m/s, a run at 3.8, a step to the left and a turn to the left.
std::vector<Performance> make_pack();
const Motion& get_pack_motion();

}  // namespace limber::test
