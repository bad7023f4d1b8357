#include "authoring/rigging/matched_character.h"

#include "authoring/bake/staging.h"
#include "authoring/formats/formats.h"
#include "authoring/rigging/creature_retargeter.h"
#include "authoring/rigging/planting.h"

namespace limber {
namespace {

// Metres, for the joint that carries an animal's trunk: from a mouse to a dragon.
constexpr float kMinCreatureHeight = 0.02F;
constexpr float kMaxCreatureHeight = 10;

MatchedCharacter read_creature(const Motion& motion, const Path& file, Warnings& warnings) {
  Model model = read_model(file, warnings);
  Rig rig{model.skeleton, {{}, model.skeleton.rest_pose()}};
  const float scale = naming(to_text(file), [&] {
    return CreatureRetargeter(motion.rig.skeleton, motion.legs, rig.skeleton, false).get_scale();
  });
  const float height =
      scale *
      to_world(motion.rig.skeleton, motion.rig.humanoid.reference)[motion.legs.body].position.y;
  const bool is_resized = height < kMinCreatureHeight || height > kMaxCreatureHeight;
  return {{std::move(model), std::move(rig)}, is_resized ? 1 : scale, is_resized};
}

}  // namespace

MatchedCharacter read_matched_character(const Motion& motion, const Path& file, const Path& map,
                                        Warnings& warnings) {
  if (!file.empty() && !motion.is_humanoid()) return read_creature(motion, file, warnings);
  MatchedCharacter character{read_character(file, map, warnings)};
  const Rig& rig = character.rigged.rig;
  const Pose reference = to_world(rig.skeleton, rig.humanoid.reference);
  if (!file.empty() && is_plausible_size(reference[rig.humanoid.bones[Bone::kHead]].position.y)) {
    character.scale = Retargeter(motion.rig, rig).scale();
    character.is_resized = false;
  }
  return character;
}

Clip retarget_matched(const Motion& motion, Clip local, const MatchedCharacter& character,
                      bool replant) {
  const Rig& rig = character.rigged.rig;
  if (motion.is_humanoid()) {
    const Performance performance{"take", motion.rig, std::move(local)};
    const RetargetSettings settings{.life_size = character.is_resized};
    return replant ? retarget_planted(performance, rig, settings)
                   : retarget(performance, rig, settings).clip;
  }
  const CreatureRetargeter retargeter(motion.rig.skeleton, motion.legs, rig.skeleton,
                                      character.is_resized);
  const Clip world = in_world(motion.rig.skeleton, std::move(local));
  Clip clip(rig.skeleton.size(), world.frames(), world.rate());
  for (int frame = 0; frame < world.frames(); ++frame) retargeter.apply(world[frame], clip[frame]);
  return clip;
}

}  // namespace limber
