#pragma once

#include "authoring/assets/material.h"
#include "authoring/formats/collada/document.h"

namespace limber::collada {

/// The shader of an effect's common profile, and the parameters that it can refer to. A `property`
/// is an element such as <diffuse> or <bump>, which holds a value or a <texture>.
class Effect {
 public:
  Effect(Document& document, Element instance);

  /// The element that gives the surface its colour. An unlit shader has only an emission.
  [[nodiscard]] Element diffuse() const;
  /// Null for an unlit shader.
  [[nodiscard]] Element get_emission() const;
  /// Every property that has a texture, including those in exporters' <extra> elements.
  [[nodiscard]] std::vector<Element> find_textured_properties() const;

  [[nodiscard]] Vec4 value(Element property, Vec4 absent) const;
  [[nodiscard]] Element image(Element property) const;
  [[nodiscard]] TextureMapping read_mapping(Element property) const;
  [[nodiscard]] Element mask_image() const { return image(shader_.child("transparent")); }

  /// `zero_is_opaque` is for exporters that mean that without saying so, as the FBX one does.
  [[nodiscard]] float opacity(bool zero_is_opaque) const;
  [[nodiscard]] float roughness(float absent) const;
  [[nodiscard]] bool is_double_sided() const;

 private:
  [[nodiscard]] Element parameter(std::string_view sid) const;

  Document& document_;
  Element effect_;
  Element shader_;
  std::map<std::string_view, Element> parameters_;
};

}  // namespace limber::collada
