#pragma once

// What the tests track, strike and look at.

#include "runtime/sight/eyes.h"
#include "runtime/sight/image.h"
#include "runtime/track/frame.h"
#include "tests/c/calls.h"

namespace limber::test {

inline LimberFrame c_frame(const TrackerFrame& frame) {
  auto written = defaults(limber_frame_defaults);
  written.time = frame.time;
  if (frame.floor) written.floor_normal = to_c(frame.floor->normal);
  if (frame.floor) written.floor_height = frame.floor->height;
  for (const Body& body : frame.bodies()) {
    LimberBody& next = written.bodies[written.body_count++];
    next.id = body.id;
    for (int joint = 0; joint < kBodyJointCount; ++joint) {
      next.joints[joint] = {to_c(body.joints[joint].position),
                            static_cast<int>(body.joints[joint].state)};
    }
    next.hands[0] = static_cast<int>(body.hands[0]);
    next.hands[1] = static_cast<int>(body.hands[1]);
    if (body.head) next.head = to_c(*body.head);
  }
  return written;
}

inline constexpr float kBall = 0.02F;

inline LimberStriker ball() {
  auto striker = defaults(limber_striker_defaults);
  striker.kind = LIMBER_STRIKER_POINTS;
  striker.radii = &kBall;
  striker.point_count = 1;
  return striker;
}

inline LimberInstrument instrument_of(const LimberShape& shape) {
  auto instrument = defaults(limber_instrument_defaults);
  instrument.shapes = &shape;
  instrument.shape_count = 1;
  return instrument;
}

inline Owned<LimberTouch> c_touch(const LimberStriker& striker,
                                  const LimberInstrument& instrument) {
  return make(limber_touch_create, limber_touch_destroy, &striker, 1, &instrument, 1, 0.F);
}

// Two eyes, 1.2 m up and tilted down, over a speckled floor.
struct FloorView {
  static constexpr int kWidth = 128;
  static constexpr int kHeight = 72;

  FloorView() {
    LimberLens lens;
    limber_lens_pinhole(kWidth, kHeight, 1.16F, &lens);
    limber_eyes_parallel(&lens, 0.24F, &look.eyes);
    look.head = to_c(head);
    look.goal = {0, 0, 3};
    look.dt = 0.1F;
    for (int side = 0; side < 2; ++side) {
      const StereoGeometry eye{side == 0 ? eyes.left : eyes.right};
      for (int pixel = 0; pixel < kWidth * kHeight; ++pixel) {
        const Vec3 from = head * eye.eye.position;
        const Vec3 ray =
            head.rotation * eye.ray(Vec2(pixel % kWidth, kHeight - 1 - pixel / kWidth));
        const glm::uvec3 cell((from - ray * (from.y / std::min(ray.y, -0.02F))) * 12.F + 9000.5F);
        const unsigned hash = cell.x * 73856093 ^ cell.z * 83492791;
        pixels[side].push_back((hash ^ hash >> 15) * 2654435761U >> 24);
      }
      (side == 0 ? look.left : look.right) = {pixels[side].data(), pixels[side].size(), 0, 1, true};
    }
  }

  [[nodiscard]] ImageView image(int side) const {
    return {pixels[side].data(), kWidth, kHeight, PixelFormat::kGrey, RowOrder::kBottomFirst};
  }

  Eyes eyes = Eyes::parallel(Lens::pinhole(kWidth, kHeight, 1.16F), 0.24F);
  Transform head{{0, 1.2F, 0}, glm::angleAxis(0.5F, kLeft)};
  std::array<std::vector<std::uint8_t>, 2> pixels;
  LimberLook look = defaults(limber_look_defaults);
  std::vector<float> disparity = std::vector<float>(kWidth * kHeight);
  std::vector<std::uint8_t> confidence = std::vector<std::uint8_t>(kWidth * kHeight);
};

}  // namespace limber::test
