#include "runtime/sight/eyes.h"

namespace limber {
namespace {

constexpr float kLeastBaseline = 1e-6F;  // Metres.
constexpr float kLeastFacing = 0.17F;    // The cosine of 80 degrees.

bool is_usable(const Lens& lens) {
  const auto [k1, k2, p1, p2, k3] = lens.distortion;
  return lens.focal.x > 0 && lens.focal.y > 0 && is_finite(Vec3(lens.focal, k3)) &&
         is_finite(Vec3(lens.centre, k1)) && is_finite(Vec3(k2, p1, p2));
}

Vec2 middle_of(int width, int height) { return Vec2(width - 1, height - 1) / 2.0F; }

/// The direction that the middle of the image shows, in the head's space.
Vec3 gaze_of(const Eye& eye) {
  const Lens& lens = eye.lens;
  const Vec2 slope = (lens.centre - middle_of(lens.width, lens.height)) / lens.focal;
  return glm::normalize(eye.rotation) * glm::normalize(Vec3(slope, 1));
}

Quat facing(const Vec3& left, const Vec3& forward) {
  return glm::quat_cast(Mat3(left, glm::cross(forward, left), forward));
}

}  // namespace

Lens Lens::pinhole(int width, int height, float field_of_view) noexcept {
  const float focal = static_cast<float>(height) / 2 / std::tan(field_of_view / 2);
  return {width, height, Vec2(focal), middle_of(width, height)};
}

Eyes Eyes::parallel(const Lens& lens, float baseline) noexcept {
  return {{lens, kLeft * (baseline / 2)}, {lens, kLeft * (-baseline / 2)}};
}

Eyes Eyes::calibrated(const Lens& left, const Lens& right, const Mat3& rotation,
                      const Vec3& translation) noexcept {
  const Quat half_turn(0, 0, 0, 1);  // About Z, between a calibration's axes and Limber's.
  const Quat to_left = half_turn * glm::conjugate(glm::quat_cast(rotation));
  return {{left}, {right, to_left * -translation, to_left * glm::conjugate(half_turn)}};
}

Eyes Eyes::looking_at(const Vec3& point) const noexcept {
  Eyes turned = *this;
  for (Eye* eye : {&turned.left, &turned.right}) {
    const Vec3 forward = direction_or(point - eye->position, kForward);
    eye->rotation = facing(direction_or(glm::cross(kUp, forward), kLeft), forward);
  }
  return turned;
}

std::optional<StereoGeometry> rectified_geometry(const Eyes& eyes) noexcept {
  const Vec3 between = eyes.left.position - eyes.right.position;
  const float baseline = glm::length(between);
  if (!is_usable(eyes.left.lens) || !is_usable(eyes.right.lens) || !(baseline > kLeastBaseline)) {
    return std::nullopt;
  }
  const Vec3 left = between / baseline;
  const Vec3 gaze = glm::normalize(gaze_of(eyes.left) + gaze_of(eyes.right));
  const Vec3 ahead = reject(gaze, left);
  const float cosine = glm::length(ahead);
  // A camera on its side has its own left across the baseline; one that is exchanged, against it.
  const float agreement = glm::dot(left, glm::normalize(eyes.left.rotation) * kLeft) +
                          glm::dot(left, glm::normalize(eyes.right.rotation) * kLeft);
  if (!(cosine > kLeastFacing && agreement > -2 * kLeastFacing)) return std::nullopt;

  // The image plane must hold the baseline, so a sideways gaze meets it at a slant. The centre
  // and the focal lengths keep that gaze in the middle of the image, at its own scale.
  Lens lens{eyes.left.lens.width, eyes.left.lens.height};
  lens.focal = eyes.left.lens.focal * Vec2(cosine * cosine, cosine);
  lens.centre = middle_of(lens.width, lens.height);
  lens.centre.x += lens.focal.x * glm::dot(gaze, left) / cosine;
  return StereoGeometry{{lens, eyes.left.position, facing(left, ahead / cosine)}, baseline};
}

}  // namespace limber
