#pragma once

#include "authoring/bake/stride.h"

namespace limber {

/// One stride on the spot, facing +Z.
struct GaitCycle {
  int source = 0;  ///< The caller's index for the clip that it comes from.
  Clip local;      ///< Local poses at 60 frames a second. The last repeats the first.
  Clip ankles;     ///< For the same frames, the world transform of each leg's ankle.
  std::vector<StancePhase> stances;
  Vec3 velocity{0};
  bool is_run = false;

  [[nodiscard]] float get_speed() const { return glm::length(velocity); }
  [[nodiscard]] float get_duration() const { return static_cast<float>(local.duration()); }
};

/// The farthest that a bake straightens a leg, as a fraction of its length.
inline constexpr float kMaxLegExtension = 0.985F;

/// The same phase, from -0.5 to 0.5.
inline float wrap_phase(float phase) { return phase - std::round(phase); }

/// How much of a stride after the first leg's mid-stance comes that of `leg`.
inline float get_phase_offset(const GaitCycle& cycle, int leg) {
  return cycle.stances[leg].middle - cycle.stances[0].middle;
}

/// Two-bone IK that stops short of locking the knee.
void solve_leg(const Rig& rig, const Leg& leg, Transform target, PoseSpan world);

/// `loop` must hold one stride.
GaitCycle make_gait_cycle(const Rig& rig, const Legs& legs, const Loop& loop, const Stride& stride,
                          int source);

/// The cycle played backward.
GaitCycle reverse_cycle(const GaitCycle& cycle);

/// A plain biped's walk in the direction of `run`, with the upper body of the `standing` world
/// pose.
GaitCycle make_stepping_cycle(const Rig& rig, const Legs& legs, PoseView standing,
                              const GaitCycle& run);

/// Whether the legs of two cycles step in the same order, so that the two can be blended.
bool have_same_footfall_pattern(const GaitCycle& a, const GaitCycle& b);

/// A still pose with both feet under the body, for a pack that has no idle.
Pose make_standing_pose(const Rig& rig, const Legs& legs, const GaitCycle& cycle);

}  // namespace limber
