#include "authoring/samples/lower_body.h"

namespace limber::samples {
namespace {

using enum Bone;

constexpr float kStandingBend = 9 * kDegree;

Vec3 offset_of(const Rig& rig, Bone bone) {
  return rig.skeleton[rig.humanoid.bones[bone]].rest.position;
}

// Near straight, a knee whips forward at the least shortening of the leg; so the faster the
// motion, the further from straight it stays.
float least_bend(const Route& route, int frame) {
  return (look_up(route.pace[frame], {{0, 7}, {1.4F, 9}}) + 15 * route.running[frame] +
          8 * route.hurry[frame]) *
         kDegree;
}

// A walker is lowest just after a landing, a runner in the middle of a foot's stay.
Signal<float> dips(const Route& route, const Footsteps& steps) {
  Signal<float> dip(route.frames());
  for (const std::vector<Footstep>& foot : steps) {
    for (std::size_t index = 1; index < foot.size(); ++index) {
      const Footstep& step = foot[index];
      const float running = value_at(route.running, step.land);
      const float stride = glm::distance(step.place, foot[index - 1].place);
      const float period = std::min(step.lift - foot[index - 1].lift, 1.3F) / 2;
      const float lowest = step.land + period * glm::mix(0.12F, 0.3F, running);
      const float depth = glm::mix(0.004F + 0.016F * std::min(stride * stride, 3.F),
                                   0.6F * std::min(period * period, 0.125F), running);
      const float width = period * 0.52F;
      const int end =
          std::min(route.frames(), static_cast<int>((lowest + width) * kSampleRate) + 1);
      for (int frame = std::max(0, static_cast<int>((lowest - width) * kSampleRate)); frame < end;
           ++frame) {
        dip[frame] += depth * bell((frame / kSampleRate - lowest) / width);
      }
    }
  }
  return smoothed(dip, 3);
}

// The shortest way from one segment to another, found by projecting back and forth.
Vec3 gap_between(const Vec3& a, const Vec3& a_end, const Vec3& b, const Vec3& b_end) {
  const auto nearest = [](const Vec3& point, const Vec3& start, const Vec3& end) {
    const Vec3 line = end - start;
    return start +
           line * std::clamp(glm::dot(point - start, line) / glm::dot(line, line), 0.F, 1.F);
  };
  Vec3 on_a = (a + a_end) / 2.F;
  Vec3 on_b = b;
  for (int round = 0; round < 3; ++round) {
    on_b = nearest(on_a, b, b_end);
    on_a = nearest(on_b, a, a_end);
  }
  return on_b - on_a;
}

// The rotation of a bone that rests pointing down.
Quat hanging(const Vec3& along, const Vec3& hinge) {
  const Vec3 up = -glm::normalize(along);
  return glm::quat_cast(Mat3(hinge, up, glm::cross(hinge, up)));
}

Quat rotation_of(const FootPose& foot) {
  return yaw_rotation(foot.yaw) * pitch_rotation(foot.pitch);
}

}  // namespace

LowerBody::LowerBody(const Rig& rig, const Route& route)
    : rig_(rig),
      hip_offset_(offset_of(rig, kLeftUpperLeg)),
      thigh_(glm::length(offset_of(rig, kLeftLowerLeg))),
      shin_(glm::length(offset_of(rig, kLeftFoot))) {
  constexpr int kRehearsals = 5;
  Footsteps steps = plan_footsteps(route);
  for (int round = 0; round <= kRehearsals; ++round) {
    if (round > 0) part_legs(route, steps);
    for (const int side : {0, 1}) feet_[side] = move_foot(rig, route, steps[side]);
    find_beat(route);
    place_pelvis(route, steps);
    lower_pelvis_into_reach(route);
  }
  ease_knees(route);
}

void LowerBody::find_beat(const Route& route) {
  scissor_.clear();
  weight_.clear();
  for (int frame = 0; frame < route.frames(); ++frame) {
    const FootPose& left = feet_[0][frame];
    const FootPose& right = feet_[1][frame];
    scissor_.push_back(glm::dot(left.ankle - right.ankle, yaw_direction(route.heading[frame])));
    // At a stand the weight wanders from leg to leg.
    const float time = frame / kSampleRate;
    const float wander = std::tanh(1.6F * std::sin(0.62F * time) + 0.6F * std::sin(1.13F * time));
    weight_.push_back((right.swing > 0 ? 1.F : 0.F) - (left.swing > 0 ? 1.F : 0.F) +
                      0.9F * wander * bell(route.pace[frame] / 0.3F));
  }
  scissor_ = smoothed(scissor_, 8);
  weight_ = smoothed(weight_, 13);
}

void LowerBody::place_pelvis(const Route& route, const Footsteps& steps) {
  pelvis_.clear();
  const Signal<float> dip = dips(route, steps);
  const Signal<float> sway = smoothed(weight_, 12);
  const float standing = offset_of(rig_, kHips).y - (length_at(0) - length_at(kStandingBend));
  for (int frame = 0; frame < route.frames(); ++frame) {
    const float time = frame / kSampleRate;
    const float running = route.running[frame];
    const float pace = route.pace[frame];
    const float hurry = route.hurry[frame];
    const float yaw = glm::mix(route.facing[frame], route.heading[frame], 0.45F);
    const Quat turn = yaw_rotation(yaw - scissor_[frame] * 0.14F);
    const float tilt = (2 * std::min(pace, 1.F) + 5 * running) * kDegree;
    const float roll = value_at(weight_, time + 0.07F * (1 - running)) * 3.2F * kDegree;
    const float aside =
        look_up(pace, {{0, 0.042F}, {1.4F, 0.024F}, {2.5F, 0.016F}}) * value_at(sway, time - 0.02F);
    // A walker speeds up while falling onto each foot, and slows while rising over it.
    const float surge =
        (1 - running) * 0.7F * (value_at(dip, time - 0.06F) - value_at(dip, time + 0.1F));
    const float height = standing - dip[frame] - 0.018F * running - 0.03F * hurry * hurry;
    pelvis_.push_back({route.position[frame] + kUp * height +
                           yaw_rotation(route.heading[frame]) * Vec3(aside, 0, surge),
                       rotation_between(kUp, kUp + route.lean[frame] * 0.7F) * turn *
                           pitch_rotation(tilt) * roll_rotation(roll)});
  }
}

void LowerBody::lower_pelvis_into_reach(const Route& route) {
  Signal<float> excess(pelvis_.size());
  for (const int side : {0, 1}) {
    for (int frame = 0; frame < std::ssize(excess); ++frame) {
      const FootPose& foot = feet_[side][frame];
      const Vec3 span = hip(side, frame) - foot.ankle;
      const float longest = length_at(least_bend(route, frame));
      const float highest =
          std::sqrt(std::max(longest * longest - length_squared(flat(span)), 0.1F));
      const float slack = foot.swing * (1 - foot.swing);
      excess[frame] = std::max(excess[frame], span.y - highest - slack * 0.4F);
    }
  }
  excess = envelope(excess, 7);
  for (int frame = 0; frame < std::ssize(excess); ++frame) {
    pelvis_[frame].position.y -= excess[frame];
  }
}

// How the left leg must move to be clear of the right.
Vec3 LowerBody::overlap(const Route& route, int frame) const {
  constexpr float kRoom = 0.115F;
  std::array<std::array<Vec3, 4>, 2> lines;
  for (const int side : {0, 1}) {
    const Leg limb = leg(side, frame);
    lines[side] = {glm::mix(limb.hip, limb.knee, 0.6F), limb.knee, limb.ankle,
                   limb.ankle + rotation_of(feet_[side][frame]) * Vec3(0, -0.05F, 0.16F)};
  }
  Vec3 least = kUp;
  for (const int right : {0, 1, 2}) {
    for (int left = std::max(0, right - 1); left <= std::min(2, right + 1); ++left) {
      const Vec3 gap =
          gap_between(lines[1][right], lines[1][right + 1], lines[0][left], lines[0][left + 1]);
      if (length_squared(gap) < length_squared(least)) least = gap;
    }
  }
  // Legs that have passed through each other must part toward their own sides.
  const Vec3 left = yaw_rotation(route.heading[frame]) * kLeft;
  const Vec3 way = flat(least) + left * (0.02F + 1.5F * std::max(0.F, -glm::dot(least, left)));
  return direction_or(way, left) * std::max(0.F, kRoom - glm::length(least));
}

// Where the legs met, their steps move apart and their swings bow out.
void LowerBody::part_legs(const Route& route, Footsteps& steps) const {
  Signal<Vec3> overlaps;
  for (int frame = 0; frame < route.frames(); ++frame) overlaps.push_back(overlap(route, frame));
  const auto worst = [&](float from, float to) {
    const auto at = [&](float time) {
      return overlaps.begin() +
             std::clamp(static_cast<int>(time * kSampleRate), 0, route.frames() - 1);
    };
    return *std::ranges::max_element(at(from), at(to) + 1, {}, length_squared);
  };
  for (const int side : {0, 1}) {
    for (std::size_t index = 1; index < steps[side].size(); ++index) {
      Footstep& step = steps[side][index];
      step.place += worst(step.land - 0.07F, step.lift + 0.07F) * (0.5F * kSideSigns[side]);
      const Vec3 bow = worst(steps[side][index - 1].lift, step.land) * (0.6F * kSideSigns[side]);
      step.detour = clamp_length(step.detour + bow, 0.18F);
    }
  }
}

// In the air a leg may be any length, so its knee is given a smoothing spline that runs on into
// the planted frames, and the foot follows.
void LowerBody::ease_knees(const Route& route) {
  constexpr float kStiffness = 7;
  constexpr int kSweeps = 30;
  for (const int side : {0, 1}) {
    Signal<FootPose>& foot = feet_[side];
    Signal<float> wanted;
    for (int frame = 0; frame < route.frames(); ++frame) {
      const float bend = bend_at(glm::distance(foot[frame].ankle, hip(side, frame)));
      wanted.push_back(std::max(bend, least_bend(route, frame)));
    }
    Signal<float> bends = wanted;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (int frame = 2; frame < route.frames() - 2; ++frame) {
        if (foot[frame].swing == 0) continue;
        const float pull =
            4 * (bends[frame - 1] + bends[frame + 1]) - bends[frame - 2] - bends[frame + 2];
        bends[frame] = (wanted[frame] + kStiffness * pull) / (1 + 6 * kStiffness);
      }
    }
    for (int frame = 0; frame < route.frames(); ++frame) {
      if (foot[frame].swing == 0) continue;
      const Vec3 top = hip(side, frame);
      foot[frame].ankle = top + glm::normalize(foot[frame].ankle - top) * length_at(bends[frame]);
    }
  }
}

float LowerBody::length_at(float bend) const {
  return std::sqrt(thigh_ * thigh_ + shin_ * shin_ + 2 * thigh_ * shin_ * std::cos(bend));
}

float LowerBody::bend_at(float length) const {
  const float cosine = (length * length - thigh_ * thigh_ - shin_ * shin_) / (2 * thigh_ * shin_);
  return std::acos(std::clamp(cosine, -1.F, 1.F));
}

Vec3 LowerBody::hip(int side, int frame) const {
  return pelvis_[frame] * (side == 0 ? hip_offset_ : mirrored(hip_offset_));
}

LowerBody::Leg LowerBody::leg(int side, int frame) const {
  const FootPose& foot = feet_[side][frame];
  const Vec3 top = hip(side, frame);
  const Vec3 axis = glm::normalize(foot.ankle - top);
  const float length = std::min(glm::distance(foot.ankle, top), thigh_ + shin_);
  const Vec3 left =
      glm::mix(pelvis_[frame].rotation * kLeft, yaw_rotation(foot.yaw) * kLeft, 0.65F);
  const Vec3 hinge = direction_or(reject(left, axis), kLeft);
  const float along = (length * length + thigh_ * thigh_ - shin_ * shin_) / (2 * length);
  const float across = std::sqrt(std::max(0.F, thigh_ * thigh_ - along * along));
  return {top, top + axis * along + glm::cross(axis, hinge) * across, top + axis * length, hinge};
}

void LowerBody::pose(int frame, PoseSpan local) const {
  const BoneMap& bones = rig_.humanoid.bones;
  local[bones[kHips]] = pelvis_[frame];
  for (const int side : {0, 1}) {
    const auto rotation = [&](Bone left) -> Quat& {
      return local[bones[on_side(left, side)]].rotation;
    };
    const Leg limb = leg(side, frame);
    const Quat thigh = hanging(limb.knee - limb.hip, limb.hinge);
    const Quat shin = hanging(limb.ankle - limb.knee, limb.hinge);
    rotation(kLeftUpperLeg) = glm::conjugate(pelvis_[frame].rotation) * thigh;
    rotation(kLeftLowerLeg) = glm::conjugate(thigh) * shin;
    rotation(kLeftFoot) = glm::conjugate(shin) * rotation_of(feet_[side][frame]);
    rotation(kLeftToes) = pitch_rotation(-feet_[side][frame].toe_bend);
  }
}

}  // namespace limber::samples
