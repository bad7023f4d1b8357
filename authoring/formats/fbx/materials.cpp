#include "authoring/formats/fbx/materials.h"

#include <glm/gtc/color_space.hpp>
#include <set>

#include "authoring/formats/images/images.h"
#include "authoring/formats/text/read_options.h"
#include "authoring/formats/text/urls.h"
#include "authoring/formats/text/words.h"

namespace limber::fbx {
namespace {

using Properties = std::vector<std::string_view>;

// The properties that a texture may drive, best first. They are in lower case, and without the
// prefix of a shader, such as "Maya|" or "3dsMax|Parameters|".
const Properties kColourMaps{"basecolor",    "tex_color_map", "base_color_map",
                             "basecolormap", "diffusecolor",  "diffusetexture"};
const Properties kOpacityMaps{"transparentcolor", "transparencyfactor", "fallofftexture",
                              "opacity_map"};
const std::vector<std::pair<MapRole, Properties>> kMapProperties{
    {MapRole::kNormal, {"normalmap", "tex_normal_map", "norm_map"}},
    {MapRole::kBump, {"normalcamera", "bump_map", "bump"}},
    {MapRole::kEmissive,
     {"emissioncolor", "tex_emissive_map", "emit_color_map", "emission_color_map", "emissionmap",
      "emissivecolor", "emissivefactor"}},
    {MapRole::kOcclusion, {"tex_ao_map", "ao_map", "ambientocclusionmap", "ambientcolor"}},
    {MapRole::kSpecular,
     {"specularcolor", "specular_map", "specular_color_map", "specularcolormap", "refl_color_map",
      "specularfactor"}},
    {MapRole::kMetallic,
     {"metalness", "tex_metallic_map", "metalness_map", "base_metalness_map", "metalnessmap"}},
    {MapRole::kRoughness,
     {"specularroughness", "tex_roughness_map", "roughness_map", "specular_roughness_map",
      "roughnessmap"}},
    {MapRole::kGlossiness, {"glossiness_map", "shininessexponent", "shininess"}}};

/// The texture itself, or the first of a layered one; otherwise null.
const Object* find_texture_in(const Object& part) {
  if (part.is("Texture")) return &part;
  const std::vector<const Object*> layers = part.parts_of("Texture");
  return layers.empty() ? nullptr : layers[0];
}

const Object* texture_on(const Object& material, const Properties& properties) {
  for (const std::string_view expected_name : properties) {
    for (const auto& [part, property] : material.parts) {
      if (lower_case(property.substr(property.rfind('|') + 1)) != expected_name) continue;
      if (const Object* texture = find_texture_in(*part)) return texture;
    }
  }
  return nullptr;
}

TextureMapping read_mapping(const Object& texture) {
  const auto read_wrap_mode = [&](std::string_view property) {
    return texture.number(property, 0) == 1 ? WrapMode::kClamp : WrapMode::kRepeat;
  };
  return {.transform = UvTransform::from_v_up(texture.vector("Translation"),
                                              glm::radians(texture.vector("Rotation").z),
                                              texture.vector("Scaling", 1)),
          .wrap_modes = {read_wrap_mode("WrapModeU"), read_wrap_mode("WrapModeV")}};
}

std::string_view file_of(const Object& object) {
  const Record& record = *object.record;
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    if (!record[key].text().empty()) return record[key].text();
  }
  return {};
}

// Binary files hold the bytes, and text files pieces of base64.
Bytes content_of(const Object& video) {
  Bytes bytes;
  for (const Value& piece : (*video.record)["Content"].values) {
    const std::optional<Bytes> part =
        piece.type == 'R' ? to_bytes(piece.bytes) : decode_base64(piece.bytes);
    if (!part) throw Error("the image in {} is damaged; copy or export it again", video.title());
    bytes.insert(bytes.end(), part->begin(), part->end());
  }
  return bytes;
}

float opacity_of(const Object& material) {
  const Vec3 clear = material.vector("TransparentColor") *
                     static_cast<float>(material.number("TransparencyFactor", 1));
  return static_cast<float>(material.number("Opacity", 1 - (clear.r + clear.g + clear.b) / 3));
}

}  // namespace

Materials::Materials(const Scene& scene, Allowance& allowance, Model& model, Warnings& warnings)
    : scene_(scene),
      allowance_(allowance),
      model_(model),
      warnings_(warnings),
      is_from_blender_(scene.document.root()["Creator"].text().starts_with("Blender")) {
  for (const Object& object : scene.document.objects()) {
    if (!object.is("Video")) continue;
    const auto is_filled = [](const Value& piece) { return !piece.bytes.empty(); };
    if (std::ranges::any_of((*object.record)["Content"].values, is_filled))
      videos_.emplace(file_of(object), &object);
  }
}

int Materials::image_of(std::string_view reference) {
  const auto [image, added] = images_.emplace(reference, -1);
  if (!added || reference.empty()) return image->second;
  const auto video = videos_.find(reference);
  // Invalid bytes in a directory's name are harmless, since a texture is also sought by file name.
  const std::string path = get_read_options().encoding.empty() ? std::string(reference)
                                                               : scene_.document.decode(reference);
  Bytes bytes = video != videos_.end() ? content_of(*video->second)
                                       : find_texture(scene_.path, path, warnings_);
  if (bytes.empty()) return -1;
  model_.images.push_back({path.substr(path.find_last_of("/\\") + 1), std::move(bytes)});
  return image->second = static_cast<int>(model_.images.size()) - 1;
}

int Materials::bind(const Object& material, std::span<const std::string_view> uv_names) {
  const auto [entry, is_new] = templates_.try_emplace(&material);
  if (is_new) entry->second = read_material(material);
  const auto find_uv_set = [&](std::string_view name) {
    const auto found = std::ranges::find(uv_names, name);
    return name.empty() || found == uv_names.end() ? 0 : static_cast<int>(found - uv_names.begin());
  };
  return entry->second.instantiate(find_uv_set, model_.materials);
}

// The format names no colour space. Blender writes the linear values that it works with.
Vec3 Materials::to_linear(const Vec3& color) const {
  const Vec3 clamped = glm::clamp(color, 0.F, 1.F);
  return is_from_blender_ ? clamped : glm::convertSRGBToLinear(clamped);
}

void Materials::read_maps(const Object& material, MaterialTemplate& result) {
  std::set<std::string_view> used_files;
  const Object* const color_texture = texture_on(material, kColourMaps);
  const std::string_view color_file = color_texture != nullptr ? file_of(*color_texture) : "";
  used_files.insert(color_file);
  const auto add_map = [&](MapRole role, const Object* texture) {
    if (texture == nullptr || result.material.find_map(role) != nullptr) return;
    // Exporters often repeat the diffuse texture in the ambient slot.
    if (role == MapRole::kOcclusion && file_of(*texture) == color_file) return;
    used_files.insert(file_of(*texture));
    const int image = image_of(file_of(*texture));
    if (image >= 0) result.add_map({role, image, read_mapping(*texture)}, texture->text("UVSet"));
  };
  if (is_from_blender_) {
    // Blender writes its physically based inputs to the slots of a Phong material.
    add_map(MapRole::kMetallic, texture_on(material, {"reflectionfactor"}));
    add_map(MapRole::kRoughness, texture_on(material, {"shininessexponent"}));
  }
  const bool is_roughness_inverted = material.number("3dsMax|Parameters|roughness_inv", 0) != 0 ||
                                     material.number("3dsMax|main|useGlossiness", 0) == 1;
  for (const auto& [role, properties] : kMapProperties) {
    if (role == MapRole::kGlossiness && result.material.find_map(MapRole::kRoughness) != nullptr)
      continue;
    add_map(role == MapRole::kRoughness && is_roughness_inverted ? MapRole::kGlossiness : role,
            texture_on(material, properties));
  }

  for (const auto& [part, property] : material.parts) {
    const Object* const texture = find_texture_in(*part);
    if (texture == nullptr) continue;
    // A texture without a file is procedural.
    if (file_of(*texture).empty() || used_files.insert(file_of(*texture)).second)
      model_.ancillary_content.add("texture map");
    if (texture != part)
      model_.ancillary_content.add("texture layer", part->parts_of("Texture").size() - 1);
  }
}

MaterialTemplate Materials::read_material(const Object& material) {
  for (const auto& [part, property] : material.parts) {
    allowance_.spend(1 + property.size() + part->parts.size(), 64);
  }
  MaterialTemplate result;
  Material& made = result.material;
  made.name = material.name;
  const auto read_color = [&](const std::string& name, float absent) {
    return to_linear(material.vector(name + "Color", absent) *
                     static_cast<float>(material.number(name + "Factor", 1)));
  };
  const Object* const texture = texture_on(material, kColourMaps);
  if (texture != nullptr && !file_of(*texture).empty()) {
    made.image = image_of(file_of(*texture));
    if (made.image >= 0) made.colour = Vec4(1);
    made.mapping = read_mapping(*texture);
    result.color_uv_name = texture->text("UVSet");
  } else {
    made.colour = Vec4(read_color("Diffuse", 0.8F), 1);
  }
  read_maps(material, result);
  if (made.find_map(MapRole::kEmissive) != nullptr) {
    made.emission = Vec3(1);
  } else if (texture_on(material, {"emissivecolor", "emissivefactor"}) == nullptr) {
    made.emission = read_color("Emissive", 0);
  }
  // Exporters disagree on which end is opaque, and nobody exports a surface to have it unseen.
  if (const float opacity = opacity_of(material); opacity > 0.001F && opacity < 0.999F) {
    made.colour.a = opacity;
    made.alpha = Alpha::kBlend;
  } else if (made.image >= 0 && texture_on(material, kOpacityMaps) != nullptr) {
    made.alpha = Alpha::kMask;
  }
  return result;
}

}  // namespace limber::fbx
