/* Feeds the host's own tracker frames to Limber: here, someone who takes a step to their left.
 * For a Kinect V2, limber_kinect_poll fills the frame instead. */
#include <limber.h>

#include "check.h"

/* In Kinect's order, as the sensor sees them: the left side is at the smaller X. */
static const float kStanding[LIMBER_BODY_JOINT_COUNT][2] = {
    {0, 0.95F},      {0, 1.2F},       {0, 1.5F},       {0, 1.65F},     {-0.18F, 1.42F},
    {-0.22F, 1.15F}, {-0.24F, 0.9F},  {-0.24F, 0.83F}, {0.18F, 1.42F}, {0.22F, 1.15F},
    {0.24F, 0.9F},   {0.24F, 0.83F},  {-0.09F, 0.92F}, {-0.09F, 0.5F}, {-0.09F, 0.08F},
    {-0.09F, 0.02F}, {0.09F, 0.92F},  {0.09F, 0.5F},   {0.09F, 0.08F}, {0.09F, 0.02F},
    {0, 1.43F},      {-0.24F, 0.75F}, {-0.21F, 0.82F}, {0.24F, 0.75F}, {0.21F, 0.82F}};

int main(void) {
  LimberTracker* tracker;
  LimberFrame frame;
  check(limber_tracker_create(&tracker));
  check(limber_frame_defaults(&frame, sizeof frame));
  frame.floor_normal.y = 1;
  frame.floor_height = 1;
  frame.body_count = 1;

  for (int tick = 0; tick < 120; ++tick) {
    const float step = tick < 30 ? 0 : tick < 60 ? (float)(tick - 30) / 60 : 0.5F;
    frame.time = tick / 30.0;
    for (int joint = 0; joint < LIMBER_BODY_JOINT_COUNT; ++joint) {
      const LimberVec3 seen = {kStanding[joint][0] - step, kStanding[joint][1] - 1, 2.5F};
      frame.bodies[0].joints[joint] = (LimberSensedJoint){seen, LIMBER_JOINT_TRACKED};
    }
    check(limber_tracker_push(tracker, &frame));
    check(limber_tracker_advance(tracker, 1.F / 30));
    /* limber_avatar_pose would now put slot 0 on any rig. */
  }

  LimberPerformer person;
  check(limber_tracker_performer(tracker, 0, &person));
  if (person.presence == LIMBER_PERFORMER_LIVE) {
    printf("Someone stands at x = %.1f m\n", person.pelvis.x);
  }
  limber_tracker_destroy(tracker);
  return 0;
}
