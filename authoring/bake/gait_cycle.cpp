#include "authoring/bake/gait_cycle.h"

namespace limber {
namespace {

constexpr float kMaxFootfallOffset = 0.16F;  // Of a stride.

// The ankle of a foot that stands flat below its hip.
Transform get_rest_ankle(const Rig& rig, const Leg& leg, PoseView world) {
  Transform ankle = to_world(rig.skeleton, rig.humanoid.reference)[leg.limb.end];
  const Vec3 hip = world[leg.limb.upper].position;
  if (rig.humanoid.bones.has(Bone::kHips)) ankle.position.z = hip.z;
  return ankle;
}

}  // namespace

void solve_leg(const Rig& rig, const Leg& leg, Transform target, PoseSpan world) {
  const Transform hip = world[leg.limb.upper];
  const float own_span = glm::distance(hip.position, world[leg.limb.end].position);
  const float max_span = std::max(own_span, kMaxLegExtension * leg.length);
  target.position = hip.position + clamp_length(target.position - hip.position, max_span);
  reach(rig.skeleton, leg.limb, target, hip.rotation * leg.knee_way, world);
}

GaitCycle make_gait_cycle(const Rig& rig, const Legs& legs, const Loop& loop, const Stride& stride,
                          int source) {
  GaitCycle cycle{source,
                  loop.world,
                  Clip(static_cast<int>(legs.legs.size()), loop.world.frames(), kFrameRate),
                  stride.stances,
                  loop.velocity,
                  stride.is_run};
  for (int frame = 0; frame <= loop.period(); ++frame) {
    to_local(rig.skeleton, loop.world[frame], cycle.local[frame]);
    for (std::size_t leg = 0; leg < legs.legs.size(); ++leg)
      cycle.ankles[frame][leg] = loop.world[frame][legs.legs[leg].limb.end];
  }
  return cycle;
}

GaitCycle reverse_cycle(const GaitCycle& cycle) {
  GaitCycle reversed = cycle;
  reversed.local = reverse_clip(cycle.local);
  reversed.ankles = reverse_clip(cycle.ankles);
  reversed.velocity = -cycle.velocity;
  for (StancePhase& stance : reversed.stances) stance.middle = 1 - stance.middle;
  return reversed;
}

GaitCycle make_stepping_cycle(const Rig& rig, const Legs& legs, PoseView standing,
                              const GaitCycle& run) {
  constexpr float kDutyFactor = 0.6F;
  constexpr float kSeconds = 1.1F;
  constexpr float kStanceLength = 0.62F;  // These two are in legs.
  constexpr float kStepHeight = 0.07F;
  const float leg_length = legs.legs[0].length;
  const int period = static_cast<int>(kSeconds * std::sqrt(get_rig_size(legs)) * kFrameRate) + 2;
  const Vec3 sweep = glm::normalize(run.velocity) * (kStanceLength * leg_length);
  GaitCycle cycle{run.source,
                  Clip(rig.skeleton.size(), 0, kFrameRate),
                  Clip(2, period + 1, kFrameRate),
                  {{0, kDutyFactor}, {0.5F, kDutyFactor}},
                  sweep * (kFrameRate / (kDutyFactor * static_cast<float>(period)))};
  const Pose local = to_local(rig.skeleton, standing);
  for (int frame = 0; frame <= period; ++frame) {
    cycle.local.append(local);
    for (int leg = 0; leg < 2; ++leg) {
      const float phase = wrap_phase(static_cast<float>(frame) / static_cast<float>(period) -
                                     cycle.stances[leg].middle);
      Transform& ankle = cycle.ankles[frame][leg] = get_rest_ankle(rig, legs.legs[leg], standing);
      if (std::abs(phase) <= kDutyFactor / 2) {
        ankle.position -= sweep * (phase / kDutyFactor);
        continue;
      }
      const float t = glm::fract(phase - kDutyFactor / 2) / (1 - kDutyFactor);
      const float tangent = -(1 - kDutyFactor) / kDutyFactor;
      ankle.position += sweep * (t * t * (3 - 2 * t) + tangent * t * (1 - t) * (1 - 2 * t) - 0.5F);
      ankle.position.y += kStepHeight * leg_length * std::pow(std::sin(kPi * t), 2.F);
    }
  }
  return cycle;
}

bool have_same_footfall_pattern(const GaitCycle& a, const GaitCycle& b) {
  for (int leg = 1; leg < std::ssize(a.stances); ++leg) {
    if (std::abs(wrap_phase(get_phase_offset(a, leg) - get_phase_offset(b, leg))) >
        kMaxFootfallOffset)
      return false;
  }
  return true;
}

Pose make_standing_pose(const Rig& rig, const Legs& legs, const GaitCycle& cycle) {
  Pose pose(cycle.local[0].begin(), cycle.local[0].end());
  for (int frame = 1; frame + 1 < cycle.local.frames(); ++frame)
    blend(pose, cycle.local[frame], 1 / static_cast<float>(frame + 1), pose);
  to_world(rig.skeleton, pose, pose);
  const Pose reference = to_world(rig.skeleton, rig.humanoid.reference);
  const int hip = legs.legs[0].limb.upper;
  const float rise =
      reference[hip].position.y - 0.025F * legs.legs[0].length - pose[hip].position.y;
  if (rig.humanoid.bones.has(Bone::kHips)) transform_pose({kUp * rise}, pose);
  for (const Leg& leg : legs.legs) solve_leg(rig, leg, get_rest_ankle(rig, leg, pose), pose);
  return pose;
}

}  // namespace limber
