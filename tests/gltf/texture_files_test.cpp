#include "authoring/formats/images/images.h"
#include "tests/support/read_options.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

namespace fs = std::filesystem;

class TextureFiles : public ::testing::Test {
 protected:
  TextureFiles() {
    for (const char* name : {"hero/skin/a.png", "Textures/hair/b.png", "hero-private/photo.png"}) {
      fs::create_directories((scratch / name).parent_path());
      scratch.write(name, std::string(image.begin(), image.end()));
    }
  }

  Bytes find(const std::string& reference) {
    warnings.clear();
    return find_texture(scratch / "hero/hero.gltf", reference, warnings);
  }

  Scratch scratch;
  Bytes image = white_png();
  Warnings warnings;
};

TEST_F(TextureFiles, TheModelsTreeAndASiblingTexturesDirectoryAreRead) {
  EXPECT_EQ(find("skin\\a.png"), image);
  EXPECT_EQ(find(to_text(scratch / "hero/skin/a.png")), image);
  EXPECT_EQ(find("../Textures/hair/b.png"), image);
  EXPECT_EQ(warnings, Warnings());
}

TEST_F(TextureFiles, AnyOtherDirectoryNeedsTheOption) {
  fs::create_symlink("../hero-private/photo.png", scratch / "hero/link.png");
  fs::create_directory_symlink("hero-private", scratch / "textures");
  for (const std::string& reference : std::vector<std::string>{
           "../hero-private/photo.png", "skin/../../hero-private/PHOTO.png", "link.png",
           "../textures/photo.png", to_text(scratch / "hero-private/photo.png")}) {
    EXPECT_EQ(find(reference), Bytes()) << reference;
    EXPECT_TRUE(mentions(warnings.at(0), {reference.substr(0, 20), "--texture-directory"}));
    const ScopedReadOptions options({.texture_directories = {scratch / "hero-private/"}});
    EXPECT_EQ(find(reference), image) << reference;
  }
}

}  // namespace
}  // namespace limber::test
