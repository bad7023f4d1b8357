#pragma once

// The handles that others are made from. Each shares what it holds, which so outlives it at need.

#include <memory>

#include "bindings/border/errors.h"
#include "bindings/border/values.h"

namespace limber {
struct Motion;
}

struct LimberRig {
  std::shared_ptr<const limber::Rig> rig;

  [[nodiscard]] int joints() const { return rig->skeleton.size(); }
  [[nodiscard]] bool is_humanoid() const { return rig->humanoid.bones.has(limber::Bone::kHips); }
  /// Throws for the rig of a motion that is no humanoid's.
  [[nodiscard]] const limber::Rig& humanoid() const {
    if (!is_humanoid()) throw limber::Error("the motion's rig is no humanoid, and this takes one");
    return *rig;
  }
};

struct LimberMotion {
  std::shared_ptr<const limber::Motion> motion;
  LimberRig rig;
};
