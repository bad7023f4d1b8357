#include "authoring/formats/gltf/gltf.h"
#include "authoring/formats/gltf/meshes.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace gltf {
namespace {

/// Each node's parent. Throws unless the nodes form trees of a sane depth.
std::vector<int> find_parents(const std::vector<Structure::Node>& nodes) {
  std::vector<int> parents(nodes.size(), kNoJoint);
  for (int node = 0; node < std::ssize(nodes); ++node) {
    for (const int child : nodes[node].children) {
      int& parent = element(parents, child, "node");
      if (parent != kNoJoint) {
        throw Error("node {} has two parents or is part of a cycle; export it again", child);
      }
      parent = node;
    }
  }
  for (int node = 0; node < std::ssize(nodes); ++node) {
    int depth = 0;
    for (int above = parents[node]; above != kNoJoint; above = parents[above]) {
      if (above == node) throw Error("node {} is part of a cycle; export it again", node);
      if (++depth <= kDeepestNode) continue;
      throw Error("node {} lies below a cycle or is nested more than {} deep; export it again",
                  node, kDeepestNode);
    }
  }
  return parents;
}

/// The default scene's nodes, parents first, and any other tree that holds joints of its skins.
std::vector<int> scene_nodes(const Structure& file, const std::vector<int>& parents) {
  std::vector<int> order;
  std::vector<bool> listed(parents.size());
  const auto add_tree_of = [&](int node) {
    element(parents, node, "node");
    if (listed[node]) return;
    while (parents[node] != kNoJoint) node = parents[node];
    for (std::vector<int> pending{node}; !pending.empty();) {
      const int next = order.emplace_back(pending.back());
      listed[next] = true;
      pending.pop_back();
      pending.insert(pending.end(), file.nodes[next].children.rbegin(),
                     file.nodes[next].children.rend());
    }
  };
  if (file.scenes.empty()) {
    for (int node = 0; node < std::ssize(parents); ++node) add_tree_of(node);
  } else {
    for (const int node : element(file.scenes, std::max(file.default_scene, 0), "scene")) {
      add_tree_of(node);
    }
  }
  std::vector<bool> skin_seen(file.skins.size());
  for (std::size_t next = 0; next < order.size();) {
    const int skin = file.nodes[order[next++]].skin;
    if (skin < 0) continue;
    const std::vector<int>& joints = element(file.skins, skin, "skin").joints;
    if (!skin_seen[skin]) std::ranges::for_each(joints, add_tree_of);
    skin_seen[skin] = true;
  }
  return order;
}

/// Returns each node's joint, or kNoJoint for those outside the scene.
std::vector<int> read_skeleton(GltfSource& source, Model& model) {
  const Structure& file = source.structure;
  const std::vector<int> parents = find_parents(file.nodes);
  source.node_of_joint = scene_nodes(file, parents);
  std::vector<int> joint_of_node(file.nodes.size(), kNoJoint);
  std::vector<Joint> joints;
  for (const int index : source.node_of_joint) {
    const Structure::Node& node = file.nodes[index];
    joint_of_node[index] = static_cast<int>(joints.size());
    joints.push_back({node.name.empty() ? fmt::format("node_{}", index) : std::string(node.name),
                      parents[index] == kNoJoint ? kNoJoint : joint_of_node[parents[index]],
                      node.transform, node.tip});
    // Motion alone often comes without a skin, and then its plain nodes are the joints.
    model.is_joint.push_back(file.skins.empty() && file.meshes.empty() && node.camera < 0);
  }
  model.skeleton = Skeleton(std::move(joints));
  for (const Structure::Skin& skin : file.skins) {
    for (const int node : skin.joints) {
      const int joint = element(joint_of_node, node, "node");
      if (joint != kNoJoint) model.is_joint[joint] = true;
    }
  }
  return joint_of_node;
}

/// VRM 0 names a thumb's bones as a finger's.
std::string renamed_for_vrm_1(const std::string& name) {
  const std::string side = name.starts_with("left") ? "left" : "right";
  if (name == side + "ThumbProximal") return side + "ThumbMetacarpal";
  return name == side + "ThumbIntermediate" ? side + "ThumbProximal" : name;
}

void read_humanoid(Item extensions, std::span<const int> joint_of_node, Model& model) {
  const auto assign = [&](std::string_view name, Item entry) {
    const std::optional<Bone> bone = bone_named(name);
    const int node = entry["node"].index();
    if (!bone || node < 0) return;
    const int joint = model.known_bones[*bone] = element(joint_of_node, node, "node");
    if (joint != kNoJoint) model.is_joint[joint] = true;
  };
  for (const Item entry : extensions["VRM"]["humanoid"]["humanBones"].elements()) {
    assign(renamed_for_vrm_1(std::string(entry["bone"].text())), entry);
  }
  for (const char* extension : {"VRMC_vrm", "VRMC_vrm_animation"}) {
    for (const Item entry : extensions[extension]["humanoid"]["humanBones"].members())
      assign(entry.key(), entry);
  }
}

template <class T>
Curve<T> read_curve(const Structure::Sampler& keys, Accessors& accessors) {
  return {keys.interpolation, accessors.read<float>(keys.times), accessors.read<T>(keys.values)};
}

Curve<Quat> to_rotations(Curve<Vec4> curve) {
  Curve<Quat> rotations{curve.interpolation, std::move(curve.times), {}};
  rotations.values.reserve(curve.values.size());
  for (const Vec4& q : curve.values) rotations.values.emplace_back(q.w, q.x, q.y, q.z);
  return rotations;
}

/// One channel holds the weights of all targets of a node's meshes, key by key, unless it drives
/// only `single_target`.
void add_morph_tracks(const Curve<float>& all, int joint, int single_target, const Model& model,
                      Accessors& accessors, Animation& animation) {
  const std::size_t rows = all.times.size() * (all.interpolation == Interpolation::kCubic ? 3 : 1);
  const std::span<const Mesh> own(std::ranges::lower_bound(model.meshes, joint, {}, &Mesh::node),
                                  std::ranges::upper_bound(model.meshes, joint, {}, &Mesh::node));
  for (const Mesh& mesh : own) {
    const std::size_t targets = single_target < 0 ? mesh.morphs.size() : 1;
    accessors.spend(1 + 2 * all.values.size() + 16 * targets);
    if (targets > 0 && all.values.size() != rows * targets) {
      throw Error("has {} weights for {} keys of {} morph targets; export it again",
                  all.values.size(), all.times.size(), targets);
    }
    for (std::size_t target = 0; target < targets; ++target) {
      MorphTrack track{static_cast<int>(&mesh - model.meshes.data()),
                       std::max(single_target, static_cast<int>(target)),
                       {all.interpolation, all.times, {}}};
      for (std::size_t row = 0; row < rows; ++row) {
        track.weight.values.push_back(all.values[row * targets + target]);
      }
      animation.morphs.push_back(std::move(track));
    }
  }
}

void read_animation(const Structure::Animation& clip, std::span<const int> joint_of_node,
                    const Model& model, Accessors& accessors, Animation& animation) {
  std::map<int, JointTrack> tracks;
  for (const auto& [target, node, path, keys, morph_target] : clip.channels) {
    if (node < 0) continue;
    const int joint = element(joint_of_node, node, "node");
    if (joint == kNoJoint) continue;
    if (path == "translation") tracks[joint].position = read_curve<Vec3>(keys, accessors);
    if (path == "rotation")
      tracks[joint].rotation = to_rotations(read_curve<Vec4>(keys, accessors));
    if (path == "scale") tracks[joint].scale = read_curve<Vec3>(keys, accessors);
    if (path == "weights") {
      add_morph_tracks(read_curve<float>(keys, accessors), joint, morph_target, model, accessors,
                       animation);
    }
  }
  for (auto& [joint, track] : tracks) {
    track.joint = joint;
    animation.joints.push_back(std::move(track));
  }
}

void count_skipped_content(const GltfSource& source, Model& model) {
  const Item root = source.document.root();
  model.unread_content.add("camera", source.version_1_camera_count);
  model.ancillary_content.add("camera", root["cameras"].size());
  model.ancillary_content.add("light", root["extensions"]["KHR_lights_punctual"]["lights"].size());
  for (const Structure::Animation& clip : source.structure.animations) {
    for (const Structure::Channel& channel : clip.channels) {
      if (is_node_path(channel.path)) continue;
      if (channel.target["extensions"]) {
        model.ancillary_content.add("animated attribute");
      } else {
        model.unread_content.add("unknown animation channel");
      }
    }
  }
}

}  // namespace
}  // namespace gltf

Model read_gltf(const Path& path, Warnings& warnings) {
  const auto source = std::make_shared<GltfSource>();
  gltf::load_source(path, *source, warnings);
  Model model;
  model.name = to_text(path);
  model.source = source;
  gltf::at_place(model.name, [&] {
    const std::vector<int> joint_of_node = gltf::read_skeleton(*source, model);
    gltf::at_place("VRM humanoid", [&] {
      gltf::read_humanoid(source->document.root()["extensions"], joint_of_node, model);
    });
    gltf::Accessors accessors(*source);
    gltf::read_meshes(*source, joint_of_node, accessors, model);
    for (const gltf::Structure::Animation& clip : source->structure.animations) {
      Animation animation{std::string(clip.name)};
      if (animation.name.empty())
        animation.name = fmt::format("animation_{}", model.animations.size());
      gltf::at_place("clip " + quote(animation.name), [&] {
        gltf::read_animation(clip, joint_of_node, model, accessors, animation);
      });
      model.animations.push_back(std::move(animation));
    }
    gltf::count_skipped_content(*source, model);
    finish_model(model);
  });
  return model;
}

bool is_vrm(const Model& model) {
  if (!model.source) return false;
  const gltf::Item extensions = model.source->document.root()["extensions"];
  return extensions["VRM"] || extensions["VRMC_vrm"];
}

}  // namespace limber
