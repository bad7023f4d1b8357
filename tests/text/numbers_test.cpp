#include "authoring/formats/text/numbers.h"

#include "authoring/formats/text/urls.h"
#include "runtime/core/error.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

std::string gap(Random& random) {
  return std::string(1 + random.below(3), " \t\n\r"[random.below(4)]);
}

TEST(Numbers, AreWhatTheStandardLibraryReads) {
  Random random(2);
  std::string text = "5. .5 -.5 +2 1e-60 0000000000000000000000001";
  std::vector<float> expected{5, 0.5F, -0.5F, 2, 0, 1};
  for (int i = 0; i < 30'000; ++i) {
    const double size = random.normal() * std::pow(10.0, random.below(14) - 8);
    const std::string word =
        i % 9 == 0 ? fmt::format("{:e}", size) : fmt::format("{:.{}f}", size, random.below(20));
    text += gap(random) + word;
    expected.push_back(static_cast<float>(std::stod(word)));
  }
  on_every_instruction_set([&] {
    for (const char* point : {".", ","}) {
      std::vector<float> numbers;
      EXPECT_EQ(append_floats(replaced(text, ".", point), numbers, *point), "");
      ASSERT_EQ(numbers.size(), expected.size());
      for (std::size_t i = 0; i < numbers.size(); ++i) ASSERT_FLOAT_EQ(numbers[i], expected[i]);
    }
  });
}

TEST(Numbers, MayBeIndices) {
  Random random(3);
  std::string text = "2147483647";
  std::vector<int> expected{2147483647};
  for (int i = 0; i < 30'000; ++i) {
    expected.push_back(random.below(1 << random.below(31)) - 1);
    text += gap(random) + std::to_string(expected.back());
  }
  on_every_instruction_set([&] {
    std::vector<int> numbers;
    EXPECT_EQ(append_indices(text, numbers), "");
    EXPECT_EQ(numbers, expected);
  });
}

TEST(Numbers, StopAtTheFirstOtherWord) {
  on_every_instruction_set([] {
    std::vector<float> floats;
    for (const std::string word : {"-", ".", "-.", "1.2.3", "1-2", "--1", "1e", "0x10", "1\xB5",
                                   "1e99", "nan", "inf", "1,5"}) {
      EXPECT_EQ(append_floats("1 " + word + " x", floats), word);
    }
    EXPECT_NE(append_floats(std::string(9000, '1'), floats), "");
    std::vector<int> indices;
    for (const std::string word : {"-2", "1.0", "2147483648", "1x", ":"}) {
      EXPECT_EQ(append_indices("1 " + word, indices), word);
    }
  });
}

TEST(Base64, DecodesEveryLengthWithOrWithoutPadding) {
  const auto decoded = [](std::string_view text) {
    const auto bytes = decode_base64(text);
    return bytes ? std::string(bytes->begin(), bytes->end()) : "refused";
  };
  EXPECT_EQ(decoded(""), "");
  EXPECT_EQ(decoded("Zg=="), "f");
  EXPECT_EQ(decoded("Zm8"), "fo");
  EXPECT_EQ(decoded("Zm9vYmFy"), "foobar");
  EXPECT_EQ(decoded("+/8="), "\xFB\xFF");
  for (const char* bad : {"Zm=v", "Zm9*", " m9v", "Z\xC3"})
    EXPECT_EQ(decoded(bad), "refused") << bad;
}

}  // namespace
}  // namespace limber::test
