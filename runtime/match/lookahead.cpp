#include "runtime/match/lookahead.h"

namespace limber {
namespace {

constexpr int kLongestSwing = 60;

}  // namespace

void RootTravel::add(const RootVelocity& from, const RootVelocity& to, float frames) noexcept {
  const float half = frames / (2 * kFrameRate);
  const float turn = (from.yaw + to.yaw) * half;
  // A frame's turn is small enough to add to the sine and cosine directly.
  const Vec2 midway = heading + Vec2(heading.y, -heading.x) * (turn / 2);
  const Vec2 step = Vec2(from.x + to.x, from.z + to.z) * half;
  position += Vec3(midway.y * step.x + midway.x * step.y, 0, midway.y * step.y - midway.x * step.x);
  yaw += turn;
  heading += Vec2(midway.y, -midway.x) * turn;
}

FrameId next_frame(const Segment& segment, FrameId frame) noexcept {
  if (segment.loops && frame.frame() + 1 >= segment.last())
    return frame + (segment.first - frame.frame());
  return frame.frame() < segment.last() ? frame + 1 : frame;
}

RootTravel root_travel(const Motion& motion, const Segment& segment, FrameId frame, float phase,
                       float frames) noexcept {
  RootTravel travel;
  for (float part = 1 - phase; frames > 0; frames -= part, part = 1) {
    const FrameId next = next_frame(segment, frame);
    if (next == frame) break;
    travel.add(motion.poses.root_velocity(frame), motion.poses.root_velocity(next),
               std::min(part, frames));
    frame = next;
  }
  return travel;
}

Vec3 travel_to_landing(const Motion& motion, const Segment& segment, FrameId frame, float phase,
                       int leg, PoseSpan scratch) noexcept {
  FrameId landing = frame;
  int frames = 0;
  do {
    landing = next_frame(segment, landing);
  } while (++frames < kLongestSwing && (motion.poses.contacts(landing) & foot_bits(leg)) == 0);

  const auto ankle_at = [&](FrameId at, float past, float yaw) {
    PackedPose pose;
    motion.poses.sample(at, past, pose);
    motion.poses.layout.unpack(pose, yaw_rotation(yaw), scratch);
    return scratch[motion.legs.legs[leg].limb.end].position;
  };
  const RootTravel root =
      root_travel(motion, segment, frame, phase, static_cast<float>(frames) - phase);
  return flat(root.position + ankle_at(landing, 0, root.yaw) - ankle_at(frame, phase, 0));
}

}  // namespace limber
