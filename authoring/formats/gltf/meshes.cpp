#include "authoring/formats/gltf/meshes.h"

#include "authoring/assets/polygons.h"
#include "authoring/formats/text/words.h"

namespace limber::gltf {
namespace {

constexpr std::size_t kCostOfAPart = 64;  // What an empty mesh or morph target takes, in numbers.

TextureMapping mapping_of(Item texture) {
  const Item transform = texture["extensions"]["KHR_texture_transform"];
  const Item set = (transform["texCoord"] ? transform : texture)["texCoord"];
  return {std::max(set.index(), 0),
          {transform["offset"].numbers(Vec2(0)), transform["rotation"].number(0.F),
           transform["scale"].numbers(Vec2(1))}};
}

/// Restates strips, loops and fans as separate triangles or lines.
void set_indices(int mode, std::vector<std::uint32_t> order, Mesh& mesh) {
  mesh.topology = mode == kPoints      ? Topology::kPoints
                  : mode <= kLineStrip ? Topology::kLines
                                       : Topology::kTriangles;
  switch (mode) {
    case kPoints:
    case kLines:
    case kTriangles:
      mesh.indices = std::move(order);
      return;
    case kLineLoop:
      if (!order.empty()) order.push_back(order[0]);
      [[fallthrough]];
    case kLineStrip:
      return unfold(Strip::kLines, order, mesh.indices);
    case kTriangleStrip:
      return unfold(Strip::kTriangles, order, mesh.indices);
    case kTriangleFan:
      return unfold(Strip::kFan, order, mesh.indices);
    default:
      throw Error("has primitive mode {}, which glTF does not define; export it again", mode);
  }
}

/// Renumbers `indices` to count only the vertices that they use, and returns those.
std::vector<std::uint32_t> keep_used_vertices(std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (std::uint32_t& index : indices) index = std::ranges::lower_bound(used, index) - used.begin();
  return used;
}

class MeshReader {
 public:
  MeshReader(const GltfSource& source, std::span<const int> joint_of_node, Accessors& accessors,
             Model& model)
      : source_(source),
        joint_of_node_(joint_of_node),
        accessors_(accessors),
        model_(model),
        image_entries_(source.document.root()["images"]) {}

  void read_material(Item material) {
    const Item glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    const Item surface = material["pbrMetallicRoughness"];
    const bool metal = !glossy;
    const Item texture = metal ? surface["baseColorTexture"] : glossy["diffuseTexture"];
    const Item colour = metal ? surface["baseColorFactor"] : glossy["diffuseFactor"];
    const std::string_view alpha = material["alphaMode"].text();
    const bool lit = !material["extensions"]["KHR_materials_unlit"];
    model_.materials.push_back({
        .name = std::string(name_of(material)),
        .colour = colour.numbers(Vec4(1)),
        .image = image_of(texture["index"].index()),
        .roughness = metal ? surface["roughnessFactor"].number(1.F)
                           : 1 - glossy["glossinessFactor"].number(1.F),
        .metallic = metal && lit ? surface["metallicFactor"].number(1.F) : 0,
        .alpha = alpha == "MASK"    ? Alpha::kMask
                 : alpha == "BLEND" ? Alpha::kBlend
                                    : Alpha::kOpaque,
        .alpha_cutoff = material["alphaCutoff"].number(0.5F),
        .double_sided = material["doubleSided"].flag(),
    });
    mappings_.push_back(mapping_of(texture));
  }

  void read_node(int joint) {
    const Structure::Node& node = source_.structure.nodes[source_.node_of_joint[joint]];
    if (node.mesh < 0) return;
    const Structure::Mesh& whole = element(source_.structure.meshes, node.mesh, "mesh");
    const std::string name =
        whole.name.empty() ? model_.skeleton[joint].name : std::string(whole.name);
    std::map<int, int> uses;
    for (const Structure::Primitive& part : whole.primitives)
      ++uses[find(part.attributes, "POSITION")];
    for (const Structure::Primitive& part : whole.primitives) {
      accessors_.spend(kCostOfAPart * (1 + part.targets.size()) + name.size());
      const int positions = find(part.attributes, "POSITION");
      if (positions < 0) continue;
      Mesh& mesh = model_.meshes.emplace_back();
      mesh.name = name;
      mesh.node = joint;
      at_place("mesh " + quote(name), [&] {
        read_geometry(part, uses[positions] > 1, mesh);
        read_skin(part, node.skin, mesh);
        read_morphs(part, node, mesh);
      });
    }
  }

 private:
  static int find(const Attributes& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? -1 : found->second;
  }

  int image_of(int texture) {
    if (texture < 0) return -1;
    const int image = element(source_.structure.image_of_texture, texture, "texture");
    if (image < 0 || element(source_.images, image, "image").empty()) return -1;
    const auto [found, added] = images_.emplace(image, model_.images.size());
    if (added) {
      const ByteView bytes = source_.images[image];
      model_.images.push_back(
          {std::string(name_of(image_entries_.element(image))), {bytes.begin(), bytes.end()}});
    }
    return found->second;
  }

  /// An attribute of the vertices in use. Components that the file leaves out stay as in `filler`.
  template <class T>
  std::vector<T> gather(int accessor, int least_width = T::length(), T filler = T(0)) {
    if (accessor < 0) return {};
    const int width = std::clamp(accessors_.width_of(accessor), least_width, T::length());
    if (accessors_.count_of(accessor) != vertex_count_) {
      throw Error("accessor {} has {} elements for {} vertices; export it again", accessor,
                  accessors_.count_of(accessor), vertex_count_);
    }
    if (vertices_.size() == vertex_count_ && width == T::length())
      return accessors_.read<T>(accessor);
    const Numbers& all = accessors_.numbers(accessor, width);
    accessors_.spend(vertices_.size() * T::length());
    std::vector<T> values(vertices_.size(), filler);
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::copy_n(&all.values[std::size_t{vertices_[i]} * width], width, &values[i].x);
    }
    return values;
  }

  /// Primitives that share vertices, as a VRM's do, each keep only their own.
  void read_geometry(const Structure::Primitive& part, bool shared, Mesh& mesh) {
    const int positions = find(part.attributes, "POSITION");
    vertex_count_ = accessors_.count_of(positions);
    if (!shared || part.indices < 0) accessors_.spend(vertex_count_);
    std::vector<std::uint32_t> order =
        part.indices < 0 ? count_up(vertex_count_) : accessors_.indices(part.indices);
    if (!order.empty() && std::ranges::max(order) >= vertex_count_) {
      throw Error("refers to vertex {}, but there are {}; export it again", std::ranges::max(order),
                  vertex_count_);
    }
    vertices_ = shared ? keep_used_vertices(order) : count_up(vertex_count_);
    set_indices(part.mode, std::move(order), mesh);

    mesh.material = std::max(part.material, -1);
    const TextureMapping mapping =
        part.material < 0 ? TextureMapping() : element(mappings_, part.material, "material");
    mesh.positions = gather<Vec3>(positions);
    mesh.normals = gather<Vec3>(find(part.attributes, "NORMAL"));
    mesh.colours = gather(find(part.attributes, "COLOR_0"), 3, Vec4(1));
    mesh.uvs = gather<Vec2>(find(part.attributes, fmt::format("TEXCOORD_{}", mapping.uv_set)));
    mapping.transform.apply(mesh.uvs);
  }

  void read_skin(const Structure::Primitive& part, int skin, Mesh& mesh) {
    if (skin < 0) return;
    WeightLists weights = accessors_.weights(part.attributes, vertices_);
    if (weights.ends.empty()) return;
    std::vector<int> joints;
    for (const int node : element(source_.structure.skins, skin, "skin").joints) {
      joints.push_back(element(joint_of_node_, node, "node"));
    }
    mesh.skin =
        make_skin(std::move(joints), accessors_.inverse_binds(skin), std::move(weights), {});
  }

  void read_morphs(const Structure::Primitive& part, const Structure::Node& node, Mesh& mesh) {
    const Structure::Mesh& whole = source_.structure.meshes[node.mesh];

    const std::vector<float>& weights = node.weights.empty() ? whole.weights : node.weights;
    for (std::size_t i = 0; i < part.targets.size(); ++i) {
      const Item name = whole.target_names.element(i);
      MorphTarget& target = mesh.morphs.emplace_back();
      target.name = name.is_text() ? std::string(name.text()) : fmt::format("morph_{}", i);
      target.positions = gather<Vec3>(find(part.targets[i], "POSITION"));
      target.normals = gather<Vec3>(find(part.targets[i], "NORMAL"));
      target.weight = i < weights.size() ? weights[i] : 0;
      accessors_.spend(target.name.size() + (target.positions.empty() ? 3 * vertices_.size() : 0));
    }
  }

  const GltfSource& source_;
  std::span<const int> joint_of_node_;
  Accessors& accessors_;
  Model& model_;
  Item image_entries_;
  std::vector<TextureMapping> mappings_;  ///< For each material.
  std::map<int, int> images_;     ///< The model's index for each of the file's that is in use.
  std::size_t vertex_count_ = 0;  ///< Of the primitive in hand, and below, those that it keeps.
  std::vector<std::uint32_t> vertices_;
};

}  // namespace

void read_meshes(const GltfSource& source, std::span<const int> joint_of_node, Accessors& accessors,
                 Model& model) {
  MeshReader reader(source, joint_of_node, accessors, model);
  for (const Item material : source.document.root()["materials"].elements()) {
    at_place(fmt::format("material {}", model.materials.size()),
             [&] { reader.read_material(material); });
  }
  for (int joint = 0; joint < model.skeleton.size(); ++joint) reader.read_node(joint);
}

}  // namespace limber::gltf
