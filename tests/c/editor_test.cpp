#include "runtime/match/motion_file.h"
#include "tests/c/calls.h"

namespace limber::test {
namespace {

class CEditor : public ::testing::Test {
 protected:
  CEditor() {
    take.name = "walk";
    take.joints = joints.data();
    take.joint_count = performance.clip.joints();
    take.poses = reinterpret_cast<const LimberTransform*>(performance.clip[0].data());
    take.frame_count = 900;
  }

  LimberResult bake_take() {
    LimberOutput* made = nullptr;
    const LimberResult result = limber_editor_bake(&take, 1, &settings, &made);
    output.reset(made);
    return result;
  }

  [[nodiscard]] std::string_view bytes() const {
    const void* data = nullptr;
    size_t size = 0;
    EXPECT_EQ(limber_editor_output_bytes(output.get(), &data, &size), LIMBER_OK);
    return {static_cast<const char*>(data), size};
  }

  [[nodiscard]] std::string report() const {
    const char* text = "";
    EXPECT_EQ(limber_editor_output_report(output.get(), &text), LIMBER_OK);
    return text;
  }

  // How far a character of the output gets in three seconds at a walk.
  [[nodiscard]] double distance_walked() const {
    const auto character = c_character(c_motion(bytes()).get());
    limber_character_steer(character.get(), {0, 0, 1.2F}, LIMBER_FACE_TRAVEL);
    CPose pose(joints.size());
    run_for(character.get(), 3, pose);
    return pose[0].position.z;
  }

  Performance performance = long_walk();
  std::vector<LimberJoint> joints = joints_of(performance.rig);
  LimberTake take = defaults(limber_editor_take_defaults);
  LimberBakeSettings settings = defaults(limber_editor_bake_defaults);
  Owned<LimberOutput> output{nullptr, limber_editor_output_destroy};
};

TEST_F(CEditor, BakesPosesWithTheirTagsAndFeatures) {
  const std::array tags{"calm"};
  const std::array<LimberFeature, 3> features{
      {{nullptr, LIMBER_BONE_LEFT_FOOT, LIMBER_FEATURE_JOINT_POSITION, 0, 1},
       {"rightFoot", LIMBER_BONE_NONE, LIMBER_FEATURE_JOINT_POSITION, 0, 1},
       {nullptr, LIMBER_BONE_NONE, LIMBER_FEATURE_TRAJECTORY_POSITION, 0.5F, 2}}};
  take.tags = tags.data();
  take.tag_count = 1;
  take.first_frame = 100;
  settings.features = features.data();
  settings.feature_count = 3;
  std::vector<float> shares;
  settings.user = &shares;
  settings.progress = [](void* user, float done, const char*) -> LimberBool {
    static_cast<std::vector<float>*>(user)->push_back(done);
    return true;
  };
  ASSERT_EQ(bake_take(), LIMBER_OK) << limber_editor_last_error();
  EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.front() == 0 && shares.back() == 1);
  EXPECT_TRUE(mentions(report(), {"52 joints", "Coverage"}));

  const Motion motion = load_motion(bytes(), "baked");
  EXPECT_EQ(motion.tags, std::vector<std::string>{"calm"});
  EXPECT_EQ(motion.segments[0].frames, 800);
  EXPECT_EQ(motion.space.features[1].joint, joint_of(Bone::kRightFoot));
  EXPECT_NEAR(distance_walked(), 3.13, 0.2);
}

TEST_F(CEditor, BakesARigThatIsNoHumanoid) {
  const std::array<int32_t, 2> feet{joint_of(Bone::kLeftFoot), joint_of(Bone::kRightFoot)};
  settings.feet = feet.data();
  settings.foot_count = 2;
  ASSERT_EQ(bake_take(), LIMBER_OK) << limber_editor_last_error();
  EXPECT_NEAR(distance_walked(), 3.13, 0.2);
  LimberCharacter* character = nullptr;
  EXPECT_TRUE(refused(limber_character_create(c_motion(bytes()).get(), c_rig(performance.rig).get(),
                                              nullptr, &character),
                      {"no humanoid"}, LIMBER_ERROR_DATA));
}

TEST_F(CEditor, StopsAtEveryStageWhenCancelled) {
  settings.progress = [](void* user, float, const char*) -> LimberBool {
    return (*static_cast<int*>(user))-- > 0;
  };
  for (int stage = 0; stage < 4; ++stage) {
    int calls_left = stage;
    settings.user = &calls_left;
    EXPECT_EQ(bake_take(), LIMBER_ERROR_CANCELLED);
    EXPECT_EQ(calls_left, -1);
    EXPECT_EQ(output, nullptr);
  }
}

TEST_F(CEditor, NamesTheTakeThatIsAtFault) {
  const auto fails = [&](std::initializer_list<std::string_view> parts) {
    EXPECT_EQ(bake_take(), LIMBER_ERROR_ARGUMENT);
    return mentions(limber_editor_last_error(), parts);
  };
  take.last_frame = 900;
  EXPECT_TRUE(fails({"walk:", "frames 0 to 899"}));
  take.is_action = true;
  EXPECT_TRUE(fails({"walk:", "needs a tag"}));
  performance.clip[7][1].position.x = NAN;
  EXPECT_TRUE(fails({"walk:", "frame 7 of 'spine'"}));
  take.size = 8;
  EXPECT_TRUE(fails({"size is 8"}));
}

TEST_F(CEditor, LearnsAFileThatPlaysBehindTheSameCalls) {
  ASSERT_EQ(bake_take(), LIMBER_OK) << limber_editor_last_error();
  const std::string searched(bytes());
  auto learning = defaults(limber_editor_learn_defaults);
  learning.minutes = 0.02F;
  LimberOutput* made = nullptr;
  ASSERT_EQ(limber_editor_learn(searched.data(), searched.size(), &learning, &made), LIMBER_OK)
      << limber_editor_last_error();
  output.reset(made);
  EXPECT_LT(bytes().size(), searched.size());
  EXPECT_TRUE(mentions(report(), {"cm off"}));
  EXPECT_NEAR(distance_walked(), 3.13, 0.3);

  EXPECT_EQ(limber_editor_learn(bytes().data(), bytes().size(), &learning, &made),
            LIMBER_ERROR_DATA);
  EXPECT_TRUE(mentions(limber_editor_last_error(), {"learned already"}));
  learning.minutes = 10;
  learning.progress = [](void*, float, const char* activity) -> LimberBool {
    return !std::string_view(activity).starts_with("Training");
  };
  EXPECT_EQ(limber_editor_learn(searched.data(), searched.size(), &learning, &made),
            LIMBER_ERROR_CANCELLED);
}

}  // namespace
}  // namespace limber::test
