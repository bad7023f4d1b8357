#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/simd_test.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {
namespace {

std::int64_t compiled_for() { return HWY_TARGET; }

}  // namespace
}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

#include <gtest/gtest.h>

namespace limber {
namespace {

TEST(Kernels, AreThoseOfTheChosenInstructionSet) {
  const InstructionSet usual = instruction_set();
  constexpr std::array kTargets{HWY_STATIC_TARGET, HWY_SSE4, HWY_AVX2, HWY_NEON};
  for (const InstructionSet set : supported_instruction_sets()) {
    use_instruction_set(set);
    EXPECT_EQ(LIMBER_KERNEL(compiled_for)(), kTargets.at(static_cast<int>(set))) << name_of(set);
  }
  use_instruction_set(usual);
#ifdef __aarch64__
  EXPECT_EQ(LIMBER_KERNEL(compiled_for)(), HWY_NEON);
#endif
}

}  // namespace
}  // namespace limber

#endif
