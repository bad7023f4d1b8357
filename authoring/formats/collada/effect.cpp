#include "authoring/formats/collada/effect.h"

#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kWorkPerElement = 64;
constexpr Vec3 kLuminance{0.212671F, 0.715160F, 0.072169F};

}  // namespace

Effect::Effect(Document& document, Element instance)
    : document_(document), effect_(document.find("effect", attribute(instance, "url"))) {
  const Element profile = effect_.child("profile_COMMON");
  const Element technique = profile.child("technique");
  for (const char* kind : {"constant", "lambert", "blinn", "phong"}) {
    if (const Element shader = technique.child(kind)) shader_ = shader;
  }
  for (const Element scope : {effect_, profile, technique, instance}) {
    for (const Element child : scope.children()) {
      document.spend(child, kWorkPerElement);
      if (is(child, "newparam")) parameters_[attribute(child, "sid")] = child;
      if (is(child, "setparam")) parameters_[attribute(child, "ref")] = child;
    }
  }
}

Element Effect::diffuse() const {
  return shader_.child(is(shader_, "constant") ? "emission" : "diffuse");
}

Vec4 Effect::value(Element property, Vec4 absent) const {
  if (const Element param = property.child("param")) property = parameter(attribute(param, "ref"));
  for (const char* kind : {"color", "float4", "float3", "float"}) {
    const std::span<const float> numbers = document_.floats_of(property.child(kind));
    for (int i = 0; i < 4 && i < std::ssize(numbers); ++i) absent[i] = numbers[i];
  }
  return absent;
}

// COLLADA 1.4 goes from a sampler through a surface to the image, 1.5 from the sampler
// straight to it, and some exporters name the image in the first place.
Element Effect::image(Element property) const {
  std::string_view id = attribute(property.child("texture"), "texture");
  const Element sampler = parameter(id).child("sampler2D");
  const Element surface = parameter(trim(sampler.child_value("source"))).child("surface");
  if (!surface.empty()) id = trim(surface.child_value("init_from"));
  if (const Element instance = sampler.child("instance_image")) id = attribute(instance, "url");
  return document_.find("image", id);
}

float Effect::opacity(bool zero_is_opaque) const {
  const Element transparent = shader_.child("transparent");
  const std::string_view mode = attribute(transparent, "opaque");
  const Vec4 colour = value(transparent, Vec4(1));
  const float amount = value(shader_.child("transparency"), Vec4(1)).x *
                       (mode.starts_with("RGB") ? glm::dot(Vec3(colour), kLuminance) : colour.a);
  const float opacity =
      mode.ends_with("ZERO") || (mode.empty() && zero_is_opaque && !transparent.empty())
          ? 1 - amount
          : amount;
  // Exporters disagree on which end is opaque, and nobody exports a surface to have it unseen.
  return opacity < 0.001F || opacity > 0.999F ? 1 : opacity;
}

float Effect::roughness(float absent) const {
  const float exponent = value(shader_.child("shininess"), Vec4(0)).x;
  return exponent > 1 ? std::sqrt(std::sqrt(2 / (exponent + 2))) : absent;
}

bool Effect::is_double_sided() const {
  return !effect_
              .find_node([&](Element element) {
                document_.spend(effect_, kWorkPerElement);
                return is(element, "double_sided") && element.text().as_bool();
              })
              .empty();
}

Element Effect::parameter(std::string_view sid) const {
  const auto found = parameters_.find(sid);
  return found == parameters_.end() ? Element() : found->second;
}

Element Effect::get_emission() const {
  return is(shader_, "constant") ? Element() : shader_.child("emission");
}

std::vector<Element> Effect::find_textured_properties() const {
  std::vector<Element> properties;
  effect_.find_node([&](Element element) {
    document_.spend(effect_, kWorkPerElement);
    if (is(element, "texture")) properties.push_back(element.parent());
    return false;
  });
  return properties;
}

// Maya's placement, which other exporters also write, is in the texture's <extra>.
TextureMapping Effect::read_mapping(Element property) const {
  const Element texture = property.child("texture");
  const auto find_setting = [&](const std::string& name) {
    return texture.find_node([&](Element element) {
      document_.spend(texture, kWorkPerElement);
      return is(element, name);
    });
  };
  const auto read_number = [&](const std::string& name, float absent) {
    const std::span<const float> numbers = document_.floats_of(find_setting(name));
    return numbers.empty() ? absent : numbers[0];
  };
  const Vec2 scale{read_number("repeatU", 1), read_number("repeatV", 1)};
  const float rotation = glm::radians(read_number("rotateUV", 0));
  // The rotation is about the image's center.
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  const Vec2 offset = Vec2(read_number("offsetU", 0), read_number("offsetV", 0)) +
                      0.5F * Vec2(1 - cosine + sine, 1 - cosine - sine);
  TextureMapping mapping{.transform = UvTransform::from_v_up(offset, rotation, scale)};

  const Element sampler = parameter(attribute(texture, "texture")).child("sampler2D");
  for (const int axis : {0, 1}) {
    const std::string_view mode = trim(sampler.child_value(axis == 0 ? "wrap_s" : "wrap_t"));
    const std::string suffix = axis == 0 ? "U" : "V";
    if (mode.starts_with("MIRROR") || find_setting("mirror" + suffix).text().as_bool()) {
      mapping.wrap_modes[axis] = WrapMode::kMirror;
    } else if (mode == "CLAMP" || mode == "BORDER" ||
               !find_setting("wrap" + suffix).text().as_bool(true)) {
      mapping.wrap_modes[axis] = WrapMode::kClamp;
    }
  }
  return mapping;
}

}  // namespace limber::collada
