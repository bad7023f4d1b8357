#include <thread>

#include "runtime/match/crowd.h"
#include "runtime/match/motion_file.h"
#include "runtime/rig/retargeter.h"
#include "tests/c/calls.h"

namespace limber::test {
namespace {

LimberCharacterSettings in_world() {
  auto settings = defaults(limber_character_defaults);
  settings.world_pose = true;
  return settings;
}

Vec3 stick(int frame, int character = 0) {
  const int leg = frame / 50;
  return 1.2F * yaw_direction(static_cast<float>(2 * leg + character));
}

TEST(CMotion, TellsItsTagsAndRefusesDamage) {
  const auto motion = c_motion();
  LimberMotionInfo info;
  OK(limber_motion_info(motion.get(), &info));
  EXPECT_EQ(info.tag_count, 2);
  EXPECT_TRUE(info.is_humanoid);
  EXPECT_NEAR(info.top_speed, 2, 0.4F);
  const char* name = nullptr;
  OK(limber_motion_tag_name(motion.get(), 1, &name));
  EXPECT_STREQ(name, "lunge");
  EXPECT_TRUE(refused(limber_motion_tag_name(motion.get(), 2, &name), {"index is 2", "0 to 1"}));
  LimberTags tag = 0;
  EXPECT_TRUE(refused(limber_motion_find_tag(motion.get(), "{fly}", &tag), {"'{fly}'"},
                      LIMBER_ERROR_UNAVAILABLE));

  LimberMotion* damaged = nullptr;
  EXPECT_TRUE(refused(limber_motion_load(motion_file().data(), 5000, "cut.limber", &damaged),
                      {"cut.limber", "promises"}, LIMBER_ERROR_DATA));
  std::string long_name;
  for (int letter = 0; letter < 2000; ++letter) long_name += "\xC3\xA9";
  EXPECT_EQ(limber_motion_load("", 0, ("a" + long_name).c_str(), &damaged), LIMBER_ERROR_DATA);
  EXPECT_EQ(limber_motion_load("", 0, long_name.c_str(), &damaged), LIMBER_ERROR_DATA);
  EXPECT_TRUE(std::string_view(limber_last_error()).ends_with("\xC3\xA9"));
  EXPECT_EQ(limber_motion_load("", 0, std::string(3000, '\x80').c_str(), &damaged),
            LIMBER_ERROR_DATA);
  EXPECT_STREQ(limber_last_error(), "");
}

TEST(CCharacter, GivesTheVeryPosesOfCpp) {
  const LimberCharacterSettings settings = in_world();
  const auto in_the_world = c_character(c_motion().get(), nullptr, &settings);
  const auto local = c_character(c_motion().get());
  Crowd cpp(cpp_motion(), 1);
  CPose pose(joint_count());
  for (int frame = 0; frame < 200; ++frame) {
    cpp[0].steer(stick(frame));
    cpp.update(0, 1, kStep);
    OK(limber_character_steer(in_the_world.get(), to_c(stick(frame)), LIMBER_FACE_TRAVEL));
    OK(limber_character_update(in_the_world.get(), kStep, pose.data(), joint_count()));
    ASSERT_TRUE(is_same(pose, cpp.pose(0))) << frame;
    OK(limber_character_steer(local.get(), to_c(stick(frame)), LIMBER_FACE_TRAVEL));
    OK(limber_character_update(local.get(), kStep, pose.data(), joint_count()));
    ASSERT_TRUE(is_same(pose, to_local(cpp_motion().rig.skeleton, cpp.pose(0)))) << frame;
  }
}

TEST(CCharacter, GivesOnePoseInEverySpace) {
  const auto motion = c_motion();
  const auto host = c_rig(host_rig(cpp_motion().rig));
  LimberMotionInfo info;
  OK(limber_motion_info(motion.get(), &info));
  for (const LimberRig* rig : {info.rig, static_cast<const LimberRig*>(host.get())}) {
    CPose first;
    for (int space = 0; space < 4; ++space) {
      auto settings = defaults(limber_character_defaults);
      settings.world_pose = space & 1;
      settings.about_root = space >> 1;
      const auto character = c_character(motion.get(), rig, &settings);
      OK(limber_character_teleport(character.get(), {3, 20, -5}, 1));
      OK(limber_character_steer(character.get(), {1, 0, -0.5F}, LIMBER_FACE_TRAVEL));
      CPose pose(joint_count());
      const LimberCharacterState state = run_for(character.get(), 2, pose);
      EXPECT_NEAR(state.root.y, 20, 1e-4);
      if (!settings.world_pose) limber_pose_to_world(rig, pose.data(), pose.data(), joint_count());
      if (first.empty()) first = pose;
      const Transform root{Vec3(from_c(state.root)), from_c(state.rotation)};
      for (int joint = 0; joint < joint_count(); ++joint) {
        const Transform placed = (settings.about_root ? root : Transform()) * from_c(pose[joint]);
        ASSERT_TRUE(is_near(placed.position, from_c(first[joint].position), 1e-3F)) << space;
      }
    }
  }
}

TEST(CCharacter, MovesInItsRigsUnitWithFeetThatStay) {
  Rig tall = host_rig(cpp_motion().rig);
  std::vector<Joint> joints = tall.skeleton.joints();
  for (Joint& joint : joints) joint.rest.position *= 100;
  tall.skeleton = Skeleton(joints);
  const LimberCharacterSettings settings = in_world();
  const auto character = c_character(c_motion().get(), c_rig(tall).get(), &settings);
  CPose pose(joint_count());
  OK(limber_character_steer(character.get(), {0, 0, 110}, LIMBER_FACE_TRAVEL));
  const LimberCharacterState walking = run_for(character.get(), 3, pose);
  EXPECT_NEAR(walking.scale, 84, 1);
  LimberPlace ahead;
  float facing = 1;
  OK(limber_character_predict(character.get(), 1, &ahead, &facing));
  EXPECT_NEAR(ahead.z - walking.position.z, 110, 0.1);

  float slid = 0;
  int planted = 0;
  for (int frame = 0; frame < 120; ++frame) {
    const Vec3 before = from_c(pose[joint_of(Bone::kLeftToes)].position);
    if ((run_for(character.get(), kStep, pose).contacts & 3) != 3) continue;
    slid += glm::length(flat(from_c(pose[joint_of(Bone::kLeftToes)].position) - before));
    ++planted;
  }
  ASSERT_GT(planted, 10);
  EXPECT_LT(slid / planted / kStep, 8);

  OK(limber_character_go_to(character.get(), {200, 0, 500}, 2, 120));
  const LimberCharacterState there = run_for(character.get(), 6, pose);
  EXPECT_FALSE(there.is_under_way);
  EXPECT_TRUE(is_near(Vec3(from_c(there.position)), {200, 0, 500}, 2));
  EXPECT_NEAR(there.facing, 2, 0.3F);
}

TEST(CCharacter, FollowsAPathThatItsHostHasLetGoOf) {
  const auto character = c_character(c_motion().get(), c_rig(host_rig(cpp_motion().rig)).get());
  const auto other = c_character(c_motion().get());
  const std::array<LimberWaypoint, 3> corners{
      {{{0, 0, 0}, 1, LIMBER_FACE_TRAVEL}, {{0, 0, 2}, 1, LIMBER_FACE_TRAVEL}, {{2, 0, 2}, 1, 0}}};
  CPose pose(joint_count());
  for (int turn = 0; turn < 2; ++turn) {
    const auto path =
        make(limber_path_create, limber_path_destroy, character.get(), corners.data(), 3, nullptr);
    float seconds = 0;
    OK(limber_path_duration(path.get(), &seconds));
    EXPECT_NEAR(seconds, 5, 1);
    OK(limber_character_follow(character.get(), path.get()));
    EXPECT_TRUE(refused(limber_character_follow(other.get(), path.get()), {"another size"}));
    EXPECT_TRUE(run_for(character.get(), 1, pose).is_under_way);
  }
  EXPECT_TRUE(is_near(Vec3(from_c(run_for(character.get(), 9, pose).position)), {2, 0, 2}, 0.03F));
}

TEST(CCharacter, UsesTagsAndActions) {
  const auto motion = c_motion();
  const auto character = c_character(motion.get());
  LimberTags brisk = 0;
  LimberTags lunge = 0;
  OK(limber_motion_find_tag(motion.get(), "brisk", &brisk));
  OK(limber_motion_find_tag(motion.get(), "lunge", &lunge));
  OK(limber_character_use_tags(character.get(), brisk, 0));
  EXPECT_EQ(limber_character_use_tags(character.get(), brisk, brisk), LIMBER_ERROR_UNAVAILABLE);
  OK(limber_character_use_tags(character.get(), 0, 0));
  EXPECT_TRUE(refused(limber_character_start_action(character.get(), brisk, nullptr), {"no action"},
                      LIMBER_ERROR_UNAVAILABLE));
  const LimberPlace spot{0.5, 0, 1.5};
  OK(limber_character_start_action(character.get(), lunge, &spot));
  EXPECT_TRUE(refused(limber_character_start_action(character.get(), lunge, nullptr),
                      {"is playing"}, LIMBER_ERROR_UNAVAILABLE));
  CPose pose(joint_count());
  LimberCharacterState state{};
  do {
    state = run_for(character.get(), kStep, pose);
  } while (state.is_in_action);
  EXPECT_TRUE(is_near(Vec3(from_c(state.root)), {0.5F, 0, 1.5F}, 0.3F));
}

TEST(CCharacter, ClimbsTheHostsSlopeAndStopsAtItsWall) {
  double wall = 4;
  const LimberGround ground{
      &wall,
      [](void*, const LimberPlace* place, double* height, LimberVec3* normal) {
        *height = 0.2 * place->z;
        *normal = {0, 1, -0.2F};
      },
      [](void* user, const LimberPlace*, LimberPlace* to) {
        to->z = std::min(to->z, *static_cast<double*>(user));
      }};
  const LimberCharacterSettings settings = in_world();
  const auto character =
      c_character(c_motion().get(), c_rig(host_rig(cpp_motion().rig)).get(), &settings);
  OK(limber_character_set_ground(character.get(), &ground));
  OK(limber_character_steer(character.get(), {0, 0, 1.1F}, LIMBER_FACE_TRAVEL));
  CPose pose(joint_count());
  EXPECT_TRUE(
      is_near(Vec3(from_c(run_for(character.get(), 7, pose).position)), {0, 0.8F, 4}, 0.04F));
  const LimberVec3 toes = pose[joint_of(Bone::kLeftToes)].position;
  EXPECT_NEAR(toes.y, 0.2F * toes.z + 0.03F, 0.05F);

  OK(limber_character_set_ground(character.get(), nullptr));
  OK(limber_character_steer(character.get(), {}, LIMBER_FACE_TRAVEL));
  OK(limber_character_correct(character.get(), {0, 2, 3.9}));
  EXPECT_NEAR(run_for(character.get(), 1, pose).root.y, 2, 1e-4);
}

TEST(CCharacter, RefusesBadArguments) {
  const auto motion = c_motion();
  const auto character = c_character(motion.get());
  CPose pose(joint_count() + 1);
  EXPECT_TRUE(refused(limber_character_update(character.get(), kStep, nullptr, joint_count()),
                      {"limber_character_update: pose is null"}));
  EXPECT_TRUE(refused(limber_character_update(character.get(), kStep, pose.data(), pose.size()),
                      {"count is 53, and must be 52"}));
  EXPECT_TRUE(
      refused(limber_character_update(character.get(), NAN, pose.data(), joint_count()), {"dt"}));
  EXPECT_TRUE(refused(limber_character_steer(character.get(), {NAN, 0, 0}, 0), {"finite"}));
  EXPECT_TRUE(refused(limber_character_set_detail(character.get(), 3), {"detail"}));

  LimberCharacter* made = nullptr;
  LimberCharacterSettings settings{};
  EXPECT_TRUE(refused(limber_character_create(motion.get(), nullptr, &settings, &made),
                      {"size is 0", "defaults"}));
  EXPECT_TRUE(refused(limber_character_defaults(&settings, sizeof settings - 4), {"size is"}));
  settings = defaults(limber_character_defaults);
  settings.blend_half_life = -1;
  EXPECT_TRUE(
      refused(limber_character_create(motion.get(), nullptr, &settings, &made), {"half-lives"}));
}

constexpr int kCrowd = 70;

void march(LimberCrowd* crowd, int first, int count, CPose& poses) {
  const std::size_t joints = poses.size() / kCrowd;
  std::vector<LimberVec3> velocities(count);
  for (int frame = 0; frame < 60; ++frame) {
    for (int index = 0; index < count; ++index)
      velocities[index] = to_c(stick(frame, first + index));
    OK(limber_crowd_steer(crowd, first, count, velocities.data(), nullptr));
    OK(limber_crowd_update(crowd, first, count, kStep, &poses[first * joints], count * joints));
  }
}

TEST(CCrowd, GivesThePosesOfCppAndSparesTheDistant) {
  const LimberCharacterSettings settings = in_world();
  const auto crowd =
      make(limber_crowd_create, limber_crowd_destroy, c_motion().get(), nullptr, &settings, kCrowd);
  CPose poses(kCrowd * joint_count());
  march(crowd.get(), 0, kCrowd, poses);
  Crowd cpp(cpp_motion(), kCrowd);
  for (int frame = 0; frame < 60; ++frame) {
    for (int index = 0; index < kCrowd; ++index) cpp[index].steer(stick(frame, index));
    cpp.update(0, kCrowd, kStep);
  }
  EXPECT_TRUE(is_same(poses, {cpp.pose(0).data(), poses.size()}));

  LimberCharacter* far = nullptr;
  OK(limber_crowd_character(crowd.get(), 1, &far));
  OK(limber_character_teleport(far, {500, 0, 0}, LIMBER_FACE_TRAVEL));
  limber_character_destroy(far);
  OK(limber_crowd_choose_detail(crowd.get(), 0, kCrowd, {0, 0, 0}, 25, 150));
  poses.assign(2 * joint_count(), {});
  OK(limber_crowd_update(crowd.get(), 0, 2, kStep, poses.data(), poses.size()));
  EXPECT_EQ(poses.front().scale.x, 1);
  EXPECT_EQ(poses.back().scale.x, 0);
  std::array<LimberCharacterState, 2> states{};
  OK(limber_crowd_states(crowd.get(), 0, 2, states.data()));
  EXPECT_EQ(states[1].detail, LIMBER_DETAIL_ROOT_ONLY);
  EXPECT_TRUE(refused(limber_crowd_states(crowd.get(), kCrowd - 1, 2, states.data()), {"within"}));
  EXPECT_TRUE(refused(limber_crowd_states(crowd.get(), 1, INT32_MAX, states.data()), {"within"}));
}

TEST(CCrowd, TwoThreadsOnOneMotionFileGiveThePosesOfOne) {
  const auto motion = c_motion();
  const auto rig = c_rig(host_rig(cpp_motion().rig));
  const auto new_crowd = [&] {
    return make(limber_crowd_create, limber_crowd_destroy, motion.get(), rig.get(), nullptr,
                kCrowd);
  };
  CPose alone(kCrowd * joint_count());
  march(new_crowd().get(), 0, kCrowd, alone);

  // Each thread has half of one crowd, a crowd of its own, and an error of its own.
  const auto shared = new_crowd();
  CPose halves(alone.size());
  const auto work = [&](int first, int count) {
    const LimberResult result = limber_crowd_update(shared.get(), first, 99, 0, halves.data(), 0);
    march(shared.get(), first, count, halves);
    CPose own(alone.size());
    march(new_crowd().get(), 0, kCrowd, own);
    EXPECT_TRUE(is_same(own, border::view(alone.data(), alone.size())));
    EXPECT_TRUE(refused(result, {"from " + std::to_string(first)}));
  };
  std::thread second(work, 33, kCrowd - 33);
  work(0, 33);
  second.join();
  EXPECT_TRUE(is_same(halves, border::view(alone.data(), alone.size())));
}

}  // namespace
}  // namespace limber::test
