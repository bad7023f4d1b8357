#include "authoring/bake/root_motion.h"

#include <algorithm>

#include "authoring/bake/screening.h"
#include "runtime/core/smoothing.h"
#include "runtime/core/statistics.h"

namespace limber {
namespace {

// Frames either way. The path's is long enough to leave the sway of a stride to the hips.
constexpr int kPathRadius = 45;
constexpr int kFacingRadius = 24;
constexpr int kChestRadius = 60;

constexpr int kShortestContact = 3;
constexpr float kContactHeight = 0.06F;
constexpr float kContactSpeed = 0.2F;
constexpr float kContactSpeedByPace = 0.35F;

// A plain mean cuts the corners of a path. Adding back the mean of what it removed does not.
std::vector<Vec3> smooth_path(const std::vector<Vec3>& path, Ends ends) {
  std::vector<Vec3> result = smoothed(path, kPathRadius, ends);
  std::vector<Vec3> removed(path.size());
  for (std::size_t frame = 0; frame < path.size(); ++frame)
    removed[frame] = path[frame] - result[frame];
  removed = smoothed(removed, kPathRadius, ends == Ends::kLooped ? ends : Ends::kHeld);
  for (std::size_t frame = 0; frame < path.size(); ++frame) result[frame] += removed[frame];
  return result;
}

// Closes brief gaps, then drops brief touches.
void tidy(std::vector<char>& down) {
  for (const char brief : {char{0}, char{1}}) {
    for (const FrameSpan& run : runs_of(down)) {
      if (down[run.first] == brief && run.size() < kShortestContact && run.first > 0 &&
          run.end < std::ssize(down)) {
        std::fill(down.begin() + run.first, down.begin() + run.end, static_cast<char>(1 - brief));
      }
    }
  }
}

}  // namespace

float get_shoulder_yaw(const BoneMap& bones, PoseView world) {
  return yaw_of(glm::cross(
      world[bones[Bone::kLeftUpperArm]].position - world[bones[Bone::kRightUpperArm]].position,
      kUp));
}

std::vector<float> measure_trunk_yaws(const Rig& rig, const Legs& legs, const Clip& world,
                                      FrameSpan span) {
  const Pose reference = to_world(rig.skeleton, rig.humanoid.reference);
  const BoneMap& bones = rig.humanoid.bones;
  std::vector<int> trunk{legs.body};
  if (bones.has(Bone::kHips)) {
    trunk = {bones[Bone::kHips],
             rig.skeleton.common_ancestor(bones[Bone::kLeftUpperArm], bones[Bone::kRightUpperArm])};
    std::erase(trunk, kNoJoint);
  }
  std::vector<float> yaws;
  float yaw = 0;
  for (int frame = span.first; frame < span.end; ++frame) {
    // The sideways axis stays level however far the trunk bends forward.
    Vec3 left(0);
    for (const int joint : trunk)
      left += world[frame][joint].rotation * (glm::conjugate(reference[joint].rotation) * kLeft);
    yaw += wrap_angle(yaw_of(glm::cross(left, kUp)) - yaw);
    yaws.push_back(yaw);
  }
  return yaws;
}

void derive_root(const Rig& rig, const Legs& legs, FrameSpan context, Capture& capture,
                 float stance_yaw) {
  const Segment& segment = capture.segment;
  if (segment.loops) context = {segment.take_frame, segment.take_frame + segment.frames};
  const Ends ends = segment.loops ? Ends::kLooped : Ends::kCoasting;
  std::vector<Vec3> path;
  for (int frame = context.first; frame < context.end; ++frame) {
    path.push_back(flat((*capture.world)[frame][legs.body].position));
  }
  path = smooth_path(path, ends);
  std::vector<float> yaws = measure_trunk_yaws(rig, legs, *capture.world, context);
  // Hips and chest sway against each other, so their mean is steady. But it is the chest that shows
  // where a character faces, so its lasting offset is added.
  std::vector<float> chest_offsets(yaws.size());
  for (int at = 0; rig.humanoid.bones.has(Bone::kHips) && at < context.size(); ++at) {
    chest_offsets[at] = wrap_angle(
        get_shoulder_yaw(rig.humanoid.bones, (*capture.world)[context.first + at]) - yaws[at]);
  }
  chest_offsets = smoothed(chest_offsets, kChestRadius, segment.loops ? ends : Ends::kHeld);
  yaws = smoothed(yaws, kFacingRadius, ends);
  for (int at = 0; at < context.size(); ++at) yaws[at] += chest_offsets[at] - stance_yaw;

  for (int frame = 0; frame < segment.frames; ++frame) {
    const int at = segment.take_frame + frame - context.first;
    const int before = std::max(at - 1, 0);
    const int after = std::min(at + 1, context.size() - 1);
    const float rate = kFrameRate / static_cast<float>(after - before);
    const Vec3 velocity = yaw_rotation(-yaws[at]) * (path[after] - path[before]) * rate;
    capture.roots.push_back({path[at], yaws[at]});
    capture.velocities.push_back({velocity.x, velocity.z, (yaws[after] - yaws[before]) * rate});
  }
}

void find_contacts(const Legs& legs, Capture& capture) {
  const int frames = capture.segment.frames;
  capture.contacts.assign(frames, 0);
  for (int index = 0; index < std::ssize(legs.legs); ++index) {
    const Leg& leg = legs.legs[index];
    const float size = leg.size();
    for (const bool ball : {false, true}) {
      const auto point = [&](int frame) {
        const PoseView world = capture.pose(std::clamp(frame, 0, frames - 1));
        return ball ? get_ball_contact(leg, world[leg.limb.end])
                    : heel_of(leg, world[leg.limb.end]);
      };
      std::vector<char> down(frames);
      for (int frame = 0; frame < frames; ++frame) {
        const Vec3 here = point(frame);
        const int next = frame + 1 < frames ? frame + 1 : frame - 1;
        const float speed = glm::length(flat(point(next) - here)) * kFrameRate;
        // A runner's foot is never as still as a walker's.
        const float pace = std::hypot(capture.velocities[frame].x, capture.velocities[frame].z);
        down[frame] = static_cast<char>(here.y < kContactHeight * size &&
                                        speed < kContactSpeed * size + kContactSpeedByPace * pace);
      }
      tidy(down);
      for (int frame = 0; frame < frames; ++frame) {
        if (down[frame] != 0) capture.contacts[frame] |= ball ? ball_bit(index) : heel_bit(index);
      }
    }
  }
}

void level_support(const Legs& legs, Capture& capture) {
  constexpr int kRestFrames = 12;  // Longer than a foot hangs at the top of a jump.
  constexpr float kRestTravel = 0.03F;
  constexpr float kLeastLedge = 0.08F;
  constexpr float kNoSupport = std::numeric_limits<float>::infinity();
  const int frames = capture.segment.frames;
  Clip world(capture.world->joints(), 0, kFrameRate);
  world.reserve(frames);
  for (int frame = 0; frame < frames; ++frame) world.append(capture.pose(frame));

  std::vector<float> heights(frames, kNoSupport);
  for (int frame = 0; frame < frames; ++frame) {
    for (const Leg& leg : legs.legs) {
      const auto ball = [&](int at) { return ball_of(leg, world[at][leg.limb.end]); };
      const float sole = get_sole_height(leg, world[frame][leg.limb.end]);
      int rests = 0;
      while (rests < kRestFrames && frame + rests < frames &&
             glm::distance(ball(frame), ball(frame + rests)) < kRestTravel * leg.size())
        ++rests;
      float& height = heights[frame];
      const bool on_floor = std::abs(sole) < kLeastLedge * leg.size();
      if (on_floor || rests == kRestFrames) height = std::min(height, on_floor ? 0 : sole);
    }
  }
  std::vector<float> floors = heights;
  for (const FrameSpan& run : runs_of(heights)) {
    if (heights[run.first] != kNoSupport) continue;
    const float after = run.end < frames ? heights[run.end]
                        : run.first > 0  ? heights[run.first - 1]
                                         : 0;
    const float before = run.first > 0 ? heights[run.first - 1] : after;
    for (int frame = run.first; frame < run.end; ++frame) {
      floors[frame] =
          glm::mix(before, after,
                   static_cast<float>(frame - run.first + 1) / static_cast<float>(run.size() + 1));
    }
  }
  floors = smoothed(floors, kRestFrames / 3);
  for (int frame = 0; frame < frames; ++frame) {
    for (Transform& joint : world[frame]) joint.position.y -= floors[frame];
  }
  capture.edited = std::move(world);
}

}  // namespace limber
