#include "app/cli/console.h"
#include "app/demo/menu_scene.h"
#include "app/window/show.h"
#include "authoring/bake/bake.h"
#include "authoring/samples/takes.h"

namespace limber {
namespace {

struct DemoOptions {
  std::string scene;
  Path character;
  Path map;
  WalkLook look;
  ShowOptions show;
};

void demo(DemoOptions& options) {
  options.show.inputs = {options.character, options.map};
  options.show.check();
  Warnings warnings;
  DemoProps props{read_character(options.character, options.map, warnings),
                  options.character.empty(), options.look, opens_window(options.show)};
  options.show.check_textures(props.character.model);
  // For the sake of its warnings about textures.
  const Puppet puppet(props.character.model, warnings);
  print_warnings(warnings);
  props.motion = bake(sample_takes()).motion;

  const bool shows_each = options.scene.empty() && !props.is_live && options.show.picture.empty() &&
                          options.show.frames == 1;
  for (int index = 0; index < std::ssize(demos()); ++index) {
    const std::string name = demos()[index].name;
    if (!shows_each && (options.scene.empty() ? index > 0 : name != options.scene)) continue;
    options.show.name = shows_each && index > 0 ? "demo-" + name : "demo";
    MenuScene scene(props, index);
    show(scene, options.show);
  }
}

void define(Command& command) {
  const auto options = std::make_shared<DemoOptions>();
  std::vector<std::string> names;
  for (const Demo& demo : demos()) names.emplace_back(demo.name);
  command.option("SCENE", options->scene, "The scene to start with, or to draw").choices(names);
  command.option("--character", options->character,
                 "Who walks and performs; by default the mannequin");
  command.option("--map", options->map, "A TOML file that corrects the character's bones");
  add_walk_options(command, options->look);
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { demo(*options); });
}

const CommandEntry kEntry("demo", "Tour all that Limber does, on its built-in samples",
                          "limber demo crowd --character hero.glb", define);

}  // namespace
}  // namespace limber
