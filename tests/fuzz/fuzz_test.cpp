#include "runtime/core/error.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/testing.h"

namespace limber::fuzz {
namespace {

// Anything but an Error fails the test, as does a sanitizer's finding.
bool is_accepted(const Target& target, std::string_view bytes) {
  try {
    target.use(bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

TEST(Fuzz, EverySeedIsAccepted) {
  for (const Target& target : targets()) {
    for (const std::string& seed : target.seeds()) EXPECT_NO_THROW(target.use(seed)) << target.name;
  }
}

TEST(Fuzz, AMotionFileWhoseStructsAreMisalignedIsRefused) {
  constexpr std::size_t kOffsetOfGaits = 76;
  std::string bytes = read_file(test::fixture("motion/version1.limber"));
  bytes.replace(kOffsetOfGaits, 2, {36, 0});
  EXPECT_TRUE(test::fails_with([&] { target_named("motion").use(bytes); }, {"malformed"}));
}

TEST(Fuzz, ASeedThatIsCutShortOrHasAWrongByteIsRefusedOrSafeToUse) {
  test::Random random(1);
  for (const Target& target : targets()) {
    SCOPED_TRACE(target.name);
    int refusals = 0;
    for (const std::string& seed : target.seeds()) {
      for (int round = 0; round < 40; ++round) {
        std::string changed = seed;
        const int at = random.below(static_cast<int>(seed.size()));
        changed[at] = static_cast<char>(random.below(256));
        refusals += !is_accepted(target, changed) + !is_accepted(target, seed.substr(0, at));
      }
    }
    // A listener drops what it does not understand.
    EXPECT_EQ(refusals == 0, target.name == "osc");
  }
}

}  // namespace
}  // namespace limber::fuzz
