#include "authoring/bake/blend_space.h"

namespace limber {
namespace {

// Speeds are for an ordinary leg. They scale with the root of its length, as the Froude number
// does.
constexpr float kMinSpeed = 0.28F;
constexpr float kMaxWalkSpeed = 2;
constexpr float kSpeedRatio = 1.19F;  // Between neighbouring samples.
constexpr float kMinSpeedStep = 0.17F;
constexpr float kMaxWalkSpeedup = 2.3F;
constexpr float kMaxRunSpeedup = 1.45F;
constexpr float kMinRunWeight = 0.3F;  // With the stepping cycle, whose arms do not swing.

// Speeds from `min_speed` to `max_speed` in even ratios, without those two.
std::vector<float> subdivide_speeds(float min_speed, float max_speed, float min_step) {
  // Steps are even in speed at the slow end, and even in ratio above it.
  const float offset = min_step / (kSpeedRatio - 1) / 2;
  const float span = std::log((max_speed + offset) / (min_speed + offset));
  const int step_count = static_cast<int>(std::ceil(span / std::log(kSpeedRatio) - 0.2F));
  std::vector<float> speeds;
  for (int step = 1; step < step_count; ++step) {
    const float fraction = static_cast<float>(step) / static_cast<float>(step_count);
    speeds.push_back((min_speed + offset) * std::exp(span * fraction) - offset);
  }
  return speeds;
}

// The weight of `faster`. A walk stays a walk up to the speed at which people break into a run.
float choose_weight(const GaitCycle& slower, const GaitCycle& faster, float speed,
                    float max_walk_speed) {
  const bool changes_gait = !slower.is_run && faster.is_run;
  const float end = faster.get_speed() / kSpeedRatio;
  float start = slower.get_speed() * kSpeedRatio;
  if (changes_gait)
    start = std::max(
        start, std::min({max_walk_speed, kMaxWalkSpeedup * slower.get_speed(), end / kSpeedRatio}));
  if (start >= end || !have_same_footfall_pattern(slower, faster))
    return speed * speed > slower.get_speed() * faster.get_speed() ? 1 : 0;
  const float fraction = std::clamp(std::log(speed / start) / std::log(end / start), 0.F, 1.F);
  return changes_gait ? std::pow(fraction, 0.6F) : fraction;
}

}  // namespace

std::vector<BlendSample> sample_blend_space(const Rig& rig, const Legs& legs,
                                            std::vector<GaitCycle> cycles, PoseView standing) {
  std::ranges::sort(cycles, {}, &GaitCycle::get_speed);
  const float speed_scale = std::sqrt(get_rig_size(legs));
  const bool lacks_walk = cycles[0].is_run && legs.legs.size() == 2 &&
                          cycles[0].get_speed() > kMaxWalkSpeed * speed_scale;
  if (lacks_walk)
    cycles.insert(cycles.begin(), make_stepping_cycle(rig, legs, standing, cycles[0]));

  std::vector<BlendSample> samples;
  const auto add_sample = [&](std::size_t index, float speed) {
    const GaitCycle& slower = cycles[index];
    const GaitCycle& faster = cycles[std::min(index + 1, cycles.size() - 1)];
    float weight = speed > slower.get_speed() && &faster != &slower
                       ? choose_weight(slower, faster, speed, kMaxWalkSpeed * speed_scale)
                       : 0;
    if (lacks_walk && index == 0)
      weight = glm::mix(kMinRunWeight * std::min(1.F, speed / (kMaxWalkSpeed * speed_scale)), 1.F,
                        weight);
    samples.push_back({blend_cycles(rig, legs, slower, faster, weight, speed),
                       weight < 0.5F ? slower.source : faster.source});
  };
  const auto add_range = [&](std::size_t index, float min_speed, float max_speed) {
    for (const float speed : subdivide_speeds(min_speed, max_speed, kMinSpeedStep * speed_scale))
      add_sample(index, speed);
  };
  const float min_speed = kMinSpeed * speed_scale;
  if (cycles[0].get_speed() > kSpeedRatio * min_speed) {
    add_sample(0, min_speed);
    add_range(0, min_speed, cycles[0].get_speed());
  }
  for (std::size_t index = 0; index + 1 < cycles.size(); ++index) {
    add_sample(index, cycles[index].get_speed());
    add_range(index, cycles[index].get_speed(), cycles[index + 1].get_speed());
  }
  const GaitCycle& fastest = cycles.back();
  const float max_speed = std::clamp(
      fastest.is_run ? kMaxRunSpeedup * fastest.get_speed() : kMaxWalkSpeed * speed_scale,
      kSpeedRatio * fastest.get_speed(), kMaxWalkSpeedup * fastest.get_speed());
  add_sample(cycles.size() - 1, fastest.get_speed());
  add_range(cycles.size() - 1, fastest.get_speed(), max_speed);
  add_sample(cycles.size() - 1, max_speed);
  return samples;
}

}  // namespace limber
