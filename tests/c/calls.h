#pragma once

#include <limber_editor.h>

#include <memory>

#include "runtime/match/motion.h"
#include "tests/c/host/host.h"
#include "tests/support/testing.h"

#define OK(call) ASSERT_EQ(call, LIMBER_OK) << limber_last_error()

namespace limber::test {

using border::from_c;
using border::to_c;
using CPose = std::vector<LimberTransform>;

inline constexpr float kStep = 1.F / 60;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Calls a function that makes a handle, which is its last argument. Throws if that fails.
template <class Handle, class Create, class... Arguments>
Owned<Handle> make(Create create, void (*destroy)(Handle*), Arguments... arguments) {
  Handle* handle = nullptr;
  if (create(arguments..., &handle) != LIMBER_OK) throw std::runtime_error(limber_last_error());
  return {handle, destroy};
}

template <class Settings>
Settings defaults(LimberResult (*fill)(Settings*, size_t)) {
  Settings settings;
  EXPECT_EQ(fill(&settings, sizeof settings), LIMBER_OK);
  return settings;
}

/// Whether a call has failed with `code`, and a message that holds every one of `parts`.
::testing::AssertionResult refused(LimberResult result,
                                   std::initializer_list<std::string_view> parts,
                                   LimberResult code = LIMBER_ERROR_ARGUMENT);

Owned<LimberRig> c_rig(const Rig& rig);
Owned<LimberMotion> c_motion(std::string_view bytes = motion_file());
Owned<LimberCharacter> c_character(const LimberMotion* motion, const LimberRig* rig = nullptr,
                                   const LimberCharacterSettings* settings = nullptr);

/// `motion_file`, for the C++ interface.
const Motion& cpp_motion();

inline int joint_count() { return cpp_motion().rig.skeleton.size(); }
inline int joint_of(Bone bone) { return cpp_motion().rig.humanoid.bones[bone]; }

bool is_same(const CPose& actual, PoseView expected);

/// Updates at 60 Hz, and gives the state at the end.
LimberCharacterState run_for(LimberCharacter* character, float seconds, CPose& pose);

}  // namespace limber::test
