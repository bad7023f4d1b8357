#pragma once

#include <deque>

#include "runtime/match/controller.h"

namespace limber {

/// Shows why a character plays what it does, lets the weights be changed while it walks, and keeps
/// the last seconds to go back through.
class MatchDebugger {
 public:
  static constexpr double kSecondsKept = 10;

  struct Moment {
    Controller controller;
    Pose world;
    double time;
    SearchRecord search;  ///< The latest.
  };

  struct Candidate {
    FrameId frame;
    float cost;                   ///< In squared standard deviations, as are the shares.
    std::vector<float> features;  ///< Each one's share.
  };

  /// A change of weights indexes `motion` anew. It must outlive the debugger.
  explicit MatchDebugger(Motion& motion);

  /// Where the controller is to record its searches.
  [[nodiscard]] SearchRecord* record() { return &search_; }
  /// Keeps the present. After a rewind, what lay ahead is dropped.
  void keep(const Controller& controller, PoseView world, double time);

  /// Pauses, and moves through what was kept.
  void step(int frames);
  /// The moment to show while paused, or null.
  [[nodiscard]] const Moment* shown() const {
    return paused && !moments_.empty() ? &moments_[cursor_] : nullptr;
  }

  /// The frame that was playing at the latest search, then the best of other passages, in order.
  [[nodiscard]] std::vector<Candidate> candidates() const;
  /// Sets a feature's weight, and that of its mirror image.
  void set_weight(int feature, float weight);
  /// Makes the motion search by the weights as they are set.
  void apply_weights();

  void panel();

  bool paused = false;

 private:
  void candidates_panel() const;
  void weights_panel();
  [[nodiscard]] std::string label(const Feature& feature) const;

  Motion* motion_;
  std::vector<Feature> features_;
  std::vector<int> partners_;
  SearchRecord search_{};
  std::deque<Moment> moments_;
  int cursor_ = 0;
};

/// Such as "Walk1.bvh, frame 741, mirrored".
std::string describe(const Motion& motion, FrameId frame);

}  // namespace limber
