#pragma once

#include <string_view>
#include <vector>

#include "authoring/bake/capture.h"

namespace limber {

/// Why a frame is left out.
enum class Flaw : std::uint8_t {
  kNone,
  kTPose,
  kRaisedArms,
  kGlitch,
  kUnderFloor,
  kTooShort,
  kAboveFloor,
  kNotUpright
};

std::string_view name_of(Flaw flaw);

/// Each frame's flaw, for a clip of world poses at 60 frames a second. With `keep_gestures`, only
/// a T-pose at either end counts as a calibration pose, and any posture and height passes.
std::vector<Flaw> screen(const Rig& rig, const Legs& legs, const Clip& world, bool keep_gestures);

/// The body, knees, ankles, head, elbows and hands. Fingers and toes are noisy in many takes.
std::vector<int> list_main_joints(const Rig& rig, const Legs& legs);

/// The runs of equal values.
template <class T>
std::vector<FrameSpan> runs_of(const std::vector<T>& values) {
  std::vector<FrameSpan> runs;
  for (int frame = 0; frame < std::ssize(values); ++frame) {
    if (frame == 0 || values[frame] != values[frame - 1]) runs.push_back({frame, frame});
    ++runs.back().end;
  }
  return runs;
}

}  // namespace limber
