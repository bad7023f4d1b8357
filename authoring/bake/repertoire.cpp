#include "authoring/bake/repertoire.h"

#include <algorithm>

namespace limber {
namespace {

constexpr int kSteadyFrames = 90;
constexpr int kStride = 4;
constexpr float kSharpestTurn = 0.6F;  // Radians a second.

// The mean velocity, with the size of the rate of turn. That is taken over a stride at a time, so
// that the sway of the trunk cancels.
RootVelocity mean_velocity(const PoseStore& poses, int first, int frames) {
  RootVelocity mean;
  const float share = 1 / static_cast<float>(frames);
  const int half = frames > kSteadyFrames / 2 ? frames / 2 : frames;
  std::array<float, 2> yaw_rates{};
  for (int frame = first; frame < first + frames; ++frame) {
    const RootVelocity velocity = poses.root_velocity(FrameId::of(frame, false));
    mean.x += velocity.x * share;
    mean.z += velocity.z * share;
    yaw_rates[frame - first < half ? 0 : 1] += velocity.yaw * share;
  }
  mean.yaw = std::abs(yaw_rates[0]) + std::abs(yaw_rates[1]);
  return mean;
}

FrameId find_stillest(const Motion& motion) {
  const auto all_down = static_cast<Contacts>((1U << (2 * motion.legs.legs.size())) - 1);
  FrameId stillest;
  float least_unrest = std::numeric_limits<float>::max();
  for (const Segment& segment : motion.segments) {
    const int window = std::min(kSteadyFrames, segment.frames);
    const float unfit = is_action(segment.tags) ? 200.F : segment.tags != 0 ? 100.F : 0.F;
    for (int frame = segment.first; frame + window <= segment.last() + 1; frame += kStride) {
      const RootVelocity mean = mean_velocity(motion.poses, frame, window);
      const bool stands = motion.poses.contacts(FrameId::of(frame, false)) == all_down;
      const float unrest = std::hypot(mean.x, mean.z) + mean.yaw / 2 + (stands ? 0.F : 1.F) +
                           unfit - (segment.loops ? 0.05F : 0.F);
      if (unrest >= least_unrest) continue;
      least_unrest = unrest;
      stillest = FrameId::of(frame, false);
    }
  }
  return stillest;
}

}  // namespace

std::vector<Travel> steady_travel(const PoseStore& poses, const Segment& segment) {
  const int window = std::min(kSteadyFrames, segment.frames);
  const int moments = (segment.frames - window) / kStride + 1;
  // A loop is as good as a long take.
  const float seconds =
      static_cast<float>(segment.loops ? std::max(segment.frames, 4 * kSteadyFrames)
                                       : segment.frames) /
      kFrameRate / static_cast<float>(moments);
  std::vector<Travel> travels;
  for (int moment = 0; moment < moments; ++moment) {
    const RootVelocity mean = mean_velocity(poses, segment.first + moment * kStride, window);
    if (mean.yaw > kSharpestTurn) continue;
    const float direction = std::atan2(mean.x, mean.z);
    travels.push_back({std::hypot(mean.x, mean.z), find_sector(direction), seconds});
    if (segment.mirrors)
      travels.push_back({travels.back().speed, find_sector(-direction), seconds});
  }
  return travels;
}

Repertoire find_repertoire(const Motion& motion) {
  Repertoire repertoire{find_stillest(motion), {}};
  for (const Segment& segment : motion.segments) {
    auto gait = std::ranges::find(repertoire.gaits, segment.tags, &Repertoire::Gait::tags);
    if (gait == repertoire.gaits.end()) gait = repertoire.gaits.insert(gait, {segment.tags});
    for (const Travel& travel : steady_travel(motion.poses, segment)) {
      gait->top_speeds[travel.direction] =
          std::max(gait->top_speeds[travel.direction], travel.speed);
    }
  }
  return repertoire;
}

}  // namespace limber
