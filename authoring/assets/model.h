#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "authoring/assets/animation.h"
#include "authoring/assets/content_counts.h"
#include "authoring/assets/material.h"
#include "runtime/rig/humanoid.h"
#include "runtime/rig/skinning.h"

namespace limber {

/// An image file's bytes, still encoded.
struct Image {
  std::string name;
  std::vector<std::uint8_t> bytes;
};

struct MorphTarget {
  std::string name;
  std::vector<Vec3> positions;  ///< Added to the mesh's, times the weight.
  std::vector<Vec3> normals;    ///< Likewise; may be empty.
  float weight = 0;             ///< Where no animation sets it.
};

enum class Topology { kTriangles, kLines, kPoints };

/// Geometry of one material. A vertex attribute is empty or as long as `positions`.
struct Mesh {
  std::string name;
  int node = 0;       ///< The joint that carries it. A skin, where there is one, places it instead.
  int material = -1;  ///< In Model::materials, or -1.
  Topology topology = Topology::kTriangles;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  /// For the diffuse texture, with its transform applied. The origin is the image's top left
  /// corner, as in glTF.
  std::vector<Vec2> uvs;
  /// Every set of the file, untransformed, for export. Empty where `uvs` is the only one.
  std::vector<std::vector<Vec2>> uv_sets;
  std::vector<Vec4> colours;  ///< Linear RGBA.
  std::vector<std::uint32_t> indices;
  std::optional<Skin> skin;
  std::vector<MorphTarget> morphs;

  /// Fills `uvs` and `uv_sets`. `mapping` is that of the diffuse texture.
  void set_uv_sets(std::vector<std::vector<Vec2>> sets, const TextureMapping& mapping);
};

struct GltfSource;

/// A character file's content. Its world pose is in metres, by the declared unit, and Y up.
struct Model {
  std::string name;
  Skeleton skeleton;           ///< Every node of the scene, plain ones too.
  std::vector<bool> is_joint;  ///< For each node, whether the file treats it as a joint.
  BoneMap known_bones;         ///< Bones that the file or the user has named.
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Animation> animations;
  /// Geometry and motion in the file that Limber cannot read, such as NURBS.
  ContentCounts unread_content;
  /// What only an export from `source` can keep, such as cameras.
  ContentCounts ancillary_content;
  /// The glTF document that this was read from, if any. An export starts from it, so that what the
  /// fields above do not hold survives. Reset it after changing what an export would hold.
  std::shared_ptr<const GltfSource> source;
};

/// The joints and the nodes that they hang from, ascending: no cameras, lights or mesh holders.
/// Where the file marks no joint, every node.
std::vector<int> rig_nodes(const Model& model);

}  // namespace limber
