#pragma once

#include <span>

#include "authoring/assets/course.h"
#include "runtime/match/motion.h"
#include "runtime/rig/clip.h"
#include "runtime/rig/legs.h"

namespace limber {

/// How well a take moves on a flat floor. A foot point, ankle or ball, is on the floor within 2 cm
/// of its own 10th-percentile height.
struct MotionScore {
  float slide = 0;     ///< Mean speed of the stillest foot point on the floor, in metres a second.
  float grounded = 0;  ///< The share of frames with a foot point on the floor.
  float floor = 0;     ///< The height of the lowest foot point when it is down.
  float pop = 0;       ///< The 99.9th percentile of the largest joint acceleration in a frame.
  float stray = 0;     ///< The body's mean distance over the ground from where it should be.
};

/// `world` holds world poses, at least three; `intended` holds a place for each, or is empty.
MotionScore score_motion(const Legs& legs, const Clip& world, std::span<const Vec3> intended = {});

/// The score of a character that follows `course`, at 60 frames a second.
MotionScore score_course(const Motion& motion, const Course& course);

}  // namespace limber
