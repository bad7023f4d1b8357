#include <unistd.h>

#include <chrono>
#include <csignal>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/samples/mannequin.h"
#include "devices/vmc/sender.h"
#include "tests/commands/program.h"
#include "tests/commands/receivers.h"

namespace limber::test {
namespace {

using Words = std::vector<std::string>;
using enum Bone;

// The mannequin, with its left arm hanging and its right one out to the side.
Pose signalling() {
  const Rig rig = mannequin_rig();
  Pose local = rig.humanoid.reference;
  local[rig.humanoid.bones[kLeftUpperArm]].rotation = glm::angleAxis(-1.3F, kForward);
  return to_world(rig.skeleton, local);
}

// The same as a Kinect sees it from 1 m up and 3 m away, `aside` metres to the person's left.
std::vector<Vec3> sensed(float aside) {
  static const BoneMap bones = mannequin_rig().humanoid.bones;
  static const Pose world = signalling();
  std::vector<Vec3> points;
  for (const Bone bone : {kHips,
                          kChest,
                          kNeck,
                          kHead,
                          kLeftUpperArm,
                          kLeftLowerArm,
                          kLeftHand,
                          kLeftMiddleProximal,
                          kRightUpperArm,
                          kRightLowerArm,
                          kRightHand,
                          kRightMiddleProximal,
                          kLeftUpperLeg,
                          kLeftLowerLeg,
                          kLeftFoot,
                          kLeftToes,
                          kRightUpperLeg,
                          kRightLowerLeg,
                          kRightFoot,
                          kRightToes,
                          kUpperChest,
                          kLeftMiddleDistal,
                          kLeftThumbDistal,
                          kRightMiddleDistal,
                          kRightThumbDistal}) {
    const Vec3 at = world[bones[bone]].position;
    points.emplace_back(-at.x - aside, at.y - 1, 3 - at.z);
  }
  return points;
}

// A KinectReader file of someone who drifts to the left at 0.3 m/s.
std::string csv_of(const std::vector<int>& moments) {
  std::string text;
  for (const int moment : moments) {
    text += std::to_string(moment * 333333LL);
    for (const Vec3& at : sensed(0.01F * moment))
      text += fmt::format(",{},{},{},2", at.x, at.y, at.z);
    text += '\n';
  }
  return text;
}

std::string csv_of(int frames) {
  std::vector<int> moments(frames);
  std::iota(moments.begin(), moments.end(), 0);
  return csv_of(moments);
}

// An NTU file in which a second person comes at frame 10.
std::string two_people() {
  std::string text = "20\n";
  for (int frame = 0; frame < 20; ++frame) {
    text += frame < 10 ? "1\n" : "2\n";
    for (int person = 0; person <= frame / 10; ++person) {
      text += fmt::format("{} 0 0 0 0 0 0 0 0 2\n25\n", 7 + person);
      for (const Vec3& at : sensed(1.5F * person)) {
        text += fmt::format("{} {} {} 0 0 0 0 0 0 0 0 2\n", at.x, at.y, at.z);
      }
    }
  }
  return text;
}

Take take_in(const Path& path) {
  Warnings warnings;
  return read_bvh(path, warnings);
}

// In centimetres, on the last frame.
Vec3 place_of(const Take& take, Bone bone) {
  const Pose world = to_world(take.skeleton, take.clip[take.clip.frames() - 1]);
  return world[take.skeleton.find(name_of(bone))].position;
}

float right_hand_over_left(const Take& take) {
  return place_of(take, kRightHand).y - place_of(take, kLeftHand).y;
}

bool has_left_arm_down(const SourceFrame& frame) {
  const HumanoidPose pose = frame.bodies()[0].pose.value_or(HumanoidPose());
  const auto drop = [&](Bone shoulder, Bone arm, const Vec3& out) {
    return -(pose[shoulder] * pose[arm] * out).y;
  };
  return drop(kLeftShoulder, kLeftUpperArm, kLeft) > 0.8F &&
         std::abs(drop(kRightShoulder, kRightUpperArm, -kLeft)) < 0.3F;
}

class Track : public ::testing::Test {
 protected:
  [[nodiscard]] std::string file(std::string_view name) const { return to_text(scratch / name); }

  Take solved(const std::string& source, Words words = {}) {
    words.insert(words.begin(), {"track", source, "-o", file("out.bvh")});
    result = run_for_json(words);
    return take_in(scratch / "out.bvh");
  }

  void send_as_kinect(int frames) const {
    const UdpSocket socket;
    const std::vector<Vec3> points = sensed(0);
    for (int frame = 0; frame < frames; ++frame) {
      std::array<vmc::Bundle, 2> halves;
      for (int joint = 0; joint < kBodyJointCount; ++joint) {
        const Vec3& at = points[joint];
        halves[joint / 13].add(
            "/bodies/72057594037928243/joints/" + std::string(name_of(kAllBodyJoints[joint])), at.x,
            at.y, at.z, "Tracked");
      }
      for (const vmc::Bundle& half : halves) socket.send(port, half.bytes());
      std::this_thread::sleep_for(std::chrono::milliseconds(33));
    }
  }

  Scratch scratch;
  Receivers receivers;
  const Endpoint port = UdpSocket(Endpoint()).local();
  const std::string walk = to_text(scratch.write("walk.csv", csv_of(60)));
  nlohmann::json result;
};

TEST_F(Track, WritesAFrameForEachOfARecordings) {
  const Take take = solved(walk);
  EXPECT_EQ(result, (nlohmann::json{{"frames", 60}, {"people", 1}}));
  EXPECT_EQ(take.clip.frames(), 60);
  EXPECT_NEAR(take.clip.rate(), 30, 1e-3);
  EXPECT_NEAR(right_hand_over_left(take), 51, 8);
  EXPECT_NEAR(place_of(take, kHips).x, 59, 8);

  EXPECT_NEAR(right_hand_over_left(solved(walk, {"--mirror"})), -51, 8);
  EXPECT_NEAR(place_of(solved(walk, {"--in-place"}), kHips).x, 0, 20);
  // The reader refuses a NaN, so this also shows that there is none.
  const Path jumbled = scratch.write("jumbled.csv", csv_of({5, 6, 7, 8, 8, 2, 3, 4, 900, 5, 6}));
  EXPECT_EQ(solved(to_text(jumbled)).clip.frames(), 11);
}

TEST_F(Track, APauseKeepsItsLengthAndHoldsThePose) {
  std::vector<int> moments(60);
  std::iota(moments.begin(), moments.begin() + 30, 0);
  std::iota(moments.begin() + 30, moments.end(), 181);
  const Take take = solved(to_text(scratch.write("pause.csv", csv_of(moments))));
  ASSERT_EQ(take.clip.frames(), 211);
  EXPECT_NEAR(take.clip.duration(), 7, 1e-3);
  const int hips = take.skeleton.find("hips");
  const auto get_hips_x = [&](int frame) {
    return to_world(take.skeleton, take.clip[frame])[hips].position.x;
  };
  EXPECT_NEAR(get_hips_x(170), get_hips_x(29), 0.01);
  EXPECT_NEAR(get_hips_x(210), 210, 8);
}

TEST_F(Track, WithNoSourceSixPerformersPlay) { EXPECT_EQ(run_for_json({"track"})["people"], 6); }

TEST_F(Track, EachPersonHasACharacterAFileAndAPort) {
  std::vector<Joint> joints = mannequin_rig().skeleton.joints();
  Words words{"--avatar", "2=mirror, upper-body", "--vmc", receivers.address()};
  for (const std::string name : {"first", "second"}) {
    joints[0].name = name;
    const Skeleton skeleton(joints);
    Clip clip(skeleton.size(), 0, 30);
    clip.append(skeleton.rest_pose());
    words.insert(words.end(), {"--character",
                               to_text(scratch.write(name + ".bvh", format_bvh(skeleton, clip)))});
  }
  const Take first = solved(to_text(scratch.write("two.skeleton", two_people())), words);
  const Take second = take_in(scratch / "out.avatar2.bvh");
  EXPECT_EQ(result["people"], 2);
  EXPECT_EQ(first.skeleton[0].name, "first");
  EXPECT_EQ(second.skeleton[0].name, "second");
  EXPECT_EQ(second.clip.frames(), 20);
  EXPECT_GT(right_hand_over_left(first), 40);
  EXPECT_LT(right_hand_over_left(second), -40);
  EXPECT_FALSE(std::filesystem::exists(scratch / "out.avatar3.bvh"));
  EXPECT_TRUE(receivers.get(0, has_left_arm_down));
  EXPECT_TRUE(receivers.get(1, std::not_fn(has_left_arm_down)));
  EXPECT_FALSE(receivers.has_heard(2));
}

TEST_F(Track, ALiveSourceIsWrittenWhenInterrupted) {
  Running program({"track", "osc:" + to_text(port), "-o", file("out.bvh"), "--vmc",
                   receivers.address(), "--json"});
  ASSERT_TRUE(program.says("Ctrl+C"));
  send_as_kinect(10);
  EXPECT_TRUE(receivers.get(0, has_left_arm_down));
  const Outcome outcome = program.finish(SIGINT);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["people"], 1);
  const Take take = take_in(scratch / "out.bvh");
  const Pose first = to_world(take.skeleton, take.clip[0]);
  EXPECT_GT(first[take.skeleton.find("rightHand")].position.y, 125);
}

TEST_F(Track, EveryAvatarIsSavedWhenTheTerminalAndItsPipeClose) {
  // `head` forwards the two status lines and exits, which breaks the pipe.
  Running program(
      {"track", "osc:" + to_text(port), "-o", file("out.bvh")},
      {"env", "--default-signal", "bash", "-c", R"(exec "$@" 2> >(head -n 2 >&2))", "bash"});
  ASSERT_TRUE(program.says("Ctrl+C"));
  const std::string two = to_text(scratch.write("two.skeleton", two_people()));
  ASSERT_EQ(run_limber({"track", two, "--osc", to_text(port), "--json"}).status, 0);
  EXPECT_EQ(program.finish(SIGHUP).status, 0);
  EXPECT_GT(take_in(scratch / "out.bvh").clip.frames(), 10);
  EXPECT_GT(take_in(scratch / "out.avatar2.bvh").clip.frames(), 10);
}

TEST_F(Track, AnUnwritableDirectoryIsReportedBeforeThePerformance) {
  std::filesystem::create_directory(scratch / "locked");
  std::filesystem::permissions(scratch / "locked", static_cast<std::filesystem::perms>(0555));
  const Words launcher =
      geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override"} : Words{};
  for (const auto& [command, output] :
       {std::pair("track", "locked/a.bvh"), {"strike", "locked/a.mid"}}) {
    const Outcome outcome =
        Running({command, "osc:" + to_text(port), "--seconds", "1", "-o", file(output)}, launcher)
            .finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.err.starts_with("error: " + file(output) + ": cannot be written"))
        << outcome.err;
  }
}

TEST_F(Track, ARecordingSurvivesAKillAndReplays) {
  Running program({"track", "osc:" + to_text(port), "--record", file("show.track"), "--json"});
  ASSERT_TRUE(program.says("Ctrl+C"));
  send_as_kinect(10);
  ASSERT_TRUE(
      comes_true([&] { return std::filesystem::file_size(scratch / "show.track") > 3500; }));
  EXPECT_EQ(program.finish(SIGKILL).status, 128 + SIGKILL);
  const Take take = solved(file("show.track"));
  EXPECT_GE(take.clip.frames(), 10);
  EXPECT_NEAR(right_hand_over_left(take), 51, 8);
}

TEST_F(Track, ARecordingIsSentAsKinectOsc) {
  const std::string two = to_text(scratch.write("two.skeleton", two_people()));
  const Outcome outcome = run_limber({"track", two, "--osc", receivers.address(), "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  ASSERT_TRUE(receivers.get(0, [](const SourceFrame& frame) {
    return frame.bodies().size() == 2 &&
           frame.bodies()[1].joints.back().state == TrackingState::kTracked;
  }));
  for (const int person : {0, 1}) {
    const Body& body = receivers.frame.bodies()[person];
    EXPECT_EQ(body.id, 7 + person);
    const std::vector<Vec3> points = sensed(1.5F * person);
    for (int joint = 0; joint < kBodyJointCount; ++joint) {
      EXPECT_TRUE(is_near(body.joints[joint].position, points[joint]));
    }
  }
}

TEST_F(Track, ARecordingSentOverOscComesBackAsVmc) {
  Running listener({"track", "osc:" + to_text(port), "--vmc", receivers.address(), "--json"});
  ASSERT_TRUE(listener.says("Ctrl+C"));
  EXPECT_EQ(run_for_json({"track", walk, "--osc", to_text(port), "--seconds", "0.4"})["people"], 1);
  EXPECT_TRUE(receivers.get(0, has_left_arm_down));
}

TEST_F(Track, VmcIsPassedOnWithItsExpressions) {
  Receivers relayed;
  Running program({"track", "vmc:" + to_text(port), "--vmc", receivers.address(), "--osc",
                   relayed.address(), "--json"});
  ASSERT_TRUE(program.says("Ctrl+C"));
  Expressions face;
  face.set("Joy", 0.75F);
  VmcSender sender(port, mannequin_rig());
  for (int frame = 0; frame < 3; ++frame) sender.send(frame / 30.0, signalling(), true, face);
  ASSERT_TRUE(receivers.get(0, [](const SourceFrame& frame) {
    return has_left_arm_down(frame) && !frame.expressions.entries().empty();
  }));
  EXPECT_EQ(receivers.frame.expressions.entries()[0].name(), "Joy");
  EXPECT_EQ(receivers.frame.expressions.entries()[0].weight, 0.75F);
  EXPECT_TRUE(program.says("--osc leaves out"));
  EXPECT_FALSE(relayed.has_heard(0));
  EXPECT_EQ(program.finish(SIGTERM).status, 0);
}

TEST_F(Track, PicturesShowTheAvatarAndTheSkeleton) {
  const auto picture = [&](Words words) {
    words.insert(words.end(), {"--size", "128x96", "--picture", file("a.png")});
    const Outcome outcome = run_limber(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(scratch / "a.png");
  };
  const std::string plain = picture({"track", walk});
  EXPECT_EQ(picture({"track", walk}), plain);
  EXPECT_NE(picture({"track", walk, "--no-skeletons"}), plain);
  EXPECT_NE(picture({"track", walk, "--mirror"}), plain);
  EXPECT_NE(picture({"track", walk, "--panels"}), plain);
}

TEST_F(Track, MistakesAreExplainedAndCostNoFile) {
  const std::string live = "osc:" + to_text(port);
  const std::string earlier = to_text(scratch.write("earlier.avatar2.bvh", "precious"));
  const std::vector<std::tuple<Words, int, const char*>> cases{
      {{"kinect"}, 1, "only on Windows"},
      {{"kinnect"}, 1, "live sources"},
      {{"osc:99999"}, 2, "1 to 65535"},
      {{"osc:" + receivers.address()}, 1, "cannot listen"},
      {{live, "--vmc", std::to_string(port.port - 1)}, 2, "avatar 2"},
      {{live, "--osc", to_text(port)}, 2, "itself listens"},
      {{live, "--record", earlier}, 1, "never replaces"},
      {{live, "--record", file("a.bvh"), "-o", file("a.bvh")}, 2, "two outputs"},
      {{live, "--seconds", "0.05", "-o", earlier}, 1, "nobody came"},
      {{walk, "--record", file("a.track")}, 2, "live source"},
      {{walk, "--vmc", "65533"}, 2, "6 ports"},
      {{walk, "--avatar", "7=mirror"}, 2, "1 to 6"},
      {{walk, "--avatar", "1=miror"}, 2, "'mirror'"},
      {{walk, "-o", file("a.fbx")}, 2, ".glb"},
      {{walk, "--character", earlier, "-o", file("earlier.bvh")}, 1, "also an input"}};
  for (auto [words, status, message] : cases) {
    words.insert(words.begin(), {"track", "--json"});
    const Outcome outcome = run_limber(words);
    EXPECT_EQ(outcome.status, status) << message;
    EXPECT_TRUE(mentions(outcome.err, {message}));
  }
  EXPECT_EQ(read_file(earlier), "precious");
}

}  // namespace
}  // namespace limber::test
