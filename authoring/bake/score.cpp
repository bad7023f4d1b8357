#include "authoring/bake/score.h"

#include <limits>

#include "runtime/core/statistics.h"
#include "runtime/match/controller.h"

namespace limber {
namespace {

constexpr float kFloorBand = 0.02F;
constexpr float kOffFloor = std::numeric_limits<float>::infinity();

}  // namespace

MotionScore score_motion(const Legs& legs, const Clip& world, std::span<const Vec3> intended) {
  const auto rate = static_cast<float>(world.rate());
  MotionScore score{.floor = kOffFloor};
  std::vector<float> stillest(world.frames() - 1, kOffFloor);
  for (const Leg& leg : legs.legs) {
    for (const bool ball : {false, true}) {
      const auto point = [&](int frame) {
        const Transform& ankle = world[frame][leg.limb.end];
        return ball ? ball_of(leg, ankle) : ankle.position;
      };
      std::vector<float> heights(world.frames());
      for (int frame = 0; frame < world.frames(); ++frame) heights[frame] = point(frame).y;
      const float down = quantile(heights, 0.1F);
      score.floor = std::min(score.floor, down);
      for (int frame = 0; frame + 1 < world.frames(); ++frame) {
        if (std::max(heights[frame], heights[frame + 1]) >= down + kFloorBand) continue;
        stillest[frame] =
            std::min(stillest[frame], glm::length(flat(point(frame + 1) - point(frame))) * rate);
      }
    }
  }
  std::erase(stillest, kOffFloor);
  score.grounded = static_cast<float>(stillest.size()) / static_cast<float>(world.frames() - 1);
  for (const float speed : stillest) score.slide += speed / static_cast<float>(stillest.size());

  std::vector<float> jolts(world.frames() - 2);
  for (int frame = 0; frame + 2 < world.frames(); ++frame) {
    for (int joint = 0; joint < world.joints(); ++joint) {
      const Vec3 middle = world[frame + 1][joint].position;
      const Vec3 bend =
          (world[frame][joint].position - middle) + (world[frame + 2][joint].position - middle);
      jolts[frame] = std::max(jolts[frame], glm::length(bend) * rate * rate);
    }
  }
  score.pop = quantile(jolts, 0.999F);
  for (int frame = 0; frame < std::ssize(intended); ++frame) {
    score.stray += glm::length(flat(world[frame][legs.body].position - intended[frame])) /
                   static_cast<float>(intended.size());
  }
  return score;
}

MotionScore score_course(const Motion& motion, const Course& course) {
  Controller character(motion);
  Clip world(motion.rig.skeleton.size(), static_cast<int>(course.back().time * kFrameRate) + 1,
             kFrameRate);
  std::vector<Vec3> intended;
  for (int frame = 0; frame < world.frames(); ++frame) {
    const Cue cue = cue_at(course, (frame - 0.5) / kFrameRate);
    character.steer(cue.velocity, cue.facing);
    character.update(frame == 0 ? 0 : 1 / kFrameRate, world[frame]);
    intended.emplace_back(character.position());
  }
  return score_motion(motion.legs, world, intended);
}

}  // namespace limber
