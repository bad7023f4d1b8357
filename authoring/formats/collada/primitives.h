#pragma once

#include "authoring/assets/model.h"
#include "authoring/formats/collada/document.h"

namespace limber::collada {

/// Whether a child of <mesh> is a list of triangles, polygons, strips, fans or lines.
bool is_primitive(Element element);

/// The points of a <geometry>, which its primitives, skins and morphs all refer to by index.
const Source& positions_of(Document& document, Element geometry);

/// `absent` stands in for the values that the source does not give.
template <class Vector>
Vector record_of(const Source& source, std::size_t record, float absent = 0) {
  const float* const numbers = &source.numbers[record * source.stride];
  const auto value = [&](std::size_t i) {
    return i < source.width ? numbers[source.columns[i]] : absent;
  };
  return Vector(Vec4(value(0), value(1), value(2), value(3)));
}

struct Primitive {
  Mesh mesh;                          ///< In the file's unit and colour space, with no material.
  std::vector<std::uint32_t> points;  ///< For each vertex, its index among the geometry's points.
  std::vector<std::vector<Vec2>> uv_sets;
};

/// The primitive's TEXCOORD inputs, including those that `vertices` holds, in the file's order.
std::vector<Element> find_uv_inputs(Document& document, Element primitive, Element vertices);

/// Corners that share every attribute become one vertex.
Primitive read_primitive(Document& document, Element primitive, Element vertices);

}  // namespace limber::collada
