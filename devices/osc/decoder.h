#pragma once

#include "devices/osc/dialects.h"
#include "devices/source/live_source.h"

namespace limber::osc {

/// Turns packets of any dialect into frames, each with the time at which it began to arrive. Its
/// size is fixed, whatever comes.
class Decoder {
 public:
  void read(std::span<const char> packet, double now, const FrameSink& deliver);
  /// Call it when no packet is there. A pause ends a frame.
  void pause(double now, const FrameSink& deliver);

  [[nodiscard]] bool is_gathering() const { return began_.has_value(); }
  [[nodiscard]] SourceStatus status(double now) const;

 private:
  [[nodiscard]] std::array<Dialect*, 3> dialects() { return {&kinect_, &mediapipe_, &vmc_}; }
  bool read_body(const Message& message, const FrameSink& deliver);
  bool read_face(const Message& message);
  void finish(const FrameSink& deliver);

  KinectDialect kinect_;
  MediaPipeDialect mediapipe_;
  VmcDialect vmc_;
  Expressions next_expressions_;
  SourceFrame frame_;
  std::optional<double> began_;
  double gathered_ = -HUGE_VAL;  // When the last part of a body came.
  double understood_ = -HUGE_VAL;
  double heard_ = -HUGE_VAL;
};

}  // namespace limber::osc
