#include "authoring/assets/take.h"

#include "runtime/core/error.h"

namespace limber {

Take to_take(const Model& model, const Clip& clip) {
  const std::vector<int> nodes = rig_nodes(model);
  std::vector<int> joint_of_node(model.skeleton.size(), kNoJoint);
  const auto renumbered = [&](int node) { return node == kNoJoint ? node : joint_of_node[node]; };
  std::vector<Joint> joints;
  for (const int node : nodes) {
    joint_of_node[node] = static_cast<int>(joints.size());
    joints.push_back(model.skeleton[node]);
    joints.back().parent = renumbered(joints.back().parent);
  }

  const int count = static_cast<int>(nodes.size());
  Take take{model.name, Skeleton(std::move(joints)), Clip(count, clip.frames(), clip.rate())};
  for (int frame = 0; frame < clip.frames(); ++frame) {
    for (int joint = 0; joint < count; ++joint) take.clip[frame][joint] = clip[frame][nodes[joint]];
  }
  for (const Bone bone : kAllBones) take.known_bones[bone] = renumbered(model.known_bones[bone]);
  return take;
}

Take to_take(const Model& model, const Animation& animation) {
  Take take =
      naming(model.name, [&] { return to_take(model, to_clip(animation, model.skeleton)); });
  if (model.animations.size() > 1) take.name = fmt::format("{} ({})", model.name, animation.name);
  return take;
}

Model to_model(const Take& take, float unit) {
  std::vector<Joint> joints = take.skeleton.joints();
  for (Joint& joint : joints) {
    joint.rest.position *= unit;
    if (joint.tip) *joint.tip *= unit;
  }
  Animation animation = to_animation(take.clip, take.skeleton, take.name);
  for (JointTrack& track : animation.joints) {
    for (Vec3& position : track.position.values) position *= unit;
  }

  Model model;
  model.name = take.name;
  model.skeleton = Skeleton(std::move(joints));
  model.is_joint.assign(model.skeleton.size(), true);
  model.known_bones = take.known_bones;
  if (take.clip.frames() > 0) model.animations.push_back(std::move(animation));
  return model;
}

}  // namespace limber
