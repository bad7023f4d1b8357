#include "authoring/formats/recordings/timeline.h"

namespace limber {

std::vector<double> make_timeline(const Recording& recording) {
  std::vector<double> times(recording.times().begin(), recording.times().end());
  // A single wrong timestamp between two consecutive ones is no pause.
  for (std::size_t frame = 1; frame + 1 < times.size(); ++frame) {
    const double span = times[frame + 1] - times[frame - 1];
    const bool is_between = times[frame] >= times[frame - 1] && times[frame] <= times[frame + 1];
    if (span > 0 && span < kMinPause && !is_between) times[frame] = times[frame - 1] + span / 2;
  }

  const double interval = 1 / recording.rate();
  std::vector<double> timeline(times.size());
  double clock = 0;
  for (std::size_t frame = 1; frame < times.size(); ++frame) {
    const double step = times[frame] - times[frame - 1];
    const double previous = timeline[frame - 1];
    clock = step >= 0 && step <= kMaxPause ? clock + step : previous + interval;
    // Frames with one timestamp run ahead of the clock, and later ones let it catch up.
    timeline[frame] = clock > previous ? clock : previous + (step == 0 ? interval : interval / 2);
  }
  return timeline;
}

FrameGrid make_frame_grid(std::span<const double> timeline, double nominal_rate) {
  const double min_pause = std::max(kMinPause, 2.5 / nominal_rate);
  const auto is_pause = [&](double start, double end) { return end - start > min_pause; };
  const auto frame_count = static_cast<double>(timeline.size());
  const FrameGrid nominal{std::round(timeline.back() * nominal_rate) + 1, nominal_rate};
  if (nominal.frame_count == frame_count ||
      std::ranges::adjacent_find(timeline, is_pause) != timeline.end()) {
    return nominal;
  }
  return {frame_count, (frame_count - 1) / timeline.back()};
}

}  // namespace limber
