#pragma once

#include <map>
#include <span>

#include "authoring/assets/allowance.h"
#include "authoring/formats/fbx/document.h"

namespace limber::fbx {

/// A Geometry's polygons. Their corners stand at the artist's vertices, which FBX calls control
/// points.
struct Polygons {
  Polygons(const Object& geometry, Allowance& allowance);

  std::vector<Vec3> points;
  std::vector<std::uint32_t> corners;  ///< The point at each.
  std::vector<std::uint32_t> starts;   ///< Each polygon's first corner, then the number of corners.
  /// The polygons of each of the holding node's materials.
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_material;
};

/// A layer element: normals, texture coordinates or colours, however the file spreads them.
class LayerElement {
 public:
  /// It is empty where the record is, or where it has too few values for the polygons.
  LayerElement(const Record& record, std::string_view values, std::string_view indices, int width,
               const Polygons& polygons);

  [[nodiscard]] bool empty() const { return values_.empty(); }
  /// Zero where the file gives that corner nothing.
  [[nodiscard]] Vec4 at(std::uint32_t polygon, std::uint32_t corner, std::uint32_t point) const;

 private:
  enum Mapping { kByPolygon, kByCorner, kByPoint, kAllSame };

  std::vector<double> values_;
  std::vector<std::uint32_t> indices_;
  std::size_t width_;
  Mapping mapping_ = kAllSame;
};

}  // namespace limber::fbx
