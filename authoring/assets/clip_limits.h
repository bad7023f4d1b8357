#pragma once

#include "runtime/core/error.h"

namespace limber {

/// Retargeting and export hold several copies of a clip. At this size they fit in 4 GB.
inline constexpr double kMaxGeneratedJointPoseCount = 25e6;

/// Throws if a clip to be generated is too large. With retargeting, `joint_count` is the sum for
/// both skeletons.
inline void check_generated_clip_size(double frame_count, int joint_count) {
  if (frame_count * joint_count <= kMaxGeneratedJointPoseCount) return;
  throw Error(
      "{:.0f} frames of {} joints exceed the limit of {:.0f} million joint poses, or {:.0f} such "
      "frames; write a shorter motion",
      frame_count, joint_count, kMaxGeneratedJointPoseCount / 1e6,
      kMaxGeneratedJointPoseCount / joint_count);
}

}  // namespace limber
