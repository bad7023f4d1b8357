#pragma once

// What the tests of the C interface and of the Unity package both play with.

#include <string>

#include "authoring/assets/take.h"
#include "bindings/border/values.h"

namespace limber::test {

/// A .limber file of the mannequin: a minute of walking, a walk tagged "brisk", and an action
/// "lunge".
const std::string& motion_file();

/// The mannequin's minute of walking.
Performance long_walk();

/// A host's character: `model` at four fifths of its size, with longer thighs and without tips.
Rig host_rig(const Rig& model);

/// As a host describes them. Their names last as long as the rig.
std::vector<LimberJoint> joints_of(const Rig& rig);

}  // namespace limber::test
