#pragma once

#include <optional>

#include "runtime/match/player.h"

namespace limber {

/// Plays a learned Motion, as Player does a searched one. `search` and `advance` only note what is
/// wanted, so that `run_networks` can do it for many characters at once.
class LearnedPlayer {
 public:
  static constexpr int kMostTogether = 64;

  /// It starts standing. The motion must outlive it.
  LearnedPlayer(const Motion& motion, float blend_half_life);

  void search(std::span<const Vec2> wanted, const TagFilter& tags, float margin, float travel_speed,
              SearchRecord& record) noexcept;
  void advance(float dt, float speed) noexcept;
  /// Carries out what was noted for up to kMostTogether players of one motion.
  static void run_networks(std::span<LearnedPlayer* const> players) noexcept;
  void sample(PackedPose& packed) const noexcept;

  [[nodiscard]] RootTravel travel(float frames) const noexcept;
  [[nodiscard]] Vec3 travel_to_landing(int leg, PoseSpan scratch) const noexcept;

  void prefetch() const noexcept { inertializer_.prefetch(); }
  void prefetch_features() const noexcept {}
  [[nodiscard]] float get_last_cost() const { return last_cost_; }
  [[nodiscard]] static bool is_running_out() noexcept { return false; }

 private:
  // The parts of `values_`. kNow and kNext are the frames either side of the present.
  enum Slot { kNow, kNext, kQuery, kFound, kStates };

  struct Search {
    TagFilter tags;
    float to_beat;
    bool is_forced;
    int found = -1;  // The gait.
  };

  static void project(std::span<LearnedPlayer* const> players, int gait) noexcept;
  static bool step(std::span<LearnedPlayer* const> players) noexcept;

  [[nodiscard]] float* state(int slot) { return &values_[state_at(slot)]; }
  [[nodiscard]] const float* state(int slot) const { return &values_[state_at(slot)]; }
  [[nodiscard]] float* pose(int slot) { return &values_[pose_at(slot)]; }
  [[nodiscard]] const float* pose(int slot) const { return &values_[pose_at(slot)]; }
  [[nodiscard]] int state_at(int slot) const {
    return (slot ^ (slot < kQuery ? swapped_ : 0)) * size_;
  }
  [[nodiscard]] int pose_at(int slot) const {
    return kStates * size_ + (slot ^ swapped_) * vector_.size();
  }
  [[nodiscard]] float cost_of(const float* features) const noexcept;
  void cut() noexcept;

  const Motion* motion_;
  const Networks* networks_;
  PoseVector vector_;
  int size_;
  AlignedVector<float> values_;
  int swapped_ = 0;
  int gait_ = 0;
  float phase_ = 0;
  float last_cost_ = 0;
  float seconds_due_ = 0;
  float frames_due_ = 0;
  std::optional<Search> search_;
  Inertializer inertializer_;
  StrideGuard stride_guard_;
};

}  // namespace limber
