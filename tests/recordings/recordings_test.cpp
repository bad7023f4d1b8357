#include "authoring/formats/recordings/recorder.h"
#include "authoring/formats/recordings/recording.h"
#include "runtime/track/landmarks.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

using enum BodyJoint;
using enum TrackingState;

constexpr std::uint64_t kLongId = 72057594037928243;  // A double would round it.

Vec3 place_of(int joint, int frame) { return {0.01F * joint, 0.125F * frame - 0.5F, 2.25F}; }

std::string joined(int count, const std::function<std::string(int)>& part,
                   std::string_view separator = ",") {
  std::string text;
  for (int index = 0; index < count; ++index)
    text.append(index > 0 ? separator : "") += part(index);
  return text;
}

std::string csv_row(int frame) {
  return fmt::format("{},{},\n", 89810293609 + 333333LL * frame, joined(25, [&](int joint) {
                       const Vec3 at = place_of(joint, frame);
                       return fmt::format("{:.4f},{},{},{}", at.x, at.y, at.z, joint == 7 ? 1 : 2);
                     }));
}

std::string csv(int frames) { return joined(frames, csv_row, ""); }

std::string ntu_body(std::uint64_t id, int frame) {
  return fmt::format("{} 0 1 3 0 2 0 0.1 0.2 2\r\n25\r\n{}", id,
                     joined(
                         25,
                         [&](int joint) {
                           const Vec3 at = place_of(joint, frame);
                           return fmt::format("{} {} {} 1 2 NaN 4 1 0 0 0 {}\r\n", at.x, at.y, at.z,
                                              joint == 7 ? 1 : 2);
                         },
                         ""));
}

std::string kinectron_body(std::uint64_t id, int frame, std::string_view more = "") {
  return fmt::format(
      R"({{"bodyIndex":3,"tracked":true,"trackingId":"{}","leftHandState":3,"rightHandState":2,)"
      R"("joints":[{}]{}}})",
      id,
      joined(25,
             [&](int joint) {
               const Vec3 at = place_of(joint, frame);
               return fmt::format(R"({{"cameraX":{},"cameraY":{},"cameraZ":{}{}}})", at.x, at.y,
                                  at.z, joint == 7 ? R"(,"trackingState":1)" : "");
             }),
      more);
}

// Someone who faces the camera: left is to the right of the picture, up is -Y and near is -Z.
Vec3 landmark(int index) {
  const float side = index % 2 == 1 ? 1 : -1;
  if (index < 7) return {index == 0 ? 0 : index < 4 ? 0.03F : -0.03F, -0.65F, -0.1F};
  if (index < 11) return {0.07F * side, -0.65F, 0};
  if (index < 23) return {(0.2F + 0.1F * ((index - 11) >> 1)) * side, -0.5F, 0};
  return {0.1F * side, 0.2F * ((index - 23) >> 1), 0};
}

std::string landmarks(const char* form = R"({{"x":{},"y":{},"z":{},"visibility":{}}})") {
  return "[" +
         joined(33,
                [&](int index) {
                  const Vec3 at = landmark(index);
                  return fmt::format(fmt::runtime(form), at.x, at.y, at.z,
                                     index == 25                  ? 0.3
                                     : index == 27 || index == 23 ? 0.01
                                                                  : 0.9);
                }) +
         "]";
}

class Recordings : public ::testing::Test {
 protected:
  Recording read(std::string_view name, std::string_view text) {
    warnings.clear();
    return read_recording(scratch.write(name, text), warnings);
  }
  const SourceFrame& at(const Recording& recording, int index) {
    recording.get(index, frame);
    return frame;
  }
  ::testing::AssertionResult refuses(std::string_view name, std::string_view text,
                                     std::initializer_list<std::string_view> parts) {
    return fails_with([&] { read(name, text); }, parts);
  }
  bool is_warned(std::string_view part) {
    return warnings.size() == 1 && mentions(warnings[0], {part});
  }

  Scratch scratch;
  Warnings warnings;
  SourceFrame frame;
};

void expect_joints(const Body& body, int frame) {
  for (int joint = 0; joint < kBodyJointCount; ++joint) {
    EXPECT_TRUE(is_near(body.joints[joint].position, place_of(joint, frame)));
    EXPECT_EQ(body.joints[joint].state, joint == 7 ? kInferred : kTracked);
  }
}

TEST_F(Recordings, KinectReaderIsReadHoweverItWasSaved) {
  const std::string plain = csv(3);
  const std::string header = "Take 2, left\n\ntime," + joined(100, [](int) { return "x"; }) + "\n";
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF" + replaced(plain, ",\n", "\r\n\r\n"), header + plain,
        replaced(replaced(plain, ",", ";"), ".", ","), replaced(plain, ",", "\t")}) {
    const Recording recording = read("take.CSV", text);
    ASSERT_EQ(recording.frames(), 3);
    EXPECT_EQ(recording.rate(), 30);
    EXPECT_NEAR(at(recording, 2).time, 8981.0960275, 1e-7);
    ASSERT_EQ(frame.bodies().size(), 1U);
    expect_joints(frame.bodies()[0], 2);
    EXPECT_TRUE(warnings.empty());
  }
}

TEST_F(Recordings, KinectReaderSurvivesGapsAndACutEnd) {
  const std::string nobody = "89810626942," + joined(100, [](int) { return "0"; }) + "\n";
  const Recording recording = read("take.csv", replaced(csv_row(0), "0.0300,", "-nan(ind),") +
                                                   nobody + csv_row(2) + csv_row(3).substr(0, 200));
  ASSERT_EQ(recording.frames(), 3);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_TRUE(mentions(warnings[0] + warnings[1], {"take.csv: line 1:", "Head", "cut short"}));
  EXPECT_EQ(at(recording, 0).bodies()[0].joints[kHead].state, kNotTracked);
  EXPECT_TRUE(at(recording, 1).bodies().empty());
}

TEST_F(Recordings, TimesThatASpreadsheetRoundedAreReplaced) {
  const Recording recording =
      read("take.csv", joined(
                           4, [](int row) { return "8.98E+10" + csv_row(row).substr(11); }, ""));
  EXPECT_TRUE(is_warned("rounded"));
  EXPECT_NEAR(at(recording, 3).time, 0.1, 1e-9);
}

TEST_F(Recordings, BadFilesAreRefusedWithThePlace) {
  EXPECT_TRUE(refuses("a.csv", "time,x,y,z\n1,2,3,4\n", {"a.csv: line 2:", "4 numbers", "101"}));
  EXPECT_TRUE(refuses("a.csv", "", {"a.csv", "no row"}));
  EXPECT_TRUE(refuses("a.csv", csv(1) + replaced(csv(2), "0.0300", "oops"), {"line 2:", "Head x"}));
  EXPECT_TRUE(
      refuses("a.csv", csv(1) + replaced(csv(2), "0.0300,", ""), {"line 2:", "ends before"}));
  EXPECT_TRUE(refuses("a.csv", replaced(csv(1), ",1,", ",7,"), {"HandLeft state", "7"}));
  EXPECT_TRUE(refuses("a.csv", "at " + csv(2), {"line 1:", "'time'"}));
  EXPECT_TRUE(refuses("a.bvh", "HIERARCHY", {"a.bvh", ".skeleton"}));
  EXPECT_TRUE(refuses("a.skeleton", "1\n1\n5 0 0 0 0 0 0 0 0 2\n20\n", {"line 4:", "20 joints"}));
  EXPECT_TRUE(refuses("a.skeleton", "0\n", {"no frame"}));
  EXPECT_TRUE(refuses("a.json", "[{},\n{oops}]", {"a.json: line 2:", "not valid JSON"}));
  EXPECT_TRUE(refuses("a.json", R"({"name": 1})", {"no bodies"}));
  EXPECT_TRUE(refuses("a.json", std::string(100000, '['), {"nests deeper"}));
  EXPECT_TRUE(refuses("a.json", R"([{},{"joints":[1,2]}])", {"frame 2", "2 joints", "25"}));
  EXPECT_TRUE(refuses("a.json", replaced(landmarks(), R"("y":0,)", R"("y":0.6,)"), {"world"}));
  EXPECT_TRUE(fails_with([&] { read_recording(scratch / "no.csv", warnings); }, {"no.csv"}));
}

TEST_F(Recordings, NtuKeepsIdsHandsAndEmptyFrames) {
  const std::string text = "3\r\n2\r\n" + ntu_body(kLongId, 0) + ntu_body(kLongId + 1, 0) +
                           "0\r\n1\r\n" + ntu_body(5, 2);
  const Recording recording = read("a.skeleton", text);
  ASSERT_EQ(recording.frames(), 3);
  ASSERT_EQ(at(recording, 0).bodies().size(), 2U);
  EXPECT_EQ(frame.bodies()[1].id, kLongId + 1);
  EXPECT_EQ(frame.bodies()[0].hands, (std::array{HandState::kClosed, HandState::kOpen}));
  EXPECT_TRUE(at(recording, 1).bodies().empty());
  expect_joints(at(recording, 2).bodies()[0], 2);
  EXPECT_NEAR(frame.time, 2 / 30.0, 1e-9);

  EXPECT_EQ(read("a.skeleton", text.substr(0, text.size() - 50)).frames(), 2);
  EXPECT_TRUE(is_warned("cut short"));
  EXPECT_EQ(read("a.skeleton", "99999999999" + text).frames(), 3);
  EXPECT_TRUE(is_warned("declares"));
  const std::string seven = joined(
      7, [](int id) { return ntu_body(id, 0); }, "");
  EXPECT_EQ(at(read("a.skeleton", "1 7 " + seven), 0).bodies().size(), 6U);
  EXPECT_TRUE(is_warned("more than six"));
}

TEST_F(Recordings, KinectronGathersThePeopleOfOneMoment) {
  const auto entry = [](std::uint64_t id, int index, int time) {
    return kinectron_body(id, index, fmt::format(R"(,"record_timestamp":{})", time));
  };
  const std::string text = fmt::format("[{},{},{},{}]", entry(kLongId, 0, 10), entry(7, 0, 11),
                                       entry(kLongId, 1, 43), entry(7, 2, 77));
  const Recording recording = read("a.json", text);
  ASSERT_EQ(recording.frames(), 3);
  EXPECT_EQ(at(recording, 0).bodies().size(), 2U);
  ASSERT_EQ(at(recording, 1).bodies().size(), 1U);
  EXPECT_EQ(frame.bodies()[0].id, kLongId);
  EXPECT_EQ(frame.bodies()[0].hands[0], HandState::kClosed);
  EXPECT_NEAR(frame.time, 0.043, 1e-9);
  expect_joints(frame.bodies()[0], 1);

  EXPECT_EQ(read("a.json", text.substr(0, text.size() - 99)).frames(), 2);
  EXPECT_TRUE(is_warned("cut short"));
}

TEST_F(Recordings, KinectronFramesHaveAFloor) {
  const std::string whole = fmt::format(
      R"({{"bodies":[{{"tracked":false}},{}],"floorClipPlane":{{"x":0,"y":0.8,"z":0.6,"w":1.5}}}})",
      kinectron_body(kLongId, 0));
  for (const std::string& text :
       {"[" + whole + "]", whole, R"([{"event":"bodyFrame","data":)" + whole + "}]"}) {
    ASSERT_EQ(at(read("a.json", text), 0).bodies().size(), 1U);
    EXPECT_TRUE(is_near(frame.floor.value_or(FloorPlane()).normal, {0, 0.8F, 0.6F}));
    EXPECT_EQ(frame.floor.value_or(FloorPlane()).height, 1.5F);
  }
}

TEST_F(Recordings, AzureJointsAreRenamedAndTurnedUpright) {
  const std::string rows = joined(32, [](int j) { return fmt::format("[{},500,2000]", 10 * j); });
  const std::string objects = joined(32, [](int j) {
    return fmt::format(R"({{"cameraX":{},"cameraY":500,"cameraZ":2000,"confidence":3}})", 10 * j);
  });
  for (const std::string& body : {R"({"body_id":4,"joint_positions":[)" + rows + "]}",
                                  R"({"id":4,"skeleton":{"joints":[)" + objects + "]}}"}) {
    const Recording recording = read(
        "a.json", R"({"bone_list":[["A","B"]],"frames":[{"bodies":[],"timestamp_usec":100000},)"
                  R"({"timestamp_usec":166667,"bodies":[)" +
                      body + R"(]}],"joint_names":["A"]})");
    ASSERT_EQ(recording.frames(), 2);
    EXPECT_EQ(recording.rate(), 15);
    const Body& read_body = at(recording, 1).bodies()[0];
    EXPECT_EQ(read_body.id, 4U);
    EXPECT_FALSE(frame.traits.confuses_front_and_back);
    for (const auto& [joint, index] : {std::pair(kSpineBase, 0),
                                       {kNeck, 3},
                                       {kShoulderLeft, 5},
                                       {kThumbLeft, 10},
                                       {kElbowRight, 13},
                                       {kHandTipRight, 16},
                                       {kHipLeft, 18},
                                       {kFootRight, 25},
                                       {kHead, 30}}) {
      EXPECT_TRUE(is_near(read_body.joints[joint].position, {-0.01F * index, -0.5F, 2}));
      EXPECT_EQ(read_body.joints[joint].state, kTracked);
    }
  }
}

TEST_F(Recordings, MediaPipeIsReadInItsUsualShapes) {
  const std::string one = landmarks();
  const std::string named = R"({"poseWorldLandmarks":)" + one + "}";
  const std::vector<std::pair<std::string, int>> shapes{
      {one, 1},
      {named, 1},
      {R"({"landmarks":[[]],"worldLandmarks":[)" + one + "]}", 1},
      {"[null,[],{}," + one + "]", 4},
      {named + "\n" + named + "\n", 2},
      {R"({"frames":[{"pose_world_landmarks":{"landmark":)" + one + "}}]}", 1},
      {"[" + replaced(landmarks("[{},{},{},{}]"), "[0,-0.65", "[NaN,NaN") + "]", 1}};
  for (const auto& [text, frames] : shapes) {
    const Recording recording = read("a.json", text);
    ASSERT_EQ(recording.frames(), frames) << text.substr(0, 40);
    ASSERT_EQ(at(recording, frames - 1).bodies().size(), 1U);
    const Body& body = frame.bodies()[0];
    EXPECT_FALSE(frame.traits.has_room_position);
    EXPECT_TRUE(is_near(body.joints[kShoulderLeft].position, {-0.2F, 0.5F, 0}));
    EXPECT_TRUE(is_near(body.joints[kKneeRight].position, {0.1F, -0.2F, 0}));
    EXPECT_EQ(body.joints[kKneeLeft].state, kInferred);
    EXPECT_EQ(body.joints[kAnkleLeft].state, kNotTracked);
    EXPECT_EQ(body.joints[kHipLeft].state, kInferred);
  }
  EXPECT_EQ(read("a.json", R"({"frames":[)" + one + "," + one + R"(],"fps":24})").rate(), 24);
  const auto timed = [&](int time) {
    return fmt::format(R"({{"timestamp":{},"worldLandmarks":[{},{}]}})", time, one, one);
  };
  const Recording pair = read("a.jsonl", timed(1000) + timed(1040));
  EXPECT_EQ(pair.rate(), 25);
  EXPECT_EQ(at(pair, 1).bodies().size(), 2U);
}

TEST(Landmarks, TheFaceGivesTheTurnOfTheHead) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Quat turn = random.rotation();
    const Vec3 flip(-1, -1, 1);
    std::array<PoseLandmark, kMediaPipeLandmarks> marks;
    for (int index = 0; index < 33; ++index)
      marks[index] = {flip * (turn * (flip * landmark(index)))};
    EXPECT_TRUE(is_near(from_mediapipe(1, marks).head.value_or(kNoRotation), turn, 1e-3F));
  }
  EXPECT_FALSE(from_mediapipe(1, std::array<PoseLandmark, kMediaPipeLandmarks>()).head);
}

SourceFrame full_frame(int index) {
  SourceFrame frame;
  frame.time = 1e9 + index / 30.0;
  frame.traits.confuses_front_and_back = false;
  frame.floor = FloorPlane{kUp, 0.75F};
  Body sensed{
      .id = kLongId, .hands = {HandState::kLasso, HandState::kOpen}, .head = yaw_rotation(1)};
  for (int joint = 0; joint < kBodyJointCount; ++joint) {
    sensed.joints[joint] = {place_of(joint, index), joint == 7 ? kInferred : kTracked};
  }
  frame.add(sensed);
  HumanoidPose pose;
  pose[Bone::kRightLittleDistal] = yaw_rotation(0.5F);
  pose.pelvis = {1, 2, 3};
  frame.add({.id = kLongId + 1, .pose = pose});
  frame.expressions.set("笑い", 0.25F);
  return frame;
}

std::string own_recording(const Scratch& scratch, int frames) {
  const Path path = scratch / fmt::format("own-{}", frames);
  Recorder recorder(path);
  for (int index = 0; index < frames; ++index) recorder.add(full_frame(index));
  return read_file(path);  // While it is still open, as after a kill.
}

TEST_F(Recordings, OwnRecordingsKeepEverythingUnderAnyName) {
  const Recording recording = read("misnamed.csv", own_recording(scratch, 3));
  ASSERT_EQ(recording.frames(), 3);
  ASSERT_EQ(at(recording, 2).bodies().size(), 2U);
  EXPECT_EQ(frame.time, 1e9 + 2 / 30.0);
  EXPECT_FALSE(frame.traits.confuses_front_and_back);
  EXPECT_EQ(frame.floor.value_or(FloorPlane()).height, 0.75F);
  const Body& sensed = frame.bodies()[0];
  expect_joints(sensed, 2);
  EXPECT_EQ(sensed.id, kLongId);
  EXPECT_EQ(sensed.hands[0], HandState::kLasso);
  EXPECT_EQ(sensed.head, yaw_rotation(1));
  const HumanoidPose pose = frame.bodies()[1].pose.value_or(HumanoidPose());
  EXPECT_EQ(pose[Bone::kRightLittleDistal], yaw_rotation(0.5F));
  EXPECT_EQ(pose.pelvis, Vec3(1, 2, 3));
  ASSERT_EQ(frame.expressions.entries().size(), 1U);
  EXPECT_EQ(frame.expressions.entries()[0].name(), "笑い");
  EXPECT_EQ(count_allocations([&] { recording.get(1, frame); }), 0);
  EXPECT_TRUE(fails_with([&] { Recorder(scratch / "misnamed.csv"); }, {"never replaces"}));
}

TEST_F(Recordings, OwnRecordingsLoseOnlyWhatIsCutOrDamaged) {
  const std::size_t two = own_recording(scratch, 2).size();
  std::string bytes = own_recording(scratch, 3);
  for (std::size_t size = two + 1; size < bytes.size(); size += 97) {
    EXPECT_EQ(read("a.track", bytes.substr(0, size)).frames(), 2);
    EXPECT_TRUE(is_warned("cut short"));
  }
  bytes[two - 100] ^= 1;
  const Recording damaged = read("a.track", bytes);
  ASSERT_EQ(damaged.frames(), 2);
  EXPECT_TRUE(is_warned("damaged"));
  expect_joints(at(damaged, 1).bodies()[0], 2);
  bytes[8] = 2;
  EXPECT_TRUE(refuses("a.track", bytes, {"version 2"}));
}

TEST_F(Recordings, ScrambledFilesAreReadOrRefused) {
  Random random(2);
  int refused = 0;
  for (const auto& [name, text] : {std::pair("a.csv", csv(2)),
                                   {"a.skeleton", "1 1 " + ntu_body(1, 0)},
                                   {"a.json", "[" + kinectron_body(1, 0) + "]"},
                                   {"b.json", landmarks("[{},{},{},{}]")},
                                   {"a.track", own_recording(scratch, 1)}}) {
    for (int trial = 0; trial < 60; ++trial) {
      std::string scrambled = text;
      scrambled[random.below(std::ssize(text))] = "[]{},\"9-e \n"[random.below(11)];
      try {
        EXPECT_GT(read(name, scrambled).frames(), 0);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Recordings, RealFilesStandUprightWithLeftOnTheLeft) {
  SKIP_WITHOUT_REAL_DATA();
  for (const auto& [name, frames] : {std::pair("kinect_reader/Ges01_wavehand.csv", 154),
                                     {"kinect_reader/joints.csv", 371},
                                     {"kinectron/recorded_skeleton.json", 286},
                                     {"mediapipe/world_landmarks_one_frame.json", 1}}) {
    const Recording recording = read_recording(real_data("trackers") / name, warnings);
    EXPECT_EQ(recording.frames(), frames);
    EXPECT_EQ(recording.rate(), 30) << name;
    const PerJoint<SensedJoint>& joints = at(recording, 0).bodies()[0].joints;
    EXPECT_LT(joints[kShoulderLeft].position.x, joints[kShoulderRight].position.x) << name;
    EXPECT_GT(joints[kHead].position.y, joints[kSpineBase].position.y + 0.5F) << name;
  }
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace limber::test
