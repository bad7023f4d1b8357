#include "app/scenes/pilot.h"

#include <array>

namespace limber {
namespace {

/// Part of the tour.
struct Stretch {
  float seconds;
  float speed;
  float turn_rate;
  std::optional<float> facing{};  ///< Away from the way of travel.
};

/// Late in one of the course's first stretches of travel, when the character is under way.
double moment_under_way(const Course& course) {
  const auto start =
      std::ranges::find_if(course, [](const Cue& cue) { return cue.velocity != Vec3(0); });
  if (start == course.end()) return 0;
  const auto stop = std::ranges::find(start, course.end() - 1, Vec3(0), &Cue::velocity);
  return std::min(start->time + 2.5F, stop->time);
}

}  // namespace

Pilot course_pilot(Course course) {
  const double end = course.empty() ? 0 : course.back().time;
  const double best_time = moment_under_way(course);
  const auto steer = [end, cues = std::move(course)](Controller& controller, double time,
                                                     float /*dt*/) {
    const Cue cue = time < end ? cue_at(cues, time) : Cue();
    controller.steer(cue.velocity, cue.facing);
  };
  return {steer, end, best_time};
}

Pilot path_pilot(std::vector<Waypoint> waypoints, const PathSettings& settings) {
  constexpr double kSecondsToSettle = 2;
  if (!waypoints.empty() && waypoints[0].place != Place(0)) {
    const float speed = waypoints[0].speed > 0 ? waypoints[0].speed : Waypoint().speed;
    waypoints.insert(waypoints.begin(), {Place(0), speed});
  }
  const auto path = std::make_shared<const GroundPath>(waypoints, settings);
  const auto steer = [path](Controller& controller, double time, float dt) {
    if (time < dt) controller.follow(*path);
  };
  return {steer, path->duration() + kSecondsToSettle, 0.4 * path->duration(), path};
}

Pilot with_actions(Pilot pilot, std::vector<ActionCue> actions) {
  if (actions.empty()) return pilot;
  pilot.steer = [steer = pilot.steer, cues = std::move(actions)](Controller& controller,
                                                                 double time, float dt) {
    if (steer) steer(controller, time, dt);
    // The window is wider than a step so that rounding misses none; asking twice does no harm.
    for (const ActionCue& cue : cues) {
      if (time >= cue.time && time < cue.time + 2 * dt) controller.start_action(cue.tags, cue.spot);
    }
  };
  return pilot;
}

Pilot tour_pilot() {
  constexpr float kStep = 0.05F;
  constexpr std::array<Stretch, 9> kTour{{{0.5F, 0, 0},
                                          {1.5F, 1.4F, 0},
                                          {3.5F, 1.4F, 0.7F},
                                          {1.5F, 3.8F, 0},
                                          {4, 3.8F, -0.9F},
                                          {1.5F, 1.4F, 0},
                                          {2.5F, 1, 0, kPi / 2},
                                          {2, 1.4F, 0.6F},
                                          {1.5F, 0, 0}}};
  Course course;
  float yaw = 0;
  for (const auto& [seconds, speed, turn_rate, facing] : kTour) {
    for (long step = std::lround(seconds / kStep); step > 0; --step) {
      yaw += turn_rate * kStep;
      course.push_back({kStep * course.size(), speed * yaw_direction(yaw)});
      if (facing) course.back().facing = yaw + *facing;
    }
  }
  Pilot pilot = course_pilot(std::move(course));
  pilot.best_time = 4;
  return pilot;
}

}  // namespace limber
