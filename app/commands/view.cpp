#include "app/cli/console.h"
#include "app/scenes/rig_scene.h"
#include "app/window/show.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/words.h"
#include "authoring/samples/mannequin.h"

namespace limber {
namespace {

struct ViewOptions {
  Path file;
  Path motion;
  std::string clip;
  bool rest = false;
  std::string mesh = "solid";
  bool no_bones = false;
  std::string joint;
  bool no_weights = false;
  std::vector<std::string> turns;
  std::string skinning = "linear";
  std::vector<std::string> morphs;
  ShowOptions show;
};

/// The index of `name` among a model's clips, joints or morph targets.
int index_of(const std::string& name, const std::vector<std::string>& names, const Model& model,
             const char* kind) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw Error("{}: has no {} {}{}", model.name, kind, quote(name), suggest(name, names));
}

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), [](const auto& item) { return item.name; });
  return names;
}

/// Takes "NAME=1,2,3" apart. It must have `count` numbers.
std::pair<std::string, Vec3> named_numbers(const std::string& text, int count, const char* usage) {
  const std::size_t equals = text.rfind('=');
  Vec3 numbers(0);
  std::size_t start = equals;
  for (int i = 0; i < count; ++i) {
    const std::size_t end = i + 1 < count ? text.find(',', start + 1) : text.size();
    const std::optional<double> number = parse_number(text.substr(start + 1, end - start - 1));
    if (start == std::string::npos || !number || std::abs(*number) > 1e4) {
      throw UsageError("{} is not understood; write it like {}", quote(text), usage);
    }
    numbers[i] = static_cast<float>(*number);
    start = end;
  }
  return {text.substr(0, equals), numbers};
}

void arrange(RigScene& scene, const ViewOptions& options) {
  const Model& model = scene.model();
  scene.look.bones = !options.no_bones;
  scene.look.weights = !options.no_weights;
  if (options.mesh == "see-through") scene.look.mesh = MeshLook::kSeeThrough;
  if (options.mesh == "hidden") scene.look.mesh = MeshLook::kHidden;
  if (options.skinning == "dual-quaternion") scene.look.skinning = Skinning::kDualQuaternion;

  if (!options.clip.empty())
    scene.play(index_of(options.clip, names_of(scene.clips()), model, "clip"));
  if (options.rest) scene.play(RigScene::kRestPose);

  const std::vector<std::string> joints = names_of(model.skeleton.joints());
  if (!options.joint.empty()) scene.pick(index_of(options.joint, joints, model, "joint"));
  for (const std::string& turn : options.turns) {
    const auto [name, degrees] = named_numbers(turn, 3, "--turn leftLowerArm=0,-90,0");
    scene.turn(index_of(name, joints, model, "joint"), glm::radians(degrees));
  }

  std::vector<std::string> targets;
  for (const Mesh& mesh : model.meshes)
    std::ranges::copy(names_of(mesh.morphs), std::back_inserter(targets));
  for (const std::string& morph : options.morphs) {
    const auto [name, weight] = named_numbers(morph, 1, "--morph Smile=0.8");
    scene.set_morph(targets[index_of(name, targets, model, "morph target")], weight.x);
  }
}

void view(ViewOptions& options) {
  options.show.name = "view";
  options.show.inputs = {options.file, options.motion};
  options.show.check();
  Warnings warnings;
  RigScene scene(options.file.empty() ? mannequin() : read_model(options.file, warnings), warnings);
  if (!options.motion.empty()) scene.play_motion(read_model(options.motion, warnings));
  print_warnings(warnings);
  options.show.check_textures(scene.model());
  arrange(scene, options);
  show(scene, options.show);
}

void define(Command& command) {
  const auto options = std::make_shared<ViewOptions>();
  command.option("FILE", options->file, "A character or a motion; by default the mannequin");
  command.option("--motion", options->motion, "Play this file's clips on the character");
  command.option("--clip", options->clip, "The clip to play; by default the first that moves");
  command.flag("--rest", options->rest, "Show the rest pose");
  command.option("--mesh", options->mesh, "How the mesh is drawn")
      .choices({"solid", "see-through", "hidden"});
  command.flag("--no-bones", options->no_bones, "Leave out joints and bones");
  command.option("--joint", options->joint, "Pick a joint, and show its weights as colour");
  command.flag("--no-weights", options->no_weights, "Keep the materials while a joint is picked");
  command.option("--turn", options->turns,
                 "JOINT=X,Y,Z: turn a joint by degrees about its own axes");
  command.option("--skinning", options->skinning, "How the skin follows the joints")
      .choices({"linear", "dual-quaternion"});
  command.option("--morph", options->morphs, "NAME=WEIGHT: set a morph target");
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { view(*options); });
}

const CommandEntry kEntry("view", "Show a character with its joints, skin and clips",
                          "limber view hero.glb --motion walk.bvh", define);

}  // namespace
}  // namespace limber
