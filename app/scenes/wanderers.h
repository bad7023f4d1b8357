#pragma once

#include <vector>

#include "authoring/assets/course.h"
#include "runtime/match/crowd.h"

namespace limber {

/// A crowd in which each character roams about the origin on a course of its own.
class Wanderers {
 public:
  Wanderers(const Motion& motion, int size, const ControllerSettings& settings, int threads);

  /// Gives the first character, who starts at the origin, this course instead.
  void lead(Course course) { lead_ = std::move(course); }

  /// Without a `viewer`, everyone keeps full detail.
  void update(float dt, const std::optional<Place>& viewer = {});

  [[nodiscard]] Crowd& crowd() { return crowd_; }
  [[nodiscard]] const Crowd& crowd() const { return crowd_; }
  /// Metres from the origin, beyond which they turn back.
  [[nodiscard]] float reach() const { return reach_; }

 private:
  void steer(int character);

  Crowd crowd_;
  int threads_;
  float reach_;
  double time_ = 0;
  std::vector<Course> courses_;
  Course lead_;
  struct Roamer {
    double next_cue = 0;  // The time to steer again.
    Quat turn = kNoRotation;
  };
  std::vector<Roamer> roamers_;
};

}  // namespace limber
