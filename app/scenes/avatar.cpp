#include "app/scenes/avatar.h"

#include "authoring/assets/posing.h"

namespace limber {

Avatar::Avatar(AnyRetargeter retargeter, Model&& model, const Rig& source, Warnings& warnings)
    : retargeter_(std::move(retargeter)), puppet_(std::move(model), warnings) {
  ModelPose standing = rest_pose(puppet_.model());
  retarget(to_world(source.skeleton, source.humanoid.reference), standing.local);
  height_ = posed_bounds(puppet_.model(), standing, Meshes::kAll).value_or(Bounds()).max.y;
}

Avatar::Avatar(RiggedModel character, const Rig& source, Warnings& warnings)
    : Avatar(Retargeter(source, character.rig, {.life_size = true}), std::move(character.model),
             source, warnings) {}

Avatar::Avatar(RiggedModel character, const Motion& source, Warnings& warnings)
    : Avatar(
          source.is_humanoid()
              ? AnyRetargeter(Retargeter(source.rig, character.rig, {.life_size = true}))
              : CreatureRetargeter(source.rig.skeleton, source.legs, character.rig.skeleton, true),
          std::move(character.model), source.rig, warnings) {}

void Avatar::retarget(PoseView source_world, PoseSpan local) const {
  std::visit([&](const auto& retargeter) { retargeter.apply(source_world, local); }, retargeter_);
}

void Avatar::draw(Canvas& canvas, PoseView source_world, const PuppetStyle& style) const {
  const Skeleton& skeleton = puppet_.model().skeleton;
  Pose local(skeleton.size());
  retarget(source_world, local);
  puppet_.draw(canvas, world_matrices(skeleton, local), style);
}

}  // namespace limber
