#include "tests/c/calls.h"

#include "runtime/match/motion_file.h"

namespace limber::test {

::testing::AssertionResult refused(LimberResult result,
                                   std::initializer_list<std::string_view> parts,
                                   LimberResult code) {
  if (result != code) return ::testing::AssertionFailure() << "the result is " << result;
  return mentions(limber_last_error(), parts);
}

Owned<LimberRig> c_rig(const Rig& rig) {
  return make(limber_rig_create, limber_rig_destroy, joints_of(rig).data(), rig.skeleton.size());
}

Owned<LimberMotion> c_motion(std::string_view bytes) {
  return make(limber_motion_load, limber_motion_destroy, bytes.data(), bytes.size(), nullptr);
}

Owned<LimberCharacter> c_character(const LimberMotion* motion, const LimberRig* rig,
                                   const LimberCharacterSettings* settings) {
  return make(limber_character_create, limber_character_destroy, motion, rig, settings);
}

const Motion& cpp_motion() {
  static const Motion motion = load_motion(motion_file(), "walk");
  return motion;
}

bool is_same(const CPose& actual, PoseView expected) {
  return std::ranges::equal(actual, expected, [](const LimberTransform& a, const Transform& b) {
    return from_c(a.position) == b.position && from_c(a.rotation) == b.rotation;
  });
}

LimberCharacterState run_for(LimberCharacter* character, float seconds, CPose& pose) {
  for (long frame = std::lround(seconds * 60); frame > 0; --frame) {
    EXPECT_EQ(limber_character_update(character, kStep, pose.data(), pose.size()), LIMBER_OK);
  }
  LimberCharacterState state{};
  EXPECT_EQ(limber_character_state(character, &state), LIMBER_OK);
  return state;
}

}  // namespace limber::test
