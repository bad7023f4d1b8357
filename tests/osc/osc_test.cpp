#include <fmt/core.h>

#include <map>

#include "authoring/samples/mannequin.h"
#include "devices/osc/listener.h"
#include "devices/vmc/sender.h"
#include "tests/support/osc/packets.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

using enum Bone;

constexpr std::uint64_t kLongId = 72057594037928243;

Body person(std::uint64_t id, float height) {
  Body body{.id = id};
  for (int joint = 0; joint < kBodyJointCount; ++joint) {
    body.joints[joint] = {{0.1F * joint, height, 2},
                          joint == 7 ? TrackingState::kInferred : TrackingState::kTracked};
  }
  return body;
}

std::string unity_transform(const char* kind, const char* name, const Vec3& p, const Quat& q) {
  return osc_message(fmt::format("/VMC/Ext/{}/Pos", kind),
                     {name, p.x, p.y, p.z, q.x, q.y, q.z, q.w});
}

class Osc : public ::testing::Test {
 protected:
  void send(const std::string& packet) { decoder.read(packet, now, keep); }
  void send(const Body& body) {
    for (const std::string& message : kinect_messages(body)) send(message);
  }
  void pause(double seconds) { decoder.pause(now += seconds, keep); }

  osc::Decoder decoder;
  std::vector<SourceFrame> frames;
  FrameSink keep = [this](const SourceFrame& frame) { frames.push_back(frame); };
  double now = 10;
};

TEST_F(Osc, KinectBodiesOfOneMomentMakeOneFrame) {
  send(person(kLongId, 1));
  send(person(kLongId + 1, 2));
  pause(0.001);
  EXPECT_TRUE(frames.empty());
  pause(0.002);
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_EQ(frames[0].time, 10);
  ASSERT_EQ(frames[0].bodies().size(), 2U);
  const Body& second = frames[0].bodies()[1];
  EXPECT_EQ(second.id, kLongId + 1);
  EXPECT_EQ(second.joints[BodyJoint::kThumbRight].position, Vec3(0.1F * 24, 2, 2));
  EXPECT_EQ(second.joints[BodyJoint::kThumbRight].state, TrackingState::kTracked);
  EXPECT_EQ(second.joints[BodyJoint::kHandLeft].state, TrackingState::kInferred);
  EXPECT_EQ(second.hands, (std::array{HandState::kClosed, HandState::kOpen}));

  // A hiccup between two people does not part them, and one who has left is not waited for long.
  send(person(kLongId, 1));
  pause(0.01);
  send(person(kLongId + 1, 2));
  send(person(kLongId, 3));
  pause(0.03);
  ASSERT_EQ(frames.size(), 3U);
  EXPECT_EQ(frames[1].bodies().size(), 2U);
  ASSERT_EQ(frames[2].bodies().size(), 1U);
  EXPECT_EQ(frames[2].bodies()[0].joints[0].position.y, 3);
  EXPECT_EQ(decoder.status(now), SourceStatus::kReceiving);
  EXPECT_EQ(decoder.status(now + 5), SourceStatus::kWaiting);
}

TEST_F(Osc, ASeventhPersonIsLeftOut) {
  for (int id = 7; id > 0; --id) send(osc_bundle({osc_bundle(kinect_messages(person(id, 1)))}));
  pause(0.1);
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_EQ(frames[0].bodies().size(), 6U);
  EXPECT_EQ(std::ranges::count(frames[0].bodies(), 7U, &Body::id), 0);
}

TEST_F(Osc, MediaPipeTakesAnyTypeOfNumber) {
  std::vector<Argument> arguments{3};
  for (int index = 0; index < 33; ++index) {
    arguments.insert(arguments.end(), {0.25F * index, -0.5, 0, 1.0F});
  }
  send(osc_message("/mediapipe/pose", arguments));
  arguments.pop_back();
  send(osc_message("/mediapipe/pose", arguments));
  pause(0.1);
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_FALSE(frames[0].traits.has_room_position);
  EXPECT_EQ(frames[0].bodies()[0].id, 3U);
  EXPECT_EQ(frames[0].bodies()[0].joints[BodyJoint::kWristLeft].position, Vec3(-3.75F, 0.5F, 0));
}

TEST_F(Osc, VmcComesOutOfUnitysSpace) {
  // In Unity a quarter turn about +Y faces +X, which is the character's right.
  const Quat quarter = glm::angleAxis(kPi / 2, kUp);
  const Quat about_z = glm::angleAxis(kPi / 2, kForward);
  send(osc_bundle({unity_transform("Root", "root", {2, 0, 3}, quarter),
                   unity_transform("Bone", "Hips", {0, 1, 0}, kNoRotation),
                   unity_transform("Bone", "LeftUpperLeg", {-0.1F, -0.05F, 0}, kNoRotation),
                   unity_transform("Bone", "RightUpperLeg", {0.1F, -0.05F, 0}, kNoRotation),
                   unity_transform("Bone", "LeftUpperArm", {}, about_z),
                   unity_transform("Bone", "LeftThumbProximal", {}, quarter),
                   unity_transform("Bone", "Head", {}, Quat(NAN, 0, 0, 0)),
                   unity_transform("Bone", "Tail", {}, quarter),
                   osc_message("/VMC/Ext/Blend/Val", {"Joy", 0.5F}),
                   osc_message("/VMC/Ext/Blend/Apply", {}),
                   osc_message("/VMC/Ext/Blend/Val", {"Joy", 0.75F})}));
  pause(0.1);
  ASSERT_EQ(frames.size(), 1U);
  const HumanoidPose pose = frames[0].bodies()[0].pose.value_or(HumanoidPose());
  EXPECT_TRUE(is_near(pose.pelvis, {-2, 0.95F, 3}));
  EXPECT_TRUE(is_near(pose[kHips] * kForward, -kLeft));
  // Unity's left arm lies along -X, and this turn lowers it.
  EXPECT_TRUE(is_near(pose[kLeftUpperArm] * kLeft, -kUp));
  EXPECT_TRUE(is_near(pose[kLeftThumbMetacarpal], glm::conjugate(quarter)));
  EXPECT_EQ(pose[kHead], kNoRotation);
  ASSERT_EQ(frames[0].expressions.entries().size(), 1U);
  EXPECT_EQ(frames[0].expressions.entries()[0].weight, 0.5F);

  pause(5);
  send(osc_message("/VMC/Ext/Blend/Apply", {}));
  pause(0.01);
  ASSERT_EQ(frames.size(), 2U);
  EXPECT_TRUE(frames[1].bodies().empty());
  EXPECT_EQ(frames[1].expressions.entries()[0].weight, 0.75F);
}

TEST_F(Osc, MalformedAndEndlessPacketsDoNoHarm) {
  std::string deep = kinect_messages(person(1, 1))[0];
  for (int level = 0; level < 2000; ++level) deep = osc_bundle({deep});
  for (const std::string& packet :
       {deep, std::string(), std::string("#bundle\0", 8), osc_bundle({"/a"}) + "\x7F\xFF\xFF\xFF",
        osc_message("/bodies/1/joints/Head", {"x", 1, 2, 3}), osc_message("/other", {1})}) {
    send(packet);
  }
  pause(0.1);
  EXPECT_TRUE(frames.empty());
  EXPECT_EQ(decoder.status(now), SourceStatus::kNotUnderstood);

  Random random(1);
  int delivered = 0;
  const FrameSink check = [&](const SourceFrame& frame) {
    ++delivered;
    for (const Body& body : frame.bodies()) {
      for (const SensedJoint& joint : body.joints) ASSERT_TRUE(is_finite(joint.position));
      const HumanoidPose pose = body.pose.value_or(HumanoidPose());
      ASSERT_TRUE(is_finite(pose.pelvis) && is_finite(pose[kHips]));
    }
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string packet = osc_bundle(
        {osc_message(fmt::format("/bodies/{}/joints/Head", trial), {1.F, 2.F, 3.F, "Tracked"}),
         osc_message("/VMC/Ext/Blend/Val", {std::to_string(trial), 1.F}),
         unity_transform("Bone", "Hips", kUp, kNoRotation),
         osc_message("/VMC/Ext/Blend/Apply", {})});
    for (int left = random.below(6); left > 0; --left) {
      packet[random.below(std::ssize(packet))] = static_cast<char>(random.below(256));
    }
    packet.resize(packet.size() - random.below(2) * random.below(40));
    decoder.read(packet, now += 1e-4, check);
  }
  EXPECT_GT(delivered, 5000);
  pause(1);
  frames.clear();
  send(person(kLongId, 1));
  pause(0.1);
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_EQ(frames[0].bodies()[0].id, kLongId);
  EXPECT_EQ(frames[0].expressions.entries().size(), Expressions::kMost);
}

TEST(Endpoints, AreOnLoopbackUnlessNamed) {
  EXPECT_EQ(to_text(parse_endpoint("", 5)), "127.0.0.1:5");
  EXPECT_EQ(to_text(parse_endpoint("9000", 5)), "127.0.0.1:9000");
  EXPECT_EQ(to_text(parse_endpoint(":9000", 5)), "127.0.0.1:9000");
  EXPECT_EQ(to_text(parse_endpoint("127.0.0.2", 5)), "127.0.0.2:5");
  EXPECT_EQ(to_text(parse_endpoint("127.0.0.2:65535", 5)), "127.0.0.2:65535");
  for (const char* text : {"0", "65536", "127.0.0.1:x", "127.0.0.1:-1"}) {
    EXPECT_TRUE(fails_with([&] { parse_endpoint(text, 5); }, {"1 to 65535"})) << text;
  }
  EXPECT_TRUE(fails_with([] { parse_endpoint("[::1]:5", 5); }, {"IPv4"}));
  const OscListener listener{Endpoint()};
  EXPECT_EQ(listener.local().address, Endpoint::kLoopback);
  EXPECT_TRUE(fails_with([&] { OscListener{listener.local()}; }, {"cannot listen on 127.0.0.1:"}));
}

// The mannequin, built facing backwards with every joint's axes turned at random.
Rig awkward_rig() {
  Rig rig = mannequin_rig();
  Random random(3);
  Pose world = to_world(rig.skeleton, rig.humanoid.reference);
  for (Transform& joint : world) joint.rotation = random.rotation();
  rig.humanoid.reference = to_local(rig.skeleton, world);
  std::vector<Joint> joints = rig.skeleton.joints();
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    joints[joint].rest = rig.humanoid.reference[joint];
  }
  joints[0].rest = Transform{.rotation = yaw_rotation(kPi)} * joints[0].rest;
  rig.skeleton = Skeleton(std::move(joints));
  return rig;
}

TEST(Vmc, WhatIsSentIsUnitysAndReadsBack) {
  const Rig plain = mannequin_rig();
  const Rig rig = awkward_rig();
  Random random(2);
  Pose local = plain.humanoid.reference;
  for (Transform& joint : local) joint.rotation = random.rotation();
  local[0].position += Vec3(1, 0, 2);
  Pose world = to_world(plain.skeleton, local);
  const Pose axes = to_world(rig.skeleton, rig.humanoid.reference);
  for (std::size_t joint = 0; joint < world.size(); ++joint)
    world[joint].rotation *= axes[joint].rotation;
  Expressions face;
  for (int index = 0; index < 52; ++index) face.set(fmt::format("shape{}", index), index / 64.F);

  const UdpSocket receiver{Endpoint()};
  VmcSender sender(receiver.local(), rig, true);
  EXPECT_EQ(count_allocations([&] { sender.send(1.5, world, true, face); }), 0);

  osc::Decoder decoder;
  SourceFrame frame;
  const FrameSink keep = [&](const SourceFrame& next) { frame = next; };
  std::map<std::string, std::array<float, 7>> bones;
  std::vector<char> buffer(UdpSocket::kLargestPacket);
  for (double time = 0; time == 0;) {
    receiver.wait(5000);
    const std::span<char> packet = receiver.receive(buffer).value_or(std::span<char>());
    ASSERT_FALSE(packet.empty());
    EXPECT_LE(packet.size(), 1472U);
    EXPECT_TRUE(liblo_reads_bundle({packet.data(), packet.size()}));
    decoder.read(packet, 0, keep);
    osc::for_each_message(packet, [&](const osc::Message& message) {
      if (message.address() == "/VMC/Ext/T") time = message.number(0).value_or(0);
      if (message.address() != "/VMC/Ext/Bone/Pos") return;
      EXPECT_TRUE(message.numbers(1, bones[std::string(message.text(0).value_or(""))]));
    });
  }
  EXPECT_EQ(std::ssize(bones), rig.skeleton.size());
  EXPECT_NEAR(bones["LeftLowerArm"][0], -0.285F, 1e-4F);
  EXPECT_NEAR(bones["Hips"][0], -1, 1e-4F);
  EXPECT_TRUE(bones.contains("RightThumbIntermediate"));

  decoder.pause(1, keep);
  ASSERT_EQ(frame.bodies().size(), 1U);
  const HumanoidPose pose = frame.bodies()[0].pose.value_or(HumanoidPose());
  for (const Bone bone : kAllBones) {
    if (!rig.humanoid.bones.has(bone)) continue;
    EXPECT_TRUE(is_near(pose[bone], local[rig.humanoid.bones[bone]].rotation, 1e-3F));
  }
  EXPECT_TRUE(is_near(pose.pelvis, between_legs(rig.humanoid.bones, world), 1e-4F));
  EXPECT_NEAR(pose.pelvis_height, 0.925F, 0.002F);
  ASSERT_EQ(frame.expressions.entries().size(), 52U);
  EXPECT_EQ(frame.expressions.entries()[51].weight, 51 / 64.F);
}

std::string message_of_every_type() {
  lo_message message = lo_message_new();
  lo_blob blob = lo_blob_new(5, "bytes");
  lo_message_add(message, "ihfdsSbTFNIct", -7, -(std::int64_t{1} << 40), 0.25, -1e100, "four", "",
                 blob, 'c', lo_timetag{1, 2});
  lo_message_add_int32(message, 9);
  lo_blob_free(blob);
  return serialised(message, "/all");
}

TEST(OscMessage, HoldsWhatLibloWrote) {
  const std::string bytes = message_of_every_type();
  const osc::Message message = osc::Message::parse(bytes).value_or(osc::Message());
  EXPECT_EQ(message.address(), "/all");
  ASSERT_EQ(message.size(), 14);
  EXPECT_EQ(message.number(0), -7);
  EXPECT_EQ(message.number(1), -0x1p40);
  EXPECT_EQ(message.number(2), 0.25);
  EXPECT_EQ(message.number(3), -1e100);
  EXPECT_EQ(message.text(4), "four");
  EXPECT_EQ(message.text(5), "");
  EXPECT_EQ(message.number(13), 9);
  for (int index = 6; index < 13; ++index)
    EXPECT_FALSE(message.number(index) || message.text(index));
}

TEST(OscMessage, IsWholeOrNothing) {
  const std::string bytes = message_of_every_type();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(osc::Message::parse(std::string_view(bytes).substr(0, size))) << size;
  EXPECT_FALSE(osc::Message::parse(bytes + std::string(4, '\0')));
  EXPECT_FALSE(osc::Message::parse({"/a\0\0,b\0\0\xFF\xFF\xFF\xFF", 12}));
  EXPECT_FALSE(osc::Message::parse({"/a\0\0,?\0\0", 8}));
}

}  // namespace
}  // namespace limber::test
