#include "authoring/formats/text/output_files.h"

#include "tests/support/testing.h"

namespace limber {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t count_entries(const Path& directory) {
  return std::distance(fs::directory_iterator(directory), {});
}

TEST(OutputFiles, CheckingAnOutputCreatesNothing) {
  const test::Scratch scratch;
  check_output(scratch / "new.bvh", {});
  EXPECT_EQ(count_entries(scratch.folder()), 0);
}

TEST(OutputFiles, RemovingPendingFilesKeepsTheDestinations) {
  const test::Scratch scratch;
  const PendingFile first(scratch.write("first.bvh", "old"));
  const PendingFile second(scratch / "second.bvh");
  ASSERT_EQ(count_entries(scratch.folder()), 3);
  remove_pending_files();
  EXPECT_EQ(count_entries(scratch.folder()), 1);
  EXPECT_EQ(read_file(scratch / "first.bvh"), "old");
}

#ifndef _WIN32
TEST(OutputFiles, ReplacingAFileKeepsItsPermissions) {
  const test::Scratch scratch;
  for (const int mode : {0600, 0640, 0444, 0775}) {
    const Path path = scratch.write("take.bvh", "old");
    const auto expected = static_cast<fs::perms>(mode);
    fs::permissions(path, expected);
    EXPECT_EQ(fs::status(PendingFile(path).temporary()).permissions() & ~fs::perms::owner_all,
              expected & ~fs::perms::owner_all);
    write_file(path, "new");
    EXPECT_EQ(fs::status(path).permissions(), expected);
    EXPECT_EQ(read_file(path), "new");
  }
}

TEST(OutputFiles, AWriteFollowsSymbolicLinks) {
  const test::Scratch scratch;
  fs::create_directory(scratch / "assets");
  fs::create_symlink("assets/second.bvh", scratch / "first.bvh");
  fs::create_symlink("target.bvh", scratch / "assets/second.bvh");
  for (const char* content : {"created", "replaced"}) {
    write_file(scratch / "first.bvh", content);
    EXPECT_TRUE(fs::is_symlink(scratch / "first.bvh"));
    EXPECT_EQ(read_file(scratch / "assets/target.bvh"), content);
  }
  fs::create_symlink("loop.bvh", scratch / "loop.bvh");
  EXPECT_TRUE(test::fails_with([&] { write_file(scratch / "loop.bvh", ""); }, {"cycle"}));
}

TEST(OutputFiles, ANameThatIsTooLongIsRejectedBeforeTheWork) {
  const test::Scratch scratch;
  EXPECT_TRUE(test::fails_with([&] { check_output(scratch / std::string(300, 'a'), {}); },
                               {"cannot be written"}));
}
#endif

}  // namespace
}  // namespace limber
