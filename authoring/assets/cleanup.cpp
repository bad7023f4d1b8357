#include "authoring/assets/cleanup.h"

#include <algorithm>

namespace limber {
namespace {

/// Leaves a vertex's real influences at the front of `list`, ready for use, and zeros behind them.
int tidy_influences(std::span<Influence> list) {
  std::ranges::sort(list, {}, &Influence::slot);
  std::size_t kept = 0;
  double sum = 0;
  for (const Influence influence : list) {
    if (influence.weight <= 0) continue;
    sum += influence.weight;
    if (kept > 0 && list[kept - 1].slot == influence.slot) {
      list[kept - 1].weight += influence.weight;
    } else {
      list[kept++] = influence;
    }
  }
  for (Influence& influence : list.first(kept)) {
    influence.weight = static_cast<float>(std::min(influence.weight / sum, 1.0));
  }
  std::ranges::fill(list.subspan(kept), Influence{});
  std::ranges::sort(list.first(kept), [](const Influence& a, const Influence& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.slot < b.slot;
  });
  return static_cast<int>(kept);
}

/// T is a float, or a vector, quaternion or matrix of them.
template <class T>
bool all_finite(const std::vector<T>& values) {
  constexpr std::size_t kBytes = sizeof(T);
  const std::span numbers(reinterpret_cast<const float*>(values.data()),
                          values.size() * (kBytes / sizeof(float)));
  // Only an infinity or a NaN gives anything but 0 when multiplied by 0. Sums in lanes vectorise.
  Vec4 sum(0);
  std::size_t at = 0;
  for (; at + 4 <= numbers.size(); at += 4) {
    sum += Vec4(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]) * 0.F;
  }
  for (; at < numbers.size(); ++at) sum.x += numbers[at] * 0.F;
  return sum == Vec4(0);
}

void check_index(std::int64_t index, std::int64_t least, std::size_t count, const char* kind) {
  if (index < least || index >= static_cast<std::int64_t>(count)) {
    throw Error("refers to {} {}, but there are {}", kind, index, count);
  }
}

template <class T>
void check_attribute(const std::vector<T>& values, std::size_t vertices, const char* kind) {
  if (!values.empty() && values.size() != vertices) {
    throw Error("has {} {} for {} vertices", values.size(), kind, vertices);
  }
  if (!all_finite(values)) throw Error("has a number that is not finite among its {}", kind);
}

/// Gives each vertex that has no usable normal the area-weighted mean of its triangles'.
void complete_normals(Mesh& mesh) {
  if (mesh.normals.empty() && mesh.topology != Topology::kTriangles) return;
  if (mesh.normals.empty()) mesh.normals.assign(mesh.positions.size(), Vec3(0));
  bool complete = true;
  for (Vec3& normal : mesh.normals) {
    normal = is_finite(normal) ? direction_or(normal, Vec3(0)) : Vec3(0);
    complete = complete && normal != Vec3(0);
  }
  if (complete || mesh.normals.size() != mesh.positions.size()) return;

  std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
  for (std::size_t i = 0; mesh.topology == Topology::kTriangles && i < mesh.indices.size();
       i += 3) {
    const auto corner = [&](int k) { return glm::dvec3(mesh.positions[mesh.indices[i + k]]); };
    const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (int k = 0; k < 3; ++k) sums[mesh.indices[i + k]] += area;
  }
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    if (mesh.normals[vertex] != Vec3(0)) continue;
    const double length = glm::length(sums[vertex]);
    mesh.normals[vertex] = length > 0 ? Vec3(sums[vertex] / length) : kUp;
  }
}

void check_skin(const Skin& skin, std::size_t vertices, const Model& model) {
  if (skin.influences.size() != vertices * skin.influences_per_vertex) {
    throw Error("has weights for {} vertices, but {} vertices",
                skin.influences.size() / std::max(skin.influences_per_vertex, 1), vertices);
  }
  if (!all_finite(skin.inverse_binds)) throw Error("has a bind matrix that is not finite");
  for (const int joint : skin.joints) check_index(joint, 0, model.skeleton.size(), "joint");
}

void finish_mesh(Mesh& mesh, const Model& model) {
  const std::size_t vertices = mesh.positions.size();
  check_index(mesh.node, 0, model.skeleton.size(), "node");
  check_index(mesh.material, -1, model.materials.size(), "material");
  check_attribute(mesh.positions, vertices, "positions");
  check_attribute(mesh.uvs, vertices, "texture coordinates");
  for (const std::vector<Vec2>& set : mesh.uv_sets)
    check_attribute(set, vertices, "texture coordinates");
  check_attribute(mesh.colours, vertices, "colours");
  if (!mesh.indices.empty()) check_index(std::ranges::max(mesh.indices), 0, vertices, "vertex");
  for (MorphTarget& target : mesh.morphs) {
    if (target.positions.empty()) target.positions.assign(vertices, Vec3(0));
    if (!all_finite(target.normals)) target.normals.clear();
    check_attribute(target.positions, vertices, "morph positions");
    check_attribute(target.normals, vertices, "morph normals");
    if (!std::isfinite(target.weight)) throw Error("has a morph weight that is not finite");
  }
  if (mesh.skin) check_skin(*mesh.skin, vertices, model);

  const std::size_t corners = mesh.topology == Topology::kTriangles ? 3
                              : mesh.topology == Topology::kLines   ? 2
                                                                    : 1;
  mesh.indices.resize(mesh.indices.size() / corners * corners);
  complete_normals(mesh);
  check_attribute(mesh.normals, vertices, "normals");
}

template <class T>
void check_curve(const Curve<T>& curve) {
  const std::size_t per_key = curve.interpolation == Interpolation::kCubic ? 3 : 1;
  if (curve.values.size() != curve.times.size() * per_key) {
    throw Error("has {} values for {} key times", curve.values.size(), curve.times.size());
  }
  if (!all_finite(curve.times) || !all_finite(curve.values)) {
    throw Error("has a key that is not finite");
  }
  if (!std::ranges::is_sorted(curve.times)) throw Error("has key times that run backwards");
}

void finish_animation(Animation& animation, const Model& model) {
  for (JointTrack& track : animation.joints) {
    check_index(track.joint, 0, model.skeleton.size(), "node");
    check_curve(track.position);
    check_curve(track.rotation);
    check_curve(track.scale);
    if (track.rotation.interpolation == Interpolation::kCubic) continue;
    for (Quat& rotation : track.rotation.values) rotation = glm::normalize(rotation);
  }
  for (const MorphTrack& track : animation.morphs) {
    check_index(track.mesh, 0, model.meshes.size(), "mesh");
    check_index(track.target, 0, model.meshes[track.mesh].morphs.size(), "morph target");
    check_curve(track.weight);
  }
}

void check_material(const Material& material, const Model& model) {
  check_index(material.image, -1, model.images.size(), "image");
  std::vector numbers{material.colour, Vec4(material.emission, 0),
                      Vec4(material.roughness, material.metallic, material.alpha_cutoff, 0)};
  const auto add_numbers = [&](const UvTransform& transform) {
    numbers.insert(numbers.end(),
                   {Vec4(transform.offset, transform.scale), Vec4(transform.rotation)});
  };
  add_numbers(material.mapping.transform);
  for (const TextureMap& map : material.maps) {
    check_index(map.image, 0, model.images.size(), "image");
    add_numbers(map.mapping.transform);
  }
  if (!all_finite(numbers)) {
    throw Error("has a number that is not finite");
  }
}

template <class Part, class Finish>
void finish_each(std::vector<Part>& parts, const char* kind, const Model& model, Finish finish) {
  for (Part& part : parts) {
    try {
      finish(part, model);
    } catch (const Error& error) {
      throw Error("{} '{:.80}' {}; export the file again", kind, part.name, error.what());
    }
  }
}

}  // namespace

Skin make_skin(std::vector<int> joints, std::vector<Mat4> inverse_binds, WeightLists weights,
               const Anchor& anchor) {
  if (inverse_binds.size() < joints.size()) {
    throw Error("a skin has {} joints but {} bind matrices; export the file again", joints.size(),
                inverse_binds.size());
  }
  inverse_binds.resize(joints.size());
  for (const Influence& influence : weights.influences) {
    if (!std::isfinite(influence.weight)) {
      throw Error("a skin has a weight that is not finite; export the file again");
    }
    if (influence.weight > 0 && influence.slot >= joints.size()) {
      throw Error("a skin weight refers to joint {}, but the skin has {}; export the file again",
                  influence.slot, joints.size());
    }
  }
  const std::size_t vertices = weights.ends.size();
  const auto list_of = [&](std::size_t vertex) {
    const std::size_t start = vertex == 0 ? 0 : weights.ends[vertex - 1];
    return std::span(weights.influences).subspan(start, weights.ends[vertex] - start);
  };
  int width = 1;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    width = std::max(width, tidy_influences(list_of(vertex)));
  }
  if (width > kMostInfluences) {
    throw Error("a vertex has {} weights, and the limit is {}; limit them when exporting", width,
                kMostInfluences);
  }

  const auto anchor_slot = static_cast<std::uint32_t>(joints.size());
  Skin skin{std::move(joints), std::move(inverse_binds), width,
            std::vector<Influence>(vertices * width)};
  bool anchored = false;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    const std::span<const Influence> list = list_of(vertex);
    Influence* const row = &skin.influences[vertex * width];
    std::copy_n(list.begin(), std::min<std::size_t>(list.size(), width), row);
    if (row->weight > 0) continue;
    *row = {anchor_slot, 1};
    anchored = true;
  }
  if (anchored) {
    skin.joints.push_back(anchor.joint);
    skin.inverse_binds.push_back(anchor.inverse_bind);
  }
  return skin;
}

void finish_model(Model& model) {
  model.is_joint.resize(model.skeleton.size());
  finish_each(model.materials, "material", model, check_material);
  finish_each(model.meshes, "mesh", model, finish_mesh);
  finish_each(model.animations, "clip", model, finish_animation);
}

}  // namespace limber
