#include "authoring/formats/recordings/recording.h"
#include "authoring/samples/locomotion.h"
#include "runtime/core/statistics.h"
#include "tests/track/studio.h"

namespace limber::test {
namespace {

using enum Bone;

Quat turn(float degrees, const Vec3& axis) { return glm::angleAxis(degrees * kDegree, axis); }

Vec3 direction_of(const Transform& from, const Transform& to) {
  return glm::normalize(to.position - from.position);
}

Bone next_of(Bone bone) { return static_cast<Bone>(static_cast<int>(bone) + 1); }

// Stands, walks to the side and away from the sensor, runs back and stops.
const Clip& round_trip() {
  static const Clip clip = generate_locomotion("round trip", Course{{},
                                                                    {1, {1.2F, 0, 0}},
                                                                    {3, {0, 0, -1.2F}},
                                                                    {6, {-1.2F, 0, 0}},
                                                                    {9, {0.4F, 0, 2.6F}},
                                                                    {10.5F},
                                                                    {13}})
                               .clip;
  return clip;
}

struct Score {
  float direction = 0;
  float rotation = 0;
  float trunk = 0;
  float path = 0;
  float slide = 0;  // Of the stiller ball of a foot, while the true one stands.
  float lowest = 1;
  float highest_support = 0;
  int flips = 0;
};

Score follow(Studio& studio, const Clip& clip) {
  Score score;
  const float share = 2.F / static_cast<float>(clip.frames());
  Vec3 origin(0);
  for (int frame = 0; frame < clip.frames(); frame += 2) {
    Pose solved = studio.solved;
    Pose truth = studio.truth;
    studio.show(studio.see(clip[frame]));
    if (frame == 0) {
      origin = studio[kHips].position - studio.real(kHips).position;
      continue;
    }
    for (const Bone bone : kLongBones) {
      score.rotation += studio.error(bone) * share / 8;
      score.direction +=
          angle_between(direction_of(studio[bone], studio[next_of(bone)]),
                        direction_of(studio.real(bone), studio.real(next_of(bone)))) /
          kDegree * share / 8;
      const float extra =
          angle_between(studio[bone].rotation, studio.in(solved, bone).rotation) -
          angle_between(studio.real(bone).rotation, studio.in(truth, bone).rotation);
      score.flips += extra > 30 * kDegree ? 1 : 0;
    }
    for (const Bone bone : {kHips, kUpperChest, kHead})
      score.trunk += studio.error(bone) * share / 3;
    score.path +=
        glm::distance(studio[kHips].position - origin, studio.real(kHips).position) * share;
    float slide = 1;
    for (const Bone toes : {kLeftToes, kRightToes}) {
      score.lowest = std::min(score.lowest, studio[toes].position.y);
      if (glm::distance(studio.real(toes).position, studio.in(truth, toes).position) > 1e-4F)
        continue;
      slide = std::min(slide,
                       glm::length(flat(studio[toes].position - studio.in(solved, toes).position)));
      score.highest_support =
          std::max(score.highest_support,
                   std::min(studio[kLeftToes].position.y, studio[kRightToes].position.y));
    }
    if (slide < 1) score.slide += slide / kFrameTime * share;
  }
  return score;
}

TEST(Solver, FollowsANoisyPersonWhoTurnsAway) {
  Studio studio({.noise = 1});
  const Score score = follow(studio, round_trip());
  EXPECT_LT(score.direction, 2.5F);
  EXPECT_LT(score.rotation, 8);
  EXPECT_LT(score.trunk, 8);
  EXPECT_LT(score.path, 0.05F);
  EXPECT_EQ(score.flips, 0);
  EXPECT_LT(score.slide, 0.02F);
  EXPECT_GT(score.lowest, 0);
  EXPECT_LT(score.highest_support, 0.06F);
}

TEST(Solver, FindsTheTiltOfTheSensorFromTheFeet) {
  for (const float pitch : {-0.3F, 0.F, 0.5F}) {
    Studio studio({.position = {0.5F, 2, 4}, .pitch = pitch});
    follow(studio, round_trip());
    const Transform& sensor = studio.tracker->sensor();
    EXPECT_NEAR((sensor.rotation * kForward).y, -std::sin(pitch), 0.01F);
    EXPECT_NEAR((sensor.rotation * kLeft).y, 0, 0.01F);
    EXPECT_NEAR(sensor.position.y, 2, 0.05F);
    EXPECT_NEAR(studio.slot(0).joints[BodyJoint::kAnkleLeft].position.y, 0.08F, 0.04F);
  }
}

TEST(Solver, TakesTheFloorThatTheSourceGivesAndKeepsIt) {
  Studio studio({.pitch = 0.3F, .noise = 0});
  Pose leaning = studio.standing();
  studio.in(leaning, kHips).rotation = turn(15, kLeft);
  studio.frame.floor = FloorPlane{{0, std::cos(0.3F), -std::sin(0.3F)}, 1.4F};
  studio.show(studio.see(leaning));
  studio.frame.floor = FloorPlane{Vec3(0), 0};
  studio.show(studio.see(leaning), 60);
  EXPECT_LT(studio.error(kHips), 2);
  EXPECT_NEAR(studio.tracker->sensor().position.y, 1.4F, 1e-3F);
}

// A Kinect V2 puts the hips a hand's breadth too low, and level with the base of the spine.
TEST(Solver, StandsUprightOnHipsThatAreReportedTooLow) {
  Studio studio({.pitch = 0, .noise = 0});
  Body body = studio.see(studio.standing());
  body.joints[BodyJoint::kSpineBase].position += Vec3(0, -0.17F, 0.035F);
  for (const BodyJoint hip : {BodyJoint::kHipLeft, BodyJoint::kHipRight})
    body.joints[hip].position.y -= 0.13F;
  studio.show(body, 30);
  EXPECT_NEAR(studio[kHips].position.y, 0.965F, 0.01F);
  EXPECT_NEAR(studio[kLeftFoot].position.y, 0.08F, 0.01F);
  EXPECT_LT(studio.error(kHips), 5);
}

TEST(Solver, TurnsPelvisAndChestApartAndBendsTheWholeSpine) {
  Studio studio;
  Pose pose = studio.standing();
  studio.show(studio.see(pose), 60);
  for (const Bone bone : {kSpine, kChest, kUpperChest})
    studio.in(pose, bone).rotation = turn(12, kUp) * turn(12, kLeft);
  studio.show(studio.see(pose), 30);
  EXPECT_LT(studio.error(kHips), 4);
  for (const Bone bone : {kSpine, kChest, kUpperChest})
    EXPECT_LT(studio.error(bone), 9) << name_of(bone);
}

TEST(Solver, TurnsTheHeadAsTheSensorSaysOrElseAsItLeans) {
  Studio studio({.pitch = 0, .noise = 0});
  studio.frame.floor = FloorPlane{kUp, 1.4F};
  Pose pose = studio.standing();
  studio.show(studio.see(pose), 60);
  const Quat upright = studio[kHead].rotation;
  studio.in(pose, kNeck).rotation = turn(25, kLeft);
  studio.show(studio.see(pose), 60);
  EXPECT_TRUE(is_near(studio[kHead].rotation, turn(25, kLeft) * upright, 3 * kDegree));

  studio.in(pose, kHead).rotation = turn(40, kUp);
  studio.see(pose);
  studio.show(studio.sensor.see(studio.truth), 30);
  EXPECT_LT(studio.error(kHead), 2);
}

TEST(Solver, RollsTheHandAfterTheThumbAndCurlsItsFingers) {
  Studio studio;
  Pose pose = studio.standing();
  studio.in(pose, kRightLowerArm).rotation = turn(80, kUp) * turn(60, kLeft);
  studio.in(pose, kLeftHand).rotation = turn(-35, kForward);
  Body body = studio.see(pose);
  body.hands = {HandState::kOpen, HandState::kClosed};
  studio.show(body, 60);
  EXPECT_LT(studio.error(kRightHand), 15);
  EXPECT_LT(studio.error(kLeftHand), 10);
  const auto curl = [&](Bone hand, Bone finger) {
    return angle_between(studio[hand].rotation, studio[finger].rotation) / kDegree;
  };
  EXPECT_LT(curl(kLeftHand, kLeftIndexIntermediate), 10);
  EXPECT_GT(curl(kRightHand, kRightIndexIntermediate), 150);
  body.hands[1] = HandState::kLasso;
  studio.show(body, 20);
  EXPECT_LT(curl(kRightHand, kRightIndexIntermediate), 10);
  EXPECT_GT(curl(kRightHand, kRightLittleIntermediate), 150);
}

// A straight arm has no bend plane, and a shortest arc has no twist where it points backward.
TEST(Solver, TwistStaysContinuousRoundTheWholeReachOfAStraightArm) {
  Studio studio({.noise = 1});
  Pose pose = studio.standing();
  studio.in(pose, kLeftLowerArm).rotation = kNoRotation;
  for (int frame = 0; frame < 480; ++frame) {
    const float share = static_cast<float>(frame) / 480;
    studio.in(pose, kLeftUpperArm).rotation =
        turn(1440 * share, kLeft) * turn(-110 * share, kForward);
    const Quat before = studio[kLeftUpperArm].rotation;
    const Quat hand_before = studio[kLeftLowerArm].rotation;
    studio.show(studio.see(pose));
    if (frame == 0) continue;
    ASSERT_LT(angle_between(before, studio[kLeftUpperArm].rotation), 30 * kDegree) << frame;
    ASSERT_LT(angle_between(hand_before, studio[kLeftLowerArm].rotation), 30 * kDegree) << frame;
  }
}

TEST(Solver, KeepsKneesAndElbowsFromBendingBackward) {
  Studio studio;
  studio.frame.traits.confuses_front_and_back = false;
  Pose pose = studio.standing();
  studio.in(pose, kLeftLowerLeg).rotation = turn(-50, kLeft);
  studio.in(pose, kLeftLowerArm).rotation = turn(50, kUp);
  studio.show(studio.see(pose), 30);
  const HumanoidPose& solved = studio.slot(0).posture.pose;
  EXPECT_LT((solved[kLeftLowerLeg] * -kUp).z, 0.25F);
  EXPECT_GT((solved[kLeftLowerArm] * kLeft).z, -0.25F);
}

TEST(Solver, IgnoresASpikeButFollowsARealMove) {
  Studio studio;
  Pose pose = studio.standing();
  const Body still = studio.see(pose);
  studio.show(still, 30);
  const Vec3 hand = studio[kLeftHand].position;
  Body spiked = still;
  spiked.joints[BodyJoint::kWristLeft].position += Vec3(0.2F, 0.1F, -0.2F);
  studio.show(spiked);
  for (int frame = 0; frame < 10; ++frame) {
    EXPECT_TRUE(is_near(studio[kLeftHand].position, hand, 0.01F));
    studio.show(still);
  }
  // A punch: the forearm comes up in a tenth of a second.
  for (const float bend : {25.F, 60.F, 90.F, 90.F, 90.F, 90.F}) {
    studio.in(pose, kLeftLowerArm).rotation = turn(-bend, kUp);
    studio.show(studio.see(pose));
  }
  EXPECT_LT(angle_between(direction_of(studio[kLeftLowerArm], studio[kLeftHand]),
                          direction_of(studio.real(kLeftLowerArm), studio.real(kLeftHand))),
            10 * kDegree);
}

TEST(Solver, CorrectsItselfWhenSomebodyComesInFacingAway) {
  const Clip away = generate_locomotion("away", Course{{0, {0, 0, -1.2F}}, {5}}).clip;
  Studio studio({.noise = 1});
  for (int frame = 90; frame < 200; frame += 2) studio.show(studio.see(away[frame]));
  EXPECT_LT(studio.error(kHips), 15);
}

TEST(Solver, JumpsAndLands) {
  Studio studio({.noise = 1});
  Pose pose = studio.standing();
  for (int frame = 0; frame < 30; ++frame) studio.show(studio.see(pose));
  const float standing = studio.in(pose, kHips).position.y;
  float highest = 0;
  for (int frame = 0; frame < 40; ++frame) {
    const float time = static_cast<float>(frame) * kFrameTime;
    studio.in(pose, kHips).position.y = standing + std::max(0.F, time * (2.4F - 4.9F * time));
    studio.show(studio.see(pose));
    highest = std::max(highest, studio[kLeftFoot].position.y);
  }
  EXPECT_NEAR(highest, 0.08F + 0.294F, 0.06F);
  EXPECT_NEAR(studio[kLeftFoot].position.y, 0.08F, 0.015F);
}

TEST(Solver, StandsOnTheFloorWithNoPlaceInTheRoom) {
  Studio studio({.pitch = 0, .noise = 0});
  studio.frame.traits = {.confuses_front_and_back = false, .has_room_position = false};
  Pose pose = studio.standing();
  Vec3 foot(0);
  for (int frame = 0; frame < 90; ++frame) {
    const float bend = 50 * glm::smoothstep(30.F, 60.F, static_cast<float>(frame));
    for (int side = 0; side < 2; ++side) {
      studio.in(pose, on_side(kLeftUpperLeg, side)).rotation = turn(-bend * 1.3F, kLeft);
      studio.in(pose, on_side(kLeftLowerLeg, side)).rotation = turn(bend * 1.8F, kLeft);
      studio.in(pose, on_side(kLeftFoot, side)).rotation = turn(-bend * 0.5F, kLeft);
    }
    Body body = studio.see(pose);
    const Vec3 hips = body.joints[BodyJoint::kSpineBase].position;
    for (SensedJoint& joint : body.joints) joint.position -= hips;
    studio.show(body);
    if (frame == 29) foot = studio[kLeftFoot].position;
  }
  EXPECT_NEAR(foot.y, 0.08F, 0.01F);
  EXPECT_TRUE(is_near(studio[kLeftFoot].position, foot, 0.02F));
  EXPECT_NEAR(studio[kHips].position.y, 0.68F, 0.04F);
}

TEST(Solver, StandsWhileTheLegsAreOutOfView) {
  Studio studio;
  Random random(3);
  Pose pose = studio.standing();
  studio.in(pose, kLeftUpperArm).rotation = kNoRotation;
  for (int frame = 0; frame < 90; ++frame) {
    Body body = studio.see(pose);
    for (const BodyJoint joint :
         {BodyJoint::kKneeLeft, BodyJoint::kAnkleLeft, BodyJoint::kFootLeft}) {
      for (int side = 0; side < 2; ++side) {
        body.joints[on_side(joint, side)] = {
            body.joints[BodyJoint::kSpineBase].position + random.vector(0.7F),
            TrackingState::kInferred};
      }
    }
    studio.show(body);
    ASSERT_NEAR(studio[kHips].position.y, 0.965F, 0.01F);
    ASSERT_LT(studio.error(kRightLowerLeg), 15);
  }
  EXPECT_LT(studio.error(kLeftUpperArm), 15);
}

// The root mean square about a straight line through half a second, and how far that line goes.
std::pair<float, float> shake_and_drift(std::span<const Vec3> path) {
  Vec3 mean(0);
  Vec3 slope(0);
  for (int index = 0; index < 15; ++index) mean += path[index] / 15.F;
  for (int index = 0; index < 15; ++index)
    slope += (path[index] - mean) * (static_cast<float>(index - 7) / 280);
  float sum = 0;
  for (int index = 0; index < 15; ++index)
    sum += length_squared(path[index] - mean - slope * static_cast<float>(index - 7));
  return {std::sqrt(sum / 15), glm::length(slope) * 14};
}

struct Stillness {
  void add(std::span<const Vec3> read, std::span<const Vec3> solved) {
    for (std::size_t start = 0; start + 15 <= read.size(); ++start) {
      const auto [shake, drift] = shake_and_drift(read.subspan(start));
      if (drift > 0.01F) continue;
      raw.push_back(shake);
      ours.push_back(shake_and_drift(solved.subspan(start)).first);
      slide += glm::length(flat(solved[start + 8] - solved[start + 7])) / kFrameTime;
    }
  }
  [[nodiscard]] float ratio() const { return quantile(ours, 0.5F) / quantile(raw, 0.5F); }

  std::vector<float> raw;
  std::vector<float> ours;
  float slide = 0;
};

TEST(Solver, SteadiesRealRecordings) {
  SKIP_WITHOUT_REAL_DATA();
  const std::array<std::pair<BodyJoint, Bone>, 4> ends{{{BodyJoint::kWristLeft, kLeftHand},
                                                        {BodyJoint::kWristRight, kRightHand},
                                                        {BodyJoint::kAnkleLeft, kLeftFoot},
                                                        {BodyJoint::kAnkleRight, kRightFoot}}};
  Stillness hands;
  Stillness feet;
  for (const char* name :
       {"kinect_reader/Ges01_wavehand.csv", "kinect_reader/Ges02_balancinghands.csv",
        "kinect_reader/Ges04_comehere.csv", "kinect_reader/Ges05_demopoint.csv",
        "kinect_reader/joints.csv", "kinectron/recorded_skeleton.json"}) {
    Warnings warnings;
    const Recording recording = read_recording(real_data("trackers") / name, warnings);
    Studio studio;
    SourceFrame frame;
    std::array<std::vector<Vec3>, 4> read;
    std::array<std::vector<Vec3>, 4> solved;
    for (int index = 0; index < recording.frames(); ++index) {
      recording.get(index, frame);
      Pose before = studio.solved;
      studio.tracker->push(frame);
      studio.tracker->catch_up();
      studio.pose_avatar();
      for (const Bone bone : kLongBones) {
        const float step =
            index == 0 ? 0 : angle_between(studio[bone].rotation, studio.in(before, bone).rotation);
        EXPECT_LT(step, 30 * kDegree) << name << " frame " << index << " " << name_of(bone);
      }
      for (int end = 0; end < 4; ++end) {
        read[end].push_back(frame.bodies()[0].joints[ends[end].first].position);
        solved[end].push_back(studio[ends[end].second].position);
      }
    }
    for (int end = 0; end < 4; ++end) (end < 2 ? hands : feet).add(read[end], solved[end]);
    // In one of these, a leg that flickers would make the whole body bob.
    Stillness own;
    for (int end = 0; end < 2; ++end) own.add(read[end], solved[end]);
    EXPECT_LT(own.ratio(), 1) << name;
  }
  EXPECT_LT(hands.ratio(), 1.F / 3);
  EXPECT_LT(feet.ratio(), 1.F / 3);
  EXPECT_LT(feet.slide / static_cast<float>(feet.raw.size()), 0.01F);
}

}  // namespace
}  // namespace limber::test
