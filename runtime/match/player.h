#pragma once

#include <span>

#include "runtime/match/lookahead.h"
#include "runtime/match/stride_guard.h"

namespace limber {

/// What a search asked and what it found. A learned motion fills in only `query` and `tags`.
struct SearchRecord {
  SearchPoint query;
  FrameId playing;
  Cost to_beat = kAnyCost;
  TagFilter tags;
  FrameRange excluded;
  Match match;
};

/// Plays a searched Motion, and cuts smoothly to whichever frame fits a wanted trajectory best.
class Player {
 public:
  /// Frames this close to the playing one are not searched, which keeps it from stuttering.
  static constexpr int kSurroundings = 20;

  /// It starts in the stillest frame. The motion must outlive it.
  Player(const Motion& motion, float blend_half_life);

  /// The playing frame's point, with the `wanted` trajectory: see FeatureSpace::make_query.
  void make_query(std::span<const Vec2> wanted, SearchPoint& query) const noexcept;

  /// Searches, and cuts to a frame that costs `margin` squared standard deviations less than
  /// playing on, if the StrideGuard allows that at `travel_speed`. Some frame must pass `tags`.
  void search(std::span<const Vec2> wanted, const TagFilter& tags, float margin, float travel_speed,
              SearchRecord& record) noexcept;

  void cut_to(FrameId frame) noexcept;

  /// Moves on by `dt` seconds, through the frames at `speed` times their rate.
  void advance(float dt, float speed) noexcept;
  void sample(PackedPose& pose) const noexcept;

  /// The root's travel over the coming `frames`.
  [[nodiscard]] RootTravel travel(float frames) const noexcept {
    return root_travel(*motion_, *segment_, frame_, phase_, frames);
  }
  /// See limber::travel_to_landing.
  [[nodiscard]] Vec3 travel_to_landing(int leg, PoseSpan scratch) const noexcept {
    return limber::travel_to_landing(*motion_, *segment_, frame_, phase_, leg, scratch);
  }

  // These ask the processor for what `sample` and `search` will read.
  void prefetch() const noexcept;
  void prefetch_features() const noexcept { motion_->index.prefetch(frame_); }

  /// Whether the segment is about to end, so that the next search must leave it.
  [[nodiscard]] bool is_running_out() const noexcept;
  [[nodiscard]] FrameId frame() const { return frame_; }
  [[nodiscard]] float get_last_cost() const { return last_cost_; }
  [[nodiscard]] float phase() const { return phase_; }

 private:
  void wrap_loop() noexcept;
  void sample_moment(const Segment& segment, FrameId frame,
                     Inertializer::Moment& moment) const noexcept;
  // Moves to `frame`, or to a frame near it that is in step. Unless `is_forced`, it may do neither.
  FrameId transition_in_step(FrameId frame, bool is_forced) noexcept;

  const Motion* motion_;
  FrameId frame_;
  const Segment* segment_;
  float phase_ = 0;
  float last_cost_ = 0;
  Inertializer inertializer_;
  StrideGuard stride_guard_;
};

}  // namespace limber
