#include "authoring/formats/collada/meshes.h"

#include "authoring/formats/collada/materials.h"
#include "authoring/formats/collada/primitives.h"
#include "authoring/formats/collada/skins.h"
#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kWorkPerMesh = 2048;
constexpr std::size_t kWorkPerVertex = 48;
constexpr std::size_t kLongestChain = 16;

/// What lies between an instance and its geometry.
struct Chain {
  Element skin{};
  Element morph{};
  Element geometry{};
  Element vertices{};  ///< The geometry's, found once for all its primitives.
};

/// Takes a mesh from the file's unit, through any bind shape, to metres.
void reshape(Mesh& mesh, const Mat4& shape, float unit) {
  const Mat3 axes = Mat3(shape) * unit;
  const Vec3 shift = Vec3(shape[3]) * unit;
  for (Vec3& position : mesh.positions) position = axes * position + shift;
  for (MorphTarget& target : mesh.morphs) {
    for (Vec3& offset : target.positions) offset = axes * offset;
  }
  if (Mat3(shape) == Mat3(1)) return;
  const Mat3 turn = glm::transpose(glm::inverse(Mat3(shape)));
  for (Vec3& normal : mesh.normals) normal = turn * normal;
  if (glm::determinant(axes) >= 0 || mesh.topology != Topology::kTriangles) return;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
}

class MeshReader {
 public:
  MeshReader(Document& document, Package& package, const Scene& scene, Model& model)
      : document_(document), scene_(scene), model_(model), materials_(document, package, model) {}

  MorphWeights read() {
    for (const Node& node : scene_.nodes) {
      if (is(node.element, "geometry")) place(node, {}, {.geometry = node.element});
      for (const Element child : node.element.children()) {
        if (is(child, "instance_camera")) model_.ancillary_content.add("camera");
        if (is(child, "instance_light")) model_.ancillary_content.add("light");
        if (is(child, "instance_geometry") || is(child, "instance_controller")) {
          place(node, child, follow(child));
        }
      }
    }
    return std::move(weights_);
  }

 private:
  Chain follow(Element instance) {
    Chain chain;
    Element from = instance;
    std::string_view url = attribute(instance, "url");
    for (std::size_t links = 0; links < kLongestChain; ++links) {
      const Element controller = document_.find("controller", url);
      chain.geometry = document_.find("geometry", url);
      // Some exporters give a controller and its geometry one id.
      if (is(from, "instance_controller") && !controller.empty()) chain.geometry = {};
      if (!chain.geometry.empty()) return chain;
      if (controller.empty()) {
        document_.warn(from, "geometry {} is not in this file, so its mesh is left out",
                       quote(url));
        return chain;
      }
      const Element skin = controller.child("skin");
      from = skin.empty() ? controller.child("morph") : skin;
      Element& link = skin.empty() ? chain.morph : chain.skin;
      if (!link.empty() && link != from) {
        document_.warn(from, "a mesh takes one <{}>, so this one is left out", from.name());
      }
      if (link.empty()) link = from;
      url = attribute(from, "source");
    }
    document_.fail(from, "controller {} is its own source; break the cycle", quote(url));
  }

  void place(const Node& node, Element instance, Chain chain) {
    document_.spend(instance, kWorkPerMesh);
    chain.vertices = chain.geometry.child("mesh").child("vertices");
    std::optional<BoundSkin> skin;
    if (!chain.skin.empty()) {
      skin.emplace(document_, scene_, node, instance, chain.skin, model_.is_joint);
    }
    if (!chain.geometry.empty() && chain.geometry.child("mesh").empty()) {
      model_.unread_content.add(chain.geometry.child("spline").empty() ? "non-mesh shape"
                                                                       : "spline");
    }
    const MaterialBindings bindings = read_bindings(document_, instance);
    for (const Element element : chain.geometry.child("mesh").children()) {
      document_.spend(element, kWorkPerVertex);
      if (!is_primitive(element) || (!element.child("p") && !element.child("ph"))) continue;
      const int material = bind_material(element, chain, bindings);
      Mesh mesh = is(instance, "instance_geometry") && !skin && !chain.morph
                      ? plain_mesh(element, material, chain)
                      : make_mesh(element, material, chain, skin ? &*skin : nullptr);
      if (mesh.indices.empty()) continue;
      mesh.name = name_of(chain.geometry);
      mesh.node = node.joint;
      mesh.material = material;
      document_.spend(element, kWorkPerMesh + mesh.name.size() + 4 * mesh.indices.size() +
                                   (kWorkPerVertex + sizeof(Vec2) * mesh.uv_sets.size()) *
                                       mesh.positions.size());
      model_.meshes.push_back(std::move(mesh));
    }
  }

  int bind_material(Element primitive, const Chain& chain, const MaterialBindings& bindings) {
    std::vector<Element> uv_inputs = find_uv_inputs(document_, primitive, chain.vertices);
    if (std::ssize(uv_inputs) > kMaxUvSetCount) {
      model_.ancillary_content.add("UV set", uv_inputs.size() - kMaxUvSetCount);
      uv_inputs.resize(kMaxUvSetCount);
    }
    return materials_.bind(primitive, uv_inputs, bindings);
  }

  /// Scenes show one geometry many times, and a copy is quicker than reading it again.
  Mesh plain_mesh(Element element, int material, const Chain& chain) {
    const auto known = plain_meshes_.find({element, material});
    if (known != plain_meshes_.end()) return model_.meshes[known->second];
    Mesh mesh = make_mesh(element, material, chain, nullptr);
    if (!mesh.indices.empty()) plain_meshes_[{element, material}] = model_.meshes.size();
    return mesh;
  }

  Mesh make_mesh(Element element, int material, const Chain& chain, BoundSkin* skin) {
    Primitive primitive = read_primitive(document_, element, chain.vertices);
    Mesh& mesh = primitive.mesh;
    if (mesh.indices.empty()) return {};
    mesh.set_uv_sets(std::move(primitive.uv_sets),
                     material < 0 ? TextureMapping() : model_.materials[material].mapping);
    // Neighbours mostly share a colour, and converting one is slow.
    Vec4 shown(0);
    Vec4 linear(0);
    for (Vec4& colour : mesh.colours) {
      if (colour != shown) linear = from_srgb(shown = colour);
      colour = linear;
    }
    if (!chain.morph.empty()) add_morphs(primitive, chain);
    if (skin != nullptr) {
      mesh.skin = skin->for_points(primitive.points, point_count(chain));
    }
    reshape(mesh, skin != nullptr ? skin->bind_shape() : Mat4(1), scene_.unit);
    return std::move(mesh);
  }

  std::size_t point_count(const Chain& chain) {
    return document_.source(input_of(chain.vertices, "POSITION")).count;
  }

  void add_morphs(Primitive& primitive, const Chain& chain) {
    const Element targets = chain.morph.child("targets");
    const Element target_input = input_of(targets, "MORPH_TARGET");
    const Element weight_input = input_of(targets, "MORPH_WEIGHT");
    if (target_input.empty() || weight_input.empty()) {
      document_.fail(chain.morph, "the morph lacks its targets or weights; export the file again");
    }
    const Source& weights = document_.source(weight_input);
    const bool is_relative = attribute(chain.morph, "method") == "RELATIVE";
    const std::size_t points = point_count(chain);
    Mesh& mesh = primitive.mesh;
    for (const std::string_view id : document_.words_of(document_.name_array(target_input))) {
      const Element geometry = document_.find("geometry", id);
      const std::size_t index = mesh.morphs.size();
      MorphTarget& target = mesh.morphs.emplace_back();
      target.name = geometry.empty() ? std::string(id) : name_of(geometry);
      target.weight = index < weights.count ? weights.numbers[index * weights.stride] : 0;
      document_.spend(targets,
                      kWorkPerMesh + target.name.size() + sizeof(Vec3) * mesh.positions.size());
      if (geometry.empty()) {
        document_.warn(targets, "morph target {} is not in this file, so it does nothing",
                       quote(id));
        continue;
      }
      const Source& positions = positions_of(document_, geometry);
      if (positions.count != points) {
        document_.fail(geometry, "morph target {} has {} points, but its mesh has {}", quote(id),
                       positions.count, points);
      }
      target.positions.reserve(mesh.positions.size());
      for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3 position = record_of<Vec3>(positions, primitive.points[vertex]);
        target.positions.push_back(is_relative ? position : position - mesh.positions[vertex]);
      }
    }
    for (const Element named :
         {weights.element, weights.element.child("float_array"), chain.morph.parent()}) {
      Morphed& morphed = weights_[attribute(named, "id")];
      morphed.targets = mesh.morphs.size();
      morphed.meshes.push_back(static_cast<int>(model_.meshes.size()));
    }
    weights_.erase("");
  }

  Document& document_;
  const Scene& scene_;
  Model& model_;
  Materials materials_;
  MorphWeights weights_;
  std::map<std::pair<Element, int>, std::size_t> plain_meshes_;
};

}  // namespace

MorphWeights read_meshes(Document& document, Package& package, const Scene& scene, Model& model) {
  return MeshReader(document, package, scene, model).read();
}

}  // namespace limber::collada
