#include "authoring/bake/clip_selection.h"

#include <fmt/core.h>

#include <tuple>

namespace limber {
namespace {

constexpr float kMaxPackCaptureSeconds = 12;
constexpr float kSameDirectionWithin = 0.4F;  // Radians.
constexpr float kSameSpeedRatio = 1.15F;
constexpr float kMinCrouchDepth = 0.17F;  // Metres for an ordinary leg, below the other clips.

bool has_class(const AnalyzedClip& clip, ClipClass clip_class) {
  return clip.report.clip_class == clip_class;
}

bool is_run(const AnalyzedClip& clip) { return clip.stride && clip.stride->is_run; }

// Whether `kept`, whose name is at least as plain, makes `clip` redundant or a clash of styles.
bool is_variant(const AnalyzedClip& clip, const AnalyzedClip& kept) {
  if (!has_class(clip, kept.report.clip_class)) return false;
  if (has_class(clip, ClipClass::kIdle)) return true;
  const bool is_styled = clip.name.style_word_count > kept.name.style_word_count;
  if (!has_class(clip, ClipClass::kCycle))
    return is_styled && std::abs(clip.report.yaw - kept.report.yaw) < kMinTurnYaw;
  if (std::abs(wrap_angle(clip.report.direction - kept.report.direction)) > kSameDirectionWithin)
    return false;
  const auto [slower, faster] = std::minmax(clip.report.speed, kept.report.speed);
  const bool is_namesake = clip.name.is_gait && clip.report.take != kept.report.take &&
                           clip.name.words == kept.name.words;
  return faster < kSameSpeedRatio * slower ||
         (is_run(clip) == is_run(kept) && (is_styled || is_namesake));
}

// The pelvis height of the most upright clip of that kind; runs are lower than walks.
float find_min_crouch_depth(std::span<AnalyzedClip* const> clips) {
  float depth = std::numeric_limits<float>::max();
  for (const AnalyzedClip* clip : clips) {
    if (clip->is_used() && clip->loop) depth = std::min(depth, std::max(clip->crouch_depth, 0.F));
  }
  return depth;
}

}  // namespace

bool is_game_pack(std::span<AnalyzedClip* const> clips) {
  float capture_seconds = 0;
  bool has_cycle = false;
  const bool has_gait_names = std::ranges::any_of(clips, [](const AnalyzedClip* clip) {
    return clip->is_used() && clip->stride && clip->name.is_gait;
  });
  for (const AnalyzedClip* clip : clips) {
    if (!clip->is_used()) continue;
    has_cycle = has_cycle || clip->stride;
    const bool is_capture = has_class(*clip, ClipClass::kCapture);
    const float seconds = static_cast<float>(clip->span.size()) / kFrameRate;
    const bool counts =
        has_gait_names ? is_capture && seconds > kMaxPackCaptureSeconds / 2 : !clip->loop;
    if (counts && clip->report.speed > 0) capture_seconds += seconds;
  }
  return has_cycle && capture_seconds < kMaxPackCaptureSeconds;
}

void select_pack_clips(std::span<AnalyzedClip* const> clips, std::span<const std::string> takes) {
  std::vector<AnalyzedClip*> ranked(clips.begin(), clips.end());
  std::erase_if(ranked, [](const AnalyzedClip* clip) { return !clip->is_used(); });
  const bool has_gait_names = std::ranges::any_of(
      ranked, [](const AnalyzedClip* clip) { return clip->stride && clip->name.is_gait; });
  const bool has_idle_name = std::ranges::any_of(ranked, [](const AnalyzedClip* clip) {
    return has_class(*clip, ClipClass::kIdle) && clip->name.is_idle;
  });
  std::ranges::stable_sort(ranked, {}, [&](const AnalyzedClip* clip) {
    const bool is_unnamed_idle = has_class(*clip, ClipClass::kIdle) && !has_idle_name;
    return std::tuple(!clip->is_requested(), !clip->name.is_locomotion(),
                      is_unnamed_idle ? clip->gesture_speed : 0, clip->name.style_word_count,
                      !clip->loop, clip->name.words.size(), clip->report.is_in_place);
  });

  const float upright_depth = find_min_crouch_depth(ranked);
  std::vector<const AnalyzedClip*> kept;
  for (AnalyzedClip* clip : ranked) {
    std::string& reason = clip->report.exclusion_reason;
    const auto original = std::ranges::find_if(
        kept, [&](const AnalyzedClip* other) { return is_variant(*clip, *other); });
    const bool is_untagged = clip->tags == 0;
    const bool is_needed_idle = has_class(*clip, ClipClass::kIdle) && !has_idle_name;
    const bool is_transition = clip->name.is_turn || clip->name.is_start || clip->name.is_stop;
    const bool is_named = is_transition || clip->name.is_gait ||
                          (clip->name.is_idle && has_class(*clip, ClipClass::kIdle));
    if (clip->is_requested()) {
      kept.push_back(clip);
      continue;
    }
    if (is_untagged && has_gait_names && !is_named && !is_needed_idle) {
      reason = "its name is not one of locomotion";
      clip->report.clip_class = ClipClass::kOther;
    } else if (is_untagged && !is_run(*clip) && !clip->name.is_start && !clip->name.is_stop &&
               clip->crouch_depth > upright_depth + kMinCrouchDepth) {
      reason = "it crouches; give it a tag";
    } else if (original != kept.end()) {
      reason = fmt::format("a variant of {}", takes[(*original)->report.take]);
    } else {
      kept.push_back(clip);
    }
  }
}

}  // namespace limber
