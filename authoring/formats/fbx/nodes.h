#pragma once

#include <map>

#include "authoring/assets/allowance.h"
#include "authoring/assets/model.h"
#include "authoring/formats/fbx/document.h"

namespace limber::fbx {

/// What an artist keys, in the file's unit and in degrees.
struct Channels {
  Vec3 translation{0};
  Vec3 rotation{0};
  Vec3 scaling{1};
};

/// How a node takes on the scaling above it. The order is that of the file's InheritType.
enum class Inheritance {
  kByAxis,         ///< Along its own axes, so that nothing shears. MotionBuilder's default.
  kMatrix,         ///< As in glTF.
  kNotTheParents,  ///< By axis, but for its parent's own: Maya's segment scale compensation.
};

/// A node with the fixed parts of FBX's chain of transforms.
class Node {
 public:
  Node(const Object& model, const Document& document, bool is_root);

  /// The whole chain comes to one transform, in metres: these two, and the keyed scaling.
  [[nodiscard]] Vec3 position(const Channels& channels) const;
  [[nodiscard]] Quat rotation(const Vec3& degrees) const;

  /// Whether turning or scaling it also moves it.
  [[nodiscard]] bool has_pivots() const {
    return rotation_pivot_ != Vec3(0) || scaling_pivot_ != Vec3(0) || scaling_offset_ != Vec3(0);
  }
  [[nodiscard]] Inheritance inheritance() const { return inheritance_; }
  /// From its mesh's numbers to its own space, in metres. Children do not inherit this.
  [[nodiscard]] Mat4 geometry_matrix() const;
  [[nodiscard]] Mat3 normal_matrix() const;

  [[nodiscard]] const Object& object() const { return *object_; }
  [[nodiscard]] const Channels& rest() const { return rest_; }

 private:
  const Object* object_;
  Channels rest_;
  float unit_;
  Quat upright_;
  Inheritance inheritance_;
  int order_ = 0;
  Quat pre_rotation_;  // With `upright_`.
  Quat post_rotation_ = kNoRotation;
  Vec3 rotation_offset_;
  Vec3 rotation_pivot_;
  Vec3 scaling_offset_;
  Vec3 scaling_pivot_;
};

struct Nodes {
  std::vector<Node> of_joint;
  std::multimap<const Object*, int> joints;  ///< An instanced node is several.
};

/// Sets the model's skeleton and is_joint.
Nodes read_nodes(const Document& document, Allowance& allowance, Model& model);

}  // namespace limber::fbx
