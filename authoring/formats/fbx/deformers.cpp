#include "authoring/formats/fbx/deformers.h"

#include <glm/gtc/type_ptr.hpp>

#include "authoring/assets/cleanup.h"

namespace limber::fbx {
namespace {

/// A shape's offsets for every control point, or none where the shape has no such array. `mask`
/// counts only if it has a percentage for each of the shape's points.
std::vector<Vec3> offsets_of(const Object& shape, std::string_view array, const Mat3& placed,
                             std::span<const double> mask, std::size_t points) {
  const std::vector<std::uint32_t> listed = shape.listed_points(points);
  const std::vector<double> numbers = (*shape.record)[array].numbers();
  if (std::ranges::all_of(numbers, [](double number) { return number == 0; })) return {};
  if (numbers.size() != 3 * listed.size()) {
    throw Error("{} has {} numbers for {} vertices; export it again", shape.title(), numbers.size(),
                listed.size());
  }
  std::vector<Vec3> offsets(points, Vec3(0));
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const double share = mask.size() == listed.size() ? mask[i] / 100 : 1;
    offsets[listed[i]] += placed * Vec3(share * glm::make_vec3(&numbers[3 * i]));
  }
  return offsets;
}

/// A channel reaches each of its shapes at a percentage, and has left it by the next.
Curve<float> weight_by_percent(std::vector<double> stops, std::size_t shape, std::size_t shapes) {
  if (shapes == 1 || stops.size() != shapes || !std::ranges::is_sorted(stops)) {
    stops = {100};
    shape = 0;
  }
  const double own = stops[shape];
  stops.insert(std::ranges::upper_bound(stops, 0.0), 0);
  Curve<float> curve;
  for (const double stop : stops) {
    curve.times.push_back(static_cast<float>(stop));
    curve.values.push_back(stop == own ? 1 : 0);
  }
  // Artists overshoot, either way, so the outermost lines go on.
  constexpr float kReach = 16;
  for (std::vector<float>* numbers : {&curve.times, &curve.values}) {
    numbers->push_back(std::lerp(numbers->end()[-2], numbers->back(), kReach));
    numbers->insert(numbers->begin(), std::lerp((*numbers)[1], numbers->front(), kReach));
  }
  return curve;
}

std::vector<Vec3> gathered(const std::vector<Vec3>& values, std::span<const std::uint32_t> points) {
  std::vector<Vec3> picked(values.empty() ? 0 : points.size());
  for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = values[points[i]];
  return picked;
}

}  // namespace

Deformers::Deformers(const Object& geometry, std::size_t points, const Nodes& nodes, int holder,
                     float unit, Allowance& allowance)
    : allowance_(allowance), holder_(holder), influences_(points) {
  for (const Object* deformer : geometry.parts_of("Deformer")) {
    const bool first_skin = deformer->kind == "Skin" && joints_.empty();
    for (const Object* part : deformer->parts_of("Deformer")) {
      allowance_.spend(part->parts.size() + 1, 16);
      if (first_skin) add_cluster(*part, nodes, unit);
      if (deformer->kind == "BlendShape") add_channel(*part, nodes.of_joint[holder]);
    }
  }
}

void Deformers::add_cluster(const Object& cluster, const Nodes& nodes, float unit) {
  const std::vector<const Object*> bones = cluster.parts_of("Model");
  const auto [joint, end] = nodes.joints.equal_range(bones.empty() ? nullptr : bones[0]);
  if (joint == end) return;
  const std::vector<std::uint32_t> listed = cluster.listed_points(influences_.size());
  const std::vector<double> weights = (*cluster.record)["Weights"].numbers();
  const std::vector<double> matrix = (*cluster.record)["Transform"].numbers();
  if (weights.size() != listed.size() || matrix.size() != 16) {
    throw Error("{} lacks a weight or its bind matrix; export it again", cluster.title());
  }
  allowance_.spend(listed.size(), 2);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    influences_[listed[i]].push_back(
        {static_cast<std::uint32_t>(joints_.size()), static_cast<float>(weights[i])});
  }
  joints_.push_back(joint->second);
  Mat4& inverse_bind = inverse_binds_.emplace_back(glm::make_mat4(matrix.data()));
  inverse_bind[3] = Vec4(Vec3(inverse_bind[3]) * unit, 1);
}

void Deformers::add_channel(const Object& channel, const Node& holder) {
  const std::vector<const Object*> shapes = channel.parts_of("Geometry");
  const std::vector<double> stops = (*channel.record)["FullWeights"].numbers();
  const double percent =
      channel.number("DeformPercent", (*channel.record)["DeformPercent"].number_or(0));
  // Blender writes the vertex group that masks a shape key in place of the stops.
  const auto mask =
      std::span(stops).first(shapes.size() == 1 && stops.size() > 1 ? stops.size() : 0);
  const std::size_t points = influences_.size();
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const Object& shape = *shapes[index];
    allowance_.spend(points + stops.size() + 16, 6);
    const DrivenTarget link{0, 0, weight_by_percent(stops, index, shapes.size()),
                            shapes.size() > 1};
    const std::string_view name =
        shapes.size() > 1 || channel.name.empty() ? shape.name : channel.name;
    shapes_.push_back(
        {&channel,
         {std::string(name), offsets_of(shape, "Vertices", holder.geometry_matrix(), mask, points),
          offsets_of(shape, "Normals", holder.normal_matrix(), mask, points),
          sample(link.weight_by_percent, percent)},
         link});
  }
}

void Deformers::apply(std::span<const std::uint32_t> points, Mesh& mesh, int index,
                      DrivenTargets& driven) const {
  if (!joints_.empty()) {
    allowance_.spend(joints_.size(), 16);
    WeightLists lists;
    for (const std::uint32_t point : points) {
      allowance_.spend(influences_[point].size(), 2);
      lists.influences.insert(lists.influences.end(), influences_[point].begin(),
                              influences_[point].end());
      lists.end_vertex();
    }
    mesh.skin = make_skin(joints_, inverse_binds_, std::move(lists), {holder_});
  }
  for (const auto& [channel, target, link] : shapes_) {
    allowance_.spend(points.size() + link.weight_by_percent.times.size() + 16, 6);
    DrivenTarget& added = driven.emplace(channel, link)->second;
    added.mesh = index;
    added.target = static_cast<int>(mesh.morphs.size());
    mesh.morphs.push_back({target.name, gathered(target.positions, points),
                           gathered(target.normals, points), target.weight});
  }
}

}  // namespace limber::fbx
