#pragma once

#include <variant>

#include "app/render/puppet.h"
#include "authoring/rigging/creature_retargeter.h"
#include "authoring/rigging/rigged_model.h"
#include "runtime/match/motion.h"

namespace limber {

/// A character that takes another rig's poses, at that rig's size.
class Avatar {
 public:
  Avatar(RiggedModel character, const Rig& source, Warnings& warnings);
  /// For a motion of any kind of rig, which must be able to drive the character.
  Avatar(RiggedModel character, const Motion& source, Warnings& warnings);

  /// Whether both are humanoids, or neither is.
  static bool can_drive(const Motion& source, const RiggedModel& character) {
    return source.is_humanoid() == character.rig.humanoid.bones.has(Bone::kHips);
  }

  /// `source_world` stands on the floor y = 0.
  void draw(Canvas& canvas, PoseView source_world, const PuppetStyle& style = {}) const;

  [[nodiscard]] bool has_mesh() const { return !puppet_.model().meshes.empty(); }
  /// From the floor to the top of its mesh, when it stands.
  [[nodiscard]] float height() const { return height_; }

 private:
  using AnyRetargeter = std::variant<Retargeter, CreatureRetargeter>;

  Avatar(AnyRetargeter retargeter, Model&& model, const Rig& source, Warnings& warnings);
  void retarget(PoseView source_world, PoseSpan local) const;

  AnyRetargeter retargeter_;
  Puppet puppet_;
  float height_ = 0;
};

}  // namespace limber
