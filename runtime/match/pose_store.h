#pragma once

#include <cstdint>
#include <vector>

#include "runtime/match/frame.h"
#include "runtime/match/packed_pose.h"

namespace limber {

/// Every frame's pose in 16-bit numbers. A record holds the rotations' x, y and z runs, then the
/// shifts, the root's velocity and the contacts. Mirrored frames are made as they are read.
struct PoseStore {
  static constexpr float kRotationStep = 1.F / 32767;
  static constexpr float kVelocityStep = 0.001F;
  /// Records are read a block at a time, so the last is followed by this many spare numbers.
  static constexpr int kPadding = PackedPose::kLaneBlock;

  PoseLayout layout;
  std::vector<float> shift_steps;  ///< Metres in a step of each shift.
  std::vector<std::int16_t> records;

  [[nodiscard]] int record_size() const { return 3 * (layout.rotations() + layout.shifts()) + 4; }
  [[nodiscard]] int frames() const {
    return records.empty() ? 0 : static_cast<int>((records.size() - kPadding) / record_size());
  }

  /// The pose `phase` of the way from `frame` to the next, which must exist unless `phase` is 0.
  void sample(FrameId frame, float phase, PackedPose& pose) const noexcept;
  [[nodiscard]] RootVelocity root_velocity(FrameId frame) const noexcept;
  [[nodiscard]] Contacts contacts(FrameId frame) const noexcept;

  /// Asks the processor for the records that playing on from `frame` will read.
  void prefetch(FrameId frame, int frames_left) const noexcept;

  /// Stores `pose` as frame `frame`. The records must have room for it.
  void write(int frame, const PackedPose& pose);

 private:
  [[nodiscard]] const std::int16_t* record(int frame) const {
    return records.data() + std::ptrdiff_t{frame} * record_size();
  }
};

}  // namespace limber
