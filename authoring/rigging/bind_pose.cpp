#include "authoring/rigging/bind_pose.h"

#include "authoring/assets/posing.h"
#include "runtime/rig/neutral_pose.h"
#include "runtime/rig/stance.h"

namespace limber {
namespace {

using Placements = std::vector<std::optional<Mat4>>;

// Whether the rest pose moves all of a skin's joints as one body.
bool is_undeformed(const Skin& skin, std::span<const Mat4> rest) {
  std::vector<Mat4> palette(skin.joints.size());
  skin_palette(skin, rest, palette);
  const Quat first = to_transform(palette[skin.influences.front().slot]).rotation;
  std::vector<bool> is_used(palette.size());
  for (const Influence& influence : skin.influences) {
    if (influence.weight > 0) is_used[influence.slot] = true;
  }
  for (std::size_t slot = 0; slot < palette.size(); ++slot) {
    if (is_used[slot] && angle_between(to_transform(palette[slot]).rotation, first) > 0.01F) {
      return false;
    }
  }
  return true;
}

// A mesh has a space of its own, which differs from the scene's by a scale and quarter turns. The
// top joint shows both, however it is posed.
Mat4 mesh_to_scene(const Skin& skin, std::span<const Mat4> rest) {
  const auto top = std::ranges::min_element(skin.joints) - skin.joints.begin();
  const Transform posed = to_transform(rest[skin.joints[top]] * skin.inverse_binds[top]);
  const Vec3 up = nearest_axis(posed.rotation * kUp);
  const Vec3 left = nearest_axis(reject(posed.rotation * kLeft, up));
  return to_matrix({.rotation = alignment(kUp, kLeft, up, left), .scale = posed.scale});
}

// A later skin joins on at a joint that is placed already.
void place_joints(const Skin& skin, std::optional<Mat4> to_scene, Placements& placed) {
  for (std::size_t slot = 0; !to_scene && slot < skin.joints.size(); ++slot) {
    const std::optional<Mat4>& shared = placed[skin.joints[slot]];
    if (shared) to_scene = *shared * skin.inverse_binds[slot];
  }
  for (std::size_t slot = 0; to_scene && slot < skin.joints.size(); ++slot) {
    std::optional<Mat4>& joint = placed[skin.joints[slot]];
    if (!joint && std::isnormal(glm::determinant(skin.inverse_binds[slot]))) {
      joint = *to_scene * glm::inverse(skin.inverse_binds[slot]);
    }
  }
}

// The scale by which `world` would be scaled alike along all of its axes.
Vec3 evening_scale(const Mat3& world) {
  const Vec3 sizes(glm::length(world[0]), glm::length(world[1]), glm::length(world[2]));
  const float middle = std::clamp(sizes.z, std::min(sizes.x, sizes.y), std::max(sizes.x, sizes.y));
  const Vec3 scale = middle / sizes;
  return is_finite(scale) ? scale : Vec3(1);
}

}  // namespace

Pose bind_pose(const Model& model) {
  const Skeleton& skeleton = model.skeleton;
  const std::vector<Mat4> rest = world_matrices(skeleton, skeleton.rest_pose());
  std::vector<const Skin*> skins;
  for (const Mesh& mesh : model.meshes) {
    if (mesh.skin && !mesh.skin->influences.empty()) skins.push_back(&*mesh.skin);
  }
  Pose local = skeleton.rest_pose();
  if (std::ranges::all_of(skins, [&](const Skin* skin) { return is_undeformed(*skin, rest); })) {
    return local;
  }
  std::ranges::stable_sort(skins, std::greater{},
                           [](const Skin* skin) { return skin->joints.size(); });
  Placements placed(skeleton.size());
  place_joints(*skins.front(), mesh_to_scene(*skins.front(), rest), placed);
  for (const Skin* skin : skins) place_joints(*skin, std::nullopt, placed);

  const auto is_placed = [&](int joint) { return placed[joint].has_value(); };
  std::vector<Mat4> world(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const Mat4 parent =
        skeleton.parent(joint) == kNoJoint ? Mat4(1) : world[skeleton.parent(joint)];
    if (const std::optional<Mat4>& bound = placed[joint]) {
      const Transform relative = to_transform(glm::inverse(parent) * *bound);
      if (is_finite(relative.position) && is_finite(relative.scale)) local[joint] = relative;
    } else if (std::ranges::any_of(skeleton.children(joint), is_placed)) {
      // No skin says how this node was stretched, and any stretch would shear the joints below.
      local[joint].scale *= evening_scale(parent * to_matrix(local[joint]));
    }
    world[joint] = parent * to_matrix(local[joint]);
  }
  return local;
}

}  // namespace limber
