#include "authoring/formats/collada/collada.h"

#include "authoring/assets/cleanup.h"
#include "authoring/formats/collada/clips.h"
#include "authoring/formats/collada/meshes.h"
#include "authoring/formats/collada/package.h"

namespace limber {
namespace {

void count_other_scenes(collada::Element root, ContentCounts& counts) {
  const auto count_children = [&](const char* library, const char* kind) {
    const auto children = root.child(library).children(kind);
    return static_cast<std::size_t>(std::distance(children.begin(), children.end()));
  };
  counts.add("other scene",
             std::max<std::size_t>(count_children("library_visual_scenes", "visual_scene"), 1) - 1);
  counts.add("physics model", count_children("library_physics_models", "physics_model"));
  counts.add("kinematics model", count_children("library_kinematics_models", "kinematics_model"));
}

}  // namespace

Model read_collada(const Path& path, Warnings& warnings) {
  collada::Package package(path, warnings);
  std::string text = package.read_document();
  text = naming(to_text(path), [&] { return decode_text(std::move(text), TextSyntax::kXml); });
  collada::Document document(std::move(text), to_text(path), warnings);
  collada::Scene scene(document);

  Model model;
  model.name = to_text(path);
  model.is_joint = scene.is_joint;
  const collada::MorphWeights weights = collada::read_meshes(document, package, scene, model);
  model.animations = collada::read_clips(document, scene, weights, to_text(path.stem()));
  count_other_scenes(document.root(), model.ancillary_content);
  model.skeleton = std::move(scene.skeleton);
  naming(model.name, [&] { finish_model(model); });
  return model;
}

}  // namespace limber
