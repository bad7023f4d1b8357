#pragma once

// SOAP (Vyas and others, 2024): Adam, run on the axes along which a matrix's gradients vary
// independently. It needs several times fewer steps than Adam on small, dense networks.

#include <vector>

#include "authoring/learn/matrix.h"

namespace limber {

class Soap {
 public:
  Soap(int rows, int columns);

  /// Moves `weights` against `gradient`. Steps count from 0.
  void update(const Matrix& gradient, int step, float rate, Matrix& weights);
  /// All that it carries from step to step.
  [[nodiscard]] std::vector<Matrix*> memory();

 private:
  // The rows' or the columns' side of the matrix.
  struct Side {
    explicit Side(int size);
    /// Moves the axes toward the eigenvectors of `spread`, and returns them in terms of the old.
    Matrix turn_axes();

    Matrix spread;
    Matrix axes;  // As columns.
    Matrix axes_as_rows;
    Matrix sample;
  };

  void observe(const Matrix& gradient);
  void turn_axes();

  Side left_;
  Side right_;
  Matrix mean_;  // Adam's two moments, on the axes.
  Matrix square_;
  Matrix half_;
  Matrix turned_;
  Matrix transposed_;
};

}  // namespace limber
