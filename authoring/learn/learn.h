#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/match/motion.h"

namespace limber {

/// Of locomotion, not counting mirrored frames.
inline constexpr float kLeastSecondsToLearn = 5;
inline constexpr float kMostSecondsToLearn = 4 * 3600;

struct LearnProgress {
  std::string_view network;  ///< "decompressor", "stepper" or "projector".
  float done = 0;            ///< Of the whole run, from 0 to 1.
  double seconds_left = 0;
  float error = 0;  ///< That network's mean joint error on its latest examples, in metres.
};

struct LearnSettings {
  /// The budget. It buys the work that two ordinary cores do in that time, so more cores finish
  /// sooner, with the same result. A shorter one also gives smaller networks.
  double minutes = 5;
  /// Whether a machine that falls behind does less work, to end in time.
  bool keeps_to_time = true;
  unsigned seed = 1;
  int threads = 0;  ///< 0 for all.
  float learning_rate = 0.006F;

  /// Called about twice a second, on the calling thread. Returning false ends the run.
  std::function<bool(const LearnProgress&)> on_progress{};
  /// Called every few seconds with all that is needed to go on from there.
  std::function<void(std::string_view)> on_checkpoint{};
  /// A checkpoint to go on from. One that is damaged, or from another motion or other settings, is
  /// passed over.
  std::string_view checkpoint{};
};

/// Joint errors, in metres and relative to the root, against the searched motion.
struct LearnErrors {
  float mean = 0;   ///< Of the decompressor, over all joints of all frames.
  float worst = 0;  ///< Of any joint in any frame.
  float drift = 0;  ///< The mean after the stepper has run by itself for a second.
};

struct Learned {
  Motion motion;
  LearnErrors errors{};
  bool resumed = false;
  /// Whether work was left out to end in time, so that another run would not give the same file.
  bool hurried = false;
  int actions_left_out = 0;  ///< Networks do not hold one-off actions.
};

/// Trains the networks that stand in for a searched motion. Gives nothing if `on_progress` ended
/// the run. Throws if there is too little to learn from, or training diverges; the messages read on
/// from the motion's name.
std::optional<Learned> learn(const Motion& searched, const LearnSettings& settings = {});

}  // namespace limber
