#include "authoring/learn/matrix.h"

#include <algorithm>

#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "authoring/learn/matrix.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Network::kBlock / 2> kFloats;
constexpr int kLanes = hn::MaxLanes(kFloats);
constexpr int kRows = 6;     // With two vectors each, they fill the registers.
constexpr int kDepth = 160;  // A strip of `b` this long stays in the first cache.

using Rows = std::array<const float*, kRows>;

HWY_INLINE void multiply_tile(const Rows& a, std::ptrdiff_t a_step, const float* b,
                              std::ptrdiff_t b_step, int depth, bool adds,
                              const std::array<float*, kRows>& tile) {
  hn::Vec<decltype(kFloats)> sums[kRows][2];
#pragma GCC unroll 12
  for (int i = 0; i < 2 * kRows; ++i)
    sums[i / 2][i % 2] = adds ? hn::Load(kFloats, tile[i / 2] + i % 2 * kLanes) : hn::Zero(kFloats);
  for (std::ptrdiff_t at = 0, end = depth * a_step; at != end; at += a_step, b += b_step) {
    const auto low = hn::Load(kFloats, b);
    const auto high = hn::Load(kFloats, b + kLanes);
#pragma GCC unroll 6
    for (int row = 0; row < kRows; ++row) {
      const auto factor = hn::Set(kFloats, a[row][at]);
      sums[row][0] = hn::MulAdd(factor, low, sums[row][0]);
      sums[row][1] = hn::MulAdd(factor, high, sums[row][1]);
    }
  }
#pragma GCC unroll 12
  for (int i = 0; i < 2 * kRows; ++i)
    hn::Store(sums[i / 2][i % 2], kFloats, tile[i / 2] + i % 2 * kLanes);
}

}  // namespace

void multiply_matrices(const MatrixView& a, const MatrixView& b, float* product,
                       std::ptrdiff_t product_step) {
  const int passes = (a.columns + kDepth - 1) / kDepth;
  for (int pass = 0; pass < passes; ++pass) {
    const int start = a.columns * pass / passes;
    const int depth = a.columns * (pass + 1) / passes - start;
    for (int column = 0; column < b.columns; column += 2 * kLanes) {
      for (int first = 0; first < a.rows; first += kRows) {
        Rows from;
        std::array<float*, kRows> to;
#pragma GCC unroll 6
        for (int i = 0; i < kRows; ++i) {
          // A tile that overhangs repeats the last row.
          const int row = std::min(first + i, a.rows - 1);
          from[i] = a.values + row * a.row_step + start * a.column_step;
          to[i] = product + row * product_step + column;
        }
        multiply_tile(from, a.column_step, b.values + start * b.row_step + column, b.row_step,
                      depth, pass > 0, to);
      }
    }
  }
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {

void multiply(const MatrixView& a, const Matrix& b, Matrix& product, int first_row) {
  LIMBER_KERNEL(multiply_matrices)(a, b.view(), product[first_row], product.view().row_step);
}

void copy(const MatrixView& from, Matrix& to) {
  // A band of rows at a time keeps a transpose within the cache.
  for (int first = 0; first < from.columns; first += Network::kBlock) {
    const int end = std::min(from.columns, first + Network::kBlock);
    for (int row = 0; row < from.rows; ++row) {
      for (int column = first; column < end; ++column)
        to[row][column] = from.values[row * from.row_step + column * from.column_step];
    }
  }
}

}  // namespace limber
#endif
