#include "runtime/rig/stance.h"

#include "runtime/core/statistics.h"

namespace limber {
namespace {

constexpr int kMostSamples = 400;

struct FootSample {
  Transform world;
  bool is_still = false;
};

// A body stands along the way up more often than it lies along another axis. Y is the usual one,
// and keeps the benefit of the doubt in a take that is spent mostly on the floor.
Vec3 most_upright(const std::vector<Vec3>& body_axes) {
  Vec3 best = kUp;
  float most = 0;
  for (const Vec3& axis : {kUp, kForward, kLeft, -kUp, -kForward, -kLeft}) {
    const auto count = std::ranges::count_if(
        body_axes, [&](const Vec3& body) { return glm::dot(body, axis) > 0.85F; });
    const float votes = static_cast<float>(count) * (axis == kUp ? 8.F : 1.F);
    if (votes > most) {
      most = votes;
      best = axis;
    }
  }
  return best;
}

// An actor may stand on boxes and stairs too, and a suit may drift. If the ankles stand just above
// 0 for a fair part of the time, that is the floor.
float usual_standing_height(const std::vector<float>& heights, float leg) {
  std::vector<float> near_zero = heights;
  std::erase_if(near_zero, [&](float height) { return height < 0 || height > 0.16F * leg; });
  return quantile(near_zero.size() * 6 > heights.size() ? near_zero : heights, 0.35F);
}

}  // namespace

Vec3 nearest_axis(const Vec3& direction) {
  const Vec3 size = glm::abs(direction);
  const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
  Vec3 result(0);
  result[axis] = direction[axis] < 0 ? -1 : 1;
  return result;
}

Stance find_stance(const Skeleton& skeleton, const BoneMap& bones, const Clip& clip) {
  // The first frame is often a T-pose that stands on no floor.
  const int first = clip.frames() > 2 ? 1 : 0;
  const int gap = static_cast<int>(std::clamp(clip.rate() / 30, 1.0, 1000.0));
  const auto seconds = static_cast<float>(gap / clip.rate());
  std::array<std::vector<FootSample>, 2> feet;
  std::vector<Vec3> body_axes;
  float leg = 0;
  for (int frame = first; frame < clip.frames(); frame += clip.frames() / kMostSamples + 1) {
    const Pose world = to_even_world(skeleton, clip[frame]);
    const int other = frame + gap < clip.frames() ? frame + gap : std::max(first, frame - gap);
    const Pose later = to_even_world(skeleton, clip[other]);
    leg = leg_length(bones, world);
    Vec3 body = 2.F * between_arms(bones, world);
    for (int side = 0; side < 2; ++side) {
      const int foot = bones.leg(side).end;
      const float speed = glm::distance(world[foot].position, later[foot].position) / seconds;
      const float spin = angle_between(world[foot].rotation, later[foot].rotation) / seconds;
      feet[side].push_back({world[foot], speed < 0.25F * leg && spin < 0.8F});
      body -= world[foot].position;
    }
    body_axes.push_back(direction_or(body, Vec3(0)));
  }

  Stance stance;
  stance.up = most_upright(body_axes);
  const auto height = [&](const FootSample& foot) {
    return glm::dot(foot.world.position, stance.up);
  };
  std::vector<float> lower_foot;
  std::vector<float> standing;
  for (std::size_t sample = 0; sample < body_axes.size(); ++sample) {
    const FootSample& foot =
        feet[height(feet[0][sample]) < height(feet[1][sample]) ? 0 : 1][sample];
    if (!std::isfinite(height(foot))) continue;
    lower_foot.push_back(height(foot));
    if (foot.is_still && glm::dot(body_axes[sample], stance.up) > 0.7F) {
      standing.push_back(height(foot));
    }
  }
  if (lower_foot.empty()) return stance;
  // In a sprint, or a walk on the spot, no foot is ever still.
  // There a foot may pause in the air, where its swing reverses.
  const float low_height = quantile(lower_foot, 0.1F);
  const bool ever_stands = standing.size() * 20 > lower_foot.size() &&
                           (standing.size() * 4 > lower_foot.size() ||
                            std::ranges::min(standing) < low_height + 0.1F * leg);
  stance.ankle_height = ever_stands ? usual_standing_height(standing, leg) : low_height;

  for (int side = 0; ever_stands && side < 2; ++side) {
    Vec3 sum(0);
    std::size_t count = 0;
    for (const FootSample& foot : feet[side]) {
      if (!foot.is_still || std::abs(height(foot) - stance.ankle_height) > 0.025F * leg) continue;
      sum += glm::conjugate(foot.world.rotation) * stance.up;
      ++count;
    }
    if (count * 40 > lower_foot.size()) stance.sole_normals[side] = direction_or(sum, kUp);
  }
  return stance;
}

}  // namespace limber
