#pragma once

#include <tuple>

#include "authoring/formats/gltf/builder.h"

namespace limber::gltf {

/// Writes the materials of a model that has no glTF source, with their textures.
class MaterialWriter {
 public:
  MaterialWriter(const Model& model, Builder& builder) : model_(model), builder_(builder) {}

  /// Returns how many UV sets a mesh with this material must have.
  int add_material(const Material& material);

 private:
  /// Each returns an index in the document's images, or -1 if an image cannot be decoded.
  int add_image(int image);
  int add_encoded_image(const std::string& name, ByteView encoded);
  int add_metallic_roughness_image(const TextureMap* metallic, const TextureMap* roughness);

  /// A glTF textureInfo, or null for image -1.
  Json make_texture_info(int document_image, const TextureMapping& mapping);
  Json make_texture_info(const TextureMap* map);
  const TextureMap* choose_normal_map(const Material& material);
  void add_metallic_roughness(const Material& material, Json& surface);

  const Model& model_;
  Builder& builder_;
  int uv_set_count_ = 0;  // Of the current material.
  std::map<int, int> images_;
  std::map<int, bool> is_height_map_;
  std::map<std::tuple<int, int, bool>, int> packed_images_;
  std::map<std::pair<int, std::array<WrapMode, 2>>, int> textures_;
};

}  // namespace limber::gltf
