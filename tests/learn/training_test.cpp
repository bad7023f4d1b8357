#include "authoring/bake/bake.h"
#include "authoring/learn/learn.h"
#include "authoring/learn/lesson.h"
#include "authoring/samples/locomotion.h"
#include "runtime/match/motion_file.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::fails_with;
using test::Random;

Motion short_motion(float seconds) {
  const Course course{
      {0, Vec3(0)}, {1, {0, 0, 1.3F}}, {seconds / 2, {1, 0, 1}}, {seconds, Vec3(0)}};
  return bake(std::vector{generate_locomotion("stroll", course)}).motion;
}

const Motion& stroll() {
  static const Motion motion = short_motion(8);
  return motion;
}

LearnSettings briefly() { return {.minutes = 0.002, .keeps_to_time = false}; }

Matrix random_matrix(int rows, int columns, Random& random) {
  Matrix matrix(rows, columns);
  for (int row = 0; row < rows; ++row)
    std::generate_n(matrix[row], columns, [&] { return random.normal(); });
  return matrix;
}

TEST(Kernels, MultiplyMatricesOfAnyShape) {
  Random random(1);
  test::on_every_instruction_set([&] {
    for (int trial = 0; trial < 10; ++trial) {
      const int rows = 1 + random.below(14);
      const int depth = 1 + random.below(400);
      const int columns = 1 + random.below(40);
      const bool turned = trial % 2 == 1;
      const Matrix a =
          turned ? random_matrix(depth, rows, random) : random_matrix(rows, depth, random);
      const Matrix b = random_matrix(depth, columns, random);
      Matrix product = random_matrix(rows + 2, columns, random);
      const float before = product[0][0];
      const float after = product[rows + 1][0];
      multiply(turned ? a.view().transposed() : a.view(), b, product, 1);
      for (int at = 0; at < rows * columns; ++at) {
        const int row = at / columns;
        double sum = 0;
        for (int i = 0; i < depth; ++i)
          sum += (turned ? a[i][row] : a[row][i]) * b[i][at % columns];
        ASSERT_NEAR(product[row + 1][at % columns], sum, 1e-3);
      }
      EXPECT_EQ(product[0][0], before);
      EXPECT_EQ(product[rows + 1][0], after);
    }
  });
}

TEST(Kernels, CompactNetworksAnswerAsTheTrainedOnesAloneAndInBatches) {
  constexpr int kRuns = 7;
  Dice dice{1};
  Random random(2);
  Perceptron trained({32, 80, 48, 16}, kRuns, dice);
  for (int row = 0; row < kRuns; ++row)
    std::generate_n(trained.input(row), 32, [&] { return 3 * random.normal(); });
  trained.forward(0, kRuns);
  const Network network = trained.compact(std::vector(16, 2.F), std::vector(16, 1.F));
  test::on_every_instruction_set([&] {
    Matrix together(kRuns, 16);
    std::array<Network::Run, kRuns> runs{};
    for (int row = 0; row < kRuns; ++row) runs[row] = {trained.input(row), together[row]};
    network.run(runs);
    for (int row = 0; row < kRuns; ++row) {
      std::array<float, 16> alone{};
      network.run(trained.input(row), alone.data());
      for (int i = 0; i < 16; ++i) {
        EXPECT_EQ(alone[i], together[row][i]);
        EXPECT_NEAR(alone[i], 2 * trained.output(row)[i] + 1, 0.012);
      }
    }
  });
}

TEST(Soap, FitsInputsThatAreNearlyAlike) {
  Random random(3);
  Matrix inputs = random_matrix(64, 8, random);
  for (int at = 0; at < 64 * 7; ++at)
    inputs[at / 7][1 + at % 7] = inputs[at / 7][0] + 0.02F * random.normal();
  const Matrix answer = random_matrix(8, 4, random);
  Matrix weights(8, 4);
  Matrix gaps(8, 4);
  Matrix errors(64, 4);
  Matrix gradient(8, 4);
  Soap soap(8, 4);
  for (int step = 0; step < 400; ++step) {
    std::ranges::transform(weights.values(), answer.values(), gaps.values().begin(), std::minus());
    multiply(inputs.view(), gaps, errors);
    multiply(inputs.view().transposed(), errors, gradient);
    soap.update(gradient, step, 0.1F * static_cast<float>(400 - step) / 400, weights);
  }
  for (const float gap : gaps.values()) EXPECT_NEAR(gap, 0, 0.05);
}

// Moves each layer's weights along a direction that is half its gradient and half chance.
void check_gradients(Lesson& lesson, JobPool& jobs) {
  Random random(4);
  for (Perceptron& perceptron : lesson.perceptrons) {
    for (Perceptron::Layer& layer : perceptron.layers()) {
      lesson.run_batch(1, jobs);
      const Matrix gradient = layer.gradient;
      const Matrix weights = layer.weights;
      std::vector<float> direction;
      double slope = 0;
      for (const float value : gradient.values()) {
        direction.push_back(value * (1 + random.normal()));
        slope += static_cast<double>(value) * direction.back();
      }
      const auto loss_at = [&](double amount) {
        for (std::size_t i = 0; i < direction.size(); ++i)
          layer.weights.values()[i] =
              static_cast<float>(weights.values()[i] + amount * direction[i]);
        Perceptron::refresh(layer);
        return lesson.run_batch(1, jobs);
      };
      const double gain = 1e-5 * loss_at(0);
      ASSERT_GT(slope, 0);
      EXPECT_NEAR((loss_at(gain / slope) - loss_at(-gain / slope)) / (2 * gain), 1, 0.04);
      loss_at(0);
    }
  }
}

TEST(Lessons, GradientsAgreeWithFiniteDifferences) {
  Examples examples(stroll());
  Motion learned = examples.learned_motion();
  JobPool jobs(1);
  Dice dice{1};
  for (const auto make : {decompressor_lesson, stepper_lesson, projector_lesson}) {
    const std::unique_ptr<Lesson> lesson = make(examples, learned, {32, 12}, dice);
    lesson->begin_round(dice, jobs);
    check_gradients(*lesson, jobs);
    lesson->finish(jobs);
  }
}

TEST(Learning, DependsOnTheSeedAndNotOnTheThreads) {
  const auto file = [](unsigned seed, int threads) {
    LearnSettings settings = briefly();
    settings.seed = seed;
    settings.threads = threads;
    return save_motion(learn(stroll(), settings)->motion);
  };
  const std::string first = file(1, 1);
  EXPECT_TRUE(first == file(1, 3));
  EXPECT_FALSE(first == file(2, 1));
}

TEST(Learning, GoesOnFromACheckpointToTheSameFile) {
  std::vector<std::string> checkpoints;
  LearnSettings settings = briefly();
  settings.on_checkpoint = [&](std::string_view bytes) { checkpoints.emplace_back(bytes); };
  const std::string whole = save_motion(learn(stroll(), settings)->motion);
  ASSERT_GE(checkpoints.size(), 3U);

  settings = briefly();
  for (const std::string& checkpoint :
       {checkpoints.front(), checkpoints[checkpoints.size() / 2], checkpoints.back()}) {
    settings.checkpoint = checkpoint;
    const Learned resumed = *learn(stroll(), settings);
    EXPECT_TRUE(resumed.resumed);
    EXPECT_TRUE(save_motion(resumed.motion) == whole);
  }
  settings.checkpoint = checkpoints.back();
  settings.seed = 2;
  EXPECT_FALSE(learn(stroll(), settings)->resumed);
  settings.seed = 1;
  checkpoints.back()[500] ^= 1;
  EXPECT_FALSE(learn(stroll(), settings)->resumed);
}

TEST(Learning, ReportsProgressAndCanBeEnded) {
  LearnSettings settings = briefly();
  std::vector<LearnProgress> seen;
  settings.on_progress = [&](const LearnProgress& progress) {
    seen.push_back(progress);
    return progress.network == "decompressor";
  };
  EXPECT_FALSE(learn(stroll(), settings).has_value());
  ASSERT_GE(seen.size(), 3U);
  EXPECT_EQ(seen.back().network, "stepper");
  EXPECT_GT(seen.back().done, seen.front().done);
  EXPECT_LT(seen[seen.size() - 2].error, seen.front().error);
}

TEST(Learning, RefusesWithAReason) {
  EXPECT_TRUE(
      fails_with([] { learn(short_motion(3), briefly()); }, {"too little", "at least 5 s"}));
  EXPECT_TRUE(fails_with([] { learn(learn(stroll(), briefly())->motion); }, {"learned already"}));
  EXPECT_TRUE(fails_with([] { learn(stroll(), {.minutes = 0}); }, {"budget"}));
  LearnSettings wild = briefly();
  wild.learning_rate = 1e4;
  EXPECT_TRUE(
      fails_with([&] { learn(stroll(), wild); }, {"decompressor diverged", "learning rate"}));
}

}  // namespace
}  // namespace limber
