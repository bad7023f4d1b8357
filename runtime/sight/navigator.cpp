#include "runtime/sight/navigator.h"

#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr float kFarthestPlace = 1e6F;  // Cells from the origin, past which a float is too coarse.

constexpr int kMostMisalignment = 4;
constexpr float kAlignmentShare = 0.3F;  // Of each look, in the running mean.
constexpr float kAlignmentLead = 0.04F;

}  // namespace

Navigator::Navigator(const Eyes& eyes, const NavigatorSettings& settings)
    : settings_(settings),
      camera_(eyes, settings.disparities),
      floor_(eyes.left.lens.width, eyes.left.lens.height),
      planner_(settings.agent, settings.cell),
      map_(settings.cell, settings.memory) {
  if (!(settings.range > 0 && std::isfinite(settings.range) && settings.memory > 0)) {
    throw Error("a navigator's range and memory must be above 0, not {} and {}", settings.range,
                settings.memory);
  }
}

void Navigator::reset() noexcept {
  map_.clear();
  planner_.reset();
  has_started_ = false;
}

/// Real cameras slip out of their calibration, and one row is enough to lose a faint floor.
void Navigator::align_rows() noexcept {
  row_agreement_ = glm::mix(row_agreement_, floor_.row_agreement(), kAlignmentShare);
  const int step = row_agreement_[2] > row_agreement_[0] ? 1 : -1;
  if (row_agreement_[1 + step] < std::max(row_agreement_[1], kAlignmentLead) + kAlignmentLead)
    return;
  misalignment_ = std::clamp(misalignment_ + step, -kMostMisalignment, kMostMisalignment);
  row_agreement_ = Vec3(0);
}

Guidance Navigator::update(const ImageView& left, const ImageView& right, const Eyes& eyes,
                           const OwnPose& pose, const Goal& goal, float dt) noexcept {
  const auto is_near = [&](const Vec3& point) {
    return glm::length(point) < kFarthestPlace * settings_.cell;
  };
  if (!is_near(pose.position) || !std::isfinite(pose.yaw)) return {.progress = Progress::kBadInput};
  const bool is_sound = is_near(pose.head.position) && is_finite(pose.head.rotation) &&
                        is_near(goal.position) && is_near({goal.reach, goal.radius, dt}) &&
                        std::isfinite(pose.tail);
  dt = is_sound ? std::max(dt, 0.0F) : 0;

  const Agent& agent = settings_.agent;
  const Vec2 place = on_floor(pose.position);
  map_.follow(place, dt);
  // No eye sees the floor at the agent's own sides, so at the start that is taken on trust.
  map_.add_free_disc(place, (has_started_ ? 1 : 1.5F) * agent.radius, false);
  has_started_ = true;

  std::optional<Progress> fault = Progress::kBadInput;
  Eyes aligned = eyes;
  aligned.right.lens.centre.y += misalignment_;
  if (is_sound && camera_.aim(aligned) && camera_.see(left, right)) {
    floor_.compare(camera_, pose);
    align_rows();
    const FloorScan scan = scan_floor(camera_, floor_, pose, goal, agent, settings_.range);
    fault = scan.is_blind() ? std::optional(Progress::kBlind) : std::nullopt;
    map_.add(scan);
    map_.add_free_disc(on_floor(goal.position), 1.5F * goal.radius, true);
    // The planner knows better where the tail will be than the eyes that have just seen it.
    for (const Vec2& under : planner_.trail(pose.tail))
      map_.add_free_disc(under, agent.berth() - 0.5F * agent.margin, true);
  }
  const bool has_arrived = is_sound && glm::distance(place, on_floor(goal.position)) <= goal.reach;
  if (has_arrived && fault == Progress::kBlind) fault.reset();
  Guidance guidance = planner_.plan(map_, pose, fault ? std::nullopt : std::optional(goal), dt);
  guidance.progress = fault.value_or(guidance.progress);
  return guidance;
}

}  // namespace limber
