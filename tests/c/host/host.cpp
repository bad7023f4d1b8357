#include "tests/c/host/host.h"

#include "authoring/bake/bake.h"
#include "authoring/samples/locomotion.h"
#include "runtime/match/motion_file.h"
#include "runtime/rig/mapping.h"

namespace limber::test {
namespace {

Performance straight(const char* name, float speed, float seconds) {
  return generate_locomotion(name, Course{{0, kForward * speed}, {seconds, kForward * speed}});
}

}  // namespace

Performance long_walk() { return generate_locomotion("walk", random_course(3, 60, 2.2F)); }

const std::string& motion_file() {
  static const std::string bytes = [] {
    std::vector<BakeInput> inputs{{long_walk()}};
    inputs.push_back({generate_locomotion("stand", Course{{0, Vec3(0)}, {3, Vec3(0)}})});
    inputs.push_back({straight("brisk", 1.8F, 4), {{.tags = {"brisk"}}}});
    inputs.push_back({straight("lunge", 1.5F, 1.5F), {{.tags = {"lunge"}, .action = true}}});
    return save_motion(bake(std::move(inputs)).motion);
  }();
  return bytes;
}

Rig host_rig(const Rig& model) {
  const BoneMap& bones = model.humanoid.bones;
  std::vector<Joint> joints = model.skeleton.joints();
  for (Joint& joint : joints) {
    joint.rest.position *= 0.8F;
    joint.tip.reset();
  }
  for (int side = 0; side < 2; ++side) joints[bones.leg(side).middle].rest.position *= 1.1F;
  Skeleton skeleton(std::move(joints));
  Humanoid humanoid = map_humanoid(skeleton, {.known = bones});
  return {std::move(skeleton), std::move(humanoid)};
}

std::vector<LimberJoint> joints_of(const Rig& rig) {
  std::vector<LimberJoint> joints;
  for (const Joint& joint : rig.skeleton.joints()) {
    joints.push_back(
        {joint.name.c_str(), joint.parent, LIMBER_BONE_NONE, border::to_c(joint.rest)});
  }
  for (const Bone bone : kAllBones) {
    if (rig.humanoid.bones.has(bone)) joints[rig.humanoid.bones[bone]].bone = border::to_c(bone);
  }
  return joints;
}

}  // namespace limber::test
