#include "authoring/bake/in_place.h"

#include <numeric>

#include "authoring/bake/root_motion.h"
#include "runtime/core/smoothing.h"

namespace limber {
namespace {

constexpr float kPlantedHeight = 0.03F;   // Metres, for an ordinary leg.
constexpr float kHeightPreference = 250;  // Per metre: a foot that is 1 cm higher counts 8 %.
constexpr int kSmoothingRadius = 4;
constexpr int kSwayRadius = 20;

// From each frame to the next, in the clip's own space.
struct GroundMotion {
  std::vector<Vec3> steps;
  std::vector<float> yaw_steps;
};

GroundMotion estimate_ground_motion(const Legs& legs, const Clip& world, FrameSpan span) {
  const float size = get_rig_size(legs);
  // x, z and yaw for each step.
  std::vector<Vec3> samples(span.size() - 1, Vec3(0));
  std::vector<char> is_grounded(samples.size());
  for (int index = 0; index < std::ssize(samples); ++index) {
    const PoseView from = world[span.first + index];
    const PoseView to = world[span.first + index + 1];
    float weight_sum = 0;
    for (const Leg& leg : legs.legs) {
      const Transform& ankle = from[leg.limb.end];
      if (get_sole_height(leg, ankle) > kPlantedHeight * size) continue;
      // A foot that skims the floor has its heel or its ball up.
      const float mean_height = (heel_of(leg, ankle).y + get_ball_contact(leg, ankle).y) / 2;
      const float weight = std::exp(-kHeightPreference * std::clamp(mean_height / size, 0.F, 0.2F));
      const Vec3 slip = get_contact_slip(leg, ankle, to[leg.limb.end]);
      const float yaw =
          twist_angle(to[leg.limb.end].rotation * glm::conjugate(ankle.rotation), kUp);
      samples[index] -= Vec3(slip.x, slip.z, yaw) * weight;
      weight_sum += weight;
    }
    is_grounded[index] = static_cast<char>(weight_sum > 0);
    if (weight_sum > 0) samples[index] /= weight_sum;
  }
  // In flight the body keeps its velocity.
  for (const FrameSpan& run : runs_of(is_grounded)) {
    if (is_grounded[run.first] != 0 || run.size() == std::ssize(samples)) continue;
    const Vec3 before = samples[run.first > 0 ? run.first - 1 : run.end];
    const Vec3 after = run.end < std::ssize(samples) ? samples[run.end] : before;
    for (int index = run.first; index < run.end; ++index) {
      samples[index] =
          glm::mix(before, after,
                   static_cast<float>(index - run.first + 1) / static_cast<float>(run.size() + 1));
    }
  }
  GroundMotion motion;
  for (const Vec3& sample : smoothed(samples, kSmoothingRadius)) {
    motion.steps.emplace_back(sample.x, 0, sample.y);
    motion.yaw_steps.push_back(sample.z);
  }
  return motion;
}

void apply_ground_motion(const Legs& legs, const GroundMotion& motion, FrameSpan span,
                         Clip& world) {
  const Vec3 pivot = flat(world[span.first][legs.body].position);
  Vec3 position = pivot;
  float yaw = 0;
  for (int frame = span.first + 1; frame < span.end; ++frame) {
    position += yaw_rotation(yaw) * motion.steps[frame - span.first - 1];
    yaw += motion.yaw_steps[frame - span.first - 1];
    transform_pose(Transform{position, yaw_rotation(yaw)} * Transform{-pivot}, world[frame]);
  }
}

// A foot that pivots hides some of the yaw, so an angle in the name wins.
float choose_missing_yaw(const AnalyzedClip& clip, float own_yaw, float feet_yaw) {
  const bool is_named = clip.name.is_turn || clip.use->clip_class == ClipClass::kTurn;
  if (std::abs(own_yaw) > kMinTurnYaw ||
      std::abs(feet_yaw) < kMinTurnYaw * (is_named ? 0.4F : 1.5F))
    return 0;
  return clip.name.turn_angle > 0 ? std::copysign(clip.name.turn_angle, feet_yaw) - own_yaw
                                  : feet_yaw;
}

// Keeps the timing of the steps that have the sign of `total`, and scales them to it.
void distribute_yaw(float total, std::vector<float>& steps) {
  for (float& step : steps) step = std::max(std::copysign(1.F, total) * step, 0.F) + 1e-6F;
  steps = smoothed(steps, kSwayRadius / 2);
  const float scale = total / std::accumulate(steps.begin(), steps.end(), 0.F);
  for (float& step : steps) step *= scale;
}

// Scales the clip's whole path to the use's mean speed, and turns it to the use's direction.
void override_travel(const AnalyzedClip& clip, int body, FrameSpan span,
                     std::span<const float> yaws, GroundMotion& motion) {
  const TakeUse& use = *clip.use;
  const Clip& world = clip.get_world();
  std::vector<Vec3> own_steps;
  for (int frame = span.first + 1; frame < span.end; ++frame)
    own_steps.push_back(flat(world[frame][body].position - world[frame - 1][body].position));
  own_steps = smoothed(own_steps, kSwayRadius);
  std::vector<Vec3> steps;
  Vec3 local_travel(0);
  float speed = 0;
  for (std::size_t index = 0; index < own_steps.size(); ++index) {
    // The small step forward gives a clip that stands still a direction.
    steps.push_back(own_steps[index] + motion.steps[index] + yaw_direction(yaws[index]) * 1e-6F);
    local_travel += yaw_rotation(-yaws[index]) * steps.back();
    speed += glm::length(steps.back()) * kFrameRate / static_cast<float>(own_steps.size());
  }
  const float scale = use.speed.value_or(speed) / speed;
  const Quat rotation = yaw_rotation(use.direction ? *use.direction - yaw_of(local_travel) : 0);
  for (std::size_t index = 0; index < steps.size(); ++index)
    motion.steps[index] = rotation * steps[index] * scale - own_steps[index];
}

}  // namespace

float measure_extent(const Clip& world, FrameSpan span, int joint) {
  float extent = 0;
  for (int frame = span.first; frame < span.end; ++frame)
    extent = std::max(extent, glm::length(flat(world[frame][joint].position -
                                               world[span.first][joint].position)));
  return extent;
}

void restore_ground_motion(const Rig& rig, const Legs& legs, FrameSpan span, AnalyzedClip& clip) {
  const TakeUse& use = *clip.use;
  const Clip& world = *clip.take_world;
  const float size = get_rig_size(legs);
  const bool is_overridden = use.speed || use.direction || use.yaw;
  const bool is_stationary = measure_extent(world, span, legs.body) < kMaxInPlaceExtent * size;
  if (!is_stationary && !is_overridden) return;

  GroundMotion motion = estimate_ground_motion(legs, world, span);
  const std::vector<float> yaws = measure_trunk_yaws(rig, legs, world, span);
  const float own_yaw = yaws.back() - yaws.front();
  const float feet_yaw = std::accumulate(motion.yaw_steps.begin(), motion.yaw_steps.end(), 0.F);
  const float seconds = static_cast<float>(span.size() - 1) / kFrameRate;
  const bool is_short = seconds <= kMaxGameClipSeconds;
  const float inferred_yaw = is_short ? choose_missing_yaw(clip, own_yaw, feet_yaw) : 0;
  const float yaw = use.yaw ? *use.yaw - own_yaw : inferred_yaw;

  // Feet that slide round the body in a turn also seem to travel.
  const bool is_turn = is_short && std::abs(own_yaw + yaw) > kMinTurnYaw;
  const float min_travel =
      size * std::max(kMinRestoredTravel * (is_turn ? 3.F : 1.F), kMinTravelSpeed * seconds);
  const Vec3 feet_travel = std::accumulate(motion.steps.begin(), motion.steps.end(), Vec3(0));
  const bool lacks_travel = is_stationary && glm::length(feet_travel) > min_travel;
  // The footwork of an attack is not travel, unless it lasts for most of the clip.
  const auto moving_count = std::ranges::count_if(motion.steps, [&](const Vec3& step) {
    return glm::length(step) * kFrameRate > 2 * kMinTravelSpeed * size;
  });
  const bool is_footwork = use.action && 2 * moving_count < span.size();
  if (!is_overridden && (is_footwork || (yaw == 0 && !lacks_travel))) return;

  distribute_yaw(yaw, motion.yaw_steps);
  if (!lacks_travel) std::ranges::fill(motion.steps, Vec3(0));
  if (use.speed || use.direction) override_travel(clip, legs.body, span, yaws, motion);
  clip.restored_world = world;
  apply_ground_motion(legs, motion, span, clip.restored_world);
  clip.report.is_in_place = is_stationary;
}

}  // namespace limber
