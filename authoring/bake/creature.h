#pragma once

#include <optional>

#include "authoring/assets/take.h"
#include "runtime/rig/legs.h"

namespace limber {

/// What must be told of a rig that is no humanoid.
struct Creature {
  int root = kNoJoint;    ///< The joint that carries its trunk.
  std::vector<int> feet;  ///< Each with the two joints above it makes a leg.
  float unit = 1;         ///< Metres.
  float facing = 0;       ///< The yaw that its rest pose faces.
};

/// Finds the root, feet and facing of an animal whose rest pose stands, with Y up, on four, six or
/// eight legs. The unit is left at 1.
std::optional<Creature> infer_creature(const Skeleton& skeleton);

/// Brings a take with Y up into metres and onto the floor, and measures its `legs`. Its reference
/// is the rest pose if that stands on the floor, and otherwise the frame in which it stands best.
/// Throws an Error that names the take.
Performance stage_creature(Take take, const Creature& creature, Legs& legs);

}  // namespace limber
