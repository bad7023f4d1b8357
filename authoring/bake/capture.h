#pragma once

// The bake's working form of a take, and the steps that read it.

#include <vector>

#include "authoring/bake/soles.h"
#include "runtime/match/motion.h"
#include "runtime/rig/clip.h"

namespace limber {

/// Frames from `first` up to, but not including, `end`.
struct FrameSpan {
  int first = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - first; }
};

/// Frames at a segment's end that are played but not searched.
inline constexpr int kUnsearchedEndFrameCount = 20;

Clip slice_clip(const Clip& clip, FrameSpan span);
Clip reverse_clip(const Clip& clip);
void transform_pose(const Transform& transform, PoseSpan world);

/// The smooth point on the ground under a character, and the way that it faces.
struct RootFrame {
  Vec3 position{0};
  float yaw = 0;  ///< Continuous, so it may pass a whole turn.
};

/// A segment before it is packed.
struct Capture {
  Segment segment;
  const Clip* world = nullptr;  ///< World poses of the whole take, at 60 frames a second.
  Clip edited{};                ///< Frames of its own, which replace the take's.
  std::vector<RootFrame> roots{};
  std::vector<RootVelocity> velocities{};
  std::vector<Contacts> contacts{};

  [[nodiscard]] PoseView pose(int frame) const {
    return edited.frames() > 0 ? edited[frame] : (*world)[segment.take_frame + frame];
  }
};

}  // namespace limber
