#pragma once

#include <array>
#include <vector>

#include "authoring/learn/examples.h"

namespace limber {

/// How far two successive PoseVectors are from two rows of the examples, on the scale of
/// centimetres: joint positions after forward kinematics and their velocities, rotations, the
/// root's velocity, contacts and landings. Each thread needs its own.
class PoseLoss {
 public:
  explicit PoseLoss(const Examples& examples);

  /// Returns the loss, and writes its slopes by `poses`.
  float operator()(const std::array<const float*, 2>& poses, const std::array<int, 2>& rows,
                   const std::array<float*, 2>& slopes);

 private:
  struct Body {
    std::vector<Quat> turns;  // For each lane, after one for the root.
    std::vector<Vec3> bones;  // From each joint's anchor.
    std::vector<Vec3> positions;
    std::vector<Vec3> pulls;  // The loss's slope by each position.
  };

  void pose_body(const float* pose, Body& body) const;
  void pull_back(const float* pose, Body& body, float* slope) const;
  float compare_values(const float* pose, const float* wanted, float* slope) const;

  const Examples* examples_;
  const PoseLayout* layout_;
  std::vector<float> joint_weights_;
  std::vector<int> used_lanes_;
  float size_ = 1;
  std::array<Body, 2> given_;
  Body wanted_;
};

}  // namespace limber
