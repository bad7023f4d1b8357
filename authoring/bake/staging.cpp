#include "authoring/bake/staging.h"

#include "runtime/core/error.h"
#include "runtime/rig/mapping.h"
#include "runtime/rig/stance.h"

namespace limber {
namespace {

float metres_per_unit(float leg, float head_height) {
  constexpr float kInch = 0.0254F;
  constexpr float kAcclaim = kInch / 0.45F;  // Of ASF files, such as the CMU database's.
  for (const float unit : {1.F, 0.01F, 0.001F, kInch, kAcclaim, 0.1F, 12 * kInch}) {
    if (leg * unit > 0.6F && leg * unit < 1.1F) return unit;
  }
  // A child or a cartoon that is modelled in metres keeps its size.
  if (is_plausible_size(head_height)) return 1;
  constexpr float kOrdinaryLeg = 0.85F;
  return kOrdinaryLeg / leg;
}

// Moves a local pose by `scene` and folds every scale into the positions below it, so that no joint
// moves. `scales` gets each joint's former world scale.
void fold(const Skeleton& skeleton, const Transform& scene, PoseSpan local,
          std::vector<Vec3>& scales) {
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    Transform& transform = local[joint];
    if (transform.scale != Vec3(1)) transform = with_even_scale(transform);
    if (const int parent = skeleton.parent(joint); parent == kNoJoint) {
      transform = scene * transform;
    } else {
      transform.position *= scales[parent];
      transform.scale *= scales[parent];
    }
    scales[joint] = std::exchange(transform.scale, Vec3(1));
  }
}

Skeleton folded(const Skeleton& skeleton, const Transform& scene) {
  Pose rest = skeleton.rest_pose();
  std::vector<Vec3> scales(skeleton.size());
  fold(skeleton, scene, rest, scales);
  std::vector<Joint> joints = skeleton.joints();
  for (int index = 0; index < skeleton.size(); ++index) {
    Joint& joint = joints[index];
    joint.rest = rest[index];
    if (joint.tip) joint.tip = *joint.tip * scales[index];
  }
  return Skeleton(std::move(joints));
}

Humanoid humanoid_of(const Take& take) {
  if (take.clip.frames() == 0) throw Error("{}: the take has no frames", take.name);
  return naming(take.name, [&] {
    return map_humanoid(
        take.skeleton,
        {.known = take.known_bones, .motion = &take.clip, .absent = take.absent_bones});
  });
}

}  // namespace

bool is_plausible_size(float head_height) { return head_height > 0.4F && head_height < 3; }

void place_take(const Transform& scene, Take& take) {
  std::vector<Vec3> scales(take.skeleton.size());
  for (int frame = 0; frame < take.clip.frames(); ++frame)
    fold(take.skeleton, scene, take.clip[frame], scales);
  // The rest pose is not on any floor.
  take.skeleton = folded(take.skeleton, {.rotation = scene.rotation, .scale = scene.scale});
}

Performance stage(Take take) {
  const Skeleton& skeleton = take.skeleton;
  Humanoid humanoid = humanoid_of(take);
  const BoneMap& bones = humanoid.bones;
  const Pose reference = to_world(skeleton, humanoid.reference);
  const float unit =
      metres_per_unit(leg_length(bones, reference), reference[bones[Bone::kHead]].position.y);
  const Stance stance = find_stance(skeleton, bones, take.clip);

  // The reference stands on the take's own floor wherever that is plausible, so then this is 0.
  const float ankle_height =
      (reference[bones.leg(0).end].position.y + reference[bones.leg(1).end].position.y) / 2;
  const float lift = (ankle_height - stance.ankle_height) * unit;
  Transform scene{.rotation = rotation_between(stance.up, kUp), .scale = Vec3(unit)};
  if (std::abs(lift) > 1e-3F) scene.position.y = lift;

  std::vector<Vec3> scales(skeleton.size());
  fold(skeleton, {.scale = Vec3(unit)}, humanoid.reference, scales);
  place_take(scene, take);
  return {
      std::move(take.name), {std::move(take.skeleton), std::move(humanoid)}, std::move(take.clip)};
}

Clip in_world(const Skeleton& skeleton, Clip clip) {
  for (int frame = 0; frame < clip.frames(); ++frame) to_world(skeleton, clip[frame], clip[frame]);
  return clip;
}

Performance retarget(const Performance& performance, const Rig& target,
                     const RetargetSettings& settings) {
  const Clip& source = performance.clip;
  const Retargeter retargeter(performance.rig, target, settings);
  Clip clip(target.skeleton.size(), source.frames(), source.rate());
  Pose world(source.joints());
  for (int frame = 0; frame < source.frames(); ++frame) {
    to_world(performance.rig.skeleton, source[frame], world);
    retargeter.apply(world, clip[frame]);
  }
  return {performance.name, target, std::move(clip)};
}

}  // namespace limber
