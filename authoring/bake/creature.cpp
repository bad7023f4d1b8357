#include "authoring/bake/creature.h"

#include "authoring/bake/capture.h"
#include "authoring/bake/staging.h"
#include "runtime/core/error.h"
#include "runtime/core/statistics.h"
#include "runtime/rig/stance.h"

namespace limber {
namespace {

// A foot joint that rests between these heights, in legs, is on the take's own floor.
constexpr float kLowestFoot = -0.05F;
constexpr float kHighestFoot = 0.3F;
constexpr float kMaxFootHeight = 0.17F;  // At rest, as a fraction of the trunk's height.

Limb limb_of(const Take& take, int root, int foot) {
  const Skeleton& skeleton = take.skeleton;
  const int middle = skeleton.parent(foot);
  const int upper = middle == kNoJoint ? kNoJoint : skeleton.parent(middle);
  if (upper <= root || !skeleton.is_within(upper, root)) {
    throw Error("{}: the foot '{}' needs two joints between it and the root '{}'", take.name,
                skeleton[foot].name, skeleton[root].name);
  }
  return {upper, middle, foot};
}

bool stands_on_floor(const Skeleton& skeleton, const Creature& creature) {
  const Pose rest = to_world(skeleton, skeleton.rest_pose());
  const float height = rest[creature.root].position.y;
  return std::ranges::all_of(creature.feet, [&](int foot) {
    return rest[foot].position.y > kLowestFoot * height &&
           rest[foot].position.y < kMaxFootHeight * height;
  });
}

// A paw or a hoof rolls over the joint below its own, where it has one.
void measure_paw(const Skeleton& skeleton, PoseView standing, float joint_height, Leg& leg) {
  const Transform& foot = standing[leg.limb.end];
  Vec3 to_ball(0);
  for (const int child : skeleton.children(leg.limb.end)) {
    const Vec3 offset = standing[child].position - foot.position;
    if (offset.y < to_ball.y) to_ball = offset;
  }
  leg.ball = glm::conjugate(foot.rotation) * to_ball;
  leg.ball_height = joint_height + to_ball.y;
  leg.heel = glm::conjugate(foot.rotation) * (kUp * std::max(0.F, -joint_height));
}

}  // namespace

std::optional<Creature> infer_creature(const Skeleton& skeleton) {
  const Pose rest = to_world(skeleton, skeleton.rest_pose());
  const auto get_height = [&](int joint) { return rest[joint].position.y; };
  std::vector<float> heights;
  for (const Transform& joint : rest) heights.push_back(joint.position.y);
  if (heights.empty()) return {};
  const float floor = std::ranges::min(heights);
  const float body_height = quantile(heights, 0.75F) - floor;

  // A foot is where a chain that comes down from the trunk first nears the floor.
  std::vector<int> candidates;
  int head = kNoJoint;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const std::string& name = skeleton[joint].name;
    if (head == kNoJoint &&
        (name.find("head") != std::string::npos || name.find("Head") != std::string::npos))
      head = joint;
    const int parent = skeleton.parent(joint);
    const float max_height = floor + kMaxFootHeight * body_height;
    if (parent != kNoJoint && skeleton.parent(parent) != kNoJoint &&
        get_height(joint) < max_height && get_height(parent) >= max_height)
      candidates.push_back(joint);
  }
  if (candidates.empty()) return {};
  Vec3 center(0);
  for (const int foot : candidates)
    center += rest[foot].position / static_cast<float>(candidates.size());
  Creature creature;
  if (head != kNoJoint) creature.facing = yaw_of(nearest_axis(flat(rest[head].position - center)));
  // Feet come in pairs, which a tail does not.
  const Vec3 left = yaw_rotation(creature.facing) * kLeft;
  for (const int foot : candidates) {
    if (std::abs(glm::dot(rest[foot].position - center, left)) < 0.03F * body_height) continue;
    creature.feet.push_back(foot);
    creature.root =
        creature.feet.size() == 1 ? foot : skeleton.common_ancestor(creature.root, foot);
    if (creature.root == kNoJoint) return {};
  }
  const std::size_t foot_count = creature.feet.size();
  if (foot_count < 4 || foot_count > Legs::kMost || foot_count % 2 != 0) return {};
  return creature;
}

Performance stage_creature(Take take, const Creature& creature, Legs& legs) {
  if (take.clip.frames() == 0) throw Error("{}: the take has no frames", take.name);
  place_take({.scale = Vec3(creature.unit)}, take);
  const Skeleton& skeleton = take.skeleton;

  std::vector<std::vector<float>> heights(creature.feet.size());
  Pose world(skeleton.size());
  for (int frame = 0; frame < take.clip.frames(); ++frame) {
    to_world(skeleton, take.clip[frame], world);
    for (std::size_t foot = 0; foot < heights.size(); ++foot)
      heights[foot].push_back(world[creature.feet[foot]].position.y);
  }
  std::vector<float> resting;
  std::vector<float> lifted(take.clip.frames());
  for (const std::vector<float>& foot : heights) {
    resting.push_back(quantile(foot, 0.1F));
    for (std::size_t frame = 0; frame < foot.size(); ++frame) lifted[frame] += foot[frame];
  }

  const bool uses_rest_pose = stands_on_floor(skeleton, creature);
  const auto best_frame = static_cast<int>(std::ranges::min_element(lifted) - lifted.begin());
  Pose standing =
      to_world(skeleton, uses_rest_pose ? PoseView(skeleton.rest_pose()) : take.clip[best_frame]);
  const Transform body = standing[creature.root];
  const Quat from_rest =
      body.rotation *
      glm::conjugate(to_world(skeleton, skeleton.rest_pose())[creature.root].rotation);
  const Transform footprint{flat(body.position),
                            yaw_rotation(twist_angle(from_rest, kUp) + creature.facing)};
  for (Transform& joint : standing) joint = relative_to(footprint, joint);

  legs = {creature.root, {}};
  for (const int foot : creature.feet)
    legs.legs.push_back(measure_leg(limb_of(take, creature.root, foot), kNoJoint, standing));
  const float length = std::ranges::min(legs.legs, {}, &Leg::length).length;
  if (length < 0.01F || length > 10) {
    throw Error(
        "{}: has legs of {:.3g} m; set the recipe's unit to the metres in one unit of the file",
        take.name, length);
  }
  const float lowest = std::ranges::min(resting);
  const float lift = lowest > kLowestFoot * length && lowest < kHighestFoot * length ? 0 : -lowest;
  for (std::size_t index = 0; index < resting.size(); ++index) {
    Leg& leg = legs.legs[index];
    measure_paw(skeleton, standing,
                uses_rest_pose ? standing[leg.limb.end].position.y : resting[index] + lift, leg);
  }
  if (!uses_rest_pose) transform_pose({kUp * lift}, standing);
  const Pose reference = to_local(skeleton, standing);
  place_take({kUp * lift}, take);
  return {std::move(take.name), {std::move(take.skeleton), {{}, reference}}, std::move(take.clip)};
}

}  // namespace limber
