#pragma once

#include "authoring/formats/fbx/deformers.h"
#include "authoring/formats/text/files.h"

namespace limber::fbx {

struct Scene {
  const Path& path;
  const Document& document;
  const Nodes& nodes;
};

/// Adds the meshes with their skins, morph targets, materials and images.
DrivenTargets read_meshes(const Scene& scene, Allowance& allowance, Model& model,
                          Warnings& warnings);

}  // namespace limber::fbx
