#include "authoring/learn/lesson.h"

#include <numeric>

namespace limber {

double Lesson::run_batch(std::uint32_t key, JobPool& jobs) {
  std::array<double, kShards> losses{};
  jobs.run(kShards, [&](int shard) {
    Dice dice{key, static_cast<std::uint32_t>(shard)};
    losses[shard] = run_shard(shard, dice);
  });
  for (Perceptron& perceptron : perceptrons) perceptron.find_gradients(jobs);
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

float state_error(const Examples& examples, const Networks& networks, const float* state, int row) {
  std::vector<float> pose(examples.vector.size());
  networks.decompressor.run(state, pose.data());
  return examples.joint_errors(pose.data(), row).first;
}

}  // namespace limber
