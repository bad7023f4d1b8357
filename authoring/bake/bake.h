#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "authoring/assets/take.h"
#include "authoring/bake/clip_use.h"
#include "authoring/bake/screening.h"
#include "runtime/match/motion.h"

namespace limber {

struct BakeInput {
  Performance performance;
  std::vector<TakeUse> uses{TakeUse{}};
};

struct BakeSettings {
  /// The features, given the skeleton that the motion will have and the ones that suit its takes.
  std::function<std::vector<Feature>(const Rig&, std::vector<Feature> defaults)> features{};
  /// The legs of a rig that is no humanoid.
  std::optional<Legs> legs{};
};

struct LeftOut {
  int take = 0;      ///< In Motion::takes.
  FrameSpan frames;  ///< At the take's own rate.
  Flaw flaw = Flaw::kNone;
};

struct Baked {
  Motion motion;
  float largest_error = 0;         ///< Metres that any joint is off.
  std::vector<ClipReport> clips;   ///< A row for each use of each take.
  std::vector<LeftOut> left_out;   ///< Parts of the clips that are used.
  std::vector<std::string> notes;  ///< What was done to single takes, a sentence each.
};

/// Makes a Motion on the skeleton that has the most frames; other takes are retargeted onto it.
/// Throws if no usable frames remain.
Baked bake(std::vector<BakeInput> inputs, const BakeSettings& settings = {});

/// The same, with the default use of every take.
Baked bake(std::vector<Performance> takes);

}  // namespace limber
