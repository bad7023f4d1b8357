#pragma once

#include <cstdint>
#include <vector>

#include "runtime/rig/humanoid.h"
#include "runtime/rig/ik.h"

namespace limber {

/// Where the ball of a foot is taken to lie on a rig without toes, as a share of the leg's length.
inline constexpr float kBallAheadOfAnkle = 0.15F;

/// A leg, and the points of its foot that touch the ground. Lengths are in the world's unit.
struct Leg {
  Limb limb;
  int toes = kNoJoint;
  Vec3 heel{0};           ///< On the sole, from the ankle along the ankle's axes.
  Vec3 ball{0};           ///< The joint that the foot rolls over, likewise.
  Vec3 across{0};         ///< The foot's level sideways direction, on the ankle's axes.
  Vec3 toe_tip{0};        ///< From the toes' joint along its axes; level when standing.
  Vec3 knee_way{0};       ///< Where the knee points, on the thigh's axes.
  float ball_height = 0;  ///< Above the floor when standing.
  float length = 0;       ///< From hip to ankle when straight.

  /// Its length over an ordinary leg's, by which distances and speeds scale.
  [[nodiscard]] float size() const { return length * (1 / 0.9F); }
};

/// What foot planting needs to know of a rig, humanoid or not.
struct Legs {
  static constexpr int kMost = 8;

  int body = kNoJoint;  ///< The joint that carries the trunk and all the legs.
  std::vector<Leg> legs;
};

/// Measures a leg in a world pose that stands on y = 0 and faces +Z. `toes` may be kNoJoint.
Leg measure_leg(const Limb& limb, int toes, PoseView standing);

/// The left leg and the right leg. Where they share no root with the trunk, the hips are the body.
Legs legs_of(const Rig& rig);

/// Which parts of each foot are on the ground: a heel bit and a ball bit for each leg.
using Contacts = std::uint16_t;
constexpr Contacts heel_bit(int leg) { return static_cast<Contacts>(1U << (2 * leg)); }
constexpr Contacts ball_bit(int leg) { return static_cast<Contacts>(2U << (2 * leg)); }
constexpr Contacts foot_bits(int leg) { return heel_bit(leg) | ball_bit(leg); }

inline Vec3 heel_of(const Leg& leg, const Transform& ankle) {
  return ankle.position + ankle.rotation * leg.heel;
}
inline Vec3 ball_of(const Leg& leg, const Transform& ankle) {
  return ankle.position + ankle.rotation * leg.ball;
}

}  // namespace limber
