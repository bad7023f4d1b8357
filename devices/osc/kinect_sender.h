#pragma once

#include "devices/vmc/outbox.h"
#include "runtime/track/frame.h"

namespace limber {

/// Sends a tracker's joints and hand states as KinectV2-OSC does.
class KinectOscSender {
 public:
  explicit KinectOscSender(const Endpoint& to) : outbox_(to) {}

  /// The dialect has only joints in the room: no ready-made poses, and none about the hips.
  static bool can_send(const TrackerFrame& frame) noexcept;
  /// Returns whether the system took every packet.
  bool send(const TrackerFrame& frame) noexcept;

 private:
  vmc::Outbox outbox_;
};

}  // namespace limber
