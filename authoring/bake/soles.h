#pragma once

// Where a foot touches the floor y = 0.

#include "runtime/rig/legs.h"

namespace limber {

/// Metres a second, for an ordinary leg. Anything slower is standing.
inline constexpr float kMinTravelSpeed = 0.15F;

/// The rig's leg over an ordinary one, by which distances scale.
inline float get_rig_size(const Legs& legs) { return legs.legs.empty() ? 1 : legs.legs[0].size(); }

/// The point of the sole under the ball of the foot.
inline Vec3 get_ball_contact(const Leg& leg, const Transform& ankle) {
  return ball_of(leg, ankle) - kUp * leg.ball_height;
}

inline float get_sole_height(const Leg& leg, const Transform& ankle) {
  return std::min(get_ball_contact(leg, ankle).y, heel_of(leg, ankle).y);
}

/// The parts of a planted foot that touch, as the bits of leg `leg_index`.
inline Contacts get_sole_contacts(const Leg& leg, int leg_index, const Transform& ankle) {
  const float heel_lift = (heel_of(leg, ankle).y - get_ball_contact(leg, ankle).y) / leg.size();
  return static_cast<Contacts>((heel_lift < 0.02F ? heel_bit(leg_index) : 0) |
                               (heel_lift > -0.02F ? ball_bit(leg_index) : 0));
}

/// The horizontal displacement of the point that a planted foot pivots on, between two frames.
inline Vec3 get_contact_slip(const Leg& leg, const Transform& from, const Transform& to) {
  const bool is_on_ball = (get_sole_contacts(leg, 0, to) & ball_bit(0)) != 0;
  return flat(is_on_ball ? ball_of(leg, to) - ball_of(leg, from)
                         : heel_of(leg, to) - heel_of(leg, from));
}

}  // namespace limber
