#include "authoring/formats/recordings/timeline.h"

#include "tests/support/testing.h"

namespace limber::test {
namespace {

/// Timestamps and results are in frames at 30 Hz.
std::vector<long> make_frame_timeline(const std::vector<double>& timestamps) {
  Recording recording;
  TrackerFrame frame;
  for (const double timestamp : timestamps) {
    frame.time = timestamp / 30;
    recording.append(frame);
  }
  std::vector<long> frames;
  for (const double time : make_timeline(recording)) frames.push_back(std::lround(time * 30));
  return frames;
}

TEST(Timeline, KeepsPausesAndRepairsClockFaults) {
  const std::vector<long> even{0, 1, 2, 3, 4, 5};
  EXPECT_EQ(make_frame_timeline({7, 8, 9, 9007, 9008, 9009}),
            (std::vector<long>{0, 1, 2, 9000, 9001, 9002}));
  EXPECT_EQ(make_frame_timeline({7, 8, 900, 10, 11, 12}), even);
  EXPECT_EQ(make_frame_timeline({7, 8, 0, 10, 11, 12}), even);
  EXPECT_EQ(make_frame_timeline({7, 8, 8, 10, 11, 12}), even);
  EXPECT_EQ(make_frame_timeline({7, 8, 9, 1, 2, 3}), even);
  EXPECT_EQ(make_frame_timeline({7, 8, 9, 1e9, 1e9 + 1, 1e9 + 2}), even);
}

TEST(Timeline, TheGridSpansTheRecordingAndAddsFramesOnlyForPauses) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const bool has_pause = trial % 2 == 1;
    std::vector<double> timeline{0};
    for (int frame = 1; frame < 200; ++frame) {
      const double step = (random.below(30) == 0 ? 2 : 1) * random.uniform(0.03F, 0.037F);
      timeline.push_back(timeline.back() +
                         (has_pause && frame == 90 ? random.uniform(0.3F, 90) : step));
    }
    const FrameGrid grid = make_frame_grid(timeline, 30);
    EXPECT_NEAR((grid.frame_count - 1) / grid.rate, timeline.back(), 0.5 / 30);
    EXPECT_EQ(has_pause ? grid.rate : grid.frame_count, has_pause ? 30 : 200);
  }
}

}  // namespace
}  // namespace limber::test
