#include "authoring/bake/looping.h"

#include "authoring/bake/root_motion.h"
#include "authoring/bake/screening.h"
#include "authoring/bake/staging.h"

namespace limber {
namespace {

constexpr int kMaxMissingFrames = 2;
constexpr float kMaxSeamGap = 0.1F;  // Metres, for an ordinary leg.
constexpr float kMaxLoopYaw = 0.3F;

struct Seam {
  int missing_frame_count = 0;  // Negative where the clip runs past its own start.
  float gap = 0;
  bool is_closed = false;
};

// The gap between the ends is split into whole frames of the motion there, and a residual.
Seam measure_seam(const Rig& rig, const Legs& legs, const Clip& local) {
  const int last = local.frames() - 1;
  const std::vector<int> joints = list_main_joints(rig, legs);
  const auto get_positions = [&](int frame) {
    const Pose world = to_world(rig.skeleton, local[frame]);
    std::vector<Vec3> positions;
    positions.reserve(joints.size());
    for (const int joint : joints)
      positions.push_back(world[joint].position - flat(world[legs.body].position));
    return positions;
  };
  const std::array ends{get_positions(last - 1), get_positions(last), get_positions(0),
                        get_positions(1)};
  const auto get_step = [&](std::size_t index) {
    return (ends[1][index] - ends[0][index] + ends[3][index] - ends[2][index]) / 2.F;
  };
  float gap_along_step = 0;
  float step_squared = 1e-6F;
  float step_agreement = 0;
  for (std::size_t index = 0; index < joints.size(); ++index) {
    gap_along_step += glm::dot(ends[2][index] - ends[1][index], get_step(index));
    step_squared += length_squared(get_step(index));
    step_agreement += glm::dot(ends[1][index] - ends[0][index], ends[3][index] - ends[2][index]);
  }
  const float frame_count = std::clamp(std::round(gap_along_step / step_squared), -1.F,
                                       static_cast<float>(kMaxMissingFrames));
  Seam seam{static_cast<int>(frame_count)};
  for (std::size_t index = 0; index < joints.size(); ++index) {
    seam.gap = std::max(
        seam.gap, glm::length(ends[2][index] - ends[1][index] - get_step(index) * frame_count));
  }
  // A clip that leaves fast the way that it came, as a hit reaction does, is not periodic.
  const float size = get_rig_size(legs);
  const bool reverses = step_agreement * local.rate() * local.rate() < -8 * size * size;
  const float tolerance =
      kMaxSeamGap * size + 0.3F * std::abs(frame_count) * std::sqrt(step_squared);
  seam.is_closed = seam.gap < tolerance && !(reverses && seam.gap > 0.1F * tolerance);
  return seam;
}

// Continues at the mean of the two ends' velocities.
void append_missing_frames(int frame_count, Clip& local) {
  const int last = local.frames() - 1;
  Pose pose(local[last].begin(), local[last].end());
  for (int added = 0; added < frame_count; ++added) {
    for (int joint = 0; joint < local.joints(); ++joint) {
      const auto get_step = [&](int frame) {
        const Transform& from = local[frame][joint];
        const Transform& to = local[frame + 1][joint];
        return Transform{to.position - from.position, glm::conjugate(from.rotation) * to.rotation};
      };
      const Transform step = blend(get_step(0), get_step(last - 1), 0.5F);
      pose[joint].position += step.position;
      pose[joint].rotation *= step.rotation;
    }
    local.append(pose);
  }
}

// Spreads each joint's mismatch evenly over the loop, which also removes the root motion.
void distribute_mismatch(Clip& local) {
  const int period = local.frames() - 1;
  for (int joint = 0; joint < local.joints(); ++joint) {
    const Transform first = local[0][joint];
    const Transform last = local[period][joint];
    const Vec3 rotation = to_rotation_vector(glm::conjugate(last.rotation) * first.rotation);
    for (int frame = 1; frame <= period; ++frame) {
      const float fraction = static_cast<float>(frame) / static_cast<float>(period);
      local[frame][joint].position += (first.position - last.position) * fraction;
      local[frame][joint].rotation *= from_rotation_vector(rotation * fraction);
    }
  }
}

// Three repetitions are resampled, so that the cubics of the middle one see across the seam.
Clip resample_loop(const Clip& local, int new_period) {
  const int period = local.frames() - 1;
  Clip repeated(local.joints(), 0, double{kFrameRate} * period / new_period);
  for (int frame = 0; frame <= 3 * period; ++frame) repeated.append(local[frame % period]);
  repeated = repeated.resampled(kFrameRate);
  Clip loop = slice_clip(repeated, {new_period, 2 * new_period});
  loop.append(repeated[new_period]);
  return loop;
}

}  // namespace

std::optional<Loop> close_loop(const Rig& rig, const Legs& legs, Clip local, bool is_forced) {
  if (local.frames() < 4 || local.duration() * kFrameRate < Motion::kShortestSegment) return {};
  const Seam seam = measure_seam(rig, legs, local);
  if (!seam.is_closed && !is_forced) return {};
  if (seam.missing_frame_count < 0) {
    local = slice_clip(local, {0, local.frames() - 1});
  } else {
    append_missing_frames(seam.missing_frame_count, local);
  }
  const Clip source = in_world(rig.skeleton, local);
  const std::vector<float> yaws = measure_trunk_yaws(rig, legs, source, {0, source.frames()});
  if (std::abs(yaws.back() - yaws.front()) > kMaxLoopYaw) return {};

  const int period = std::max(Motion::kShortestSegment,
                              static_cast<int>(std::lround(local.duration() * kFrameRate)));
  const Vec3 travel =
      source[source.frames() - 1][legs.body].position - source[0][legs.body].position;
  distribute_mismatch(local);
  return Loop{in_world(rig.skeleton, resample_loop(local, period)),
              flat(travel) * (kFrameRate / static_cast<float>(period)), seam.gap};
}

}  // namespace limber
