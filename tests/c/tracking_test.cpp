#include <chrono>
#include <thread>

#include "authoring/samples/performers.h"
#include "runtime/track/performer_avatar.h"
#include "runtime/track/tracker.h"
#include "tests/c/props.h"

#ifdef _WIN32
#include <windows.h>

#include "tests/kinect/stand_in/stand_in.h"
#endif

namespace limber::test {
namespace {

TEST(CTracker, PosesAvatarsAsCppDoes) {
  const Rig host = host_rig(cpp_motion().rig);
  const int joints = host.skeleton.size();
  const auto tracker = make(limber_tracker_create, limber_tracker_destroy);
  const auto avatar = make(limber_avatar_create, limber_avatar_destroy, c_rig(host).get(), 0);
  const auto cpp = std::make_unique<Tracker>();
  PerformerAvatar cpp_avatar(host);
  SamplePerformers people;
  TrackerFrame frame;
  CPose pose(joints);
  Pose expected(joints);
  for (int tick = 0; tick < 240; ++tick) {
    people.next(frame);
    const LimberFrame written = c_frame(frame);
    OK(limber_tracker_push(tracker.get(), &written));
    OK(tick < 200 ? limber_tracker_advance(tracker.get(), 1.F / 30)
                  : limber_tracker_catch_up(tracker.get()));
    const LimberAvatarFlags flags = tick / 30;
    OK(limber_avatar_pose(avatar.get(), tracker.get(), 0, flags, pose.data(), joints));
    cpp->push(frame);
    tick < 200 ? cpp->advance(1.F / 30) : cpp->catch_up();
    cpp_avatar.settings = {(flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0};
    cpp_avatar.pose((*cpp)[0], expected);
    for (int joint = 0; joint < joints; ++joint) {
      ASSERT_TRUE(is_near(from_c(pose[joint].rotation), expected[joint].rotation, 1e-3F)) << tick;
    }
  }
  LimberPerformer performer;
  OK(limber_tracker_performer(tracker.get(), 0, &performer));
  EXPECT_EQ(performer.presence, LIMBER_PERFORMER_LIVE);
  EXPECT_EQ(performer.id, (*cpp)[0].id);
  EXPECT_TRUE(is_near(from_c(performer.joints[LIMBER_BODY_THUMB_RIGHT].position),
                      (*cpp)[0].joints[BodyJoint::kThumbRight].position));
  LimberTransform sensor;
  OK(limber_tracker_sensor(tracker.get(), &sensor));
  EXPECT_TRUE(is_near(from_c(sensor.position), cpp->sensor().position));
}

TEST(CTracker, PassesOnAReadyMadePoseAndRefusesABadFrame) {
  const Rig& rig = cpp_motion().rig;
  const auto tracker = make(limber_tracker_create, limber_tracker_destroy);
  const auto avatar = make(limber_avatar_create, limber_avatar_destroy, c_rig(rig).get(), 0);
  const Quat raised = glm::angleAxis(1.F, kForward);
  LimberHumanoidPose solved{};
  solved.rotations[LIMBER_BONE_LEFT_UPPER_ARM] = to_c(raised);
  solved.pelvis.y = solved.pelvis_height = 0.9F;
  auto frame = defaults(limber_frame_defaults);
  frame.body_count = 1;
  frame.bodies[0].pose = &solved;
  for (; frame.time < 1; frame.time += 0.03) OK(limber_tracker_push(tracker.get(), &frame));
  OK(limber_tracker_catch_up(tracker.get()));
  CPose pose(rig.skeleton.size());
  OK(limber_avatar_pose(avatar.get(), tracker.get(), 0, 0, pose.data(), pose.size()));
  EXPECT_TRUE(
      is_near(from_c(pose[rig.humanoid.bones[Bone::kLeftUpperArm]].rotation), raised, 0.01F));

  EXPECT_TRUE(
      refused(limber_avatar_pose(avatar.get(), tracker.get(), 6, 0, pose.data(), pose.size()),
              {"slot is 6"}));
  frame.bodies[0] = {};
  frame.bodies[0].joints[3].state = 258;
  EXPECT_TRUE(refused(limber_tracker_push(tracker.get(), &frame), {"state"}));
  frame.body_count = 7;
  EXPECT_TRUE(refused(limber_tracker_push(tracker.get(), &frame), {"body_count is 7"}));
  frame.size = 0;
  EXPECT_TRUE(refused(limber_tracker_push(tracker.get(), &frame), {"size is 0"}));
}

#ifdef _WIN32

TEST(CKinect, GivesTheSensorsFrames) {
  Studio studio;
  SamplePerformers people;
  studio.frames.resize(60);
  for (TrackerFrame& frame : studio.frames) people.next(frame);
  studio.frames.erase(studio.frames.begin(), studio.frames.end() - 1);
  const HMODULE library =
      LoadLibraryW((Path(LIMBER_STAND_IN) / "Kinect20.dll").make_preferred().c_str());
  ASSERT_NE(library, nullptr);
  reinterpret_cast<void (*)(Studio*)>(
      reinterpret_cast<void*>(GetProcAddress(library, "stand_in_connect")))(&studio);
  const auto kinect = make(limber_kinect_create, limber_kinect_destroy, LIMBER_STAND_IN);
  studio.captured = 1;
  auto frame = defaults(limber_frame_defaults);
  LimberBool has_frame = false;
  for (int wait = 0; wait < 3000 && !has_frame; ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    OK(limber_kinect_poll(kinect.get(), &frame, &has_frame));
  }
  const std::span<const Body> seen = std::as_const(studio.frames[0]).bodies();
  ASSERT_TRUE(has_frame && frame.body_count > 0);
  ASSERT_EQ(frame.body_count, std::ssize(seen));
  const Body& first = *std::ranges::find(seen, frame.bodies[0].id, &Body::id);
  EXPECT_EQ(from_c(frame.bodies[0].joints[LIMBER_BODY_HEAD].position),
            first.joints[BodyJoint::kHead].position);
  LimberKinectStatus status = -1;
  const char* sentence = "";
  OK(limber_kinect_status(kinect.get(), &status, &sentence));
  EXPECT_STREQ(sentence, status == LIMBER_KINECT_RECEIVING ? "Receiving" : "Waiting for frames");
}

#else

TEST(CKinect, SaysThatItNeedsWindows) {
  LimberKinect* kinect = nullptr;
  EXPECT_TRUE(refused(limber_kinect_create(nullptr, &kinect), {"only on Windows"},
                      LIMBER_ERROR_UNAVAILABLE));
}

#endif

}  // namespace
}  // namespace limber::test
