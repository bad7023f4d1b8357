#include <set>

#include "authoring/formats/gltf/export_materials.h"

namespace limber::gltf {
namespace {

constexpr int kStepsBetweenKeys = 8;

bool are_alike(const Mat4& a, const Mat4& b) {
  for (int column = 0; column < 4; ++column) {
    if (glm::length(a[column] - b[column]) > 1e-5F * glm::length(a[column])) return false;
  }
  return true;
}

/// A glTF skin, which engines expect all parts of a character to share where they can.
struct SharedSkin {
  std::vector<int> joints;
  std::vector<Mat4> inverse_binds;
  std::map<int, std::uint32_t> slot_of_joint;

  [[nodiscard]] bool agrees_with(const Skin& skin) const {
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
      if (slot_of_joint.contains(skin.joints[slot]) && !find(skin, slot)) return false;
    }
    return true;
  }

  /// Returns the slot here of each of the skin's.
  std::vector<std::uint32_t> take_in(const Skin& skin) {
    const bool first = joints.empty();
    std::vector<std::uint32_t> slots;
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
      const std::optional<std::uint32_t> found = first ? std::nullopt : find(skin, slot);
      slots.push_back(found.value_or(joints.size()));
      if (found) continue;
      slot_of_joint.emplace(skin.joints[slot], joints.size());
      joints.push_back(skin.joints[slot]);
      inverse_binds.push_back(skin.inverse_binds[slot]);
    }
    return slots;
  }

  [[nodiscard]] std::optional<std::uint32_t> find(const Skin& skin, std::size_t slot) const {
    const auto found = slot_of_joint.find(skin.joints[slot]);
    if (found == slot_of_joint.end() ||
        !are_alike(inverse_binds[found->second], skin.inverse_binds[slot])) {
      return std::nullopt;
    }
    return found->second;
  }
};

bool repeats_a_joint(const Skin& skin) {
  return std::set(skin.joints.begin(), skin.joints.end()).size() < skin.joints.size();
}

/// The meshes that become the primitives of one glTF mesh.
struct Group {
  int node = 0;
  int skin = -1;
  std::vector<std::string> targets;
  bool operator<(const Group& other) const {
    return std::tie(node, skin, targets) < std::tie(other.node, other.skin, other.targets);
  }
};

class ModelWriter {
 public:
  ModelWriter(const Model& model, Builder& builder)
      : model_(model), builder_(builder), json_(builder.json) {}

  void add_nodes() {
    Json scene{{"nodes", Json::array()}};
    for (int index = 0; index < model_.skeleton.size(); ++index) {
      const Joint& joint = model_.skeleton[index];
      Json node{{"name", joint.name}};
      set_transform(joint.rest, node);
      if (joint.tip) node["extras"][kTipExtra] = {joint.tip->x, joint.tip->y, joint.tip->z};
      append(json_, "nodes", std::move(node));
      if (joint.parent == kNoJoint) {
        append(scene, "nodes", index);
      } else {
        append(json_["nodes"][joint.parent], "children", index);
      }
    }
    json_["scene"] = append(json_, "scenes", std::move(scene));
  }

  void add_materials() {
    MaterialWriter writer(model_, builder_);
    for (const Material& material : model_.materials)
      uv_set_counts_.push_back(writer.add_material(material));
  }

  /// Returns the node that holds it, or kNoJoint for a mesh with nothing to draw.
  int add_mesh(const Mesh& mesh) {
    if (mesh.indices.empty()) return kNoJoint;
    Json primitive = primitive_of(mesh);
    Group group{mesh.node, -1, {}};
    if (mesh.skin) {
      group.skin = skin_for(*mesh.skin);
      primitive["attributes"].update(
          builder_.add_weights(*mesh.skin, skins_[group.skin].take_in(*mesh.skin)));
    }
    for (const MorphTarget& target : mesh.morphs) group.targets.push_back(target.name);
    const auto [found, added] = holders_.emplace(group, 0);
    if (added) found->second = add_holder(group, mesh);
    append(json_["meshes"][index_of(json_["nodes"][found->second]["mesh"])], "primitives",
           std::move(primitive));
    return found->second;
  }

  /// Importers make bones only of nodes that a skin lists, so the other joints get one too.
  void add_skins() {
    for (SharedSkin& skin : skins_) {
      const int matrices = builder_.add_inverse_binds(std::move(skin.inverse_binds));
      append(json_, "skins", {{"joints", skin.joints}, {"inverseBindMatrices", matrices}});
    }
    std::set<int> listed;
    for (const SharedSkin& skin : skins_) listed.insert(skin.joints.begin(), skin.joints.end());
    std::vector<int> joints;
    for (int node = 0; node < model_.skeleton.size(); ++node) {
      if (is_joint(node)) joints.push_back(node);
    }
    if (!std::ranges::includes(listed, joints)) {
      append(json_, "skins", {{"name", "Skeleton"}, {"joints", joints}});
    }
  }

 private:
  [[nodiscard]] bool is_joint(int node) const {
    return node < std::ssize(model_.is_joint) && model_.is_joint[node];
  }

  template <class T>
  void add_attribute(const std::vector<T>& values, const char* name, Use use, Json& attributes) {
    if (!values.empty())
      attributes[name] = builder_.add_floats(as_floats(values), T::length(), use);
  }

  Json primitive_of(const Mesh& mesh) {
    std::vector<Vec3> normals = mesh.normals;
    for (Vec3& normal : normals) normal = direction_or(normal, kUp);
    std::vector<Vec4> colours = mesh.colours;
    for (Vec4& colour : colours) colour = glm::clamp(colour, 0.F, 1.F);
    std::vector<std::vector<Vec2>> uv_sets = mesh.uv_sets;
    if (uv_sets.empty() && !mesh.uvs.empty()) uv_sets.push_back(mesh.uvs);
    if (mesh.material >= 0 && std::ssize(uv_sets) < uv_set_counts_[mesh.material]) {
      uv_sets.resize(uv_set_counts_[mesh.material], std::vector(mesh.positions.size(), Vec2(0)));
    }
    Json primitive{{"material", mesh.material}, {"indices", builder_.add_indices(mesh.indices)}};
    if (mesh.topology == Topology::kLines) primitive["mode"] = kLines;
    if (mesh.topology == Topology::kPoints) primitive["mode"] = kPoints;
    Json& attributes = primitive["attributes"];
    add_attribute(mesh.positions, "POSITION", Use::kPositions, attributes);
    add_attribute(normals, "NORMAL", Use::kAttribute, attributes);
    for (std::size_t set = 0; set < uv_sets.size(); ++set) {
      add_attribute(uv_sets[set], fmt::format("TEXCOORD_{}", set).c_str(), Use::kAttribute,
                    attributes);
    }
    add_attribute(colours, "COLOR_0", Use::kAttribute, attributes);
    for (const MorphTarget& morph : mesh.morphs) {
      Json target;
      add_attribute(morph.positions, "POSITION", Use::kMorph, target);
      if (!normals.empty()) add_attribute(morph.normals, "NORMAL", Use::kMorph, target);
      append(primitive, "targets", std::move(target));
    }
    return primitive;
  }

  /// Merging two slots of one skin could give a vertex one joint twice, so such a skin starts anew.
  int skin_for(const Skin& skin) {
    const auto fits = [&](const SharedSkin& shared) { return shared.agrees_with(skin); };
    const auto found = repeats_a_joint(skin) ? skins_.end() : std::ranges::find_if(skins_, fits);
    const auto index = static_cast<int>(found - skins_.begin());
    if (found == skins_.end()) skins_.emplace_back();
    return index;
  }

  /// A node holds one mesh, and importers dislike a bone that holds one itself.
  int add_holder(const Group& group, const Mesh& mesh) {
    Json json{{"name", mesh.name}};
    for (const MorphTarget& target : mesh.morphs) append(json, "weights", target.weight);
    if (!group.targets.empty()) json["extras"]["targetNames"] = group.targets;
    int node = group.node;
    if (is_joint(node) || json_["nodes"][node].contains("mesh")) {
      node = append(json_, "nodes", {{"name", mesh.name + "_mesh"}});
      append(json_["nodes"][group.node], "children", node);
    }
    json_["nodes"][node]["mesh"] = append(json_, "meshes", std::move(json));
    if (group.skin >= 0) json_["nodes"][node]["skin"] = group.skin;
    return node;
  }

  const Model& model_;
  Builder& builder_;
  Json& json_;
  std::vector<int> uv_set_counts_;  ///< That each material needs.
  std::vector<SharedSkin> skins_;
  std::map<Group, int> holders_;
};

/// glTF keys all of a mesh's targets at the same times and in one way. Curves that differ are
/// restated as lines.
Channel merge_weights(const std::vector<const Curve<float>*>& curves, const Mesh& mesh, int node) {
  std::set<float> times;
  bool steps = true;
  for (const Curve<float>* curve : curves) {
    steps = steps && (curve == nullptr || curve->interpolation == Interpolation::kStep);
  }
  for (const Curve<float>* curve : curves) {
    if (curve == nullptr) continue;
    times.insert(curve->times.begin(), curve->times.end());
    for (std::size_t key = 1; key < curve->times.size() && !steps; ++key) {
      const float from = curve->times[key - 1];
      const float to = curve->times[key];
      if (curve->interpolation == Interpolation::kStep) times.insert(std::nextafter(to, from));
      for (int step = 1; curve->interpolation == Interpolation::kCubic && step < kStepsBetweenKeys;
           ++step) {
        times.insert(glm::mix(from, to, static_cast<float>(step) / kStepsBetweenKeys));
      }
    }
  }
  Channel channel{{{"node", node}, {"path", "weights"}},
                  steps ? Interpolation::kStep : Interpolation::kLinear,
                  {times.begin(), times.end()}};
  for (const float time : times) {
    for (std::size_t target = 0; target < curves.size(); ++target) {
      channel.values.push_back(curves[target] != nullptr ? sample(*curves[target], time)
                                                         : mesh.morphs[target].weight);
    }
  }
  return channel;
}

}  // namespace

std::vector<int> add_model(const Model& model, Builder& builder) {
  ModelWriter writer(model, builder);
  writer.add_nodes();
  writer.add_materials();
  std::vector<int> node_of_mesh;
  node_of_mesh.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) node_of_mesh.push_back(writer.add_mesh(mesh));
  writer.add_skins();
  return node_of_mesh;
}

std::vector<Channel> morph_channels(const Animation& animation, const Model& model,
                                    std::span<const int> node_of_mesh) {
  std::map<int, std::pair<const Mesh*, std::vector<const Curve<float>*>>> by_node;
  for (const MorphTrack& track : animation.morphs) {
    if (node_of_mesh[track.mesh] == kNoJoint || track.weight.times.empty()) continue;
    auto& [mesh, curves] = by_node[node_of_mesh[track.mesh]];
    mesh = &model.meshes[track.mesh];
    curves.resize(mesh->morphs.size());
    curves[track.target] = &track.weight;
  }
  std::vector<Channel> channels;
  channels.reserve(by_node.size());
  for (const auto& [node, entry] : by_node)
    channels.push_back(merge_weights(entry.second, *entry.first, node));
  return channels;
}

}  // namespace limber::gltf
