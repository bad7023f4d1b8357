#include "authoring/rigging/creature_retargeter.h"

#include "runtime/core/error.h"

namespace limber {

CreatureRetargeter::CreatureRetargeter(const Skeleton& source, const Legs& legs, Skeleton target,
                                       bool life_size)
    : target_(std::move(target)),
      source_rest_(to_world(source, source.rest_pose())),
      target_rest_(to_world(target_, target_.rest_pose())) {
  const auto find_namesake = [&](int joint) {
    const int found = target_.find(source[joint].name);
    if (found != kNoJoint) return found;
    throw Error(
        "has no joint '{}'; the motion is no humanoid's, so the character needs the same joint "
        "names",
        source[joint].name);
  };
  body_ = find_namesake(legs.body);
  for (const Leg& leg : legs.legs) {
    legs_.push_back({find_namesake(leg.limb.upper), find_namesake(leg.limb.middle),
                     find_namesake(leg.limb.end)});
  }
  // A rest pose may stand anywhere, so the size is that of the legs.
  const auto measure_legs = [](PoseView rest, const Limb& leg) {
    return glm::distance(rest[leg.upper].position, rest[leg.middle].position) +
           glm::distance(rest[leg.middle].position, rest[leg.end].position);
  };
  Vec2 lengths(0);
  for (std::size_t leg = 0; leg < legs_.size(); ++leg)
    lengths += Vec2(measure_legs(source_rest_, legs.legs[leg].limb),
                    measure_legs(target_rest_, legs_[leg]));
  if (!(lengths.x > 0 && lengths.y > 0)) throw Error("its legs have no length");
  scale_ = lengths.y / lengths.x;
  if (life_size) {
    for (Transform& joint : target_rest_) joint = Transform{.scale = Vec3(1 / scale_)} * joint;
    scale_ = 1;
  }
  target_rest_local_ = to_local(target_, target_rest_);
  for (int joint = 0; joint < target_.size(); ++joint)
    source_joints_.push_back(target_.is_within(joint, body_) ? source.find(target_[joint].name)
                                                             : kNoJoint);
}

// The source's scaled position, moved by how the two rest poses differ there.
Vec3 CreatureRetargeter::map_position(int joint, PoseView source_world, const Quat& heading) const {
  const int source = source_joints_[joint];
  const Vec3 target_offset = target_rest_[joint].position - flat(target_rest_[body_].position);
  const Vec3 source_offset =
      source_rest_[source].position - flat(source_rest_[source_joints_[body_]].position);
  return source_world[source].position * scale_ +
         heading * (target_offset - source_offset * scale_);
}

void CreatureRetargeter::apply(PoseView source_world, PoseSpan target_local) const noexcept {
  const auto get_delta = [&](int source) {
    return source_world[source].rotation * glm::conjugate(source_rest_[source].rotation);
  };
  const Quat heading = yaw_rotation(twist_angle(get_delta(source_joints_[body_]), kUp));
  const PoseSpan world = target_local;
  for (int joint = 0; joint < target_.size(); ++joint) {
    const int parent = target_.parent(joint);
    world[joint] =
        parent == kNoJoint ? target_rest_[joint] : world[parent] * target_rest_local_[joint];
    if (source_joints_[joint] == kNoJoint) continue;
    world[joint].rotation = get_delta(source_joints_[joint]) * target_rest_[joint].rotation;
    if (joint == body_) world[joint].position = map_position(joint, source_world, heading);
  }
  for (const Limb& leg : legs_) {
    if (source_joints_[leg.end] == kNoJoint) continue;
    const Vec3 pole =
        world[leg.middle].position - (world[leg.upper].position + world[leg.end].position) / 2.F;
    reach(target_, leg, {map_position(leg.end, source_world, heading), world[leg.end].rotation},
          direction_or(pole, Vec3(0)), world);
  }
  to_local(target_, world, target_local);
}

}  // namespace limber
