#pragma once

#include <vector>

#include "authoring/learn/matrix.h"
#include "runtime/match/motion.h"

namespace limber {

/// Every frame of a searched motion's locomotion, mirrored ones too, as rows to learn from.
struct Examples {
  static constexpr int kNoRow = -1;

  /// The motion must outlive it. Throws if it has too few frames or too many.
  explicit Examples(const Motion& searched);

  const Motion* motion;
  PoseVector vector;
  std::vector<Repertoire::Gait> gaits;  ///< Those that are no actions.
  int features;  ///< The columns of a state: the features, then the latent, then the gaits.
  int first_gait = 0;

  Matrix states;  ///< The latents are zero until the compressor has found them.
  Matrix poses;   ///< PoseVectors, with 1 and -1 for the contacts.
  std::vector<FrameId> frames;
  std::vector<int> next;  ///< The row that plays after each, or kNoRow.
  std::vector<int> rows;  ///< For each FrameId's code.

  [[nodiscard]] int size() const { return states.rows(); }
  [[nodiscard]] int row_of(FrameId frame) const { return rows[frame.code]; }
  /// The motion without its frames, and with networks that are yet to be trained.
  [[nodiscard]] Motion learned_motion() const;
  /// The mean distance of a pose's joints from those of a row, and the largest, in metres.
  [[nodiscard]] std::pair<float, float> joint_errors(const float* pose, int row) const;
};

/// A lane's quaternion in a PoseVector.
inline Quat turn_in(const float* pose, int lanes, int lane) {
  return {pose[lane], pose[lanes + lane], pose[2 * lanes + lane], pose[3 * lanes + lane]};
}

/// The mean and the standard deviation of each column.
struct Columns {
  explicit Columns(const Matrix& matrix);

  std::vector<float> means;
  std::vector<float> spreads;
};

}  // namespace limber
