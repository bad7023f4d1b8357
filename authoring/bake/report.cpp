#include "authoring/bake/report.h"

#include <fmt/core.h>

namespace limber {
namespace {

constexpr int kMaxListedRangeCount = 4;
constexpr std::size_t kMaxNameWidth = 44;

// The sum avoids a negative zero.
float round_to_degrees(float radians) { return std::round(glm::degrees(radians)) + 0.F; }

std::string describe_row(const Baked& baked, const ClipReport& clip, std::size_t name_width) {
  const bool has_figures = clip.clip_class != ClipClass::kOther || clip.is_action;
  const bool travels = has_figures && clip.speed > 0;
  const bool turns =
      has_figures && clip.clip_class != ClipClass::kCapture && std::abs(clip.yaw) > 0.2F;
  std::string remarks = has_figures && clip.is_in_place ? "in place" : "";
  if (const std::string exclusions = describe_exclusions(baked, clip); !exclusions.empty())
    remarks += fmt::format("{}{}left out: {}", remarks.empty() ? "" : "; ",
                           clip.exclusion_reason.empty() ? "frames " : "", exclusions);
  std::string row =
      fmt::format("  {:<{}}  {:<7} {:>5} {:>9} {:>5}  {:<4}  {}", baked.motion.takes[clip.take],
                  name_width, clip.is_action ? "action" : get_name(clip.clip_class),
                  travels ? fmt::format("{:.2f}", clip.speed) : "",
                  travels ? fmt::format("{:.0f}", round_to_degrees(clip.direction)) : "",
                  turns ? fmt::format("{:.0f}", round_to_degrees(clip.yaw)) : "",
                  clip.loops ? "yes" : "no", remarks);
  return row.erase(row.find_last_not_of(' ') + 1) + "\n";
}

}  // namespace

std::string describe_exclusions(const Baked& baked, const ClipReport& clip) {
  std::string text = clip.exclusion_reason;
  int range_count = 0;
  const auto first = std::ranges::lower_bound(baked.left_out, clip.take, {}, &LeftOut::take);
  const auto end = std::ranges::upper_bound(baked.left_out, clip.take, {}, &LeftOut::take);
  for (const auto& [take, frames, flaw] : std::span(first, end)) {
    if (frames.end <= clip.frames.first || frames.first >= clip.frames.end) continue;
    if (++range_count > kMaxListedRangeCount) return text + ", and more";
    text += fmt::format("{}{}-{} {}", text.empty() ? "" : ", ", frames.first, frames.end - 1,
                        name_of(flaw));
  }
  return text;
}

std::string describe_clips(const Baked& baked) {
  std::size_t name_width = 0;
  for (const std::string& name : baked.motion.takes)
    name_width = std::max(name_width, std::min(name.size(), kMaxNameWidth));
  std::string text =
      fmt::format("{:<{}}  class     m/s direction   yaw  loop\n", "Clips", name_width + 2);
  for (const bool is_used : {true, false}) {
    for (const ClipReport& clip : baked.clips) {
      if (clip.exclusion_reason.empty() == is_used) text += describe_row(baked, clip, name_width);
    }
  }
  return text;
}

}  // namespace limber
