#pragma once

// Where a take goes from a given frame.

#include "runtime/match/motion.h"

namespace limber {

/// The root, seen from where it was at an earlier frame.
struct RootTravel {
  Vec3 position{0};
  float yaw = 0;
  Vec2 heading{0, 1};  ///< The sine and cosine of the yaw.

  /// Goes on for up to one frame, between two frames' velocities.
  void add(const RootVelocity& from, const RootVelocity& to, float frames) noexcept;
};

/// The frame that plays after `frame`: round a loop, or the same one at a segment's end.
FrameId next_frame(const Segment& segment, FrameId frame) noexcept;

/// The root's travel over `frames`, starting `phase` past `frame`. It stops at the segment's end.
RootTravel root_travel(const Motion& motion, const Segment& segment, FrameId frame, float phase,
                       float frames) noexcept;

/// How far the ankle of a leg will travel until its foot next touches the ground, in the root's
/// present space; none if it never does. `scratch` has room for a pose, and is overwritten.
Vec3 travel_to_landing(const Motion& motion, const Segment& segment, FrameId frame, float phase,
                       int leg, PoseSpan scratch) noexcept;

}  // namespace limber
