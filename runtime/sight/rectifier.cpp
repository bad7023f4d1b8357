#include "runtime/sight/rectifier.h"

#include <cstring>
#include <span>

#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/sight/rectifier.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

// The loops over a run are plain, and the compiler turns them into each set's SIMD.
HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {

constexpr int kRun = Rectifier::kRun;

/// Pixel x of the ideal row looks along `start + x * across`, in the real eye's space.
Rectifier::Columns aim_row(const Lens lens, const Vec3 start, const Vec3 across, int pitch,
                           int width, Rectifier::Sources* sources) {
  const Vec2 last(lens.width - 1, lens.height - 1);
  Rectifier::Columns seen{width, 0};
  for (int x = 0; x < width; x += kRun, ++sources) {
    std::array<std::int32_t, kRun> is_seen;
    for (int pixel = 0; pixel < kRun; ++pixel) {
      const Vec2 place = lens.project_or_nan(start + across * static_cast<float>(x + pixel));
      // In this order, what is nowhere goes to the corner, unseen.
      const float inside_x = std::min(std::max(0.0F, place.x), last.x);
      const float inside_y = std::min(std::max(0.0F, place.y), last.y);
      is_seen[pixel] = std::abs(place.x - inside_x) + std::abs(place.y - inside_y) <= 0.5F;
      const auto fixed_x = static_cast<std::int32_t>(inside_x * 256);
      const auto fixed_y = static_cast<std::int32_t>(inside_y * 256);
      sources->pixel[pixel] = (fixed_y >> 8) * pitch + (fixed_x >> 8);
      sources->across[pixel] = fixed_x & 255;
      sources->down[pixel] = fixed_y & 255;
    }
    int first = 0;
    int end = std::min(kRun, width - x);
    while (first < end && is_seen[first] == 0) ++first;
    while (first < end && is_seen[end - 1] == 0) --end;
    if (first < end) seen = {std::min(seen.first, x + first), x + end};
  }
  return seen;
}

/// Writes whole runs.
void redraw_row(const Plane& real, const Rectifier::Sources* sources,
                std::span<Rectifier::Corners> corners, std::uint8_t* row) {
  const std::uint8_t* origin = real.at(0, 0);
  const std::ptrdiff_t pitch = real.pitch();
  // A pass of its own, as reading such small stores at once would stall.
  for (std::size_t i = 0; i < corners.size(); ++i) {
#pragma GCC unroll 16
    for (int pixel = 0; pixel < kRun; ++pixel) {
      const std::uint8_t* corner = origin + sources[i].pixel[pixel];
      std::memcpy(&corners[i].upper[2 * pixel], corner, 2);
      std::memcpy(&corners[i].lower[2 * pixel], corner + pitch, 2);
    }
  }
  for (const auto& [upper, lower] : corners) {
    std::array<std::uint8_t, kRun> run;
    for (int pixel = 0; pixel < kRun; ++pixel) {
      const std::uint16_t across = sources->across[pixel];
      const std::uint16_t down = sources->down[pixel];
      const std::uint16_t back = 256 - across;
      const std::uint16_t up = 256 - down;
      const std::uint16_t above = upper[2 * pixel] * back + upper[2 * pixel + 1] * across;
      const std::uint16_t below = lower[2 * pixel] * back + lower[2 * pixel + 1] * across;
      run[pixel] = (above * up + below * down + 32768) >> 16;
    }
    row = std::ranges::copy(run, row).out;
    ++sources;
  }
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {
namespace {

constexpr float kUnnoticed = 0.01F;  // Pixels.

bool shows_the_same(const Lens& lens, const Mat3& turn, const Lens& ideal) {
  const float focal = std::max(ideal.focal.x, ideal.focal.y);
  return lens.width == ideal.width && lens.height == ideal.height &&
         lens.distortion == Distortion{} && glm::distance(lens.focal, ideal.focal) < kUnnoticed &&
         glm::distance(lens.centre, ideal.centre) < kUnnoticed &&
         focal * (glm::distance(turn[0], kLeft) + glm::distance(turn[2], kForward)) < kUnnoticed;
}

}  // namespace

Rectifier::Rectifier(const Lens& lens, int width, int height)
    : real_(lens.width, lens.height),
      width_(width),
      height_(height),
      corners_((width + kRun - 1) / kRun),
      sources_(corners_.size() * height),
      seen_(height),
      redrawn_(static_cast<std::size_t>(width) * height + kRun) {}

void Rectifier::aim(const Eye& eye, const Eye& ideal) noexcept {
  const Mat3 turn = glm::mat3_cast(glm::conjugate(glm::normalize(eye.rotation)) * ideal.rotation);
  changes_nothing_ = shows_the_same(eye.lens, turn, ideal.lens);
  if (changes_nothing_) {
    std::ranges::fill(seen_, Columns{0, width_});
    return;
  }
  const Vec3 across = turn[0] / -ideal.lens.focal.x;
  for (int y = 0; y < height_; ++y) {
    const Vec3 start = turn * Vec3((ideal.lens.centre - Vec2(0, y)) / ideal.lens.focal, 1);
    seen_[y] = LIMBER_KERNEL(aim_row)(eye.lens, start, across, static_cast<int>(real_.pitch()),
                                      width_, &sources_[y * corners_.size()]);
  }
}

ImageView Rectifier::redraw(const ImageView& image) noexcept {
  if (!image.measures(real_.width(), real_.height())) return {};
  if (changes_nothing_) return image;
  real_.read(image);
  // A row's last run may spill into the next row, which is written after it.
  for (std::size_t y = 0; y < seen_.size(); ++y) LIMBER_KERNEL(redraw_row)
  (real_, &sources_[y * corners_.size()], corners_, &redrawn_[y * width_]);
  return {redrawn_.data(), width_, height_};
}

}  // namespace limber
#endif
