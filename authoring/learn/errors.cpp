#include "authoring/learn/errors.h"

#include <numeric>

#include "authoring/learn/lesson.h"

namespace limber {
namespace {

constexpr int kRollOuts = 1000;

// None where the take ends within the second.
std::optional<float> drift_from(const Examples& examples, const Networks& networks, int row) {
  std::array<Networks::State, 2> states;
  std::copy_n(examples.states[row], examples.states.columns(), states[0].data());
  for (int frame = 0; frame < static_cast<int>(kFrameRate); ++frame) {
    row = examples.next[row];
    if (row == Examples::kNoRow) return std::nullopt;
    networks.step(states[0].data(), states[1].data());
    states[0] = states[1];
  }
  return state_error(examples, networks, states[0].data(), row);
}

}  // namespace

LearnErrors measure_errors(const Examples& examples, const Networks& networks, JobPool& jobs) {
  std::vector<std::pair<float, float>> frames(examples.size());
  jobs.run(Lesson::kShards, [&](int shard) {
    std::vector<float> pose(examples.vector.size());
    for (int row = shard; row < examples.size(); row += Lesson::kShards) {
      networks.decompressor.run(examples.states[row], pose.data());
      frames[row] = examples.joint_errors(pose.data(), row);
    }
  });
  std::vector<std::optional<float>> drifts(kRollOuts);
  jobs.run(kRollOuts, [&](int run) {
    drifts[run] = drift_from(examples, networks,
                             static_cast<int>(std::int64_t{examples.size()} * run / kRollOuts));
  });
  std::erase(drifts, std::nullopt);

  LearnErrors errors;
  double sum = 0;
  for (const auto& [mean, worst] : frames) {
    sum += mean;
    errors.worst = std::max(errors.worst, worst);
  }
  errors.mean = static_cast<float>(sum / examples.size());
  for (const std::optional<float>& drift : drifts)
    errors.drift += *drift / static_cast<float>(drifts.size());
  return errors;
}

}  // namespace limber
