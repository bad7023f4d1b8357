#pragma once

#include <array>
#include <vector>

#include "runtime/sight/eyes.h"
#include "runtime/sight/plane.h"

namespace limber {

/// Redraws one eye's images as an ideal eye in the same place would see them.
class Rectifier {
 public:
  /// The columns from `first` up to, but without, `end`.
  struct Columns {
    int first = 0;
    int end = 0;

    [[nodiscard]] bool holds(int x) const noexcept { return x >= first && x < end; }
  };

  /// Rows are worked on in runs of this many pixels.
  static constexpr int kRun = 16;

  /// Places in the real image: the pixel above and left of each, and 256ths of the way to the next.
  struct Sources {
    std::array<std::int32_t, kRun> pixel;
    std::array<std::uint16_t, kRun> across;
    std::array<std::uint16_t, kRun> down;
  };

  /// The two pixels at each of those places, and the two below them.
  struct Corners {
    std::array<std::uint8_t, 2 * kRun> upper;
    std::array<std::uint8_t, 2 * kRun> lower;
  };

  /// For images of the lens's size, redrawn at `width` by `height`. Throws for an empty or a huge
  /// one.
  Rectifier(const Lens& lens, int width, int height);

  /// Both eyes must be of the sizes given above, and `ideal` has no distortion.
  void aim(const Eye& eye, const Eye& ideal) noexcept;

  /// The result lasts until the next call, and is `image` itself where nothing would change.
  /// It is empty for an image of the wrong size.
  ImageView redraw(const ImageView& image) noexcept;

  [[nodiscard]] bool changes_nothing() const noexcept { return changes_nothing_; }
  /// The part of a redrawn row that the real eye sees. The rest repeats its image's edge.
  [[nodiscard]] Columns seen(int y) const noexcept { return seen_[y]; }

 private:
  Plane real_;
  int width_;
  int height_;
  bool changes_nothing_ = false;
  std::vector<Corners> corners_;  ///< For one row.
  std::vector<Sources> sources_;
  std::vector<Columns> seen_;
  std::vector<std::uint8_t> redrawn_;
};

}  // namespace limber
