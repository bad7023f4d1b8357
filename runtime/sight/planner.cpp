#include "runtime/sight/planner.h"

#include "runtime/core/error.h"
#include "runtime/sight/straight_steering.h"

namespace limber {
namespace {

constexpr std::size_t kLongestTrail = 1024;  // Radii.
constexpr std::size_t kMostShunned = 48;
constexpr float kPatience = 3;              // Seconds on one spot,
constexpr float kPatientTurn = 3.5F * kPi;  // or radians of circling.
constexpr float kLookRound = 0.6F;  // Radians ahead of its yaw, for an agent that seeks a way.

const Agent& checked(const Agent& agent, float cell) {
  for (const float value :
       {agent.radius, agent.margin, agent.height, agent.speed, agent.braking, cell}) {
    if (!(value > 0 && std::isfinite(value))) {
      throw Error(
          "an agent's radius, margin, height, speed, braking and cell must be above 0, not {}",
          value);
    }
  }
  for (const float value : {agent.step_height, agent.turning_radius, agent.reaction}) {
    if (!(value >= 0 && std::isfinite(value))) {
      throw Error("an agent's step height, turning radius and reaction must be 0 or more, not {}",
                  value);
    }
  }
  if (!agent.can_stop && agent.turning_radius == 0) {
    throw Error("an agent that cannot stop needs a turning radius above 0");
  }
  const float finest = std::max(agent.berth() / (Clearance::kFarthest - 1),
                                8 * agent.turning_radius / FloorGrid::kSide);
  if (cell < finest || cell > agent.berth()) {
    throw Error("map cells of {} m do not suit this agent; choose from {:.3g} to {:.3g} m", cell,
                finest, agent.berth());
  }
  return agent;
}

/// Keeps the latest `most` of what is added.
void push(std::vector<Vec2>& places, std::size_t most, const Vec2& place) {
  if (places.size() == most) places.erase(places.begin());
  places.push_back(place);
}

}  // namespace

Planner::Planner(const Agent& agent, float cell)
    : agent_(checked(agent, cell)), cell_(cell), field_(agent, cell), arcs_(agent) {
  trail_.reserve(kLongestTrail);
  tail_.reserve(2 * kLongestTrail);
  shunned_.reserve(kMostShunned);
}

void Planner::reset() noexcept {
  arcs_.reset();
  field_.level();
  trail_.clear();
  shunned_.clear();
  lingered_ = 0;
}

std::span<const Vec2> Planner::trail(float length) const noexcept {
  std::size_t count = 0;
  for (; length > 0 && count + 1 < trail_.size(); ++count) {
    length -= glm::distance(trail_.rbegin()[count], trail_.rbegin()[count + 1]);
  }
  return std::span(trail_).last(count == 0 ? 0 : count + 1);
}

void Planner::follow_tail(const OwnPose& pose) noexcept {
  const Vec2 head = on_floor(pose.position);
  if (trail_.empty() || glm::distance(head, trail_.back()) > 0.9F * agent_.radius)
    push(trail_, kLongestTrail, head);
  tail_.clear();
  const float reach = pose.tail + 2 * agent_.berth();
  if (pose.tail <= 0 || reach < 2 * kPi * agent_.turning_radius) return;
  float behind = 0;
  Vec2 before = head;
  for (auto place = trail_.rbegin(); place != trail_.rend() && behind < reach; before = *place++) {
    const Vec2 step = *place - before;
    behind += glm::length(step);
    if (behind < 3 * agent_.berth() || behind + glm::distance(*place, head) > reach) continue;
    const Vec2 flank = agent_.radius * left_of(on_floor(direction_or(above(step), kForward)));
    tail_.insert(tail_.end(), {*place + flank, *place - flank});
  }
}

/// A gap may be wide enough and still be no way: it bends too sharply, or cannot be seen into.
void Planner::watch_progress(const Vec2& place, const Goal& goal, float dt) noexcept {
  const float yard = 2.5F * agent_.turning_radius + agent_.radius;
  const bool is_new = glm::distance(on_floor(goal.position), goal_) > goal.reach + yard;
  if (is_new) {
    goal_ = on_floor(goal.position);
    shunned_.clear();
  }
  lingered_ += dt;
  if (is_new || field_.route().empty() || glm::distance(place, anchor_) > yard) {
    anchor_ = place;
    lingered_ = 0;
  }
  const float patience =
      agent_.turning_radius > 0 ? kPatientTurn * agent_.turning_radius / agent_.speed : kPatience;
  if (lingered_ < patience) return;
  lingered_ = patience / 2;
  const auto steps = static_cast<std::size_t>((yard + agent_.berth()) / cell_);
  const std::span<const Vec2> ahead = route().first(std::min(steps, route().size()));
  push(shunned_, kMostShunned, *std::ranges::min_element(ahead, {}, [&](const Vec2& at) {
         return clearance_.from_obstacles(at) +
                std::min(clearance_.from_unknown(at), agent_.radius);
       }));
}

Guidance Planner::plan(const ObstacleMap& map, const OwnPose& pose, const std::optional<Goal>& goal,
                       float dt) noexcept {
  const Vec2 place = on_floor(pose.position);
  const float speed = dt > 0 && !trail_.empty()
                          ? std::min(glm::distance(place, last_place_) / dt, agent_.speed)
                          : 0;
  last_place_ = place;
  follow_tail(pose);
  clearance_.measure(map, tail_);

  Progress progress = Progress::kNoRoute;
  if (goal) watch_progress(place, *goal, dt);
  field_.level();
  if (goal && glm::distance(place, on_floor(goal->position)) <= goal->reach) {
    progress = Progress::kArrived;
  } else if (goal && field_.solve(map, clearance_, place, *goal, shunned_,
                                  8 * (agent_.turning_radius + agent_.radius))) {
    progress = Progress::kUnderWay;
  }

  Guidance guidance{.facing = pose.yaw};
  run_.fill(place);
  if (agent_.turning_radius > 0) {
    guidance = arcs_.steer(pose, goal.value_or(Goal()), clearance_, field_, dt);
  } else if (goal && progress == Progress::kUnderWay) {
    guidance = steer_straight(agent_, pose, speed, *goal, clearance_, field_, cell_, run_[1]);
  } else if (progress != Progress::kArrived && speed < 0.2F * agent_.speed) {
    guidance.facing = wrap_angle(pose.yaw + kLookRound);
  }
  guidance.progress = progress;
  return guidance;
}

}  // namespace limber
