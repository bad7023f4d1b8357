#pragma once

#include "runtime/rig/legs.h"

namespace limber {

/// Carries the poses of a rig that is no humanoid to another with the same joint names, whatever
/// its proportions. Each joint turns from its rest pose as its namesake does, and the feet follow
/// the source's paths. Both rest poses must stand on y = 0 and face the same way.
class CreatureRetargeter {
 public:
  /// At `life_size` the target is resized to the source's height. Throws if the target lacks the
  /// source's body or a joint of its legs.
  CreatureRetargeter(const Skeleton& source, const Legs& legs, Skeleton target, bool life_size);

  /// As Retargeter::apply.
  void apply(PoseView source_world, PoseSpan target_local) const noexcept;

  /// How far the target travels for each unit of the source's travel.
  [[nodiscard]] float get_scale() const { return scale_; }

 private:
  [[nodiscard]] Vec3 map_position(int joint, PoseView source_world, const Quat& heading) const;

  Skeleton target_;
  Pose source_rest_;  // In the world, as is the next.
  Pose target_rest_;
  Pose target_rest_local_;
  std::vector<int> source_joints_;  // For each joint of the target, or kNoJoint.
  std::vector<Limb> legs_;          // Of the target, as is the next.
  int body_ = kNoJoint;
  float scale_ = 1;
};

}  // namespace limber
