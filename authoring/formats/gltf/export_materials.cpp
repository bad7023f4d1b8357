#include "authoring/formats/gltf/export_materials.h"

namespace limber::gltf {
namespace {

constexpr int kGreen = 1;
constexpr int kBlue = 2;

bool is_grayscale(const RgbaImage& image) {
  constexpr int kTolerance = 8;  // For JPEG's colour noise.
  for (std::size_t index = 0; index < image.bytes.size(); index += RgbaImage::kChannelCount) {
    const auto [min, max] =
        std::minmax({image.bytes[index], image.bytes[index + 1], image.bytes[index + 2]});
    if (max - min > kTolerance) return false;
  }
  return true;
}

/// Takes the nearest pixel where the sizes differ. `source` may be grayscale or packed already.
void copy_channel(const RgbaImage& source, int channel, bool is_inverted, RgbaImage& target) {
  const std::size_t width = target.size.width;
  const std::size_t height = target.size.height;
  for (std::size_t y = 0; y < height; ++y) {
    const std::size_t row_start = y * source.size.height / height * source.size.width;
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t pixel = row_start + x * source.size.width / width;
      const std::uint8_t value = source.bytes[pixel * RgbaImage::kChannelCount + channel];
      target.bytes[(y * width + x) * RgbaImage::kChannelCount + channel] =
          is_inverted ? 255 - value : value;
    }
  }
}

int to_gl_constant(WrapMode mode) {
  return mode == WrapMode::kClamp ? 33071 : mode == WrapMode::kMirror ? 33648 : 10497;
}

}  // namespace

int MaterialWriter::add_encoded_image(const std::string& name, ByteView encoded) {
  if (encoded.empty()) return -1;
  Json json{{"name", name}};
  builder_.embed(encoded, json);
  return append(builder_.json, "images", std::move(json));
}

int MaterialWriter::add_image(int image) {
  if (image < 0) return -1;
  const auto [entry, is_new] = images_.try_emplace(image);
  if (!is_new) return entry->second;
  const auto& [name, bytes] = model_.images[image];
  const std::string_view type = media_type(bytes);
  return entry->second =
             add_encoded_image(name, type == kPng || type == kJpeg ? bytes : to_png(bytes));
}

// glTF reads roughness from green and metalness from blue of one image.
int MaterialWriter::add_metallic_roughness_image(const TextureMap* metallic,
                                                 const TextureMap* roughness) {
  const int metallic_index = metallic != nullptr ? metallic->image : -1;
  const int roughness_index = roughness != nullptr ? roughness->image : -1;
  const bool is_glossiness = roughness != nullptr && roughness->role == MapRole::kGlossiness;
  if (metallic_index == roughness_index && !is_glossiness) return add_image(metallic_index);
  const auto [entry, is_new] =
      packed_images_.try_emplace({metallic_index, roughness_index, is_glossiness}, -1);
  if (!is_new) return entry->second;

  std::map<int, RgbaImage> sources;
  RgbaImage packed;
  for (const auto& [channel, index] :
       {std::pair(kGreen, roughness_index), {kBlue, metallic_index}}) {
    if (index < 0) continue;
    std::optional<RgbaImage> image = decode_image(model_.images[index].bytes);
    if (!image) return -1;
    if (image->bytes.size() > packed.bytes.size())
      packed = {image->size, Bytes(image->bytes.size(), 255)};
    sources[channel] = std::move(*image);
  }
  for (const auto& [channel, source] : sources)
    copy_channel(source, channel, is_glossiness && channel == kGreen, packed);
  return entry->second = add_encoded_image("metallic_roughness", encode_as_png(std::move(packed)));
}

Json MaterialWriter::make_texture_info(int document_image, const TextureMapping& mapping) {
  if (document_image < 0) return {};
  const auto [entry, is_new] = textures_.try_emplace({document_image, mapping.wrap_modes});
  if (is_new) {
    Json texture{{"source", document_image}};
    if (mapping.wrap_modes != TextureMapping().wrap_modes) {
      texture["sampler"] = append(builder_.json, "samplers",
                                  {{"wrapS", to_gl_constant(mapping.wrap_modes[0])},
                                   {"wrapT", to_gl_constant(mapping.wrap_modes[1])}});
    }
    entry->second = append(builder_.json, "textures", std::move(texture));
  }
  Json info{{"index", entry->second}};
  if (mapping.uv_set > 0) info["texCoord"] = mapping.uv_set;
  uv_set_count_ = std::max(uv_set_count_, mapping.uv_set + 1);
  if (const auto& [offset, rotation, scale] = mapping.transform;
      mapping.transform != UvTransform()) {
    info["extensions"]["KHR_texture_transform"] = {
        {"offset", {offset.x, offset.y}}, {"rotation", rotation}, {"scale", {scale.x, scale.y}}};
  }
  return info;
}

Json MaterialWriter::make_texture_info(const TextureMap* map) {
  return map == nullptr ? Json() : make_texture_info(add_image(map->image), map->mapping);
}

const TextureMap* MaterialWriter::choose_normal_map(const Material& material) {
  const TextureMap* const normal = material.find_map(MapRole::kNormal);
  const TextureMap* const bump = material.find_map(MapRole::kBump);
  if (bump == nullptr || (normal != nullptr && normal->image == bump->image)) return normal;
  // glTF has no height maps, and one that is read as normals would shade the surface wrongly.
  const auto [entry, is_new] = is_height_map_.try_emplace(bump->image);
  if (is_new)
    entry->second =
        is_grayscale(decode_image(model_.images[bump->image].bytes).value_or(RgbaImage()));
  if (normal == nullptr && !entry->second) return bump;
  builder_.dropped_content.add("bump map");
  return normal;
}

void MaterialWriter::add_metallic_roughness(const Material& material, Json& surface) {
  const TextureMap* metallic = material.find_map(MapRole::kMetallic);
  const TextureMap* roughness = material.find_map(MapRole::kRoughness);
  if (roughness == nullptr) roughness = material.find_map(MapRole::kGlossiness);
  if (metallic != nullptr && roughness != nullptr && metallic->mapping != roughness->mapping) {
    builder_.dropped_content.add("metallic map");
    metallic = nullptr;
  }
  const TextureMap* const either = roughness != nullptr ? roughness : metallic;
  if (either == nullptr) return;
  const int image = add_metallic_roughness_image(metallic, roughness);
  if (image < 0) return;
  surface["metallicRoughnessTexture"] = make_texture_info(image, either->mapping);
  if (metallic != nullptr) surface["metallicFactor"] = 1;
  if (roughness != nullptr) surface["roughnessFactor"] = 1;
}

// `conform` removes the members that are null.
int MaterialWriter::add_material(const Material& material) {
  uv_set_count_ = 0;
  const Vec4& color = material.colour;
  Json surface{{"baseColorFactor", {color.r, color.g, color.b, color.a}},
               {"metallicFactor", material.metallic},
               {"roughnessFactor", material.roughness}};
  surface["baseColorTexture"] = make_texture_info(add_image(material.image), material.mapping);
  add_metallic_roughness(material, surface);

  Json json{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
  json["normalTexture"] = make_texture_info(choose_normal_map(material));
  json["occlusionTexture"] = make_texture_info(material.find_map(MapRole::kOcclusion));
  const TextureMap* const emissive = material.find_map(MapRole::kEmissive);
  json["emissiveTexture"] = make_texture_info(emissive);
  // Without its map, the factor would make the whole surface glow.
  if (material.emission != Vec3(0) && (emissive == nullptr || !json["emissiveTexture"].is_null())) {
    json["emissiveFactor"] = {material.emission.r, material.emission.g, material.emission.b};
  }
  if (Json specular = make_texture_info(material.find_map(MapRole::kSpecular));
      !specular.is_null()) {
    json["extensions"]["KHR_materials_specular"]["specularColorTexture"] = std::move(specular);
  }
  if (material.double_sided) json["doubleSided"] = true;
  if (material.alpha != Alpha::kOpaque)
    json["alphaMode"] = material.alpha == Alpha::kMask ? "MASK" : "BLEND";
  if (material.alpha == Alpha::kMask) json["alphaCutoff"] = std::max(material.alpha_cutoff, 0.F);
  append(builder_.json, "materials", std::move(json));
  return uv_set_count_;
}

}  // namespace limber::gltf
