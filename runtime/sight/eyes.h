#pragma once

// Like a character, an eye looks along its own +Z, with +Y up and its left at +X. In an image, x
// runs to the right and y down, and the middle of the top left pixel is (0, 0).

#include <optional>

#include "runtime/core/math.h"

namespace limber {

/// The Brown-Conrady model, in the order in which OpenCV and ROS list a calibration.
struct Distortion {
  float k1 = 0;
  float k2 = 0;
  float p1 = 0;
  float p2 = 0;
  float k3 = 0;

  bool operator==(const Distortion&) const = default;
};

/// A camera's intrinsics, in pixels.
struct Lens {
  int width = 0;
  int height = 0;
  Vec2 focal{0};
  Vec2 centre{0};
  Distortion distortion{};

  /// A renderer's camera. `field_of_view` is in radians, from the top of the image to the bottom.
  static Lens pinhole(int width, int height, float field_of_view) noexcept;

  /// Where a point in the eye's own space appears, which may be outside the image. Nothing for a
  /// point behind the eye, or so far aside that the distortion has folded back.
  [[nodiscard]] std::optional<Vec2> project(const Vec3& point) const noexcept {
    const Vec2 place = project_or_nan(point);
    return std::isnan(place.x) ? std::nullopt : std::optional(place);
  }
  /// The same without a branch, for loops that the compiler turns into SIMD.
  [[nodiscard]] Vec2 project_or_nan(const Vec3& point) const noexcept;

  bool operator==(const Lens&) const = default;
};

inline Vec2 Lens::project_or_nan(const Vec3& point) const noexcept {
  const auto [k1, k2, p1, p2, k3] = distortion;
  const float scale = -1 / point.z;
  const float x = point.x * scale;
  const float y = point.y * scale;
  const float r2 = x * x + y * y;
  const float radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  const float growth = 1 + r2 * (3 * k1 + r2 * (5 * k2 + r2 * 7 * k3));
  const float fault = std::min(point.z, growth) > 0 ? 0 : NAN;
  return fault + centre +
         focal * Vec2(x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
                      y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y));
}

/// A camera on a head. Its pose is in the head's space.
struct Eye {
  Lens lens;
  Vec3 position{0};
  Quat rotation = kNoRotation;

  bool operator==(const Eye&) const = default;
};

struct Eyes {
  Eye left;
  Eye right;

  /// Two like eyes that look along +Z, `baseline` metres apart, either side of the head's origin.
  static Eyes parallel(const Lens& lens, float baseline) noexcept;

  /// Two real cameras, with the left one at the head's origin. `rotation` and `translation` are a
  /// stereo calibration's R and T: they take a point from the left camera's space to the right
  /// one's, both with x to the right, y down and z ahead. GLM lists a matrix column by column.
  static Eyes calibrated(const Lens& left, const Lens& right, const Mat3& rotation,
                         const Vec3& translation) noexcept;

  /// The same eyes, each turned to a point in the head's space and kept level.
  [[nodiscard]] Eyes looking_at(const Vec3& point) const noexcept;

  bool operator==(const Eyes&) const = default;
};

/// What gives a disparity map its meaning: the rectified left eye, which has no distortion, and
/// how far to its right the other one is.
struct StereoGeometry {
  Eye eye;
  float baseline = 0;  ///< Metres.

  /// Metres along the rectified eye's +Z, for a disparity above 0.
  [[nodiscard]] float depth(float disparity) const noexcept {
    return eye.lens.focal.x * baseline / disparity;
  }
  [[nodiscard]] float disparity(float depth) const noexcept {
    return eye.lens.focal.x * baseline / depth;
  }
  /// From the eye through a pixel to a depth of 1, in the head's space. It is linear in the pixel.
  [[nodiscard]] Vec3 ray(const Vec2& pixel) const noexcept {
    return eye.rotation * Vec3((eye.lens.centre - pixel) / eye.lens.focal, 1);
  }
  /// What a pixel shows, in the head's space.
  [[nodiscard]] Vec3 point(const Vec2& pixel, float disparity) const noexcept {
    return eye.position + ray(pixel) * depth(disparity);
  }
};

/// The view, of the left lens's size, in which both eyes show each point on the same row. Nothing
/// where there is none: a lens has no focal length, the eyes coincide or are exchanged, or they
/// look along the line between them.
std::optional<StereoGeometry> rectified_geometry(const Eyes& eyes) noexcept;

}  // namespace limber
