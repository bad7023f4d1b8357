#include "authoring/formats/fbx/fbx.h"

#include "authoring/assets/cleanup.h"
#include "authoring/formats/fbx/scaling.h"
#include "authoring/formats/fbx/skipped_content.h"
#include "authoring/formats/fbx/takes.h"

namespace limber {

Model read_fbx(const Path& path, Warnings& warnings) {
  std::string file = read_file(path);
  Model model;
  model.name = to_text(path);
  naming(model.name, [&] {
    if (!fbx::is_binary(file)) file = decode_text(std::move(file));
    const fbx::Document document(file);
    Allowance allowance(file.size());
    const fbx::Nodes nodes = fbx::read_nodes(document, allowance, model);
    const fbx::Scene scene{path, document, nodes};
    const fbx::DrivenTargets driven = fbx::read_meshes(scene, allowance, model, warnings);
    fbx::read_takes(scene, driven, allowance, model, warnings);
    fbx::resolve_scaling(nodes, allowance, model);
    fbx::count_skipped_content(document, model);
    finish_model(model);
  });
  return model;
}

}  // namespace limber
