#pragma once

#include "authoring/bake/capture.h"

namespace limber {

/// Fills in a capture's roots and their velocities. The root is the body's path and the trunk's
/// facing with the sway of each step smoothed away. `context` is the clean run of the take that the
/// capture lies in. The root faces `stance_yaw` less than the chest does.
void derive_root(const Rig& rig, const Legs& legs, FrameSpan context, Capture& capture,
                 float stance_yaw = 0);

/// The yaw that the line between a humanoid's shoulders faces.
float get_shoulder_yaw(const BoneMap& bones, PoseView world);

/// The mean facing of the hips and the chest in each frame of `span`, without jumps of a full turn.
std::vector<float> measure_trunk_yaws(const Rig& rig, const Legs& legs, const Clip& world,
                                      FrameSpan span);

/// Fills in a capture's contacts, after its roots.
void find_contacts(const Legs& legs, Capture& capture);

/// A jump onto a box or off one is made to start and end on the floor: the height of whatever the
/// feet rest on is taken out of the capture's poses, evenly through each flight.
void level_support(const Legs& legs, Capture& capture);

}  // namespace limber
