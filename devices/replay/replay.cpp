#include "devices/replay/replay.h"

#include "authoring/formats/recordings/timeline.h"

namespace limber {
namespace {

constexpr double kRounding = 1e-4;

}  // namespace

Replay::Replay(Recording recording)
    : recording_(std::move(recording)), due_(make_timeline(recording_)) {}

bool Replay::poll(double now, SourceFrame& frame) noexcept {
  if (next_ == recording_.frames() || start_ + due_[next_] > now + kRounding) return false;
  recording_.get(next_++, frame);
  return true;
}

SourceStatus Replay::status() const noexcept {
  return next_ == recording_.frames() ? SourceStatus::kEnded : SourceStatus::kReceiving;
}

void Replay::rewind(double now) noexcept {
  start_ = now;
  next_ = 0;
}

}  // namespace limber
