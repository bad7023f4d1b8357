/* Brings a mallet down on a drum at 2 m/s, tracked at 90 Hz. */
#include <limber.h>

#include "check.h"

int main(void) {
  const float radius = 0.02F;
  LimberStriker mallet;
  check(limber_striker_defaults(&mallet, sizeof mallet));
  mallet.kind = LIMBER_STRIKER_POINTS;
  mallet.radii = &radius;
  mallet.point_count = 1;

  const LimberShape skin = {.kind = LIMBER_SHAPE_DISC, .radius = 0.17F, .thickness = 0.004F};
  LimberInstrument drum;
  check(limber_instrument_defaults(&drum, sizeof drum));
  drum.shapes = &skin;
  drum.shape_count = 1;
  drum.placement.position.y = 1;

  LimberTouch* touch;
  check(limber_touch_create(&mallet, 1, &drum, 1, 0, &touch));
  for (int frame = 0; frame < 30; ++frame) {
    const double time = frame / 90.0;
    const LimberVec3 head = {0, 1.522F - 2 * (float)time, 0};
    LimberStrike strike;
    int32_t count;
    check(limber_touch_move(touch, 0, &head, 1, NULL));
    check(limber_touch_step(touch, time, &strike, 1, &count));
    if (count > 0) printf("A strike at %.2f s, of %.1f m/s\n", strike.time, strike.speed);
  }
  limber_touch_destroy(touch);
  return 0;
}
