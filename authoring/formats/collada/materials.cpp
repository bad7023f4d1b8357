#include "authoring/formats/collada/materials.h"

#include <charconv>

#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kWorkPerElement = 64;
constexpr std::size_t kWorkPerImageFile = 100'000;
constexpr std::size_t kImageBytesPerWork = 4;

std::optional<MapRole> find_role(Element property) {
  static const std::map<std::string, MapRole> roles{
      {"normal", MapRole::kNormal},       {"normalmap", MapRole::kNormal},
      {"bump", MapRole::kBump},           {"emission", MapRole::kEmissive},
      {"ambient", MapRole::kOcclusion},   {"occlusion", MapRole::kOcclusion},
      {"specular", MapRole::kSpecular},   {"specularlevel", MapRole::kSpecular},
      {"spec_level", MapRole::kSpecular}, {"metallic", MapRole::kMetallic},
      {"roughness", MapRole::kRoughness}, {"shininess", MapRole::kGlossiness}};
  const auto found = roles.find(lower_case(property.name()));
  return found == roles.end() ? std::nullopt : std::optional(found->second);
}

std::string_view get_uv_symbol(Element property) {
  return attribute(property.child("texture"), "texcoord");
}

std::vector<std::uint8_t> read_hex(Document& document, Element element) {
  std::string digits(document.text_of(element));
  std::erase_if(digits, is_space);
  std::vector<std::uint8_t> bytes(digits.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* const pair = &digits[2 * i];
    if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) {
      document.fail(element, "the embedded image holds {}, which is not hexadecimal",
                    quote({pair, 2}));
    }
  }
  return bytes;
}

}  // namespace

MaterialBindings read_bindings(Document& document, Element instance) {
  MaterialBindings bindings;
  const Element technique = instance.child("bind_material").child("technique_common");
  for (const Element binding : technique.children("instance_material")) {
    document.spend(binding, kWorkPerElement);
    bindings.emplace(attribute(binding, "symbol"), binding);
  }
  return bindings;
}

Vec4 from_srgb(const Vec4& colour) {
  Vec4 linear = glm::clamp(colour, 0.F, 1.F);
  for (int i = 0; i < 3; ++i) {
    float& value = linear[i];
    value = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  }
  return linear;
}

Materials::Materials(Document& document, Package& package, Model& model)
    : document_(document), package_(package), model_(model) {
  const Element contributor = document.root().child("asset").child("contributor");
  tool_ = trim(contributor.child_value("authoring_tool"));
}

int Materials::bind(Element primitive, std::span<const Element> uv_inputs,
                    const MaterialBindings& bindings) {
  const std::string_view symbol = attribute(primitive, "material");
  const auto found =
      symbol.empty() && bindings.size() == 1 ? bindings.begin() : bindings.find(symbol);
  const Element binding = found == bindings.end() ? Element() : found->second;
  const Element material =
      document_.find("material", binding.empty() ? symbol : attribute(binding, "target"));
  if (material.empty()) return -1;

  const auto [entry, is_new] = materials_.try_emplace(material);
  if (is_new) entry->second = read_material(material);
  const auto find_uv_set = [&](std::string_view uv_symbol) {
    for (const Element input : binding.children("bind_vertex_input")) {
      document_.spend(input, kWorkPerElement);
      if (attribute(input, "semantic") != uv_symbol) continue;
      const auto set =
          std::ranges::find(uv_inputs, attribute(input, "input_set"),
                            [](Element uv_input) { return attribute(uv_input, "set"); });
      if (set != uv_inputs.end()) return static_cast<int>(set - uv_inputs.begin());
    }
    return 0;
  };
  return entry->second.instantiate(find_uv_set, model_.materials);
}

void Materials::read_maps(const Effect& effect, MaterialTemplate& result) {
  const Element color_image = effect.image(effect.diffuse());
  for (const Element property : effect.find_textured_properties()) {
    const Element image = effect.image(property);
    if (property == effect.diffuse() || image.empty()) continue;
    const std::optional<MapRole> role = find_role(property);
    // The diffuse image's own alpha is kept, and exporters often repeat it in the ambient slot.
    if ((is(property, "transparent") || is(property, "ambient")) &&
        add_image(image) == result.material.image)
      continue;
    if (!role || result.material.find_map(*role) != nullptr) {
      if (image != color_image) model_.ancillary_content.add("texture map");
    } else if (const int index = add_image(image); index >= 0) {
      result.add_map({*role, index, effect.read_mapping(property)}, get_uv_symbol(property));
    }
  }
}

MaterialTemplate Materials::read_material(Element element) {
  const Effect effect(document_, element.child("instance_effect"));
  const Element texture = effect.diffuse().child("texture");
  const Element image = effect.image(effect.diffuse());
  if (image.empty() && !texture.empty()) {
    document_.warn(texture, "texture {} names no image, so a plain colour is used",
                   quote(attribute(texture, "texture")));
  }

  MaterialTemplate result;
  Material& material = result.material;
  material.name = name_of(element);
  material.mapping = effect.read_mapping(effect.diffuse());
  result.color_uv_name = get_uv_symbol(effect.diffuse());
  material.image = image.empty() ? -1 : add_image(image);
  read_maps(effect, result);
  // The format names no colour space. Blender writes the linear values that it works with.
  const auto read_color = [&](Element property, const Vec4& absent) {
    const Vec4 color = effect.value(property, absent);
    return tool_.starts_with("Blender") ? glm::clamp(color, 0.F, 1.F) : from_srgb(color);
  };
  material.colour = read_color(effect.diffuse(), material.image < 0 ? material.colour : Vec4(1));
  material.emission = material.find_map(MapRole::kEmissive) != nullptr
                          ? Vec4(1)
                          : read_color(effect.get_emission(), Vec4(0));
  material.colour.a = effect.opacity(tool_.starts_with("FBX"));
  if (material.colour.a < 1) {
    material.alpha = Alpha::kBlend;
  } else if (material.image >= 0 && !effect.mask_image().empty()) {
    material.alpha = Alpha::kMask;
  }
  material.roughness = effect.roughness(material.roughness);
  material.double_sided = effect.is_double_sided();
  return result;
}

int Materials::add_image(Element element) {
  const auto [entry, is_new] = images_.try_emplace(element, -1);
  int& index = entry->second;
  if (!is_new) return index;

  const Element from = element.child("init_from");
  const Element hex = from.child("hex").empty() ? element.child("data") : from.child("hex");
  Image image{name_of(element), read_hex(document_, hex)};
  if (image.bytes.empty()) {
    const std::string_view url =
        trim(from.child("ref").empty() ? from.child_value() : from.child_value("ref"));
    const auto [file, is_new_file] = image_files_.try_emplace(url, -1);
    if (!is_new_file) return index = file->second;
    document_.spend(element, kWorkPerImageFile);
    image = package_.read_image(url);
    document_.spend(element, image.bytes.size() / kImageBytesPerWork);
    if (image.bytes.empty()) return index;
    file->second = static_cast<int>(model_.images.size());
  }
  model_.images.push_back(std::move(image));
  return index = static_cast<int>(model_.images.size()) - 1;
}

}  // namespace limber::collada
