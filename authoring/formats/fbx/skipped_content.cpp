#include "authoring/formats/fbx/skipped_content.h"

#include <algorithm>

namespace limber::fbx {
namespace {

void count_geometry(const Object& geometry, Model& model) {
  if (geometry.kind == "Mesh") {
    const auto count_layers_above = [&](std::string_view name, std::ptrdiff_t kept_count) {
      return std::max(std::ranges::count(geometry.record->children, name, &Record::name),
                      kept_count) -
             kept_count;
    };
    model.ancillary_content.add("vertex color set", count_layers_above("LayerElementColor", 1));
    model.ancillary_content.add("UV set", count_layers_above("LayerElementUV", kMaxUvSetCount));
    return;
  }
  // Blend shapes and the parts of a trimmed surface are geometries too, but no node holds them.
  if (std::ranges::any_of(geometry.owners,
                          [](const Object::Link& link) { return link.object->is("Model"); })) {
    model.unread_content.add(geometry.kind == "Line" ? "line object" : "NURBS object");
  }
}

bool drives_unread_property(const Object& curve_node) {
  const auto is_curve = [](const Object::Link& link) { return link.object->is("AnimationCurve"); };
  return std::ranges::any_of(curve_node.parts, is_curve) &&
         std::ranges::any_of(curve_node.owners, [](const Object::Link& link) {
           return !link.property.empty() && !link.property.starts_with("Lcl ") &&
                  link.property != "DeformPercent";
         });
}

}  // namespace

void count_skipped_content(const Document& document, Model& model) {
  ContentCounts& ancillary = model.ancillary_content;
  for (const Object& object : document.objects()) {
    if (object.is("Geometry")) count_geometry(object, model);
    if (object.is("Model") && object.kind == "Camera") ancillary.add("camera");
    if (object.is("Model") && object.kind == "Light") ancillary.add("light");
    if (object.is("Audio")) ancillary.add("audio clip");
    if (object.is("Constraint")) ancillary.add("constraint");
    if (object.is("AnimationCurveNode") && drives_unread_property(object))
      ancillary.add("animated attribute");
    if (object.is("Deformer") && object.kind == "VertexCacheDeformer")
      model.unread_content.add("vertex cache");
    if (object.is("Deformer") && object.kind == "Skin") {
      const std::string_view type = (*object.record)["SkinningType"].text();
      if (type == "DualQuaternion" || type == "Blend")
        ancillary.add("dual-quaternion skinning setting");
    }
  }
}

}  // namespace limber::fbx
