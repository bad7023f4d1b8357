#pragma once

// The takes, the course and the crowd that searched and learned motion are measured on.

#include "authoring/assets/course.h"
#include "authoring/assets/take.h"
#include "runtime/match/crowd.h"

namespace limber::bench {

std::vector<Performance> read_locomotion();
Course roaming_course();

/// A crowd in which each character has a course of its own, and is steered in every frame.
class Roamers {
 public:
  Roamers(const Motion& motion, int size);

  /// Sixty frames.
  void run_second(int threads);

 private:
  struct Next {
    std::size_t cue = 0;
    float time = 0;
  };

  void steer(int character);

  Crowd crowd_;
  std::vector<Course> courses_;
  std::vector<Next> cues_;
  std::vector<Vec3> wanted_;
  float time_ = 0;
};

}  // namespace limber::bench
