#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/samples/takes.h"
#include "tests/commands/program.h"

namespace limber::test {
namespace {

class Retarget : public ::testing::Test {
 protected:
  // A second of the sample, and a character of twice its size whose joints are only numbered.
  void SetUp() override {
    const Performance sample = sample_takes()[1];
    Clip second(sample.clip.joints(), 0, 30);
    for (int frame = 240; frame < 300; frame += 2) second.append(sample.clip[frame]);
    motion = to_text(scratch.write("walk.bvh", format_bvh(sample.rig.skeleton, second)));
    head = to_world(sample.rig.skeleton, second[29])[sample.rig.skeleton.find("head")].position;

    std::vector<Joint> joints = sample.rig.skeleton.joints();
    for (std::size_t index = 0; index < joints.size(); ++index) {
      if (joints[index].name != "head") joints[index].name = "j" + std::to_string(index);
    }
    joints[0].rest = Transform{.scale = Vec3(2)} * joints[0].rest;
    const Skeleton large(joints);
    Clip rest(large.size(), 0, 30);
    rest.append(large.rest_pose());
    giant = to_text(scratch.write("giant.bvh", format_bvh(large, rest)));
  }

  // Runs the command, and gives where the head ends up in its output, in metres.
  Vec3 head_after(const std::string& file, std::vector<std::string> options) {
    options.insert(options.begin(), {"retarget", motion, "-o", to_text(scratch / file)});
    const Outcome outcome = run_limber(options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    Warnings warnings;
    const Model model = read_model(scratch / file, warnings);
    const Clip clip = to_clip(model.animations.at(0), model.skeleton);
    EXPECT_NEAR(clip.duration(), 29 / 30.0, 1e-3);
    return to_world(model.skeleton, clip[clip.frames() - 1])[model.skeleton.find("head")].position;
  }

  Scratch scratch;
  std::string motion;
  std::string giant;
  Vec3 head{0};
};

TEST_F(Retarget, WritesTheMotionInTheCharactersSizeOrAtLifeSize) {
  EXPECT_TRUE(is_near(head_after("mannequin.glb", {}), head, 0.01F));
  EXPECT_TRUE(is_near(head_after("large.bvh", {"--character", giant}), head * 2.F, 0.02F));
  for (const char* file : {"small.bvh", "small.glb"}) {
    EXPECT_TRUE(is_near(head_after(file, {"--character", giant, "--life-size"}), head, 0.01F));
  }
}

TEST_F(Retarget, RefusesWithAReasonAndTouchesNoFile) {
  const std::string out = to_text(scratch.write("out.bvh", "earlier"));
  const std::string map = to_text(scratch.write("map.toml", "head = 'skull'"));
  const auto refuses = [](const std::vector<std::string>& arguments, std::string_view reason) {
    const Outcome outcome = run_limber(arguments);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.err, {reason}));
  };
  refuses({"retarget", motion, "--map", map, "-o", out}, "no joint 'skull'");
  refuses({"retarget", motion, "--motion-map", map, "-o", out}, "no joint 'skull'");
  refuses({"retarget", motion, "--clip", "run", "-o", out}, "no clip named 'run'");
  refuses({"retarget", motion, "--character", giant, "-o", giant}, "giant.bvh");
  EXPECT_EQ(run_limber({"retarget", motion, "-o", out + ".txt"}).status, 2);
  EXPECT_EQ(read_file(out), "earlier");
}

}  // namespace
}  // namespace limber::test
