#pragma once

#include <map>

#include "authoring/formats/fbx/meshes.h"

namespace limber::fbx {

/// Adds materials and their images to the model as meshes ask for them.
class Materials {
 public:
  Materials(const Scene& scene, Allowance& allowance, Model& model, Warnings& warnings);

  /// Returns the index in Model::materials for a mesh whose UV sets have these names.
  int bind(const Object& material, std::span<const std::string_view> uv_names);

 private:
  MaterialTemplate read_material(const Object& material);
  void read_maps(const Object& material, MaterialTemplate& result);
  [[nodiscard]] Vec3 to_linear(const Vec3& color) const;
  int image_of(std::string_view reference);

  const Scene& scene_;
  Allowance& allowance_;
  Model& model_;
  Warnings& warnings_;
  std::map<std::string_view, const Object*> videos_;  // Those that hold an image, by its file name.
  std::map<std::string_view, int> images_;
  std::map<const Object*, MaterialTemplate> templates_;
  bool is_from_blender_;
};

}  // namespace limber::fbx
