#include "authoring/learn/pose_loss.h"

#include <algorithm>
#include <numeric>

#include "authoring/learn/loss.h"

namespace limber {
namespace {

// What each fault costs, beside a centimetre of mean joint error.
constexpr float kPerMetre = 100;
constexpr float kPerJointSpeed = 4;  // Metres a second.
constexpr float kPerTurn = 20;       // Of a quaternion's length: about a third for two degrees.
constexpr float kPerRootSpeed = 10;
constexpr float kPerYawRate = 1.5F;
constexpr float kPerContact = 0.5F;
constexpr float kPerLanding = 1;
constexpr float kFootWeight = 2.5F;  // A foot's error shows as sliding.

void add_turn(const Quat& turn, int lanes, int lane, float* pose) {
  pose[lane] += turn.w;
  pose[lanes + lane] += turn.x;
  pose[2 * lanes + lane] += turn.y;
  pose[3 * lanes + lane] += turn.z;
}

}  // namespace

PoseLoss::PoseLoss(const Examples& examples)
    : examples_(&examples),
      layout_(&examples.motion->poses.layout),
      joint_weights_(layout_->joints.size(), 1) {
  for (const Leg& leg : examples.motion->legs.legs) {
    size_ = leg.size();
    joint_weights_[leg.limb.end] = kFootWeight;
    if (leg.toes != kNoJoint) joint_weights_[leg.toes] = kFootWeight;
  }
  const float total = std::reduce(joint_weights_.begin(), joint_weights_.end());
  for (float& weight : joint_weights_) weight /= total * size_;
  for (int lane = 0; lane < layout_->lanes(); ++lane) {
    if (std::ranges::count(layout_->joints, lane, &JointSource::lane) > 0)
      used_lanes_.push_back(lane);
  }
  const std::vector<Vec3> zeros(layout_->joints.size(), Vec3(0));
  given_[0] = given_[1] =
      wanted_ = {std::vector(layout_->lanes() + 1, kNoRotation), zeros, zeros, zeros};
}

void PoseLoss::pose_body(const float* pose, Body& body) const {
  const PoseVector& vector = examples_->vector;
  for (const int lane : used_lanes_)
    body.turns[lane + 1] = glm::normalize(turn_in(pose, vector.lanes, lane));
  for (std::size_t index = 0; index < layout_->joints.size(); ++index) {
    const JointSource& joint = layout_->joints[index];
    Vec3 bone = joint.offset;
    if (joint.shift >= 0) {
      const float* shift = pose + vector.shifts + 3 * joint.shift;
      bone += Vec3(shift[0], shift[1], shift[2]);
    }
    const bool hangs = joint.anchor == kNoJoint;
    body.bones[index] = hangs ? bone : body.turns[layout_->joints[joint.anchor].lane + 1] * bone;
    body.positions[index] = body.bones[index] + (hangs ? Vec3(0) : body.positions[joint.anchor]);
  }
}

// A pull on a joint is a pull on its anchor, and a torque on the anchor's rotation.
void PoseLoss::pull_back(const float* pose, Body& body, float* slope) const {
  const PoseVector& vector = examples_->vector;
  for (std::size_t index = layout_->joints.size(); index-- > 0;) {
    const JointSource& joint = layout_->joints[index];
    const Vec3& pull = body.pulls[index];
    const int lane = joint.anchor == kNoJoint ? -1 : layout_->joints[joint.anchor].lane;
    if (joint.anchor != kNoJoint) body.pulls[joint.anchor] += pull;
    if (joint.shift >= 0) {
      const Vec3 local = glm::conjugate(body.turns[lane + 1]) * pull;
      for (int axis = 0; axis < 3; ++axis)
        slope[vector.shifts + 3 * joint.shift + axis] += local[axis];
    }
    if (lane < 0) continue;
    const Quat torque(0, glm::cross(body.bones[index], pull));
    add_turn(torque * body.turns[lane + 1] * (2 / glm::length(turn_in(pose, vector.lanes, lane))),
             vector.lanes, lane, slope);
  }
}

float PoseLoss::compare_values(const float* pose, const float* wanted, float* slope) const {
  const PoseVector& vector = examples_->vector;
  const auto compare = [&](int first, int count, float weight, float softness) {
    const std::array gap{pose[first] - wanted[first],
                         count > 1 ? pose[first + 1] - wanted[first + 1] : 0};
    return add_distance(gap.data(), count, weight, softness, slope + first);
  };
  float loss = compare(vector.root, 2, kPerRootSpeed / size_, 0.005F) +
               compare(vector.root + 2, 1, kPerYawRate, 0.01F);
  for (const int lane : used_lanes_) {
    const Quat gap = turn_in(pose, vector.lanes, lane) - turn_in(wanted, vector.lanes, lane);
    const float weight = kPerTurn / static_cast<float>(used_lanes_.size());
    const float length = std::sqrt(glm::dot(gap, gap) + 1e-5F);
    loss += weight * length;
    add_turn(gap * (weight / length), vector.lanes, lane, slope);
  }
  const int bits = vector.landings - vector.contacts;
  for (int bit = 0; bit < bits; ++bit) {
    const int at = vector.contacts + bit;
    const float shortfall = std::max(0.F, 1 - pose[at] * wanted[at]);
    const float weight = kPerContact / static_cast<float>(bits);
    loss += weight * shortfall * shortfall;
    slope[at] -= 2 * weight * shortfall * wanted[at];
    const bool in_air = bit % 2 == 0 && wanted[at] < 0 && wanted[at + 1] < 0;
    if (in_air) loss += compare(vector.landings + bit, 2, kPerLanding / size_, 0.01F);
  }
  return loss;
}

float PoseLoss::operator()(const std::array<const float*, 2>& poses, const std::array<int, 2>& rows,
                           const std::array<float*, 2>& slopes) {
  float loss = 0;
  for (int frame = 0; frame < 2; ++frame) {
    const float* wanted = examples_->poses[rows[frame]];
    std::fill_n(slopes[frame], examples_->vector.size(), 0.F);
    loss += compare_values(poses[frame], wanted, slopes[frame]);
    pose_body(poses[frame], given_[frame]);
    pose_body(wanted, wanted_);
    // From here on, positions are errors.
    std::ranges::transform(given_[frame].positions, wanted_.positions,
                           given_[frame].positions.begin(), std::minus());
  }
  for (std::size_t joint = 0; joint < joint_weights_.size(); ++joint) {
    const Vec3 change = given_[1].positions[joint] - given_[0].positions[joint];
    Vec3 pull(0);
    loss += add_distance(&change.x, 3, 2 * kPerJointSpeed * kFrameRate * joint_weights_[joint],
                         1e-4F, &pull.x);
    for (int frame = 0; frame < 2; ++frame) {
      Body& body = given_[frame];
      body.pulls[joint] = frame == 0 ? -pull : pull;
      loss += add_distance(&body.positions[joint].x, 3, kPerMetre * joint_weights_[joint], 1e-3F,
                           &body.pulls[joint].x);
    }
  }
  for (int frame = 0; frame < 2; ++frame) pull_back(poses[frame], given_[frame], slopes[frame]);
  return loss;
}

}  // namespace limber
