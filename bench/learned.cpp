#include <chrono>

#include "authoring/bake/bake.h"
#include "authoring/learn/learn.h"
#include "bench/harness.h"
#include "bench/locomotion.h"
#include "bench/reference_networks.h"
#include "bench/search_race.h"
#include "runtime/match/motion_file.h"

namespace limber::bench {
namespace {

constexpr int kFramesInASearch = 6;
constexpr int kSearches = 200;
constexpr const char* kPeer = "the reference's shapes";

// The networks alone, for kCount characters at once, on the queries of a real course.
template <int kCount>
class Walkers {
 public:
  Walkers(const Motion& motion, std::span<const SearchRecord> searches)
      : networks_(*motion.networks) {
    for (const SearchRecord& search : searches.first(kSearches)) {
      Networks::State& query = queries_.emplace_back();
      std::ranges::copy(networks_.standing, query.begin());
      for (int i = 0; i < motion.space.dimensions(); ++i)
        query[i] = static_cast<float>(search.query[i]) / motion.space.unit;
    }
  }

  // Calls `each` with the first character's state in every frame.
  template <class Each>
  void run(const Each& each) {
    for (int frame = 0; frame < kSearches * kFramesInASearch; ++frame) {
      if (frame % kFramesInASearch == 0)
        advance(networks_.projector, 0, [&](int one) {
          return queries_[(frame / kFramesInASearch + 37 * one) % kSearches].data();
        });
      advance(networks_.stepper, 1 - frame % 2,
              [&](int one) { return states_[frame % 2][one].data(); });
      for (int one = 0; one < kCount; ++one) runs_[one] = {runs_[one].output, poses_[one].data()};
      networks_.decompressor.run(runs_);
      each(runs_[0].input);
    }
  }

 private:
  template <class From>
  void advance(const Network& network, int into, const From& from) {
    for (int one = 0; one < kCount; ++one) runs_[one] = {from(one), states_[into][one].data()};
    network.run(runs_);
    for (const Network::Run& run : runs_) networks_.complete(run.input, run.output);
  }

  const Networks& networks_;
  std::vector<Networks::State> queries_;
  std::array<std::array<Networks::State, kCount>, 2> states_{};
  std::array<std::array<float, PoseVector::kLongest>, kCount> poses_{};
  std::array<Network::Run, kCount> runs_{};
};

void time_networks(const Motion& motion) {
  constexpr int kCrowd = 1000;
  constexpr int kTogether = 8;
  const std::vector<SearchRecord> searches = record_searches(Controller(motion), roaming_course());
  Walkers<1> one(motion, searches);
  Walkers<kTogether> several(motion, searches);
  std::vector<float> states;
  one.run([&](const float* state) {
    for (int i = 0; i < ReferenceNetworks::kState; ++i)
      states.push_back(state[i % motion.networks->first_gait()]);
  });
  ReferenceNetworks reference(states);
  Roamers roamers(motion, kCrowd);
  const auto unseen = [](const float* state) { keep(*state); };
  const double frames = reference.frames();
  const std::vector<double> times =
      measure(Unit::kMicroseconds, {{"one", [&] { one.run(unseen); }, frames},
                                    {"several", [&] { several.run(unseen); }, kTogether * frames},
                                    {"crowd", [&] { roamers.run_second(1); }, kCrowd * kFrameRate},
                                    {"reference", [&] { reference.run(); }, frames}});
  report("learned", times[0], times[3], kPeer, "us");
  report("learned_in_a_crowd", times[1], times[3], kPeer, "us");
  report("learned_character", times[2], times[3], "the reference's networks alone", "us");
}

void run_learned() {
  const Motion searched = bake(read_locomotion()).motion;
  const auto start = std::chrono::steady_clock::now();
  const Learned learned = *learn(searched);
  const std::chrono::duration<double, std::ratio<60>> minutes =
      std::chrono::steady_clock::now() - start;
  report("learned_training", minutes.count(), 15, "budget", "min");
  report("learned_size", static_cast<double>(save_motion(learned.motion).size()) / 1e6, 5.45,
         "the reference's networks", "MB");
  report("learned_error", 100 * learned.errors.mean, 1, "budget", "cm");
  time_networks(learned.motion);
}

const Entry kEntry("learned", run_learned);

}  // namespace
}  // namespace limber::bench
