/* Walks the host's own skeleton, which is in centimetres, along a path: own_rig FILE.limber */
#include <limber.h>

#include "check.h"
#include "read_file.h"

#define JOINT(name, parent, x, y, z)       \
  {                                        \
    name, parent, LIMBER_BONE_NONE, {      \
      {x, y, z}, {0, 0, 0, 1}, { 1, 1, 1 } \
    }                                      \
  }

/* No bone is named, so Limber finds them all from the shape. */
enum { kJoints = 17 };
static const LimberJoint kSkeleton[kJoints] = {
    JOINT("pelvis", -1, 0, 80, 0),   JOINT("back", 0, 0, 20, 0),
    JOINT("head", 1, 0, 35, 0),      JOINT("arm_l", 1, 16, 22, 0),
    JOINT("forearm_l", 3, 24, 0, 0), JOINT("hand_l", 4, 22, 0, 0),
    JOINT("arm_r", 1, -16, 22, 0),   JOINT("forearm_r", 6, -24, 0, 0),
    JOINT("hand_r", 7, -22, 0, 0),   JOINT("thigh_l", 0, 8, -4, 0),
    JOINT("calf_l", 9, 0, -35, 0),   JOINT("foot_l", 10, 0, -34, 0),
    JOINT("ball_l", 11, 0, -6, 11),  JOINT("thigh_r", 0, -8, -4, 0),
    JOINT("calf_r", 13, 0, -35, 0),  JOINT("foot_r", 14, 0, -34, 0),
    JOINT("ball_r", 15, 0, -6, 11)};

int main(int argc, char** argv) {
  size_t size = 0;
  void* bytes = argc == 2 ? read_file(argv[1], &size) : NULL;
  if (!bytes) return fputs("give a motion file, as `limber bake` writes\n", stderr), 2;

  LimberMotion* motion;
  LimberRig* rig;
  LimberCharacter* character;
  LimberPath* path;
  const LimberWaypoint corners[] = {{{0, 0, 0}, 110, LIMBER_FACE_TRAVEL},
                                    {{0, 0, 300}, 110, LIMBER_FACE_TRAVEL},
                                    {{400, 0, 300}, 110, LIMBER_FACE_TRAVEL}};
  check(limber_motion_load(bytes, size, argv[1], &motion));
  check(limber_rig_create(kSkeleton, kJoints, &rig));
  check(limber_character_create(motion, rig, NULL, &character));
  check(limber_path_create(character, corners, 3, NULL, &path));
  check(limber_character_follow(character, path));

  LimberTransform pose[kJoints];
  LimberCharacterState state;
  do {
    check(limber_character_update(character, 1.F / 60, pose, kJoints));
    check(limber_character_state(character, &state));
  } while (state.is_under_way);
  printf("It ends at x = %.0f cm, z = %.0f cm\n", state.position.x, state.position.z);

  limber_path_destroy(path);
  limber_character_destroy(character);
  limber_rig_destroy(rig);
  limber_motion_destroy(motion);
  free(bytes);
  return 0;
}
