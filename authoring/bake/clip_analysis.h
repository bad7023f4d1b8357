#pragma once

#include "authoring/bake/clip_name.h"
#include "authoring/bake/clip_use.h"
#include "authoring/bake/screening.h"
#include "authoring/bake/stride.h"

namespace limber {

inline constexpr float kMaxGameClipSeconds = 6;
inline constexpr float kMinTurnYaw = 0.5F;

/// One use of a take, on its way from classification to segments.
struct AnalyzedClip {
  ClipReport report;
  const TakeUse* use = nullptr;
  ClipName name;
  TagSet tags = 0;
  const Clip* take_world = nullptr;  ///< World poses of the whole take, at 60 frames a second.
  FrameSpan span;                    ///< The frames of it that are used.
  std::vector<Flaw> flaws{};         ///< For each frame of the take.
  Clip restored_world{};             ///< Replaces the take's, once it has its ground motion back.
  /// For an idle or a cycle that loops: centred on the origin, and facing +Z.
  std::optional<Loop> loop{};
  std::optional<Stride> stride{};  ///< For a cycle with regular steps.
  float gesture_speed = 0;         ///< Of the hands and head about the body, in metres a second.
  float crouch_depth = 0;          ///< Of the pelvis below its standing height, in legs.

  [[nodiscard]] const Clip& get_world() const {
    return restored_world.frames() > 0 ? restored_world : *take_world;
  }
  [[nodiscard]] bool is_used() const { return report.exclusion_reason.empty(); }
  /// Whether the user has asked for this clip, so that no heuristic may drop it.
  [[nodiscard]] bool is_requested() const {
    return use->clip_class || use->speed || use->direction || use->yaw || !use->screen ||
           use->action;
  }
};

/// Classifies `clip`, whose members up to `span` are set, and fills in the rest. `take_local` holds
/// the take's local poses at its own rate.
void analyze_clip(const Rig& rig, const Legs& legs, const Clip& take_local, AnalyzedClip& clip);

}  // namespace limber
