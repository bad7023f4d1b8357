#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/rig_scene.h"
#include "app/window/show.h"
#include "authoring/formats/bone_map/bone_map.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/words.h"
#include "authoring/rigging/rigged_model.h"

namespace limber {
namespace {

struct RetargetOptions {
  Path motion;
  Path character;
  Path output;
  std::string clip;
  Path map;
  Path motion_map;
  bool life_size = false;
  bool no_planting = false;
  ShowOptions show;
};

Take read_take(const RetargetOptions& options, Warnings& warnings) {
  if (is_bvh_file(options.motion) && options.clip.empty()) {
    return std::move(read_takes(options.motion, warnings).front());
  }
  const Model model = read_model(options.motion, warnings);
  const std::vector<Animation>& clips = model.animations;
  if (clips.empty()) throw Error("{}: has no animation; give a file of motion", model.name);
  if (!options.clip.empty()) return to_take(model, clip_named(model, options.clip));
  const Animation& clip = clips[first_moving(clips)];
  if (clips.size() > 1) {
    warnings.push_back(fmt::format("{}: has {} clips, and {} is used; choose another with --clip",
                                   model.name, clips.size(), quote(clip.name)));
  }
  return to_take(model, clip);
}

void retarget_motion(RetargetOptions& options) {
  options.show.name = "retarget";
  options.show.inputs = {options.motion, options.character, options.map, options.motion_map};
  options.show.check();
  if (!options.output.empty()) check_motion_output(options.output, options.show.inputs);
  Warnings warnings;
  RiggedModel character = read_character(options.character, options.map, warnings);
  options.show.check_textures(character.model);
  Take take = read_take(options, warnings);
  apply_bone_map(options.motion_map, take);
  print_warnings(std::exchange(warnings, {}));
  const Clip clip = perform(std::move(take), character,
                            {.plant_feet = !options.no_planting, .life_size = options.life_size});

  Model& model = character.model;
  if (!options.output.empty()) {
    print_warnings(write_motion(options.output, model, clip));
    print_status(fmt::format("Wrote {} frames to {}", clip.frames(), to_text(options.output)));
    if (options.show.picture.empty()) return;
  }
  with_window([&] {
    model.animations = {to_animation(clip, model.skeleton, to_text(options.motion.stem()))};
    RigScene scene(std::move(model), warnings);
    scene.look.bones = scene.model().meshes.empty();
    print_warnings(warnings);
    show(scene, options.show);
  });
}

void define(Command& command) {
  const auto options = std::make_shared<RetargetOptions>();
  command.option("MOTION", options->motion, "A humanoid's motion, in any format").required();
  command.option("--character", options->character, "Who performs it; by default the mannequin");
  command.option("-o,--output", options->output, "Write a .bvh, or a .glb with the mesh");
  command.option("--clip", options->clip, "The clip to use; by default the first that moves");
  command.option("--map", options->map, "A TOML file that corrects the character's bones");
  command.option("--motion-map", options->motion_map, "The same for the motion's skeleton");
  command.flag("--life-size", options->life_size, "Resize the character to the performer");
  command.flag("--no-planting", options->no_planting,
               "Copy the legs' directions, and let feet slide");
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { retarget_motion(*options); });
}

const CommandEntry kEntry("retarget", "Put a motion on any humanoid character",
                          "limber retarget walk.bvh --character hero.dae -o hero.glb", define);

}  // namespace
}  // namespace limber
