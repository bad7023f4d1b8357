#pragma once

// When the frames of a recording play, and which frames an output of it has.

#include "authoring/formats/recordings/recording.h"

namespace limber {

/// Seconds. A longer step between frames is a pause, and a shorter one is dropped frames or jitter.
inline constexpr double kMinPause = 0.25;
/// Seconds. A longer step is taken for a clock that was set.
inline constexpr double kMaxPause = 3600;

/// Each frame's seconds since the first, strictly increasing, with every pause kept. Where the
/// clock stalls, runs backwards or was set, frames follow at the recording's rate.
std::vector<double> make_timeline(const Recording& recording);

/// Evenly spaced frames that span a recording.
struct FrameGrid {
  double frame_count = 0;
  double rate = 0;  ///< Frames per second.
};

/// Without a pause, the grid has as many frames as `timeline`, which must not be empty. With one,
/// it has `nominal_rate`.
FrameGrid make_frame_grid(std::span<const double> timeline, double nominal_rate);

}  // namespace limber
