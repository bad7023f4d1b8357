#include <algorithm>
#include <chrono>

#include "authoring/bake/bake.h"
#include "authoring/bake/indexing.h"
#include "bench/harness.h"
#include "bench/locomotion.h"
#include "bench/search_race.h"
#include "runtime/core/error.h"
#include "runtime/match/motion_file.h"

namespace limber::bench {
namespace {

void time_crowds(const Motion& motion, double box_search) {
  constexpr int kCrowd = 1000;
  Roamers roamers(motion, kCrowd);
  const double frame = measure(
      Unit::kMicroseconds, {{"Limber", [&] { roamers.run_second(1); }, kCrowd * kFrameRate}})[0];
  // The reference implementation's whole frame costs 1/5.5 of its own search.
  report("character", frame, box_search / 5.5, "1/5.5 of a box search", "us");

  Roamers army(motion, 10'000);
  const double on_two =
      measure(Unit::kMilliseconds, {{"Limber", [&] { army.run_second(2); }, kFrameRate}})[0];
  report("crowd_10000_on_two_threads", on_two, 1000 / kFrameRate, "a 60 Hz frame", "ms");
}

void run_matching() {
  const Motion motion = bake(read_locomotion()).motion;
  const SearchTimes times =
      race_searches(motion, record_searches(Controller(motion), roaming_course()));
  report_search("search", times);
  report("search_against_nanoflann", times.limber, times.nanoflann, "nanoflann after PCA", "us");
  time_crowds(motion, times.boxes);
  report("motion_size",
         static_cast<double>(std::max(save_motion(motion).size(), motion.size_in_memory())) / 1e6,
         16, "the budget", "MB");
}

// The takes again and again, each time a little faster or slower and with the legs swung otherwise,
// so that no frame is there twice.
std::vector<Performance> varied(const std::vector<Performance>& takes, int copies) {
  std::vector<Performance> all;
  for (int copy = 0; copy < copies; ++copy) {
    const auto spread = [copy](double step) { return 2 * glm::fract(0.5 + copy * step) - 1; };
    for (const Performance& take : takes) {
      Clip clip(take.clip.joints(), 0, take.clip.rate() * (1 + 0.12 * spread(0.618)));
      Pose pose(clip.joints());
      for (int frame = 0; frame < take.clip.frames(); ++frame) {
        blend(take.clip[frame], take.rig.humanoid.reference,
              static_cast<float>(0.06 * spread(0.414)), pose);
        pose[0] = take.clip[frame][0];
        clip.append(pose);
      }
      all.push_back({take.name, take.rig, std::move(clip)});
    }
  }
  return all;
}

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void run_at_scale() {
  const Course course = roaming_course();
  std::vector<Performance> takes;
  Motion motion;
  const double reading = seconds_of([&] { takes = read_locomotion(); });
  const double baking = seconds_of([&] { motion = bake(takes).motion; });
  report("bake", reading + baking, 5, "the budget", "s");

  std::vector<Feature> features = motion.space.features;
  for (const Bone bone : {Bone::kLeftHand, Bone::kRightHand, Bone::kLeftLowerLeg,
                          Bone::kRightLowerLeg, Bone::kHead}) {
    for (const FeatureKind kind : {FeatureKind::kJointPosition, FeatureKind::kJointVelocity}) {
      features.push_back({kind, motion.rig.humanoid.bones[bone], 0, 0.5F});
    }
  }
  features.push_back({FeatureKind::kJointPosition, motion.legs.body, 0, 0.5F});
  index_features(features, motion);
  report_search("search_60_features",
                race_searches(motion, record_searches(Controller(motion), course)));

  // A twentieth of each take gets the tag.
  std::vector<BakeInput> inputs;
  for (const Performance& take : takes) {
    const int split = take.clip.frames() / 20;
    inputs.push_back({take,
                      {{FrameSpan{0, 10 * split}},
                       {FrameSpan{10 * split, 11 * split}, {"rare"}},
                       {FrameSpan{11 * split, take.clip.frames()}}}});
  }
  motion = bake(std::move(inputs)).motion;
  Controller tagged(motion);
  tagged.use_tags({motion.tag("rare")});
  report_search("search_tag_of_5_percent", race_searches(motion, record_searches(tagged, course)));

  std::vector<Performance> many = varied(takes, 10);
  report("bake_ten_times_the_takes", seconds_of([&] { motion = bake(std::move(many)).motion; }),
         10 * baking, "ten times baking them once", "s");
  report_search(fmt::format("search_{}k_frames", 2 * motion.poses.frames() / 1000),
                race_searches(motion, record_searches(Controller(motion), course)));
}

const Entry kScaleEntry("matching_at_scale", run_at_scale);
const Entry kEntry("matching", run_matching);

}  // namespace
}  // namespace limber::bench
