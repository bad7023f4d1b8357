#pragma once

// What a motion's takes hold, and what they lack.

#include <array>
#include <string>
#include <vector>

#include "authoring/bake/capture.h"

namespace limber {

/// Seconds count mirrored frames too, and leave out actions and synthesized segments.
struct Coverage {
  static constexpr float kSpeedStep = 0.5F;  ///< Metres a second in each band; the last has no top.
  static constexpr int kSpeeds = 10;
  static constexpr float kTurnStep = kPi / 4;  ///< Radians a second in each band.
  static constexpr int kTurns = 9;             ///< From hard right to hard left.

  struct Stretch {
    int take = 0;
    FrameSpan frames;  ///< At 60 a second.
  };

  /// Seconds of steady travel, by speed and by direction as in TopSpeeds.
  std::array<std::array<float, kTravelDirections>, kSpeeds> travel{};
  /// Seconds by speed and by rate of turn.
  std::array<std::array<float, kTurns>, kSpeeds> turning{};
  float longest_stand = 0;  ///< Seconds.
  int starts = 0;
  int stops = 0;

  /// For each stored frame, whether an hour of random input played it, on either side.
  std::vector<bool> played;
  float unplayed_share = 0;
  std::vector<Stretch> unplayed;  ///< The runs of two seconds or more, longest first.

  std::vector<std::string> to_capture;  ///< What the takes lack, most needed first.
};

Coverage measure_coverage(const Motion& motion);

/// The coverage as a few tables and sentences.
std::string describe(const Coverage& coverage, const Motion& motion);

}  // namespace limber
