#include "authoring/formats/fbx/nodes.h"

#include <array>

#include "authoring/assets/cleanup.h"

namespace limber::fbx {
namespace {

/// The axes of each rotation order, as they are applied. The last is "spheric XYZ".
constexpr std::array<std::array<int, 3>, 7> kOrders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}, {0, 1, 2}}};

Quat from_degrees(const Vec3& degrees, int order = 0) {
  Quat rotation = kNoRotation;
  for (const int axis : kOrders[order]) {
    if (degrees[axis] == 0) continue;
    const float half = glm::radians(degrees[axis]) / 2;
    const float sine = std::sin(half);
    rotation =
        Quat(std::cos(half), axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0) *
        rotation;
  }
  return rotation;
}

const Object* first_parent(const Object& model) {
  for (const auto& [owner, property] : model.owners) {
    if (property.empty() && owner->is("Model")) return owner;
  }
  return nullptr;
}

[[noreturn]] void fail_on_depth(const Object& model) {
  throw Error("{} lies in a cycle or is nested more than {} deep; export it again", model.title(),
              kDeepestNode);
}

/// A cycle need not hang from the scene, so walking down would not meet it.
void check_for_cycles(const Document& document, Allowance& allowance) {
  for (const Object& object : document.objects()) {
    int depth = 0;
    for (const Object* above = &object; above != nullptr && above->is("Model");
         above = first_parent(*above)) {
      if (depth++ > kDeepestNode) fail_on_depth(object);
      allowance.spend(above->owners.size());
    }
  }
}

Inheritance inheritance_of(const Object& model) {
  const double type = model.number("InheritType", 1);
  return type == 0 || type == 2 ? static_cast<Inheritance>(static_cast<int>(type))
                                : Inheritance::kMatrix;
}

bool is_joint(const Object& model) {
  return model.kind.starts_with("Limb") || model.kind == "Root" ||
         std::ranges::any_of(
             model.owners, [](const Object::Link& link) { return link.object->kind == "Cluster"; });
}

}  // namespace

Node::Node(const Object& model, const Document& document, bool is_root)
    : object_(&model),
      rest_{model.vector("Lcl Translation"), model.vector("Lcl Rotation"),
            model.vector("Lcl Scaling", 1)},
      unit_(document.metres_per_unit()),
      upright_(is_root ? document.upright() : kNoRotation),
      inheritance_(is_root ? Inheritance::kMatrix : inheritance_of(model)),
      pre_rotation_(upright_),
      rotation_offset_(model.vector("RotationOffset")),
      rotation_pivot_(model.vector("RotationPivot")),
      scaling_offset_(model.vector("ScalingOffset")),
      scaling_pivot_(model.vector("ScalingPivot")) {
  // A file keeps these values while they are switched off.
  if (model.number("RotationActive", 1) == 0 || model.number("RotationSpaceForLimitOnly", 0) != 0)
    return;
  order_ =
      static_cast<int>(std::clamp(model.number("RotationOrder", 0), 0.0, kOrders.size() - 1.0));
  pre_rotation_ *= from_degrees(model.vector("PreRotation"));
  post_rotation_ = from_degrees(model.vector("PostRotation"));
}

Vec3 Node::position(const Channels& channels) const {
  const Vec3 pivot = upright_ * (channels.translation + rotation_offset_ + rotation_pivot_);
  const Vec3 arm = scaling_offset_ + scaling_pivot_ * (1.F - channels.scaling) - rotation_pivot_;
  return (pivot + rotation(channels.rotation) * arm) * unit_;
}

Quat Node::rotation(const Vec3& degrees) const {
  const Quat turned = pre_rotation_ * from_degrees(degrees, order_);
  return post_rotation_ == kNoRotation ? turned : turned * glm::conjugate(post_rotation_);
}

Mat4 Node::geometry_matrix() const {
  return to_matrix({object_->vector("GeometricTranslation") * unit_,
                    from_degrees(object_->vector("GeometricRotation")),
                    object_->vector("GeometricScaling", 1) * unit_});
}

Mat3 Node::normal_matrix() const {
  return glm::transpose(glm::inverse(Mat3(geometry_matrix()) / unit_));
}

Nodes read_nodes(const Document& document, Allowance& allowance, Model& model) {
  check_for_cycles(document, allowance);
  struct Pending {
    const Object* object;
    int parent;
    int depth;
  };
  std::vector<Pending> pending;
  const auto add_children = [&](const Object& owner, int joint, int depth) {
    const std::vector<const Object*> children = owner.parts_of("Model");
    allowance.spend(
        owner.parts.size() + owner.owners.size() + owner.name.size() + owner.count_properties(), 8);
    pending.resize(pending.size() + children.size());
    std::ranges::transform(children, pending.rbegin(), [&](const Object* child) {
      return Pending{child, joint, depth};
    });
  };

  Nodes nodes;
  std::vector<Joint> joints;
  for (add_children(document.scene(), kNoJoint, 0); !pending.empty();) {
    const auto [object, parent, depth] = pending.back();
    pending.pop_back();
    if (depth > kDeepestNode) fail_on_depth(*object);
    const auto joint = static_cast<int>(joints.size());
    if (joint == Skeleton::kMostJoints) {
      throw Error("has more than {} nodes; export the character alone", Skeleton::kMostJoints);
    }
    const Node& node = nodes.of_joint.emplace_back(*object, document, parent == kNoJoint);
    const Channels& rest = node.rest();
    nodes.joints.emplace(object, joint);
    joints.push_back(
        {object->name.empty() ? fmt::format("node_{}", joint) : std::string(object->name),
         parent,
         {node.position(rest), node.rotation(rest.rotation), rest.scaling}});
    model.is_joint.push_back(is_joint(*object));
    add_children(*object, joint, depth + 1);
  }
  model.skeleton = Skeleton(std::move(joints));
  return nodes;
}

}  // namespace limber::fbx
