#include "authoring/formats/bvh/bvh.h"

#include <algorithm>
#include <sstream>

#include "authoring/formats/text/words.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

constexpr std::string_view kArm = R"(HIERARCHY
ROOT Hips
{
  OFFSET 5 5 5
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Arm
  {
    OFFSET 10 0 0
    CHANNELS 4 Yrotation Yposition Xrotation Zrotation
    End Site
    {
      OFFSET 0 2 0
    }
  }
}
MOTION
Frames: 2
Frame Time: .025
0 90 0 0 0 0 0 0 0 0
1 2 3 90 0 0 90 7 0 0
)";

Take parse(std::string_view text) {
  Warnings warnings;
  Take take = parse_bvh(text, "arm.bvh", warnings);
  EXPECT_EQ(warnings, Warnings());
  return take;
}

void expect_arm(const Take& take) {
  ASSERT_EQ(take.clip.frames(), 2);
  EXPECT_DOUBLE_EQ(take.clip.rate(), 40);
  EXPECT_EQ(lower_case(take.skeleton[1].name), "left arm");
  EXPECT_EQ(take.skeleton[1].tip, Vec3(0, 2, 0));
  const Pose world = to_world(take.skeleton, take.clip[1]);
  EXPECT_TRUE(is_near(world[0].position, {1, 2, 3}));
  EXPECT_TRUE(is_near(world[1].position, {-6, 12, 3}));
  EXPECT_TRUE(is_near(world[1].rotation * kForward, kUp));
}

TEST(BvhReader, PositionChannelsReplaceTheOffsetAndMixWithRotations) { expect_arm(parse(kArm)); }

TEST(BvhReader, ReadsFilesAsEditorsSaveThem) {
  expect_arm(parse(replaced(kArm, "\n", "\r\n")));
  expect_arm(parse(replaced(kArm, "\n", "\r")));
  expect_arm(parse(replaced(kArm, "\n", " \t\n\n")));
  expect_arm(parse(decode_text("\xEF\xBB\xBF" + std::string(trim(kArm)))));
  expect_arm(parse(lower_case(kArm)));
  expect_arm(parse(replaced(replaced(kArm, ".025", "0,025"), "1 2 3", "1,0 0,2e1 3,000")));
  expect_arm(parse(replaced(kArm, "\n  {", " {")));
  expect_arm(parse(replaced(kArm, ": ", ":")));
  expect_arm(parse(replaced(kArm, "1 2 3 90", "+1 2. 0.3e1\n9E+1")));
}

TEST(BvhReader, RecognisesATextFileByItsContent) {
  const Scratch scratch;
  EXPECT_TRUE(is_bvh_file(scratch.write("arm.bvh.TXT", "\xEF\xBB\xBF" + std::string(kArm))));
  EXPECT_FALSE(is_bvh_file(scratch.write("readme.txt", "Hierarchy of these takes: root first")));
}

TEST(BvhReader, TurnsInEveryOrderOnEveryInstructionSet) {
  Random random(1);
  on_every_instruction_set([&] {
    std::string hierarchy = "HIERARCHY\n";
    std::string row;
    std::vector<Quat> expected(27, kNoRotation);
    for (int order = 0; order < 27; ++order) {
      hierarchy += "ROOT r { OFFSET 0 0 0 CHANNELS 3";
      for (const int axis : {order / 9, order / 3 % 3, order % 3}) {
        const float degrees = random.uniform(-2000, 2000);
        hierarchy += fmt::format(" {}rotation", "XYZ"[axis]);
        row += fmt::format("{} ", degrees);
        expected[order] *= glm::angleAxis(glm::radians(degrees), Mat3(1)[axis]);
      }
      hierarchy += " }\n";
    }
    const Take take = parse(fmt::format("{}MOTION\nFrames: 1\nFrame Time: 1\n{}", hierarchy, row));
    for (int i = 0; i < 27; ++i) EXPECT_TRUE(is_near(take.clip[0][i].rotation, expected[i]));
  });
}

TEST(BvhReader, WarnsOfAWrongFrameCount) {
  for (const char* count : {"Frames: 1", "Frames: 99999999999"}) {
    Warnings warnings;
    expect_arm(parse_bvh(replaced(kArm, "Frames: 2", count), "arm.bvh", warnings));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(mentions(warnings[0], {"arm.bvh", "but has 2"}));
  }
}

TEST(BvhReader, NamesTheLineOfEachFault) {
  const auto refuses = [](const char* from, const char* to, const char* line, const char* cause) {
    return fails_with([&] { parse(replaced(kArm, from, to)); }, {"arm.bvh", line, cause});
  };
  EXPECT_TRUE(refuses("7 0 0\n", "7", "line 20", "cut short"));
  EXPECT_TRUE(refuses("0 90 0 0", "0 90 0", "line 19", "has 9 numbers"));
  EXPECT_TRUE(refuses("0 90 0 0", "0 90 0 0 0", "line 19", "has 11 numbers"));
  EXPECT_TRUE(refuses("1 2 3", "1 nan 3", "line 20", "'nan'"));
  EXPECT_TRUE(refuses("1 2 3", "1 1e30 3", "line 20", "too large"));
  EXPECT_TRUE(refuses("1 2 3", "1.5 2,5 3", "line 20", "decimal point"));
  EXPECT_TRUE(refuses(".025", "30", "line 18", "30 frames a second write 0.033333"));
  EXPECT_TRUE(refuses("OFFSET 10 0 0", "OFFSET 10 inf 0", "line 8", "'inf'"));
  EXPECT_TRUE(refuses("OFFSET 10 0 0", "", "line 14", "OFFSET in joint 'Left Arm'"));
  EXPECT_TRUE(refuses("CHANNELS 4", "CHANNELS 5", "line 10", "a channel"));
  EXPECT_TRUE(refuses("4 Yrotation Yposition", "4 Yrotation Yrotation", "line 9", "three"));
  EXPECT_TRUE(refuses("}\nMOTION", "MOTION", "line 15", "'MOTION'"));
  EXPECT_TRUE(refuses(".025", "0", "line 18", "frame time"));
  EXPECT_TRUE(refuses("HIERARCHY", "<html>", "line 1", "HIERARCHY"));
}

TEST(BvhReader, EveryCutGivesAnErrorOrAWarning) {
  for (std::size_t length = 0; length + 1 < kArm.size(); ++length) {
    Warnings warnings;
    try {
      parse_bvh(std::string(kArm.substr(0, length)), "arm.bvh", warnings);
      EXPECT_EQ(warnings.size(), 1U) << length;
    } catch (const Error& error) {
      EXPECT_TRUE(mentions(error.what(), {"arm.bvh: line"}));
    }
  }
}

TEST(BvhReader, RefusesEndlessNesting) {
  std::string text = "HIERARCHY ROOT a {\n";
  for (int i = 0; i < 40'000; ++i) text += "JOINT b {\n";
  EXPECT_TRUE(fails_with([&] { parse(text); }, {"limit is 32000 joints"}));
}

TEST(BvhWriter, KeepsWorldPositionsOfAScaledForest) {
  Random random(3);
  std::vector<Joint> joints;
  for (int i = 0; i < 20; ++i) {
    const Vec3 scale = i % 5 == 1 ? Vec3(-1) : Vec3(1) + random.vector(0.3F);
    joints.push_back({fmt::format("j{}", i),
                      i < 2 ? kNoJoint : random.below(i),
                      {random.vector(), random.rotation(), scale}});
  }
  const Skeleton skeleton(joints);
  Clip clip(20, 0, 30);
  clip.append(skeleton.rest_pose());
  for (int frame = 1; frame < 10; ++frame) {
    Pose pose = skeleton.rest_pose();
    for (Transform& local : pose) local.rotation = random.rotation();
    pose[7].position = random.vector();
    clip.append(pose);
  }

  const Take take = parse(format_bvh(skeleton, clip));
  ASSERT_EQ(take.skeleton.size(), 21);
  EXPECT_EQ(take.skeleton.children(0).size(), 2U);
  EXPECT_NEAR(take.clip.rate(), 30, 1e-5);
  for (const Transform& local : take.clip[0]) EXPECT_TRUE(is_near(local.rotation, kNoRotation));
  std::vector<Mat4> expected(20);
  for (int frame = 0; frame < 10; ++frame) {
    to_world_matrices(skeleton, clip[frame], expected);
    const Pose world = to_world(take.skeleton, take.clip[frame]);
    for (int i = 0; i < 20; ++i) {
      EXPECT_TRUE(is_near(world[take.skeleton.find(joints[i].name)].position,
                          100.F * Vec3(expected[i][3]), 0.01F));
    }
  }
}

TEST(BvhWriter, KeepsCurvesContinuousThroughFullTurnsAndGimbalLock) {
  const Skeleton skeleton({{"root"}, {"still", 0, {{0, 1, 0}}, Vec3(0, 0.5F, 0)}});
  Clip clip(2, 0, 60);
  for (int frame = 0; frame < 200; ++frame) {
    const float angle = glm::radians(5.F * frame);
    clip.append(Pose{{{}, yaw_rotation(angle)},
                     {{0, 1, 0}, glm::angleAxis(0.5F, kForward) * glm::angleAxis(angle, kLeft)}});
  }
  const std::string text = format_bvh(skeleton, clip);
  EXPECT_EQ(parse(text).skeleton[1].tip, Vec3(0, 50, 0));
  std::istringstream rows(text.substr(text.find('\n', text.find("Frame Time"))));
  for (int frame = 0; frame < 200; ++frame) {
    for (const double expected : {0., 0., 0., 0., 0., 5. * frame, 28.648, 5. * frame, 0.}) {
      double value = 0;
      ASSERT_TRUE(rows >> value);
      ASSERT_NEAR(value, expected, 0.01) << "frame " << frame;
    }
  }
}

TEST(BvhWriter, NamesStayText) {
  const Skeleton skeleton({{"a }\nMOTION"},
                           {"左 腕", 0},
                           {"", 0},
                           {"b", 0},
                           {"b", 0},
                           {"b_2", 0},
                           {"\xE9p\xE2\x80\xA8", 0}});
  const Take take = parse(format_bvh(skeleton, Clip(7, 1, 60)));
  std::string names;
  for (const Joint& joint : take.skeleton.joints()) names += joint.name + "|";
  EXPECT_EQ(names, "a __MOTION|左 腕|joint|b|b_3|b_2|_p___|");
}

TEST(BvhWriter, RefusesMotionThatIsNotFinite) {
  Clip clip(1, 1, 60);
  clip[0][0].position.x = std::nanf("");
  EXPECT_TRUE(fails_with([&] { format_bvh(Skeleton({Joint{"hips"}}), clip); }, {"'hips'"}));
}

TEST(BvhReader, ReadsEveryRealTakeWithoutComplaint) {
  SKIP_WITHOUT_REAL_DATA();
  for (const auto& file : std::filesystem::recursive_directory_iterator(real_data("mocap"))) {
    if (extension_of(file.path()) != ".bvh") continue;
    Warnings warnings;
    EXPECT_GT(read_bvh(file.path(), warnings).clip.frames(), 1);
    EXPECT_EQ(warnings, Warnings());
  }
}

TEST(BvhWriter, RefusesASkeletonWithoutJoints) {
  EXPECT_TRUE(test::fails_with([] { format_bvh(Skeleton(), Clip(0, 1, 30)); }, {"needs a joint"}));
}

}  // namespace
}  // namespace limber::test
