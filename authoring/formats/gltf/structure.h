#pragma once

// The parts of a glTF 2.0 document that are looked up often, with the specification's numbers.
// Indices here are -1 where there is none, and are not yet checked.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/assets/animation.h"
#include "authoring/formats/gltf/item.h"

namespace limber::gltf {

enum ComponentType {
  kByte = 5120,
  kUnsignedByte,
  kShort,
  kUnsignedShort,
  kInt,
  kUnsignedInt,
  kFloat
};
enum Mode { kPoints, kLines, kLineLoop, kLineStrip, kTriangles, kTriangleStrip, kTriangleFan };
enum Target { kVertexBuffer = 34962, kIndexBuffer };

inline constexpr const char* kDraco = "KHR_draco_mesh_compression";
inline constexpr const char* kMeshopt = "EXT_meshopt_compression";
/// Among a node's extras: Joint::tip, for which glTF has no place.
inline constexpr const char* kTipExtra = "boneTip";

/// An accessor for each name.
using Attributes = std::map<std::string, int>;

struct Structure {
  struct View {
    int buffer;
    std::size_t offset, length, stride;
  };

  /// Where elements lie in a view.
  struct Layout {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    int width = 1;  ///< Numbers in an element; 0 for a type that glTF does not define.
    int component = 0;
    bool normalised = false;
  };

  struct Accessor {
    Layout layout;
    Layout sparse_places, sparse_values;  ///< Both have a count of 0 unless it is sparse.
    Item item;
  };

  struct Node {
    std::string_view name;
    int mesh, skin, camera;
    std::vector<int> children;
    Transform transform;
    std::optional<Vec3> tip;
    std::vector<float> weights;
  };

  struct Primitive {
    Attributes attributes;
    int indices, material, mode;
    std::vector<Attributes> targets;
    Item draco;
  };

  struct Mesh {
    std::string_view name;
    std::vector<Primitive> primitives;
    std::vector<float> weights;
    Item target_names;
  };

  struct Skin {
    std::vector<int> joints;
    int inverse_binds;
    Mat4 bind_shape;  ///< Only glTF 1 has one.
  };

  struct Sampler {
    int times, values;
    Interpolation interpolation;
  };

  struct Channel {
    Item target;
    int node;
    std::string_view path;
    Sampler keys;
    int morph_target = -1;  ///< The one target that a "weights" channel drives, or -1 for all.
  };

  struct Animation {
    Item item;
    std::string_view name;
    std::vector<Channel> channels;
  };

  std::vector<View> views;
  std::vector<Accessor> accessors;
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
  std::vector<int> image_of_texture;
  std::vector<std::vector<int>> scenes;  ///< The root nodes of each.
  int default_scene = -1;
};

/// Whether a channel's `path` is one of the four that core glTF defines.
bool is_node_path(std::string_view path);

/// Nothing where it has none, or one that is no text.
std::string_view name_of(Item object);

/// It refers to the document, which must outlive it.
Structure read_structure(Item document);

}  // namespace limber::gltf
