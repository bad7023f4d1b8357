#include "authoring/bake/coverage.h"

#include <fmt/core.h>

#include <utility>

#include "authoring/assets/course.h"
#include "authoring/bake/repertoire.h"
#include "authoring/bake/screening.h"
#include "runtime/match/controller.h"

namespace limber {
namespace {

constexpr float kStill = 0.15F;
constexpr float kUnderWay = 0.6F;
constexpr float kEnoughSeconds = 1.5F;
constexpr int kTrialMinutes = 60;
constexpr int kShortestUnplayed = 120;

int speed_band(float speed) {
  return std::min(static_cast<int>(speed / Coverage::kSpeedStep), Coverage::kSpeeds - 1);
}

void count_segment(const Motion& motion, const Segment& segment, Coverage& coverage) {
  constexpr int kMiddle = Coverage::kTurns / 2;
  const int sides = segment.mirrors ? 2 : 1;
  int still_for = 0;
  int state = 0;  // -1 once it has stood, 1 once it has travelled.
  for (int frame = 0; frame < segment.frames; ++frame) {
    const RootVelocity velocity =
        motion.poses.root_velocity(FrameId::of(segment.first + frame, false));
    const float speed = std::hypot(velocity.x, velocity.z);
    const int turn = std::clamp(static_cast<int>(std::lround(velocity.yaw / Coverage::kTurnStep)),
                                -kMiddle, kMiddle);
    for (int side = 0; side < sides; ++side)
      coverage.turning[speed_band(speed)][kMiddle + (side == 0 ? turn : -turn)] += 1 / kFrameRate;
    const bool stands = speed < kStill && turn == 0;
    still_for = stands ? still_for + 1 : 0;
    // A looped stand goes on for as long as is wanted.
    const float stand = static_cast<float>(still_for) / kFrameRate;
    coverage.longest_stand =
        std::max(coverage.longest_stand,
                 segment.loops && still_for == segment.frames ? std::max(stand, 60.F) : stand);
    if (stands && std::exchange(state, -1) == 1) coverage.stops += sides;
    if (speed > kUnderWay && std::exchange(state, 1) == -1) coverage.starts += sides;
  }
  for (const Travel& travel : steady_travel(motion.poses, segment))
    coverage.travel[speed_band(travel.speed)][travel.direction] += travel.seconds;
}

void try_out(const Motion& motion, Coverage& coverage) {
  constexpr float kStep = 1.F / 30;
  std::vector<TagFilter> filters;
  for (const Repertoire::Gait& gait : motion.repertoire.gaits) {
    if (!is_action(gait.tags)) filters.push_back({gait.tags, ~gait.tags});
  }
  coverage.played.assign(motion.poses.frames(), false);
  Controller controller(motion, {.plant_feet = false});
  Pose pose(motion.rig.skeleton.size());
  for (unsigned minute = 0; minute < kTrialMinutes; ++minute) {
    const TagFilter& filter = filters[minute % filters.size()];
    controller.use_tags(filter);
    const Course course = random_course(
        minute, 60, std::max(0.5F, std::ranges::max(motion.repertoire.top_speeds(filter))));
    const bool strafes = minute / filters.size() % 4 == 3;
    for (int step = 0; static_cast<float>(step) * kStep < course.back().time; ++step) {
      const float time = static_cast<float>(step) * kStep;
      // The facing has a course of its own, so there are turns on the spot too.
      const float facing = yaw_of(cue_at(course, course.back().time - time).velocity);
      controller.steer(cue_at(course, time).velocity,
                       strafes ? std::optional(facing) : std::nullopt);
      controller.update(kStep, pose);
      // A step passes two or three frames.
      const int frame = controller.frame().frame();
      for (int passed = std::max(frame - 2, motion.segment_of(controller.frame()).first);
           passed <= frame; ++passed)
        coverage.played[passed] = true;
    }
  }
  for (const Segment& segment : motion.segments) {
    const auto first = coverage.played.begin() + segment.first;
    if (is_action(segment.tags) || segment.origin != SegmentOrigin::kTake)
      std::fill_n(first, segment.frames, true);
    for (const FrameSpan& run : runs_of(std::vector<bool>(first, first + segment.frames))) {
      if (first[run.first]) continue;
      coverage.unplayed_share +=
          static_cast<float>(run.size()) / static_cast<float>(motion.poses.frames());
      if (run.size() >= kShortestUnplayed)
        coverage.unplayed.push_back(
            {segment.take, {segment.take_frame + run.first, segment.take_frame + run.end}});
    }
  }
  std::ranges::stable_sort(coverage.unplayed, std::greater(),
                           [](const Coverage::Stretch& stretch) { return stretch.frames.size(); });
}

// Steady travel within a sector either side of `direction`, from band `slowest` to band `fastest`.
float seconds_toward(const Coverage& coverage, int direction, int slowest, int fastest) {
  float seconds = 0;
  for (int band = slowest; band <= fastest; ++band) {
    for (int step = -1; step <= 1; ++step)
      seconds += coverage.travel[band][(direction + step + kTravelDirections) % kTravelDirections];
  }
  return seconds;
}

// The lesser side's seconds of turning at 90 degrees a second or more.
float seconds_turning(const Coverage& coverage, int slowest, int fastest) {
  std::array<float, 2> seconds{};
  for (int band = slowest; band <= fastest; ++band) {
    for (int turn = 0; turn < 3; ++turn) {
      seconds[0] += coverage.turning[band][turn];
      seconds[1] += coverage.turning[band][Coverage::kTurns - 1 - turn];
    }
  }
  return std::ranges::min(seconds);
}

std::vector<std::string> list_gaps(const Coverage& coverage) {
  constexpr int kTop = Coverage::kSpeeds - 1;
  constexpr int kLeft = kTravelDirections / 4;
  std::vector<std::string> gaps;
  const auto need = [&](float seconds, const char* what) {
    if (seconds < kEnoughSeconds) gaps.emplace_back(what);
  };
  const auto either_side = [&](int direction, int slowest) {
    return std::min(seconds_toward(coverage, direction, slowest, kTop),
                    seconds_toward(coverage, -direction, slowest, kTop));
  };
  need(seconds_toward(coverage, 0, 1, 3), "walking forward, at 0.5 to 2 m/s");
  need(coverage.longest_stand / 4, "an idle: standing for 6 s or more");
  need(static_cast<float>(std::min(coverage.starts, coverage.stops)) / 4,
       "starts from standing and stops, at several speeds");
  need(seconds_toward(coverage, 0, 5, kTop), "running forward, above 2.5 m/s");
  need(seconds_turning(coverage, 1, 3), "sharp turns at a walk");
  need(either_side(kLeft, 1), "strafing: walking sideways, left and right");
  need(seconds_toward(coverage, 2 * kLeft, 1, kTop), "walking backward");
  need(seconds_turning(coverage, 0, 0), "turning on the spot");
  need(seconds_turning(coverage, 4, kTop), "sharp turns at a run");
  need(std::min(either_side(kLeft, 4), seconds_toward(coverage, 2 * kLeft, 4, kTop)),
       "jogging sideways and backward, above 2 m/s");
  return gaps;
}

}  // namespace

Coverage measure_coverage(const Motion& motion) {
  Coverage coverage;
  for (const Segment& segment : motion.segments) {
    if (!is_action(segment.tags) && segment.origin == SegmentOrigin::kTake)
      count_segment(motion, segment, coverage);
  }
  try_out(motion, coverage);
  coverage.to_capture = list_gaps(coverage);
  return coverage;
}

std::string describe(const Coverage& coverage, const Motion& motion) {
  constexpr int kTop = Coverage::kSpeeds - 1;
  constexpr std::array<std::array<int, 2>, 4> kBands{{{1, 1}, {2, 3}, {4, 5}, {6, kTop}}};
  constexpr std::size_t kMostListed = 3;
  std::string text = "Coverage, in seconds    0.5-1 m/s       1-2       2-3    over 3\n";
  const auto add_row = [&](const char* name, const auto& seconds) {
    text += fmt::format("  {:<21}", name);
    for (const auto& [slowest, fastest] : kBands)
      text += fmt::format("{:>10.0f}", seconds(slowest, fastest));
    text += '\n';
  };
  constexpr std::array kWays{"steady, forward", "steady, to the left", "steady, backward",
                             "steady, to the right"};
  for (int way = 0; way < 4; ++way) {
    add_row(kWays.at(way), [&](int slowest, int fastest) {
      return seconds_toward(coverage, way * kTravelDirections / 4, slowest, fastest);
    });
  }
  add_row("sharp turns, each way",
          [&](int slowest, int fastest) { return seconds_turning(coverage, slowest, fastest); });
  text += fmt::format("  {} starts and {} stops; the longest stand is {:.1f} s\n", coverage.starts,
                      coverage.stops, coverage.longest_stand);

  text += fmt::format("Never chosen in an hour of random input: {:.0f} % of the frames\n",
                      100 * coverage.unplayed_share);
  for (const Coverage::Stretch& stretch :
       std::span(coverage.unplayed).first(std::min(kMostListed, coverage.unplayed.size()))) {
    text += fmt::format("  {}: {:.1f} to {:.1f} s\n", motion.takes[stretch.take],
                        static_cast<float>(stretch.frames.first) / kFrameRate,
                        static_cast<float>(stretch.frames.end) / kFrameRate);
  }
  text += coverage.to_capture.empty() ? "Nothing that a stick asks for is missing."
                                      : "Missing, and worth capturing next:";
  for (const std::string& gap : coverage.to_capture) text += "\n  " + gap;
  return text;
}

}  // namespace limber
