#pragma once

#include "authoring/formats/recordings/recording.h"
#include "devices/source/source.h"

namespace limber {

/// Plays a recording at its own pace, as if it were live. See `make_timeline`.
class Replay final : public Source {
 public:
  explicit Replay(Recording recording);

  bool poll(double now, SourceFrame& frame) noexcept override;
  [[nodiscard]] SourceStatus status() const noexcept override;

  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// When each frame is due, in seconds since the first.
  [[nodiscard]] std::span<const double> get_timeline() const { return due_; }
  /// Seconds from the first frame to the last.
  [[nodiscard]] double duration() const { return due_.empty() ? 0 : due_.back(); }
  /// Starts again, with the first frame due at `now`.
  void rewind(double now) noexcept;

 private:
  Recording recording_;
  std::vector<double> due_;
  double start_ = 0;
  int next_ = 0;
};

}  // namespace limber
