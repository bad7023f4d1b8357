#include "authoring/learn/examples.h"

#include <algorithm>

#include "authoring/learn/learn.h"
#include "runtime/core/error.h"
#include "runtime/match/lookahead.h"

namespace limber {
namespace {

constexpr int kLeastLatents = 17;

void write_pose(const Motion& motion, const Segment& segment, FrameId frame,
                const PoseVector& vector, PoseSpan scratch, float* row) {
  const PoseLayout& layout = motion.poses.layout;
  PackedPose pose;
  motion.poses.sample(frame, 0, pose);
  // Lanes that only pad a run hold whatever follows it in the record.
  for (const JointSource& joint : layout.joints) {
    if (joint.lane < 0) continue;
    int at = joint.lane;
    for (const PackedPose::Lanes* part : {&pose.w, &pose.x, &pose.y, &pose.z}) {
      row[at] = (*part)[joint.lane];
      at += vector.lanes;
    }
  }
  for (int at = vector.shifts; at < vector.root; ++at)
    row[at] = pose.shifts[(at - vector.shifts) / 3][(at - vector.shifts) % 3];
  std::ranges::copy(std::array{pose.root.x, pose.root.z, pose.root.yaw}, row + vector.root);
  for (int at = vector.contacts; at < vector.landings; ++at)
    row[at] = (pose.contacts >> (at - vector.contacts) & 1) != 0 ? 1 : -1;
  for (int leg = 0; leg < std::ssize(motion.legs.legs); ++leg) {
    if ((pose.contacts & foot_bits(leg)) != 0) continue;
    const Vec3 travel = travel_to_landing(motion, segment, frame, 0, leg, scratch);
    row[vector.landings + 2 * leg] = travel.x;
    row[vector.landings + 2 * leg + 1] = travel.z;
  }
}

// A rotation has two quaternions. The one nearer to the joint's usual turn is taken, so that the
// jump between them lies as far from the takes as it can.
void align_turns(int lanes, Matrix& poses) {
  constexpr int kRounds = 4;
  std::vector<Quat> usual(lanes, kNoRotation);
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Quat> sums(lanes, Quat(0, 0, 0, 0));
    for (int row = 0; row < poses.rows(); ++row) {
      for (int lane = 0; lane < lanes; ++lane) {
        if (glm::dot(turn_in(poses[row], lanes, lane), usual[lane]) < 0) {
          for (int part = 0; part < 4; ++part) poses[row][part * lanes + lane] *= -1;
        }
        sums[lane] += turn_in(poses[row], lanes, lane);
      }
    }
    usual = sums;
  }
}

void check_size(const Motion& motion, std::size_t gaits) {
  int frames = 0;
  for (const Segment& segment : motion.segments)
    frames += is_action(segment.tags) ? 0 : segment.frames;
  const float seconds = static_cast<float>(frames) / kFrameRate;
  if (seconds < kLeastSecondsToLearn) {
    throw Error(
        "has {:.1f} s of locomotion, too little to learn from; bake at least {} s, or play it as "
        "it is",
        seconds, kLeastSecondsToLearn);
  }
  if (seconds > kMostSecondsToLearn) {
    throw Error(
        "has {:.0f} minutes of locomotion, and the limit for learning is {:.0f}; bake fewer takes",
        seconds / 60, kMostSecondsToLearn / 60);
  }
  if (gaits > Networks::kMostGaits) {
    throw Error(
        "has {} different sets of tags, and the limit for learning is {}; use fewer in its recipe",
        gaits, Networks::kMostGaits);
  }
}

}  // namespace

Examples::Examples(const Motion& searched)
    : motion(&searched),
      vector(searched.poses.layout, searched.legs),
      gaits(searched.repertoire.gaits),
      features(searched.space.dimensions()),
      rows(2 * static_cast<std::size_t>(searched.poses.frames()), kNoRow) {
  std::erase_if(gaits, [](const Repertoire::Gait& gait) { return is_action(gait.tags); });
  check_size(searched, gaits.size());
  for (const Segment& segment : searched.segments) {
    for (int side = 0; !is_action(segment.tags) && side < (segment.mirrors ? 2 : 1); ++side) {
      for (int frame = segment.first; frame <= segment.last(); ++frame) {
        rows[FrameId::of(frame, side == 1).code] = static_cast<int>(frames.size());
        frames.push_back(FrameId::of(frame, side == 1));
      }
    }
  }

  const auto count = static_cast<int>(frames.size());
  states =
      Matrix(count, Network::padded(features + kLeastLatents + static_cast<int>(gaits.size())));
  poses = Matrix(count, vector.size());
  first_gait = states.columns() - static_cast<int>(gaits.size());
  Pose scratch(searched.rig.skeleton.size());
  for (int row = 0; row < count; ++row) {
    const Segment& segment = searched.segment_of(frames[row]);
    const auto gait = std::ranges::find(gaits, segment.tags, &Repertoire::Gait::tags);
    if (gait == gaits.end())
      throw Error("is damaged: a take has tags that no gait has; bake it again");
    SearchPoint point;
    searched.index.read(frames[row], point);
    for (int i = 0; i < features; ++i)
      states[row][i] = static_cast<float>(point[i]) / searched.space.unit;
    states[row][first_gait + (gait - gaits.begin())] = 1;
    write_pose(searched, segment, frames[row], vector, scratch, poses[row]);
    const FrameId after = next_frame(segment, frames[row]);
    next.push_back(after == frames[row] ? kNoRow : row_of(after));
  }
  align_turns(vector.lanes, poses);
}

Motion Examples::learned_motion() const {
  return {.rig = motion->rig,
          .legs = motion->legs,
          .takes = motion->takes,
          .tags = motion->tags,
          .segments = {},
          .poses = {motion->poses.layout, motion->poses.shift_steps, {}},
          .space = motion->space,
          .index = {},
          .repertoire = {{}, gaits},
          .networks = Networks{}};
}

std::pair<float, float> Examples::joint_errors(const float* pose, int row) const {
  const int joints = motion->rig.skeleton.size();
  Pose given(joints);
  Pose wanted(joints);
  PackedPose packed;
  vector.unpack(pose, pose, 0, packed);
  motion->poses.layout.unpack(packed, kNoRotation, given);
  motion->poses.sample(frames[row], 0, packed);
  motion->poses.layout.unpack(packed, kNoRotation, wanted);
  float sum = 0;
  float largest = 0;
  for (int joint = 0; joint < joints; ++joint) {
    const float distance = glm::distance(given[joint].position, wanted[joint].position);
    sum += distance;
    largest = std::max(largest, distance);
  }
  return {sum / static_cast<float>(joints), largest};
}

Columns::Columns(const Matrix& matrix) {
  std::vector<double> sums(matrix.columns());
  std::vector<double> squares(matrix.columns());
  for (int row = 0; row < matrix.rows(); ++row) {
    for (int column = 0; column < matrix.columns(); ++column) {
      const double value = matrix[row][column];
      sums[column] += value;
      squares[column] += value * value;
    }
  }
  for (int column = 0; column < matrix.columns(); ++column) {
    const double mean = sums[column] / matrix.rows();
    means.push_back(static_cast<float>(mean));
    spreads.push_back(static_cast<float>(
        std::sqrt(std::max(0.0, squares[column] / matrix.rows() - mean * mean))));
  }
}

}  // namespace limber
