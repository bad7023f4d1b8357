/* From a motion file to a posed character in five calls: walk FILE.limber */
#include <limber.h>

#include "check.h"
#include "read_file.h"

int main(int argc, char** argv) {
  size_t size = 0;
  void* bytes = argc == 2 ? read_file(argv[1], &size) : NULL;
  if (!bytes) return fputs("give a motion file, as `limber bake` writes\n", stderr), 2;

  LimberMotion* motion;
  LimberMotionInfo info;
  LimberCharacter* character;
  check(limber_motion_load(bytes, size, argv[1], &motion));
  check(limber_motion_info(motion, &info));
  check(limber_character_create(motion, NULL, NULL, &character));
  check(limber_character_steer(character, (LimberVec3){0, 0, 1.3F}, LIMBER_FACE_TRAVEL));

  LimberTransform* pose = calloc(info.joint_count, sizeof *pose);
  for (int frame = 0; frame < 180; ++frame) {
    check(limber_character_update(character, 1.F / 60, pose, info.joint_count));
  }
  printf("After 3 s its first joint has come %.1f m\n", pose[0].position.z);

  limber_character_destroy(character);
  limber_motion_destroy(motion);
  free(pose);
  free(bytes);
  return 0;
}
