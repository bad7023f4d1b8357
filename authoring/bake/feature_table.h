#pragma once

#include <span>
#include <vector>

#include "runtime/match/motion.h"

namespace limber {

/// The feet's positions and velocities, the body's velocity, and the trajectory's position and
/// direction in a third of a second, two thirds and a whole one; and the gait.
std::vector<Feature> default_features(const Legs& legs);

/// The same for a pack. Its cycles differ only in velocity, so the near trajectory decides.
std::vector<Feature> make_pack_features(const Legs& legs);

/// The features' values for one segment, as it is or mirrored: a row for each frame, in metres and
/// seconds. Past the ends of the segment the root is taken to go on at the same velocity.
std::vector<float> measure_features(const Motion& motion, std::span<const Feature> features,
                                    const Segment& segment, bool mirrored);

}  // namespace limber
