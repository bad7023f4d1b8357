#pragma once

#include "authoring/assets/model.h"
#include "authoring/formats/collada/effect.h"
#include "authoring/formats/collada/package.h"

namespace limber::collada {

/// An instance's <instance_material> elements, by the symbol that its primitives use.
using MaterialBindings = std::map<std::string_view, Element>;
MaterialBindings read_bindings(Document& document, Element instance);

/// Linear RGBA, from a colour as a screen shows it.
Vec4 from_srgb(const Vec4& colour);

/// Adds each material and image to the model when a mesh first needs it.
class Materials {
 public:
  Materials(Document& document, Package& package, Model& model);

  /// Returns the index in Model::materials, or -1. `uv_inputs` are the primitive's sets, in order.
  int bind(Element primitive, std::span<const Element> uv_inputs, const MaterialBindings& bindings);

 private:
  MaterialTemplate read_material(Element element);
  void read_maps(const Effect& effect, MaterialTemplate& result);
  int add_image(Element image);

  Document& document_;
  Package& package_;
  Model& model_;
  std::string_view tool_;  ///< The program that wrote the file.
  std::map<Element, MaterialTemplate> materials_;
  std::map<Element, int> images_;
  std::map<std::string_view, int> image_files_;
};

}  // namespace limber::collada
