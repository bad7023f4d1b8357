#include "bench/locomotion.h"

#include <algorithm>

#include "authoring/bake/staging.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/steering/steering_files.h"
#include "authoring/jobs/ranges.h"
#include "authoring/samples/takes.h"
#include "bench/harness.h"

namespace limber::bench {
namespace {

constexpr float kCrowdSeconds = 30;

}  // namespace

std::vector<Performance> read_locomotion() {
  if (real_data(".").empty()) return sample_takes();
  std::vector<Path> files(std::filesystem::directory_iterator(real_data("mocap/locomotion")), {});
  std::ranges::sort(files);
  std::vector<Performance> takes;
  takes.reserve(files.size());
  Warnings warnings;
  for (const Path& file : files) takes.push_back(stage(read_bvh(file, warnings)));
  return takes;
}

Course roaming_course() {
  Warnings warnings;
  return real_data(".").empty() ? random_course(0, 120)
                                : read_course(real_data("../courses/roam.csv"), warnings);
}

Roamers::Roamers(const Motion& motion, int size)
    : crowd_(motion, size), cues_(size), wanted_(size) {
  for (int seed = 0; seed < size; ++seed) courses_.push_back(random_course(seed, kCrowdSeconds));
  for (int second = 0; second < 3; ++second) run_second(core_count());
}

void Roamers::run_second(int threads) {
  for (int frame = 0; frame < static_cast<int>(kFrameRate); ++frame) {
    time_ += 1 / kFrameRate;
    if (time_ >= kCrowdSeconds) {
      time_ = 0;
      std::ranges::fill(cues_, Next{});
    }
    for_ranges(crowd_.size(), threads, [this](int first, int end) {
      for (int character = first; character < end; ++character) steer(character);
      crowd_.update(first, end, 1 / kFrameRate);
    });
  }
}

void Roamers::steer(int character) {
  for (Next& next = cues_[character]; next.time <= time_;) {
    wanted_[character] = courses_[character][next.cue++].velocity;
    next.time = courses_[character][next.cue].time;
  }
  crowd_[character].steer(wanted_[character]);
}

}  // namespace limber::bench
