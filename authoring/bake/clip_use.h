#pragma once

// What the user says about a clip, and what the bake finds out.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/bake/capture.h"

namespace limber {

enum class ClipClass : std::uint8_t {
  kIdle,
  kCycle,
  kTurn,
  kStart,
  kStop,
  kCapture,  ///< Travel that does not loop, or a long take of mixed locomotion.
  kOther,    ///< Not locomotion.
};

/// In the order of ClipClass, as recipes and reports spell them.
inline constexpr std::array<std::string_view, 7> kClipClassNames{"idle", "cycle",   "turn", "start",
                                                                 "stop", "capture", "other"};

inline std::string_view get_name(ClipClass clip_class) {
  return kClipClassNames.at(static_cast<std::size_t>(clip_class));
}

/// How a take, or a part of it, is used. Whatever is not set is inferred.
struct TakeUse {
  std::optional<FrameSpan> frames{};  ///< At the take's own rate. By default, all of it.
  std::vector<std::string> tags{};
  bool mirror = true;
  std::optional<bool> loop{};
  bool action = false;  ///< A one-off, such as a jump, that plays only on request.
  float bias = 0;       ///< Added to its cost, in squared standard deviations.
  std::optional<ClipClass> clip_class{};
  std::optional<float> speed{};      ///< Mean ground speed, in metres a second.
  std::optional<float> direction{};  ///< Of travel, as a yaw from the facing.
  std::optional<float> yaw{};        ///< Total change of facing, positive to the left.
  bool screen = true;                ///< False keeps every frame, whatever it holds.
};

/// One row of the bake's report.
struct ClipReport {
  int take = 0;      ///< In Motion::takes.
  FrameSpan frames;  ///< At the take's own rate.
  ClipClass clip_class = ClipClass::kCapture;
  float speed = 0;  ///< The next three are as in TakeUse.
  float direction = 0;
  float yaw = 0;
  bool loops = false;
  bool is_in_place = false;  ///< Whether its travel or yaw was inferred from its feet.
  bool is_action = false;
  std::string exclusion_reason{};  ///< Empty unless the whole clip is left out.
};

}  // namespace limber
