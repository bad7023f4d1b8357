#pragma once

#include <span>

#include "runtime/match/network.h"

namespace limber {

/// Some rows of a Matrix, or the transpose of some columns.
struct MatrixView {
  const float* values;
  int rows;
  int columns;
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step;

  [[nodiscard]] MatrixView transposed() const {
    return {values, columns, rows, column_step, row_step};
  }
  [[nodiscard]] MatrixView part(int first, int count) const {
    return {values + first * row_step, count, columns, row_step, column_step};
  }
};

/// Floats, a row after another. Rows are padded to an odd number of cache lines, so that a column
/// does not crowd into a few of the cache's sets.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_(Network::padded(columns) | Network::kBlock),
        values_(static_cast<std::size_t>(rows) * stride_) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] float* operator[](int row) { return values_.data() + row * stride_; }
  [[nodiscard]] const float* operator[](int row) const { return values_.data() + row * stride_; }
  /// Everything, with the padding, which stays zero.
  [[nodiscard]] std::span<float> values() { return values_; }
  [[nodiscard]] std::span<const float> values() const { return values_; }
  [[nodiscard]] MatrixView view() const { return {values_.data(), rows_, columns_, stride_, 1}; }

 private:
  int rows_ = 0;
  int columns_ = 0;
  std::ptrdiff_t stride_ = 0;
  AlignedVector<float> values_;
};

/// Writes `a` times `b` into the first columns of `product`, from `first_row` on. The sum's order
/// is fixed, so the result does not depend on how the rows are shared out.
void multiply(const MatrixView& a, const Matrix& b, Matrix& product, int first_row = 0);

/// Copies what `from` shows into the first rows and columns of `to`.
void copy(const MatrixView& from, Matrix& to);

}  // namespace limber
