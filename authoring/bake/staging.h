#pragma once

#include "authoring/assets/take.h"
#include "runtime/rig/retargeter.h"

namespace limber {

/// Maps a take as a humanoid and brings it into metres, Y up and onto the floor. Joints, names,
/// tips and the frame rate stay, and so does all motion of a take that is right already.
///
/// The unit is the first standard one that makes the legs a person's, so it depends on the skeleton
/// alone. If none does, and it is of no plausible size in metres, the take is scaled to ordinary
/// legs. Throws an Error that names the take.
Performance stage(Take take);

/// Whether a humanoid whose head joint stands at `head_height` can be taken to be in metres.
bool is_plausible_size(float head_height);

/// Moves a take by `scene`, and folds every scale into the positions below it.
void place_take(const Transform& scene, Take& take);

/// The clip with its local poses turned into world poses.
Clip in_world(const Skeleton& skeleton, Clip clip);

/// The same performance on another rig. It is in metres and without scales if that rig is.
Performance retarget(const Performance& performance, const Rig& target,
                     const RetargetSettings& settings = {});

}  // namespace limber
