#include "authoring/assets/course.h"

#include "authoring/assets/random.h"

namespace limber {

Course random_course(unsigned seed, float seconds, float top_speed) {
  constexpr float kCurveStep = 0.1F;
  std::mt19937 engine(seed);
  const auto between = [&](float least, float most) { return random_between(engine, least, most); };
  Course course;
  float yaw = 0;
  for (float time = 0; time < seconds;) {
    const float end = std::min(seconds, time + between(1, 3.5F));
    const float kind = between(0, 1);
    const float speed = kind < 0.12F ? 0 : top_speed * between(0.26F, 1);
    const bool curves = kind > 0.6F;
    const float turn_rate = curves ? between(-1.1F, 1.1F) : 0;
    yaw += curves ? 0 : between(-kPi, kPi);
    while (time < end) {
      course.push_back({time, yaw_direction(yaw) * speed});
      yaw += turn_rate * kCurveStep;
      time = curves ? std::min(end, time + kCurveStep) : end;
    }
  }
  course.push_back({seconds, Vec3(0)});
  return course;
}

}  // namespace limber
