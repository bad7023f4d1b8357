#include "authoring/rigging/planting.h"

#include "authoring/bake/root_motion.h"
#include "authoring/bake/score.h"
#include "authoring/bake/staging.h"
#include "runtime/rig/foot_planter.h"

namespace limber {
namespace {

float size_of(const Rig& rig) {
  return leg_length(rig.humanoid.bones, to_world(rig.skeleton, rig.humanoid.reference));
}

// The rig's bones alone, each below the one that it hangs from in a body, with legs `leg` long. It
// has the rig's proportions and none of its loose feet, scales or helper chains.
Rig bare_bones(const Rig& rig, float leg) {
  const BoneMap& bones = rig.humanoid.bones;
  const Pose world = to_world(rig.skeleton, rig.humanoid.reference);
  const float size = leg / leg_length(bones, world);
  std::vector<Joint> joints;
  std::vector<int> renumbered(world.size());
  BoneMap bare;
  for (const Bone bone : kAllBones) {
    if (!bones.has(bone)) continue;
    const int above = bones.above(bone);
    const Vec3 origin = above == kNoJoint ? Vec3(0) : world[above].position;
    bare[bone] = renumbered[bones[bone]] = static_cast<int>(joints.size());
    joints.push_back({std::string(name_of(bone)),
                      above == kNoJoint ? kNoJoint : renumbered[above],
                      {(world[bones[bone]].position - origin) * size}});
  }
  const Skeleton skeleton(std::move(joints));
  return {skeleton, {bare, skeleton.rest_pose()}};
}

// At the bake's frame rate.
std::vector<Contacts> contacts_of(const Performance& source) {
  const Clip world = in_world(source.rig.skeleton, source.clip.resampled(kFrameRate));
  const Legs legs = legs_of(source.rig);
  Capture capture;
  capture.world = &world;
  capture.segment.frames = world.frames();
  derive_root(source.rig, legs, {0, world.frames()}, capture);
  find_contacts(legs, capture);
  return capture.contacts;
}

void plant(const std::vector<Contacts>& contacts, Performance& performance) {
  const Skeleton& skeleton = performance.rig.skeleton;
  const Legs legs = legs_of(performance.rig);
  // The performance decides when a foot moves, so the planter takes no steps of its own.
  FootPlanter planter(skeleton, legs,
                      {.sharpest_change = 150,
                       .farthest_hold = 0.4F,
                       .farthest_stance = 0.4F,
                       .correct_posture = false});
  Clip& clip = performance.clip;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    const auto at = static_cast<std::size_t>(std::lround(frame * kFrameRate / clip.rate()));
    to_world(skeleton, clip[frame], clip[frame]);
    planter.apply(clip[frame], contacts[std::min(at, contacts.size() - 1)],
                  static_cast<float>(1 / clip.rate()));
    to_local(skeleton, clip[frame], clip[frame]);
  }
}

}  // namespace

float slide_of(const Rig& rig, const Clip& clip) {
  if (clip.frames() < 3) return 0;
  const Rig bare = bare_bones(rig, 0.9F);
  Clip world = retarget({"", rig, clip}, bare, {.plant_feet = false}).clip;
  return score_motion(legs_of(bare), in_world(bare.skeleton, std::move(world))).slide;
}

Clip retarget_planted(const Performance& source, const Rig& target,
                      const RetargetSettings& settings) {
  Clip clip = retarget(source, target, {.plant_feet = settings.plant_feet}).clip;
  // Holding a foot changes the performance, so it is not done for less.
  constexpr float kTolerated = 1.1F;
  if (!settings.plant_feet || clip.duration() < 0.1 ||
      slide_of(target, clip) <= kTolerated * slide_of(source.rig, source.clip)) {
    return settings.life_size ? retarget(source, target, settings).clip : std::move(clip);
  }
  Performance bare = retarget(source, bare_bones(target, size_of(source.rig)));
  plant(contacts_of(source), bare);
  return retarget(bare, target, {.plant_feet = false, .life_size = settings.life_size}).clip;
}

}  // namespace limber
