#include "authoring/learn/soap.h"

#include <algorithm>
#include <cmath>
#include <eigen3/Eigen/QR>
#include <numeric>

namespace limber {
namespace {

constexpr float kMeanMemory = 0.9F;
constexpr float kSquareMemory = 0.99F;
constexpr float kSpreadMemory = 0.95F;
constexpr float kWeightDecay = 0.02F;
constexpr int kStepsPerSample = 4;
constexpr int kStepsPerTurn = 32;
// Keeps what a silent unit leaves behind from fading into slow, denormal numbers.
constexpr float kTiny = 1e-15F;

void square_each(Matrix& matrix) {
  for (float& value : matrix.values()) value = std::abs(value) < 1e-7F ? 0 : value * value;
}

}  // namespace

Soap::Side::Side(int size)
    : spread(size, size), axes(size, size), axes_as_rows(size, size), sample(size, size) {
  for (int i = 0; i < size; ++i) axes[i][i] = axes_as_rows[i][i] = 1;
}

// One round of orthogonal iteration, longest axis first.
Matrix Soap::Side::turn_axes() {
  const int size = spread.rows();
  multiply(axes_as_rows.view(), spread, sample);
  std::vector<float> lengths(size);
  for (int i = 0; i < size; ++i)
    lengths[i] = std::inner_product(sample[i], sample[i] + size, axes_as_rows[i], 0.F);
  // Sorting needs numbers. A run that has none is about to be stopped.
  const float total = std::reduce(lengths.begin(), lengths.end()) + kTiny;
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  if (std::isfinite(total))
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return lengths[i]; });

  Eigen::MatrixXf stretched(size, size);
  for (int axis = 0; axis < size; ++axis) {
    for (int i = 0; i < size; ++i)
      stretched(i, axis) = sample[order[axis]][i] / total + 1e-7F * axes_as_rows[order[axis]][i];
  }
  const Eigen::MatrixXf turned = stretched.householderQr().householderQ();
  copy({turned.data(), size, size, size, 1}, axes_as_rows);
  Matrix change(size, size);
  multiply(axes_as_rows.view(), axes, change);
  copy(axes_as_rows.view().transposed(), axes);
  return change;
}

Soap::Soap(int rows, int columns)
    : left_(rows),
      right_(columns),
      mean_(rows, columns),
      square_(rows, columns),
      half_(rows, columns),
      turned_(rows, columns),
      transposed_(columns, rows) {}

std::vector<Matrix*> Soap::memory() {
  return {&left_.spread,  &left_.axes,  &left_.axes_as_rows,
          &right_.spread, &right_.axes, &right_.axes_as_rows,
          &mean_,         &square_};
}

void Soap::observe(const Matrix& gradient) {
  copy(gradient.view().transposed(), transposed_);
  multiply(gradient.view(), transposed_, left_.sample);
  multiply(transposed_.view(), gradient, right_.sample);
  for (Side* side : {&left_, &right_}) {
    std::ranges::transform(side->spread.values(), side->sample.values(),
                           side->spread.values().begin(), [](float old, float fresh) {
                             return (std::abs(old) < kTiny ? 0 : kSpreadMemory * old) + fresh;
                           });
  }
}

void Soap::turn_axes() {
  Matrix left = left_.turn_axes();
  Matrix right(mean_.columns(), mean_.columns());
  copy(right_.turn_axes().view().transposed(), right);
  const auto carry_over = [&](Matrix& moment) {
    multiply(left.view(), moment, half_);
    multiply(half_.view(), right, moment);
  };
  carry_over(mean_);
  square_each(left);
  square_each(right);
  carry_over(square_);
}

void Soap::update(const Matrix& gradient, int step, float rate, Matrix& weights) {
  const bool settling = step < kStepsPerTurn;
  if (settling || step % kStepsPerSample == 0) observe(gradient);
  if (step % (settling ? kStepsPerTurn / 4 : kStepsPerTurn) == 0) turn_axes();

  multiply(left_.axes_as_rows.view(), gradient, half_);
  multiply(half_.view(), right_.axes, turned_);
  const auto seen = [&](float memory) {
    return 1 - std::pow(memory, static_cast<float>(step + 1));
  };
  const float stride = rate * std::sqrt(seen(kSquareMemory)) / seen(kMeanMemory);
  // Not the padding, where kTiny would grow, as a product need not overwrite it.
  for (int row = 0; row < mean_.rows(); ++row) {
    float* turned = turned_[row];
    float* mean = mean_[row];
    float* square = square_[row];
    for (int i = 0, count = mean_.columns(); i < count; ++i) {
      const float value = turned[i] + kTiny;
      mean[i] += (1 - kMeanMemory) * (value - mean[i]);
      square[i] += (1 - kSquareMemory) * (value * value - square[i]);
      turned[i] = stride * mean[i] / (std::sqrt(square[i]) + 1e-8F);
    }
  }
  multiply(left_.axes.view(), turned_, half_);
  multiply(half_.view(), right_.axes_as_rows, turned_);
  const std::size_t count = turned_.values().size();
  const float* turned = turned_[0];
  float* weight = weights[0];
  const float kept = 1 - rate * kWeightDecay;
  for (std::size_t i = 0; i < count; ++i) weight[i] = kept * weight[i] - turned[i];
}

}  // namespace limber
