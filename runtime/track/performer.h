#pragma once

#include "runtime/rig/legs.h"
#include "runtime/track/frame.h"

namespace limber {

/// Solved poses are those of a body of this size, whatever the person's.
inline constexpr float kStandardLeg = 0.845F;
inline constexpr float kStandardPelvisHeight = 0.925F;

enum class PerformerStatus {
  kAbsent,  ///< Hide the avatar. The pose is at rest.
  kLive,
  kFading,  ///< The person is lost, and the pose eases to rest.
};

/// A pose, and what an avatar needs to put its feet down.
struct Posture {
  HumanoidPose pose;
  std::array<float, 2> ankle_lifts{};  ///< Metres above where each ankle is when it stands flat.
  Contacts contacts = foot_bits(0) | foot_bits(1);
  /// From 0, for a ready-made pose whose legs are left alone, to 1.
  float planting = 1;
  /// Metres to add to the pelvis's height for what was sensed. The pose's is measured from the
  /// feet.
  float ground = 0;
};

/// Moves `posture` the share `amount` of the way to `goal`.
void approach(Posture& posture, const Posture& goal, float amount) noexcept;

/// Standing at ease, arms down, over `place` and facing `yaw`.
Posture rest_posture(const Vec3& place, float yaw) noexcept;

/// The way that the hips face, also for someone who bends over or lies down.
float facing_of(const HumanoidPose& pose) noexcept;

/// What one of a tracker's slots shows.
struct Performer {
  PerformerStatus status = PerformerStatus::kAbsent;
  std::uint64_t id = 0;  ///< The source's, for whoever has the slot or had it last.
  float opacity = 0;     ///< 1 while live; it falls to 0 as the fade ends.
  int appearances = 0;   ///< How often the slot has gone from absent to live.
  double clock = 0;      ///< Seconds. Unlike a source's time, it never runs backwards.
  Posture posture = rest_posture(Vec3(0), 0);
  /// The newest unfiltered joints, in the room. None is tracked unless a source of joints is live.
  PerJoint<SensedJoint> joints{};
};

}  // namespace limber
