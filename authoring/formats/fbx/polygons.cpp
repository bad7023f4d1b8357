#include "authoring/formats/fbx/polygons.h"

namespace limber::fbx {

Polygons::Polygons(const Object& geometry, Allowance& allowance)
    : corners((*geometry.record)["PolygonVertexIndex"].words()), starts{0} {
  const Record& record = *geometry.record;
  const std::vector<double> numbers = record["Vertices"].numbers();
  allowance.spend(numbers.size() + 16 * corners.size());
  points.reserve(numbers.size() / 3);
  for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
    points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);

  // A polygon's last corner is written as its complement.
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
    std::uint32_t& point = corners[corner];
    if (static_cast<std::int32_t>(point) < 0) {
      point = ~point;
      starts.push_back(corner + 1);
    }
    if (point >= points.size()) {
      throw Error("{} refers to vertex {}, but there are {}; export it again", geometry.title(),
                  point, points.size());
    }
  }

  const Record& layer = record["LayerElementMaterial"];
  const std::vector<std::uint32_t> materials = layer["Materials"].words();
  const bool by_polygon =
      !materials.empty() && layer["MappingInformationType"].text() == "ByPolygon";
  if (starts.back() != corners.size() || (by_polygon && materials.size() + 1 != starts.size())) {
    throw Error("{} has an unfinished polygon, or not one material for each; export it again",
                geometry.title());
  }
  for (std::uint32_t polygon = 0; polygon + 1 < starts.size(); ++polygon)
    by_material[materials.empty() ? 0 : materials[by_polygon ? polygon : 0]].push_back(polygon);
}

LayerElement::LayerElement(const Record& record, std::string_view values, std::string_view indices,
                           int width, const Polygons& polygons)
    : values_(record[values].numbers()), width_(width) {
  const std::string_view mapping = record["MappingInformationType"].text();
  if (mapping == "ByPolygon") mapping_ = kByPolygon;
  if (mapping == "ByPolygonVertex") mapping_ = kByCorner;
  if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") mapping_ = kByPoint;
  if (record["ReferenceInformationType"].text() != "Direct") indices_ = record[indices].words();

  const std::array<std::size_t, 4> needed{polygons.starts.size() - 1, polygons.corners.size(),
                                          polygons.points.size(), 1};
  const bool is_known = mapping_ != kAllSame || mapping == "AllSame";
  if (!is_known ||
      (indices_.empty() ? values_.size() / width_ : indices_.size()) < needed[mapping_])
    values_.clear();
}

Vec4 LayerElement::at(std::uint32_t polygon, std::uint32_t corner, std::uint32_t point) const {
  Vec4 value(0);
  if (values_.empty()) return value;
  const std::uint32_t place = std::array{polygon, corner, point, 0U}[mapping_];
  const std::size_t first = width_ * (indices_.empty() ? place : indices_[place]);
  for (std::size_t i = 0; i < width_ && first + width_ <= values_.size(); ++i)
    value[static_cast<int>(i)] = static_cast<float>(values_[first + i]);
  return value;
}

}  // namespace limber::fbx
