#include "authoring/rigging/rigged_model.h"

#include "authoring/assets/posing.h"
#include "authoring/bake/staging.h"
#include "authoring/formats/bone_map/bone_map.h"
#include "authoring/formats/formats.h"
#include "authoring/rigging/bind_pose.h"
#include "authoring/rigging/planting.h"
#include "authoring/samples/mannequin.h"
#include "runtime/rig/mapping.h"

namespace limber {
namespace {

// The vertices of the body, without any scenery that shares its file.
std::vector<Vec3> skin_of(const Model& model, PoseView local) {
  const Skeleton& skeleton = model.skeleton;
  std::vector<bool> is_on_body = model.is_joint;
  is_on_body.resize(skeleton.size());
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.parent(node);
    if (parent != kNoJoint && is_on_body[parent]) is_on_body[node] = true;
  }
  const std::vector<Mat4> world = world_matrices(skeleton, local);
  const ModelPose rest = rest_pose(model);
  std::vector<Vec3> vertices;
  for (std::size_t index = 0; index < model.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    if (!mesh.skin && !is_on_body[mesh.node]) continue;
    const PosedVertices posed = posed_vertices(mesh, world, rest.morph_weights[index]);
    vertices.insert(vertices.end(), posed.positions.begin(), posed.positions.end());
  }
  return vertices;
}

float size_of(const Skeleton& skeleton) {
  float size = 0;
  for (const Transform& joint : skeleton.rest_pose()) size += glm::length(joint.position);
  return size;
}

// Whether `a` is `b` with its lengths in another unit.
bool is_same_build(const Skeleton& a, const Skeleton& b, float unit) {
  const float tolerance = 1e-5F * size_of(b);
  return std::ranges::equal(a.joints(), b.joints(), [&](const Joint& first, const Joint& second) {
    return first.name == second.name && first.parent == second.parent &&
           glm::distance(first.rest.position * unit, second.rest.position) < tolerance &&
           angle_between(first.rest.rotation, second.rest.rotation) < 1e-3F &&
           glm::distance(first.rest.scale / second.rest.scale, Vec3(1)) < 1e-3F;
  });
}

Clip own_clip(const Take& take, const Model& model, float unit) {
  const std::vector<int> nodes = rig_nodes(model);
  Clip clip(model.skeleton.size(), 0, take.clip.rate());
  clip.reserve(take.clip.frames());
  Pose pose = model.skeleton.rest_pose();
  for (int frame = 0; frame < take.clip.frames(); ++frame) {
    for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
      pose[nodes[joint]] = take.clip[frame][joint];
      pose[nodes[joint]].position *= unit;
    }
    clip.append(pose);
  }
  return clip;
}

}  // namespace

Rig rig_of(const Model& model, const Path& map) {
  MappingHints hints{.known = model.known_bones, .is_joint = model.is_joint};
  if (!map.empty()) {
    const BoneOverrides overrides = read_bone_map(map, model.skeleton);
    hints.known.impose(overrides.named);
    hints.absent = overrides.absent;
  }
  return naming(model.name, [&] {
    hints.bind = bind_pose(model);
    hints.skin = skin_of(model, hints.bind);
    // A skin says how the body stands. A bare skeleton has only its motion to say so.
    Clip motion;
    if (hints.skin.empty() && !model.animations.empty()) {
      motion = to_clip(model.animations.front(), model.skeleton);
      hints.motion = &motion;
    }
    return Rig{model.skeleton, map_humanoid(model.skeleton, hints)};
  });
}

RiggedModel read_character(const Path& file, const Path& map, Warnings& warnings) {
  Model model = file.empty() ? mannequin() : read_model(file, warnings);
  Rig rig = file.empty() && map.empty() ? mannequin_rig() : rig_of(model, map);
  return {std::move(model), std::move(rig)};
}

Clip perform(Take take, const RiggedModel& character, const RetargetSettings& settings) {
  const Model& model = character.model;
  const Skeleton own = to_take(model, Clip()).skeleton;
  const float unit = size_of(own) / size_of(take.skeleton);
  if (!settings.life_size && is_same_build(take.skeleton, own, unit)) {
    return own_clip(take, model, unit);
  }
  return retarget_planted(stage(std::move(take)), character.rig, settings);
}

}  // namespace limber
