#include "devices/osc/kinect_sender.h"

#include <fmt/format.h>

#include <algorithm>

#include "devices/osc/dialects.h"

namespace limber {

bool KinectOscSender::can_send(const TrackerFrame& frame) noexcept {
  return frame.traits.has_room_position &&
         std::ranges::none_of(frame.bodies(),
                              [](const Body& body) { return body.pose.has_value(); });
}

bool KinectOscSender::send(const TrackerFrame& frame) noexcept {
  if (frame.bodies().empty()) return true;
  std::array<char, 64> text{};  // The longest address has 49 characters.
  for (const Body& body : frame.bodies()) {
    const auto address = [&](std::string_view group, std::string_view name) {
      return std::string_view(
          text.data(), fmt::format_to(text.data(), "/bodies/{}/{}/{}", body.id, group, name));
    };
    for (const BodyJoint joint : kAllBodyJoints) {
      const auto& [at, state] = body.joints[joint];
      outbox_.add(address("joints", name_of(joint)), at.x, at.y, at.z,
                  osc::kTrackingStates[static_cast<int>(state)]);
    }
    for (const int side : {0, 1}) {
      // Receivers also expect the sensor's confidence, which a frame does not keep.
      outbox_.add(address("hands", side == 0 ? "Left" : "Right"),
                  osc::kHandStates[static_cast<int>(body.hands[side])], "High");
    }
  }
  return outbox_.finish();
}

}  // namespace limber
