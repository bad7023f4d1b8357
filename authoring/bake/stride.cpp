#include "authoring/bake/stride.h"

#include <utility>

#include "authoring/bake/screening.h"
#include "runtime/core/statistics.h"

namespace limber {
namespace {

// Lengths are in metres, for an ordinary leg.
constexpr float kStanceHeight = 0.02F;
constexpr float kMaxPenetration = 0.06F;
constexpr float kMinFlightHeight = 0.035F;
constexpr float kMinRunSpeed = 1.75F;
constexpr float kMaxWalkSpeed = 2.4F;
constexpr float kMinStanceLength = 0.1F;
constexpr float kMinStanceSpeedFraction = 0.6F;
constexpr float kMinDutyFactor = 0.13F;  // A keyframed sprint may only tap the floor.
constexpr float kMaxRunDutyFactor = 0.43F;

struct FootTrack {
  std::vector<float> heights;  // Of the sole's lowest point.
  std::vector<Vec3> steps;     // The contact point's displacement to the next frame.
};

FootTrack track_foot(const Leg& leg, const Loop& loop) {
  FootTrack track;
  for (int frame = 0; frame < loop.period(); ++frame) {
    const Transform& ankle = loop.world[frame][leg.limb.end];
    track.heights.push_back(get_sole_height(leg, ankle));
    track.steps.push_back(get_contact_slip(leg, ankle, loop.world[frame + 1][leg.limb.end]));
  }
  return track;
}

// A foot is higher while it moves forward, whatever the gait and wherever the floor.
Vec3 estimate_direction(const Legs& legs, const Loop& loop) {
  Vec3 covariance(0);
  for (const Leg& leg : legs.legs) {
    for (int frame = 0; frame < loop.period(); ++frame) {
      const Transform& from = loop.world[frame][leg.limb.end];
      const Transform& to = loop.world[frame + 1][leg.limb.end];
      covariance += flat(to.position - from.position) *
                    (get_sole_height(leg, from) + get_sole_height(leg, to));
    }
  }
  return direction_or(covariance, kForward);
}

struct StanceRun {
  FrameSpan frames;  // It may pass the loop's end.
  Vec3 displacement{0};
};

// A stance is a backward sweep of the foot, from the first to the last frame in which it is low.
std::vector<StanceRun> find_stances(const FootTrack& track, const Vec3& direction, float size) {
  const auto period = static_cast<int>(track.heights.size());
  const float lowest = std::ranges::min(track.heights);
  const float max_height =
      std::max(lowest + kStanceHeight * size + std::clamp(-lowest, 0.F, kMaxPenetration * size),
               quantile(track.heights, kMinDutyFactor));
  const auto get_advance = [&](const Vec3& step) { return glm::dot(step, direction); };
  const auto origin = static_cast<int>(std::ranges::max_element(track.steps, {}, get_advance) -
                                       track.steps.begin());
  const float max_advance = get_advance(track.steps[origin]);

  std::vector<StanceRun> runs;
  bool is_open = false;
  for (int frame = origin; frame < origin + period; ++frame) {
    const float advance = get_advance(track.steps[frame % period]);
    is_open = is_open && advance < 0.3F * max_advance;
    const float height = (track.heights[frame % period] + track.heights[(frame + 1) % period]) / 2;
    if (advance >= 0 || height > max_height) continue;
    if (!std::exchange(is_open, true)) runs.push_back({{frame, frame}});
    for (StanceRun& run = runs.back(); run.frames.end <= frame; ++run.frames.end)
      run.displacement += track.steps[run.frames.end % period];
  }
  float longest = 0;
  for (const StanceRun& run : runs) longest = std::max(longest, -get_advance(run.displacement));
  std::erase_if(runs, [&](const StanceRun& run) {
    return -get_advance(run.displacement) < std::max(0.4F * longest, kMinStanceLength * size);
  });
  return runs;
}

// A running foot brushes the floor before and after it bears weight, much more slowly than the body
// travels. Those frames are no part of the stance.
void trim_running_stance(const FootTrack& track, const Vec3& direction, StanceRun& run) {
  const auto get_step = [&](int frame) { return track.steps[frame % std::ssize(track.steps)]; };
  std::vector<float> speeds;
  for (int frame = run.frames.first; frame < run.frames.end; ++frame)
    speeds.push_back(-glm::dot(get_step(frame), direction));
  const float min_speed = kMinStanceSpeedFraction * quantile(speeds, 0.65F);
  while (-glm::dot(get_step(run.frames.first), direction) < min_speed)
    run.displacement -= get_step(run.frames.first++);
  while (-glm::dot(get_step(run.frames.end - 1), direction) < min_speed)
    run.displacement -= get_step(--run.frames.end);
}

}  // namespace

std::optional<Stride> measure_stride(const Legs& legs, const Loop& loop) {
  if (legs.legs.empty()) return {};
  const float size = get_rig_size(legs);
  const Vec3 direction = glm::length(loop.velocity) > kMinTravelSpeed * size
                             ? glm::normalize(loop.velocity)
                             : estimate_direction(legs, loop);
  const auto period = static_cast<float>(loop.period());
  Stride stride;
  std::vector<FootTrack> tracks;
  std::vector<std::vector<StanceRun>> stances;
  std::vector<float> clearances(loop.period(), std::numeric_limits<float>::max());
  const auto leg_count = static_cast<float>(legs.legs.size());
  float duty_factor = 0;
  for (const Leg& leg : legs.legs) {
    const FootTrack& track = tracks.emplace_back(track_foot(leg, loop));
    stances.push_back(find_stances(track, direction, size));
    if (stances.back().empty() || stances.back().size() != stances[0].size()) return {};
    for (const StanceRun& run : stances.back())
      duty_factor += static_cast<float>(run.frames.size()) / period / leg_count;
    const float lowest = std::ranges::min(track.heights);
    const float floor_height = lowest - std::clamp(lowest, -kMaxPenetration * size, 0.F);
    stride.floor_height += floor_height / leg_count;
    for (int frame = 0; frame < loop.period(); ++frame)
      clearances[frame] = std::min(clearances[frame], track.heights[frame] - floor_height);
  }
  stride.stride_count = static_cast<int>(stances[0].size());
  const bool is_biped = legs.legs.size() == 2;
  const bool has_flight = duty_factor < kMaxRunDutyFactor &&
                          (!is_biped || std::ranges::max(clearances) > kMinFlightHeight * size);

  // A walker always has a foot down, even while a rolling foot seems to move on.
  const float min_duty_factor =
      is_biped && !has_flight ? 0.5F / static_cast<float>(stride.stride_count) : 0;
  int stance_frame_count = 0;
  for (std::size_t leg = 0; leg < stances.size(); ++leg) {
    for (StanceRun& run : stances[leg]) {
      if (has_flight) trim_running_stance(tracks[leg], direction, run);
      stride.velocity -= run.displacement;
      stance_frame_count += run.frames.size();
    }
    const FrameSpan& first = stances[leg][0].frames;
    stride.stances.push_back(
        {glm::fract(static_cast<float>(first.first + first.end) / 2 / period),
         std::max(static_cast<float>(first.size()) / period, min_duty_factor)});
  }
  stride.velocity *= kFrameRate / static_cast<float>(stance_frame_count);
  // Stylized walks bounce and armed runs creep, so a biped's speed has the first word.
  const float speed = glm::length(stride.velocity) / std::sqrt(size);
  stride.is_run = is_biped && (speed < kMinRunSpeed || speed > kMaxWalkSpeed)
                      ? speed > kMaxWalkSpeed
                      : has_flight;
  return stride;
}

}  // namespace limber
