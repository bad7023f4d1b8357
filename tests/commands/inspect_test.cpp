#include <nlohmann/json.hpp>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/samples/mannequin.h"
#include "tests/commands/program.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

using nlohmann::json;

Path arm() { return fixture("collada/arm.dae"); }

Vec3 to_vector(const json& numbers) { return {numbers.at(0), numbers.at(1), numbers.at(2)}; }

Vec3 hand_of(const json& report) { return to_vector(report.at("joints").at(2).at("position")); }

TEST(Inspect, ReportsJointsBoundsAndClips) {
  const json report = run_for_json({"inspect", arm()});
  ASSERT_EQ(report.at("joints").size(), 3U) << "the camera and the mesh's holder are no joints";
  EXPECT_EQ(report["joints"][0]["name"], "Shoulder");
  EXPECT_EQ(report["joints"][0]["parent"], -1);
  EXPECT_EQ(report["joints"][2]["parent"], 1);
  EXPECT_TRUE(is_near(hand_of(report), {0, 2, 0}));
  EXPECT_TRUE(is_near(to_vector(report["bounds"]["max"]), {0.1F, 2, 0}));
  EXPECT_EQ(report["clips"], json::parse(R"([{"name":"arm","start":0,"end":1,"duration":1}])"));
  EXPECT_TRUE(report.at("humanoid").is_null());

  const json bent = run_for_json({"inspect", arm(), "--time", "1"});
  EXPECT_TRUE(is_near(hand_of(bent), {1, 1, 0}));
  EXPECT_TRUE(is_near(to_vector(bent["bounds"]["max"]), {1, 1, 0}));
}

TEST(Inspect, FindsTheClipThatHoldsTheTime) {
  const Scratch scratch;
  const Path file = scratch.write("clips.dae", replaced(read_file(arm()), "<scene>", R"(
      <library_animation_clips>
      <animation_clip name="lift" start="0" end="0.5"><instance_animation url="#bend"/></animation_clip>
      <animation_clip name="reach" start="0.5" end="1"><instance_animation url="#bend"/></animation_clip>
      </library_animation_clips><scene>)"));
  EXPECT_TRUE(is_near(hand_of(run_for_json({"inspect", file, "--time", "1"})), {1, 1, 0}));
  EXPECT_TRUE(is_near(hand_of(run_for_json({"inspect", file, "--time", "1", "--clip", "lift"})),
                      {std::sqrt(0.5F), 1 + std::sqrt(0.5F), 0}));
  const Outcome misspelt = run_limber({"inspect", file, "--clip", "raech"});
  EXPECT_EQ(misspelt.status, 1);
  EXPECT_TRUE(mentions(misspelt.err, {"did you mean 'reach'"}));
}

TEST(Inspect, PrintsTheTreeAndWhyThereIsNoHumanoid) {
  const Scratch scratch;
  const Path file = scratch.write("arm.dae", replaced(read_file(arm()), "Hand", "Hand&#27;[2J"));
  const std::string text = run_limber({"inspect", file}).out;
  EXPECT_TRUE(mentions(text, {"   Elbow", "2.000", "sleeve: 3 vertices, 1 triangles",
                              "arm: 0.000 to 1.000 s", "Humanoid: none", "15 joints"}));
  EXPECT_EQ(text.find('\x1B'), text.npos);
}

TEST(Inspect, WritesAMapAndTakesItBackEdited) {
  const Scratch scratch;
  const Rig rig = mannequin_rig();
  const Path file = scratch.write("body.bvh", format_bvh(rig.skeleton, Clip()));
  const Path map = scratch / "map.toml";
  const json found = run_for_json({"inspect", file, "--write-map", map}).at("humanoid");
  EXPECT_EQ(found.at("leftHand"), rig.skeleton[rig.humanoid.bones[Bone::kLeftHand]].name);
  EXPECT_EQ(run_for_json({"inspect", file, "--map", map}).at("humanoid"), found);

  scratch.write("map.toml", "leftToes = ''");
  EXPECT_TRUE(found.contains("leftToes"));
  EXPECT_FALSE(run_for_json({"inspect", file, "--map", map}).at("humanoid").contains("leftToes"));

  scratch.write("map.toml", "leftToes = 'nowhere'");
  const Outcome refused = run_limber({"inspect", file, "--map", map});
  EXPECT_EQ(refused.status, 1);
  EXPECT_TRUE(mentions(refused.err, {"map.toml", "'nowhere'"}));
}

TEST(Inspect, WritesAMapToFillInWhereNoneIsFound) {
  const Scratch scratch;
  EXPECT_EQ(run_limber({"inspect", arm(), "--write-map", scratch / "map.toml"}).status, 0);
  EXPECT_TRUE(mentions(read_file(scratch / "map.toml"), {"leftUpperArm"}));
}

TEST(Inspect, TellsBadInputFromBadUsage) {
  const Scratch scratch;
  const Path file = scratch.write("arm.dae", read_file(arm()));
  EXPECT_EQ(run_limber({"inspect", file, "--write-map", file}).status, 2);
  EXPECT_EQ(read_file(file), read_file(arm()));
  for (const char* name : {"cut.dae", "cut.zae", "cut.bvh"}) {
    const Outcome outcome = run_limber({"inspect", scratch.write(name, "<COLL"), "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(mentions(outcome.err, {name}));
  }
  EXPECT_EQ(run_limber({"inspect"}).status, 2);
  EXPECT_TRUE(mentions(run_limber({"inspect", file, "\x1B[2J"}).err,
                       {"error: ", "\\x1b[2J", "`limber inspect --help`"}));
  EXPECT_EQ(run_limber({"inspect", file, "--time", "nan"}).status, 2);
}

}  // namespace
}  // namespace limber::test
