#include "authoring/samples/takes.h"

#include "authoring/jobs/ranges.h"
#include "authoring/samples/locomotion.h"
#include "authoring/samples/signal.h"

namespace limber {
namespace {

using samples::kDegree;

constexpr float kWalk = 1.4F;
constexpr float kJog = 2.6F;
constexpr float kRun = 3.8F;

// Stick input, move by move. Angles are in degrees, positive to the left.
class Script {
 public:
  explicit Script(std::string name) : name_(std::move(name)) { stand(0.5F); }

  /// Turns by `turn`, then travels at `bearing` from the new facing.
  Script& go(float seconds, float speed, float turn = 0, float bearing = 0) {
    facing_ += turn * kDegree;
    cues_.push_back({time_, yaw_direction(facing_ + bearing * kDegree) * speed, facing_});
    time_ += seconds;
    return *this;
  }
  Script& stand(float seconds, float turn = 0) { return go(seconds, 0, turn); }
  Script& strafe(float seconds, float speed, float bearing) {
    return go(seconds, speed, 0, bearing);
  }
  Script& curve(float seconds, float speed, float turn_rate, float bearing = 0) {
    constexpr float kTick = 0.05F;
    for (long tick = std::lround(seconds / kTick); tick > 0; --tick) {
      go(kTick, speed, turn_rate * kTick, bearing);
    }
    return *this;
  }

  /// The last move lasts a second longer, as the end of a take is never searched.
  Performance perform() {
    cues_.push_back(cues_.back());
    cues_.back().time = time_ + 1;
    return generate_locomotion(name_, cues_);
  }

 private:
  std::string name_;
  std::vector<Cue> cues_;
  float time_ = 0;
  float facing_ = 0;
};

Performance turns_on_the_spot() {
  Script script("turns on the spot");
  for (const float turn : {45, -90, 135, -179}) script.stand(1.9F, turn);
  return script.curve(2, 0, 90).stand(1).perform();
}

Performance changes_of_speed() {
  Script script("changes of speed");
  script.go(3, 0.6F).go(2.6F, 1).go(4.5F, kWalk).go(2.2F, 1.8F).go(2, 2.3F).go(2, 2.8F);
  script.go(2, 3.3F).go(3.5F, kRun).go(2.2F, 4.5F).go(1.8F, kWalk).go(1.8F, kRun).go(1.6F, 0.9F);
  return script.go(1.6F, kJog).go(1.6F, 1).stand(1.5F).perform();
}

// Each stop comes at another point of the stride.
Performance starts_and_stops(std::string name, float speed, std::initializer_list<float> turns) {
  Script script(std::move(name));
  float seconds = 1.5F;
  for (const float turn : turns) {
    script.go(seconds, speed, turn).stand(1.7F);
    seconds += 0.11F;
  }
  return script.perform();
}

// Each turn is made both ways, so that it falls on either foot.
Performance turns(std::string name, float speed, float seconds,
                  std::initializer_list<float> angles) {
  Script script(std::move(name));
  script.go(1.2F, speed);
  for (const float turn : angles) script.go(seconds, speed, turn).go(seconds + 0.13F, speed, -turn);
  return script.perform();
}

Performance turns_with_changes_of_speed() {
  Script script("turns with changes of speed");
  script.go(1.2F, 1);
  for (const float turn : {60, -115, 170}) script.go(1.5F, 3.1F, turn).go(1.6F, 1.1F, turn);
  return script.go(1.7F, 0.9F, 90).go(1.7F, 0.9F, -175).go(1.4F, 2.1F, 80).perform();
}

Performance curves() {
  Script script("curves");
  script.curve(2.8F, 0.9F, 55);
  for (const float speed : {kWalk, kJog, kRun}) {
    script.curve(2.4F, speed, -35).curve(2.2F, speed, 75).curve(1.7F, speed, -140);
  }
  return script.perform();
}

Performance side_steps() {
  Script script("side-steps");
  script.strafe(3, 0.7F, 90).strafe(2, 0.7F, -90).strafe(2, 0.7F, 45).strafe(2, 0.7F, -135);
  return script.strafe(2.4F, 0.7F, 180).stand(1).perform();
}

// Every bearing from a stand, then the changes between bearings that keys make.
Performance strafes(std::string name, float speed, float seconds) {
  Script script(std::move(name));
  for (const float bearing : {45, 95, 135, 180}) {
    script.strafe(seconds + 0.8F, speed, bearing).stand(1.3F);
  }
  for (const float bearing :
       {0, 45, 95, -95, 180, 135, 0, 95, 0, 180, 0, 70, -135, 180, 45, -45, 135, -135}) {
    script.strafe(seconds, speed, bearing);
  }
  return script.curve(1.6F, speed, -60, 95).perform();
}

Performance jogging_strafes() {
  Script script("jogging strafes");
  for (const float bearing : {45, 95, 135, 180}) script.strafe(1.8F, kJog, bearing);
  return script.strafe(1.4F, kWalk, 180).strafe(1.4F, kWalk, 95).strafe(1.4F, kRun, 95).perform();
}

}  // namespace

std::vector<Performance> sample_takes() {
  constexpr std::array<Performance (*)(), 16> kScripts{
      [] { return Script("idle").stand(11).perform(); },
      turns_on_the_spot,
      changes_of_speed,
      [] {
        return starts_and_stops("walking starts and stops", kWalk, {0, 45, 90, 135, 179});
      },
      [] {
        return starts_and_stops("jogging starts and stops", kJog, {0, 80, 160});
      },
      [] {
        return starts_and_stops("running starts and stops", kRun, {0, 45, 90, 135, 179});
      },
      [] {
        return turns("walking turns", kWalk, 1.55F, {45, 90, 135, 179, 70, 115, 179, 150});
      },
      [] {
        return turns("strolling turns", 1, 1.6F, {75, 140});
      },
      [] {
        return turns("jogging turns", kJog, 1.35F, {45, 90, 135, 179, 110});
      },
      [] {
        return turns("running turns", kRun, 1.35F, {45, 90, 135, 179, 115, 160});
      },
      turns_with_changes_of_speed,
      curves,
      side_steps,
      [] { return strafes("walking strafes", kWalk, 1.5F); },
      jogging_strafes,
      [] { return strafes("running strafes", kRun, 1.3F); },
  };
  std::vector<Performance> takes(kScripts.size());
  for_jobs(std::ssize(kScripts), core_count(), [&](int take) { takes[take] = kScripts[take](); });
  return takes;
}

}  // namespace limber
