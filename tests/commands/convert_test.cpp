#include <nlohmann/json.hpp>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/images/images.h"
#include "authoring/samples/mannequin.h"
#include "tests/commands/program.h"
#include "tests/support/text.h"

namespace limber {
namespace {

using test::mentions;
using test::run_for_json;
using test::run_limber;

/// Two clips: `up` lifts the hips by a metre in a second, and `grow` scales them.
constexpr std::string_view kTwoClips = R"({"asset": {"version": "2.0"},
  "nodes": [{"name": "Hips", "children": [1]}, {"name": "Head", "translation": [0, 1, 0]}],
  "buffers": [{"byteLength": 32, "uri": "data:;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAA="}],
  "bufferViews": [{"buffer": 0, "byteLength": 32}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
  "animations": [
    {"name": "grow", "samplers": [{"input": 0, "output": 1}],
     "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]},
    {"name": "up", "samplers": [{"input": 0, "output": 1}],
     "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})";

class Convert : public ::testing::Test {
 protected:
  test::Scratch scratch;
  std::string input = to_text(scratch.write("hero.gltf", kTwoClips));
  std::string glb = to_text(scratch / "hero.glb");
  std::string bvh = to_text(scratch / "hero.bvh");
};

TEST_F(Convert, AGlbHoldsEveryClip) {
  ASSERT_EQ(run_limber({"convert", input, "-o", glb}).status, 0);
  const nlohmann::json report = run_for_json({"inspect", glb, "--clip", "up", "--time", "0.5"});
  EXPECT_EQ(report["clips"].size(), 2);
  EXPECT_NEAR(report["joints"][1]["position"][1].get<double>(), 1.5, 1e-5);
}

TEST_F(Convert, ABvhHoldsTheChosenClip) {
  EXPECT_TRUE(
      mentions(run_limber({"convert", input, "-o", bvh}).err, {"2 clips", "grow", "--clip"}));
  ASSERT_EQ(run_limber({"convert", input, "--clip", "up", "-o", bvh}).status, 0);
  const nlohmann::json report = run_for_json({"inspect", bvh, "--time", "0.5"});
  EXPECT_NEAR(report["joints"][1]["position"][1].get<double>(), 1.5, 1e-4);
}

TEST_F(Convert, AnImageOutsideTheModelsDirectoryIsEmbeddedOnlyWithTheOption) {
  const Bytes png = white_png();
  const std::string marker = "private content";
  const test::Scratch outside;
  const Path photo = outside.write("photo.png", std::string(png.begin(), png.end()) + marker);
  nlohmann::json document = nlohmann::json::parse(kTwoClips);
  document["images"][0]["uri"] = to_text(photo);
  scratch.write("hero.gltf", document.dump());
  EXPECT_TRUE(mentions(run_limber({"convert", input, "-o", glb}).err, {"--texture-directory"}));
  EXPECT_FALSE(mentions(read_file(glb), {marker}));
  run_limber({"convert", "--texture-directory", outside.folder(), input, "-o", glb});
  EXPECT_TRUE(mentions(read_file(glb), {marker}));
}

TEST_F(Convert, TheUnitOfAHumanoidBvhIsInferredUnlessItIsGiven) {
  const Rig rig = mannequin_rig();
  Clip clip(rig.skeleton.size(), 0, 30);
  clip.append(rig.skeleton.rest_pose());
  const auto measure_hip_height = [&](float metres_per_unit, std::vector<std::string> words) {
    const Model scaled = to_model({"", rig.skeleton, clip}, 0.01F / metres_per_unit);
    const Path file =
        scratch.write("a.txt", format_bvh(scaled.skeleton, to_clip({}, scaled.skeleton)));
    words.insert(words.begin(), {"convert", file, "-o", glb});
    EXPECT_EQ(run_limber(words).status, 0);
    const nlohmann::json report = run_for_json({"inspect", glb});
    for (const nlohmann::json& joint : report["joints"]) {
      if (joint["name"] == "hips") return joint["position"][1].get<double>();
    }
    return 0.0;
  };
  const double expected = measure_hip_height(0.01F, {});
  EXPECT_NEAR(expected, 0.95, 0.1);
  EXPECT_NEAR(measure_hip_height(0.0254F / 0.45F, {}), expected, 1e-3);
  EXPECT_NEAR(measure_hip_height(0.01F, {"--unit", "0.02"}), 2 * expected, 1e-3);
}

TEST_F(Convert, AnUnknownChannelPathIsCounted) {
  scratch.write("hero.gltf", test::replaced(kTwoClips, "\"scale\"", "\"sparkle\""));
  EXPECT_TRUE(
      mentions(run_limber({"convert", input, "-o", glb}).err, {"1 unknown animation channel"}));
  EXPECT_FALSE(mentions(read_file(glb), {"sparkle"}));
}

TEST_F(Convert, AnEmptyResultIsAnError) {
  const Path file = scratch.write(
      "a.dae",
      R"(<COLLADA><library_geometries><geometry id="g"><spline/></geometry></library_geometries>
    <library_visual_scenes><visual_scene><node><instance_geometry url="#g"/><instance_camera/></node></visual_scene></library_visual_scenes></COLLADA>)");
  for (const std::string& output : {glb, bvh}) {
    const test::Outcome outcome = run_limber({"convert", file, "-o", output});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.err, {"empty", "1 camera, 1 spline"}));
    EXPECT_FALSE(std::filesystem::exists(output));
  }
}

TEST_F(Convert, RefusesWithoutWriting) {
  EXPECT_EQ(run_limber({"convert", input, "-o", to_text(scratch / "hero.obj")}).status, 2);
  EXPECT_EQ(run_limber({"convert", input, "--clip", "up", "-o", glb}).status, 2);
  EXPECT_TRUE(mentions(run_limber({"convert", input, "--clip", "upp", "-o", bvh}).err, {"'up'"}));
  EXPECT_EQ(run_limber({"convert", input, "-o", to_text(scratch / "hero.vrm")}).status, 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);

  scratch.write("hero.glb", kTwoClips);
  EXPECT_EQ(run_limber({"convert", glb, "-o", glb}).status, 1);
  EXPECT_EQ(read_file(scratch / "hero.glb"), kTwoClips);
}

}  // namespace
}  // namespace limber
