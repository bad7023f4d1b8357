#pragma once

// Skins and blend shapes act on control points, each of which may be several of a mesh's vertices.

#include <span>

#include "authoring/formats/fbx/nodes.h"

namespace limber::fbx {

/// A morph target that a blend shape channel drives. A channel may pass through several shapes.
struct DrivenTarget {
  int mesh = 0;
  int target = 0;
  Curve<float> weight_by_percent{};
  bool is_one_of_several = false;
};

using DrivenTargets = std::multimap<const Object*, DrivenTarget>;

/// A Geometry's skin and blend shapes, as they act under one node.
class Deformers {
 public:
  Deformers(const Object& geometry, std::size_t points, const Nodes& nodes, int holder, float unit,
            Allowance& allowance);

  /// Gives a mesh, whose vertices stand at `points`, its skin and its morph targets. `index` is its
  /// place in the model.
  void apply(std::span<const std::uint32_t> points, Mesh& mesh, int index,
             DrivenTargets& driven) const;

 private:
  struct Shape {
    const Object* channel;
    MorphTarget target;  ///< For each control point.
    DrivenTarget link;
  };

  void add_cluster(const Object& cluster, const Nodes& nodes, float unit);
  void add_channel(const Object& channel, const Node& holder);

  Allowance& allowance_;
  int holder_;
  std::vector<int> joints_;
  std::vector<Mat4> inverse_binds_;
  std::vector<std::vector<Influence>> influences_;  ///< For each control point.
  std::vector<Shape> shapes_;
};

}  // namespace limber::fbx
