#include "authoring/bake/screening.h"

#include <algorithm>

#include "runtime/core/statistics.h"

namespace limber {
namespace {

constexpr int kShortestHeldPose = 40;  // Frames. Arms fly out for less in a jump.
constexpr int kLongestRaise = 60;
constexpr float kLeastGlitch = 300;  // Metres a second squared; a sprinter's foot reaches 200.
constexpr float kGlitchOverUsual = 4;
constexpr float kDeepestFoot = -0.1F;
constexpr float kMinLedgeHeight = 0.08F;  // Metres, for an ordinary leg.
constexpr float kMinJumpHeight = 0.35F;
constexpr int kMaxFlightFrameCount = 30;
constexpr int kMinRestFrameCount = 10;
constexpr int kApproachFrameCount = 20;
constexpr float kMinPelvisHeight = 0.55F;     // Of its height when standing.
constexpr float kMinTrunkUprightness = 0.3F;  // The cosine of its lean.

void mark(FrameSpan span, Flaw flaw, std::vector<Flaw>& flaws) {
  for (int frame = std::max(span.first, 0); frame < std::min<int>(span.end, flaws.size());
       ++frame) {
    if (flaws[frame] == Flaw::kNone) flaws[frame] = flaw;
  }
}

// Performers open and close a take with a T-pose, and raise their arms to mark a place in it.
void find_calibration_poses(const BoneMap& bones, const Clip& world, bool keep_gestures,
                            std::vector<Flaw>& flaws) {
  std::vector<Flaw> poses(world.frames());
  std::vector<float> lower_arm(world.frames());  // The sine of its elevation.
  for (int frame = 0; frame < world.frames(); ++frame) {
    const auto way = [&](Bone from, Bone to) {
      return direction_or(world[frame][bones[to]].position - world[frame][bones[from]].position,
                          -kUp);
    };
    const Vec3 left = way(Bone::kLeftUpperArm, Bone::kLeftHand);
    const Vec3 right = way(Bone::kRightUpperArm, Bone::kRightHand);
    lower_arm[frame] = std::min(left.y, right.y);
    if (std::max(std::abs(left.y), std::abs(right.y)) < 0.4F && glm::dot(left, right) < -0.7F) {
      poses[frame] = Flaw::kTPose;
    } else if (lower_arm[frame] > 0.2F) {
      poses[frame] = Flaw::kRaisedArms;
    }
  }
  for (FrameSpan run : runs_of(poses)) {
    const Flaw pose = poses[run.first];
    const bool bookend = pose == Flaw::kTPose && (run.first == 0 || run.end == world.frames());
    // Arms that are up for most of a take are its style.
    const bool held =
        !keep_gestures && run.size() >= kShortestHeldPose && run.size() < world.frames() / 2;
    if (pose == Flaw::kNone || !(bookend || held)) continue;
    const auto is_up = [&](int frame) {
      return frame >= 0 && frame < world.frames() && lower_arm[frame] > -0.7F;
    };
    if (run.size() >= kShortestHeldPose / 4) {
      for (int step = 0; step < kLongestRaise && is_up(run.first - 1); ++step) --run.first;
      for (int step = 0; step < kLongestRaise && is_up(run.end); ++step) ++run.end;
    }
    mark(run, pose, flaws);
  }
}

void find_glitches(const std::vector<int>& joints, const Clip& world, std::vector<Flaw>& flaws) {
  if (world.frames() < 3) return;
  std::vector<float> jolts(world.frames());
  for (int frame = 1; frame + 1 < world.frames(); ++frame) {
    for (const int joint : joints) {
      const Vec3 bend = world[frame - 1][joint].position + world[frame + 1][joint].position -
                        2.F * world[frame][joint].position;
      jolts[frame] = std::max(jolts[frame], glm::length(bend) * kFrameRate * kFrameRate);
    }
  }
  const float limit = std::max(kLeastGlitch, kGlitchOverUsual * quantile(jolts, 0.75F));
  for (int frame = 0; frame < world.frames(); ++frame) {
    if (jolts[frame] > limit) mark({frame - 1, frame + 2}, Flaw::kGlitch, flaws);
  }
}

// Marks the runs of at least `min_frame_count` frames that `is_flawed`, with their approaches.
template <class Predicate>
void mark_runs(const Predicate& is_flawed, int min_frame_count, Flaw flaw,
               std::vector<Flaw>& flaws) {
  std::vector<char> flags(flaws.size());
  for (int frame = 0; frame < std::ssize(flags); ++frame)
    flags[frame] = static_cast<char>(is_flawed(frame));
  for (const FrameSpan& run : runs_of(flags)) {
    if (flags[run.first] != 0 && run.size() >= min_frame_count)
      mark({run.first - kApproachFrameCount, run.end + kApproachFrameCount}, flaw, flaws);
  }
}

// Boxes, stairs and jumps: on a level floor each would be a walk on air.
void find_raised_feet(const Legs& legs, const Clip& world, std::vector<Flaw>& flaws) {
  const auto get_height = [&](const Leg& leg, int frame) {
    return get_sole_height(leg, world[frame][leg.limb.end]) / leg.size();
  };
  const auto are_all_above = [&](float height) {
    return [&, height](int frame) {
      return !legs.legs.empty() && std::ranges::all_of(legs.legs, [&](const Leg& leg) {
        return get_height(leg, frame) > height;
      });
    };
  };
  mark_runs(are_all_above(kMinLedgeHeight), kMaxFlightFrameCount, Flaw::kAboveFloor, flaws);
  mark_runs(are_all_above(kMinJumpHeight), 1, Flaw::kAboveFloor, flaws);
  // An animal may hold up a paw.
  if (legs.legs.size() > 2) return;
  for (const Leg& leg : legs.legs) {
    const auto rests_on_ledge = [&](int frame) {
      const Vec3 step = world[frame][leg.limb.end].position -
                        world[std::max(frame - 1, 0)][leg.limb.end].position;
      return get_height(leg, frame) > kMinLedgeHeight &&
             glm::length(step) * kFrameRate < kMinTravelSpeed * leg.size();
    };
    mark_runs(rests_on_ledge, kMinRestFrameCount, Flaw::kAboveFloor, flaws);
  }
}

// Sitting, kneeling, crawling and lying.
void find_low_postures(const Rig& rig, const Clip& world, std::vector<Flaw>& flaws) {
  const BoneMap& bones = rig.humanoid.bones;
  const float standing_height =
      between_legs(bones, to_world(rig.skeleton, rig.humanoid.reference)).y;
  const auto is_low = [&](int frame) {
    const Vec3 pelvis = between_legs(bones, world[frame]);
    return pelvis.y < kMinPelvisHeight * standing_height ||
           direction_or(between_arms(bones, world[frame]) - pelvis, kUp).y < kMinTrunkUprightness;
  };
  mark_runs(is_low, kMinRestFrameCount, Flaw::kNotUpright, flaws);
}

}  // namespace

std::vector<int> list_main_joints(const Rig& rig, const Legs& legs) {
  std::vector<int> joints{legs.body};
  for (const Leg& leg : legs.legs) joints.insert(joints.end(), {leg.limb.middle, leg.limb.end});
  for (const Bone bone : {Bone::kHead, Bone::kLeftLowerArm, Bone::kLeftHand, Bone::kRightLowerArm,
                          Bone::kRightHand}) {
    if (rig.humanoid.bones.has(bone)) joints.push_back(rig.humanoid.bones[bone]);
  }
  return joints;
}

std::string_view name_of(Flaw flaw) {
  constexpr std::array kNames{
      "none",      "T-pose",          "raised arms", "glitch", "under the floor",
      "too short", "above the floor", "not upright"};
  return kNames.at(static_cast<std::size_t>(flaw));
}

std::vector<Flaw> screen(const Rig& rig, const Legs& legs, const Clip& world, bool keep_gestures) {
  std::vector<Flaw> flaws(world.frames());
  if (rig.humanoid.bones.has(Bone::kHips))
    find_calibration_poses(rig.humanoid.bones, world, keep_gestures, flaws);
  find_glitches(list_main_joints(rig, legs), world, flaws);
  for (int frame = 0; frame < world.frames(); ++frame) {
    // The jump out of a T-pose belongs to it.
    if (frame > 0 && flaws[frame] == Flaw::kGlitch && flaws[frame - 1] == Flaw::kTPose)
      flaws[frame] = Flaw::kTPose;
    for (const Leg& leg : legs.legs) {
      if (ball_of(leg, world[frame][leg.limb.end]).y < kDeepestFoot * leg.length)
        mark({frame - 1, frame + 2}, Flaw::kUnderFloor, flaws);
    }
  }
  if (keep_gestures) return flaws;
  find_raised_feet(legs, world, flaws);
  if (rig.humanoid.bones.has(Bone::kHips)) find_low_postures(rig, world, flaws);
  return flaws;
}

}  // namespace limber
