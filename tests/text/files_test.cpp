#include "authoring/formats/text/words.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

TEST(Files, WritingReplacesAFileAndLeavesNothingElse) {
  const test::Scratch scratch;
  const Path path = scratch.write("歩く шаг.txt", "old");
  write_file(path, "\xEF\xBB\xBFnew");
  EXPECT_EQ(read_text(path), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

TEST(Files, AnAbandonedWriteLeavesTheEarlierFile) {
  const test::Scratch scratch;
  const Path path = scratch.write("take.bvh", "old");
  {
    const PendingFile pending(path);
    write_file(pending.temporary(), "half");
  }
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

TEST(Files, ErrorsNameTheFile) {
  const test::Scratch scratch;
  const std::vector inputs{scratch.write("in.bvh", "\xFF\xFEH")};
  EXPECT_TRUE(test::fails_with([&] { read_file(scratch / "absent.bvh"); }, {"absent.bvh"}));
  EXPECT_TRUE(test::fails_with([&] { read_text(inputs[0]); }, {"in.bvh: line 1", "UTF-16"}));
  EXPECT_TRUE(test::fails_with([&] { check_output(scratch / "./in.bvh", inputs); }, {"input"}));
  EXPECT_TRUE(test::fails_with([&] { write_file(scratch / "no/out.bvh", ""); }, {"folder"}));
}

TEST(Words, NumbersMustBeWholeAndFinite) {
  EXPECT_EQ(parse_number(" +1.5E2 "), 150);
  EXPECT_EQ(parse_number("-.5"), -0.5);
  for (const char* bad : {"", "1x", "nan", "1e999"}) EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Words, SuggestsTheNearestChoice) {
  const std::vector<std::string> choices{"weight", "mirror"};
  EXPECT_EQ(suggest("Miror", choices), "; did you mean 'mirror'?");
  EXPECT_EQ(quote("a\x1b[2J"), "'a\\x1b[2J'");
  const std::string letters(59, 'a');
  EXPECT_EQ(quote(letters + "骨骨"), "'" + letters + "...'");
}

}  // namespace
}  // namespace limber
