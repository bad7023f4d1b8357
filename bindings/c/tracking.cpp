// Frames, the tracker, its avatars and the Kinect.

#include "bindings/c/handles.h"
#include "devices/kinect/kinect.h"
#include "runtime/track/performer_avatar.h"
#include "runtime/track/tracker.h"

using namespace limber;
using namespace limber::border;

struct LimberTracker {
  Tracker tracker;
  TrackerFrame frame;
};

struct LimberAvatar {
  PerformerAvatar avatar;
  int joints;
};

struct LimberKinect {
  explicit LimberKinect(const KinectRuntime& runtime) : source(open_kinect(runtime)) {}

  LiveSource source;
  SourceFrame frame;
};

namespace {

static_assert(LIMBER_MOST_BODIES == TrackerFrame::kMostBodies &&
              LIMBER_BODY_JOINT_COUNT == kBodyJointCount);
static_assert(LIMBER_PERFORMER_FADING == static_cast<int>(PerformerStatus::kFading));
static_assert(LIMBER_KINECT_NO_SERVICE == static_cast<int>(SourceStatus::kNoService));

bool has_known_states(const LimberBody& body) {
  const auto is_joint = [](const LimberSensedJoint& joint) {
    return joint.state >= 0 && joint.state <= LIMBER_JOINT_TRACKED;
  };
  const auto is_hand = [](LimberHandState hand) { return hand >= 0 && hand <= LIMBER_HAND_LASSO; };
  return std::ranges::all_of(body.joints, is_joint) && std::ranges::all_of(body.hands, is_hand);
}

HumanoidPose read_pose(const LimberHumanoidPose& given) {
  HumanoidPose pose;
  for (const Bone bone : kAllBones) {
    const Quat rotation = from_c(given.rotations[to_c(bone)]);
    if (rotation != Quat(0, 0, 0, 0)) pose[bone] = rotation;
  }
  pose.pelvis = from_c(given.pelvis);
  pose.pelvis_height = given.pelvis_height;
  return pose;
}

Body read_body(const LimberBody& given) {
  Body body{.id = given.id};
  if (given.pose != nullptr) {
    body.pose = read_pose(*given.pose);
    return body;
  }
  std::ranges::transform(given.joints, body.joints.begin(), [](const LimberSensedJoint& joint) {
    return SensedJoint{from_c(joint.position), static_cast<TrackingState>(joint.state)};
  });
  body.hands = {static_cast<HandState>(given.hands[0]), static_cast<HandState>(given.hands[1])};
  if (is_rotation(from_c(given.head))) body.head = tidied(from_c(given.head));
  return body;
}

void write_joints(const PerJoint<SensedJoint>& joints, LimberSensedJoint* written) {
  std::ranges::transform(joints, written, [](const SensedJoint& joint) {
    return LimberSensedJoint{to_c(joint.position), static_cast<LimberJointState>(joint.state)};
  });
}

void write_frame(const TrackerFrame& frame, LimberFrame& written) {
  const FloorPlane floor = frame.floor.value_or(FloorPlane{Vec3(0)});
  written.time = frame.time;
  written.floor_normal = to_c(floor.normal);
  written.floor_height = floor.height;
  written.confuses_front_and_back = frame.traits.confuses_front_and_back;
  written.has_room_position = frame.traits.has_room_position;
  written.body_count = 0;
  for (const Body& body : frame.bodies()) {
    LimberBody& next = written.bodies[written.body_count++];
    next.id = body.id;
    next.pose = nullptr;
    write_joints(body.joints, next.joints);
    for (int side = 0; side < 2; ++side) {
      next.hands[side] = static_cast<LimberHandState>(body.hands[side]);
    }
    next.head = to_c(body.head.value_or(Quat(0, 0, 0, 0)));
  }
}

}  // namespace

LimberResult limber_frame_defaults(LimberFrame* frame, size_t size) {
  LimberFrame empty{};
  write_frame({}, empty);
  return give_defaults(__func__, frame, size, empty);
}

LimberResult limber_tracker_create(LimberTracker** tracker) {
  LIMBER_MAKES(tracker);
  return guard(__func__, [&] { *tracker = new LimberTracker; });
}

void limber_tracker_destroy(LimberTracker* tracker) { delete tracker; }

LimberResult limber_tracker_push(LimberTracker* tracker, const LimberFrame* frame) {
  LIMBER_NEEDS(tracker, frame);
  LIMBER_SIZED(frame);
  LIMBER_INDEX(frame->body_count, LIMBER_MOST_BODIES + 1);
  TrackerFrame& read = tracker->frame;
  read.clear();
  read.time = frame->time;
  read.traits = {frame->confuses_front_and_back != 0, frame->has_room_position != 0};
  read.floor.reset();
  if (const Vec3 normal = from_c(frame->floor_normal); normal != Vec3(0)) {
    read.floor = {normal, frame->floor_height};
  }
  for (const LimberBody& body : std::span(frame->bodies, frame->body_count)) {
    LIMBER_REQUIRE(body.pose != nullptr || has_known_states(body),
                   "body {} has a joint or a hand whose state is out of range", body.id);
    read.add(read_body(body));
  }
  tracker->tracker.push(read);
  return LIMBER_OK;
}

LimberResult limber_tracker_advance(LimberTracker* tracker, float dt) {
  LIMBER_NEEDS(tracker);
  LIMBER_REQUIRE(dt >= 0 && std::isfinite(dt), "dt is {}, and must be 0 or more", dt);
  tracker->tracker.advance(dt);
  return LIMBER_OK;
}

LimberResult limber_tracker_catch_up(LimberTracker* tracker) {
  LIMBER_NEEDS(tracker);
  tracker->tracker.catch_up();
  return LIMBER_OK;
}

LimberResult limber_tracker_performer(const LimberTracker* tracker, int32_t slot,
                                      LimberPerformer* performer) {
  LIMBER_NEEDS(tracker, performer);
  LIMBER_INDEX(slot, Tracker::kSlots);
  const Performer& shown = tracker->tracker[slot];
  performer->id = shown.id;
  performer->presence = static_cast<LimberPresence>(shown.status);
  performer->opacity = shown.opacity;
  performer->pelvis = to_c(shown.posture.pose.pelvis);
  performer->facing = facing_of(shown.posture.pose);
  write_joints(shown.joints, performer->joints);
  return LIMBER_OK;
}

LimberResult limber_tracker_sensor(const LimberTracker* tracker, LimberTransform* sensor) {
  LIMBER_NEEDS(tracker, sensor);
  *sensor = to_c(tracker->tracker.sensor());
  return LIMBER_OK;
}

LimberResult limber_avatar_create(const LimberRig* rig, LimberBool life_size,
                                  LimberAvatar** avatar) {
  LIMBER_MAKES(avatar);
  LIMBER_NEEDS(rig);
  return guard(__func__, [&] {
    *avatar = new LimberAvatar{PerformerAvatar(rig->humanoid(), life_size != 0), rig->joints()};
  });
}

void limber_avatar_destroy(LimberAvatar* avatar) { delete avatar; }

LimberResult limber_avatar_pose(LimberAvatar* avatar, const LimberTracker* tracker, int32_t slot,
                                LimberAvatarFlags flags, LimberTransform* local, int32_t count) {
  LIMBER_NEEDS(avatar, tracker, local);
  LIMBER_INDEX(slot, Tracker::kSlots);
  LIMBER_COUNT(count, avatar->joints);
  LIMBER_REQUIRE(flags < 2 * LIMBER_AVATAR_UPPER_BODY, "{} holds an unknown flag", flags);
  avatar->avatar.settings = {.mirror = (flags & LIMBER_AVATAR_MIRROR) != 0,
                             .in_place = (flags & LIMBER_AVATAR_IN_PLACE) != 0,
                             .upper_body = (flags & LIMBER_AVATAR_UPPER_BODY) != 0};
  avatar->avatar.pose(tracker->tracker[slot], view(local, count));
  return LIMBER_OK;
}

LimberResult limber_kinect_create(const char* folder, LimberKinect** kinect) {
  LIMBER_MAKES(kinect);
  const auto open = [&] {
    *kinect = new LimberKinect(load_kinect_runtime(folder != nullptr ? folder : ""));
  };
  return guard(__func__, open, LIMBER_ERROR_UNAVAILABLE);
}

void limber_kinect_destroy(LimberKinect* kinect) { delete kinect; }

LimberResult limber_kinect_poll(LimberKinect* kinect, LimberFrame* frame, LimberBool* has_frame) {
  LIMBER_NEEDS(kinect, frame, has_frame);
  LIMBER_SIZED(frame);
  *has_frame = kinect->source.poll(0, kinect->frame);
  if (*has_frame) write_frame(kinect->frame, *frame);
  return LIMBER_OK;
}

LimberResult limber_kinect_status(const LimberKinect* kinect, LimberKinectStatus* status,
                                  const char** sentence) {
  LIMBER_NEEDS(kinect, status);
  const SourceStatus now = kinect->source.status();
  *status = static_cast<LimberKinectStatus>(now);
  if (sentence != nullptr) *sentence = describe(now).data();
  return LIMBER_OK;
}
