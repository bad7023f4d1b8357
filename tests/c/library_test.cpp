// What holds for every call.

#include "authoring/samples/performers.h"
#include "tests/c/props.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace limber::test {
namespace {

template <class... Parameters>
void expect_refusal_of_zeros(LimberResult (*call)(Parameters...), const char* name) {
  EXPECT_EQ(call(Parameters{}...), LIMBER_ERROR_ARGUMENT) << name;
}

template <class Handle>
void expect_refusal_of_zeros(void (*destroy)(Handle*), const char* /*name*/) {
  destroy(nullptr);
}

TEST(CLibrary, EveryCallRefusesNull) {
#define LIMBER_CALL(name) expect_refusal_of_zeros(name, #name);
#include "calls.inc"
  EXPECT_EQ(limber_abi_version(), LIMBER_ABI_VERSION);
}

// A DLL has an operator new of its own, which the tests cannot count.
#ifndef _WIN32
TEST(CLibrary, AFrameAllocatesNothingEvenWhereItFails) {
  const auto motion = c_motion();
  const auto rig = c_rig(host_rig(cpp_motion().rig));
  Owned<LimberCharacter> character{nullptr, limber_character_destroy};
  ASSERT_GT(count_allocations([&] { character = c_character(motion.get(), rig.get()); }), 10);
  const auto tracker = make(limber_tracker_create, limber_tracker_destroy);
  const auto avatar = make(limber_avatar_create, limber_avatar_destroy, rig.get(), 0);
  const auto touch = c_touch(ball(), instrument_of({LIMBER_SHAPE_SPHERE, {}, {}, {}, 0.1F, 0, 0}));
  FloorView view;
  const auto navigator =
      make(limber_navigator_create, limber_navigator_destroy, &view.look.eyes, nullptr);
  SamplePerformers people;
  TrackerFrame sensed;
  for (int tick = 0; tick < 60; ++tick) people.next(sensed);
  const LimberFrame frame = c_frame(sensed);
  CPose pose(cpp_motion().rig.skeleton.size());
  const auto play = [&] {
    for (int tick = 0; tick < 20; ++tick) {
      const LimberVec3 point{0, 0.3F - 0.02F * tick, 0};
      LimberStrike strike;
      LimberGuidance guidance;
      int32_t count = 0;
      OK(limber_character_steer(character.get(), {1, 0, 0}, 0));
      OK(limber_character_update(character.get(), kStep, pose.data(), pose.size()));
      ASSERT_NE(limber_character_update(character.get(), -1.5F, pose.data(), pose.size()),
                LIMBER_OK);
      OK(limber_tracker_push(tracker.get(), &frame));
      OK(limber_tracker_advance(tracker.get(), kStep));
      OK(limber_avatar_pose(avatar.get(), tracker.get(), 0, 0, pose.data(), pose.size()));
      OK(limber_touch_move(touch.get(), 0, &point, 1, nullptr));
      OK(limber_touch_step(touch.get(), tick * 0.01, &strike, 1, &count));
      OK(limber_navigator_update(navigator.get(), &view.look, &guidance));
    }
  };
  EXPECT_EQ(count_allocations(play), 0);
}
#endif

// The heap is asked of glibc. Under AddressSanitizer it reads 0, and the leak check takes over.
#if defined(__GLIBC__) && defined(__x86_64__)
TEST(CLibrary, TenThousandCyclesLeakNothing) {
  const std::string file = read_file(fixture("motion/version1.limber"));
  const std::vector<LimberJoint> joints = joints_of(cpp_motion().rig);
  const std::array<LimberWaypoint, 2> corners{{{{0, 0, 0}, 1, 0}, {{0, 0, 1}, 1, 0}}};
  const LimberShape shape{LIMBER_SHAPE_SPHERE, {}, {}, {}, 0.1F, 0, 0};
  LimberLens lens;
  LimberEyes eyes;
  OK(limber_lens_pinhole(32, 32, 1, &lens));
  OK(limber_eyes_parallel(&lens, 0.1F, &eyes));
  const auto cycle = [&] {
    const auto motion = c_motion(file);
    const auto rig = make(limber_rig_create, limber_rig_destroy, joints.data(), joints.size());
    const auto character = c_character(motion.get(), rig.get());
    const auto path =
        make(limber_path_create, limber_path_destroy, character.get(), corners.data(), 2, nullptr);
    OK(limber_character_follow(character.get(), path.get()));
    make(limber_crowd_create, limber_crowd_destroy, motion.get(), nullptr, nullptr, 2);
    make(limber_retargeter_create, limber_retargeter_destroy, rig.get(), rig.get(), nullptr);
    make(limber_tracker_create, limber_tracker_destroy);
    make(limber_avatar_create, limber_avatar_destroy, rig.get(), 0);
    make(limber_stereo_create, limber_stereo_destroy, &eyes, 8);
    make(limber_navigator_create, limber_navigator_destroy, &eyes, nullptr);
    c_touch(ball(), instrument_of(shape));
    LimberMotion* cut = nullptr;
    ASSERT_EQ(limber_motion_load(file.data(), 99, nullptr, &cut), LIMBER_ERROR_DATA);
  };
  const auto in_use = [] { return static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  for (int warming = 0; warming < 100; ++warming) cycle();
  const long before = in_use();
  for (int turn = 0; turn < 10'000; ++turn) cycle();
  // The least leak, of one block a cycle, would be 320,000 bytes. The allocator's caches vary a
  // little.
  EXPECT_LT(in_use() - before, 100'000);
}
#endif

}  // namespace
}  // namespace limber::test
