#include "authoring/formats/fbx/meshes.h"

#include "authoring/assets/polygons.h"
#include "authoring/formats/fbx/materials.h"
#include "authoring/formats/fbx/polygons.h"

namespace limber::fbx {
namespace {

constexpr std::uint32_t kNoVertex = ~0U;

/// Makes the meshes of one Geometry under one node, one for each material.
class MeshMaker {
 public:
  MeshMaker(const Object& geometry, const Node& holder, Allowance& allowance)
      : polygons(geometry, allowance),
        record_(*geometry.record),
        holder_(holder),
        allowance_(allowance),
        normals_(record_["LayerElementNormal"], "Normals", "NormalsIndex", 3, polygons),
        colours_(record_["LayerElementColor"], "Colors", "ColorIndex", 4, polygons),
        latest_(polygons.points.size(), kNoVertex) {
    for (const Record& child : record_.children) {
      if (child.name != "LayerElementUV" || std::ssize(uv_sets_) == kMaxUvSetCount) continue;
      LayerElement set(child, "UV", "UVIndex", 2, polygons);
      if (set.empty()) continue;
      allowance.spend(polygons.corners.size(), 2);
      uv_sets_.push_back(std::move(set));
      uv_names.push_back(child["Name"].text());
    }
  }

  /// Leaves each vertex's control point in `points`.
  Mesh make(std::span<const std::uint32_t> chosen, const TextureMapping& color_mapping,
            std::vector<std::uint32_t>& points) {
    const Mat4 placed = holder_.geometry_matrix();
    const Mat3 turned = holder_.normal_matrix();
    const auto size_of = [&](std::uint32_t polygon) {
      return polygons.starts[polygon + 1] - polygons.starts[polygon];
    };
    Mesh mesh;
    vertex_uvs_.assign(uv_sets_.size(), {});
    const bool is_solid =
        std::ranges::any_of(chosen, [&](std::uint32_t polygon) { return size_of(polygon) > 2; });
    mesh.topology = is_solid ? Topology::kTriangles : Topology::kLines;

    // A test of an ear costs far less than storing a number.
    const std::function<void(std::size_t)> spend = [&](std::size_t work) {
      allowance_.spend(work / 16);
    };
    std::vector<std::uint32_t> ring;
    for (const std::uint32_t polygon : chosen) {
      ring.clear();
      for (std::uint32_t corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1];
           ++corner) {
        const std::uint32_t point = polygons.corners[corner];
        const Corner attributes{point, normals_.at(polygon, corner, point),
                                colours_.at(polygon, corner, point)};
        for (std::size_t set = 0; set < uv_sets_.size(); ++set)
          uvs_[set] = uv_sets_[set].at(polygon, corner, point);
        ring.push_back(vertex_for(attributes));
        if (ring.back() == mesh.positions.size())
          mesh.positions.emplace_back(placed * Vec4(polygons.points[point], 1));
      }
      if (is_solid) triangulate(std::array{Ring(ring)}, mesh.positions, spend, mesh.indices);
      if (!is_solid && ring.size() == 2)
        mesh.indices.insert(mesh.indices.end(), ring.begin(), ring.end());
    }
    if (is_solid && glm::determinant(turned) < 0) {
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }

    for (const auto& [corner, earlier] : vertices_) {
      points.push_back(corner.point);
      latest_[corner.point] = kNoVertex;
      if (!normals_.empty()) mesh.normals.push_back(turned * corner.normal);
      if (!colours_.empty()) mesh.colours.push_back(corner.colour);
    }
    for (std::vector<Vec2>& set : vertex_uvs_) {
      for (Vec2& uv : set) uv.y = 1 - uv.y;
    }
    mesh.set_uv_sets(std::move(vertex_uvs_), color_mapping);
    vertices_.clear();
    return mesh;
  }

  const Polygons polygons;
  std::vector<std::string_view> uv_names;

 private:
  /// Corners that are alike in all of this and in their UVs are one vertex.
  struct Corner {
    std::uint32_t point;
    Vec3 normal;
    Vec4 colour;

    bool operator==(const Corner&) const = default;
  };

  struct Vertex {
    Corner corner;
    std::uint32_t earlier;  ///< At the same point.
  };

  std::uint32_t vertex_for(const Corner& corner) {
    // The hub of a great fan is seldom shared, and is not worth a long search.
    constexpr int kMostTries = 32;
    std::uint32_t vertex = latest_[corner.point];
    for (int tries = 0; vertex != kNoVertex && tries < kMostTries;
         ++tries, vertex = vertices_[vertex].earlier) {
      if (vertices_[vertex].corner == corner && has_current_uvs(vertex)) return vertex;
    }
    for (std::size_t set = 0; set < uv_sets_.size(); ++set) vertex_uvs_[set].push_back(uvs_[set]);
    vertices_.push_back({corner, latest_[corner.point]});
    return latest_[corner.point] = static_cast<std::uint32_t>(vertices_.size() - 1);
  }

  [[nodiscard]] bool has_current_uvs(std::uint32_t vertex) const {
    for (std::size_t set = 0; set < uv_sets_.size(); ++set) {
      if (vertex_uvs_[set][vertex] != uvs_[set]) return false;
    }
    return true;
  }

  const Record& record_;
  const Node& holder_;
  Allowance& allowance_;
  LayerElement normals_;
  LayerElement colours_;
  std::vector<LayerElement> uv_sets_;
  std::array<Vec2, kMaxUvSetCount> uvs_{};     // Of the current corner.
  std::vector<std::vector<Vec2>> vertex_uvs_;  // By set, then by vertex.
  std::vector<std::uint32_t> latest_;          // The last vertex that was made at each point.
  std::vector<Vertex> vertices_;
};

// How many numbers a record's arrays hold, which each instance of it reads again.
std::size_t count_numbers(const Record& record) {
  std::size_t count = record.values.size() + 1;
  for (const Value& value : record.values) count += value.count;
  for (const Record& child : record.children) count += count_numbers(child);
  return count;
}

}  // namespace

DrivenTargets read_meshes(const Scene& scene, Allowance& allowance, Model& model,
                          Warnings& warnings) {
  Materials materials(scene, allowance, model, warnings);
  DrivenTargets driven;
  for (int joint = 0; joint < model.skeleton.size(); ++joint) {
    const Node& holder = scene.nodes.of_joint[joint];
    const std::vector<const Object*> slots = holder.object().parts_of("Material");
    for (const Object* geometry : holder.object().parts_of("Geometry", "Mesh")) {
      allowance.spend(count_numbers(*geometry->record) + geometry->parts.size() + 128, 2);
      MeshMaker maker(*geometry, holder, allowance);
      const Deformers deformers(*geometry, maker.polygons.points.size(), scene.nodes, joint,
                                scene.document.metres_per_unit(), allowance);
      for (const auto& [slot, polygons] : maker.polygons.by_material) {
        allowance.spend(256);
        std::vector<std::uint32_t> points;
        const int material =
            slot < slots.size() ? materials.bind(*slots[slot], maker.uv_names) : -1;
        Mesh mesh = maker.make(
            polygons, material < 0 ? TextureMapping() : model.materials[material].mapping, points);
        mesh.material = material;
        mesh.name = model.skeleton[joint].name;
        mesh.node = joint;
        deformers.apply(points, mesh, static_cast<int>(model.meshes.size()), driven);
        model.meshes.push_back(std::move(mesh));
      }
    }
  }
  return driven;
}

}  // namespace limber::fbx
