/* Measures the distance of a speckled wall that the right eye sees 8 pixels further left. */
#include <limber.h>

#include "check.h"

enum { kWidth = 128, kHeight = 96, kShift = 8, kStride = kWidth + kShift };

static uint8_t wall[kHeight * kStride];
static float disparity[kHeight][kWidth];
static uint8_t confidence[kHeight][kWidth];

int main(void) {
  for (size_t pixel = 0; pixel < sizeof wall; ++pixel) wall[pixel] = (uint8_t)(rand() >> 4);
  const LimberImage left = {wall, sizeof wall, kStride, 1, 0};
  const LimberImage right = {wall + kShift, sizeof wall - kShift, kStride, 1, 0};

  LimberLens lens;
  LimberEyes eyes;
  LimberStereo* stereo;
  check(limber_lens_pinhole(kWidth, kHeight, 0.5829F, &lens)); /* A focal length of 160 pixels. */
  check(limber_eyes_parallel(&lens, 0.1F, &eyes));
  check(limber_stereo_create(&eyes, 32, &stereo));
  check(limber_stereo_see(stereo, &eyes, &left, &right, (float*)disparity, (uint8_t*)confidence,
                          kWidth * kHeight));

  LimberGeometry geometry;
  LimberVec3 point;
  check(limber_eyes_geometry(&eyes, &geometry));
  if (confidence[48][64] >= LIMBER_TRUSTED) {
    check(limber_geometry_point(&geometry, 64, 48, disparity[48][64], &point));
    printf("The wall is %.1f m away\n", point.z);
  }
  limber_stereo_destroy(stereo);
  return 0;
}
