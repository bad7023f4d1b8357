#pragma once

#include <vector>

#include "devices/vmc/outbox.h"
#include "runtime/rig/humanoid.h"
#include "runtime/track/source_frame.h"

namespace limber {

/// Sends one character to a VTuber program. Bones go out as VRM has them, with no rotation in the
/// T-pose, and with the character's own lengths, which some receivers apply.
class VmcSender {
 public:
  /// `rig` is in metres. A VRM's bones lie as in its rest pose, and any other's as in the
  /// reference.
  VmcSender(const Endpoint& to, const Rig& rig, bool is_vrm = false);

  /// `world` is a world pose of the rig. Returns whether the system took every packet.
  bool send(double time, PoseView world, bool is_tracked, const Expressions& expressions) noexcept;

 private:
  struct Link {
    std::string_view name;
    int joint;
    int parent;   // The joint of the bone above, or kNoJoint.
    Vec3 offset;  // From it, in the T-pose.
  };

  void add_transform(std::string_view address, std::string_view name, const Vec3& position,
                     const Quat& rotation) noexcept;

  vmc::Outbox outbox_;
  std::vector<Link> links_;
  std::vector<Quat> from_t_pose_;  // For each joint.
};

}  // namespace limber
