#include <limits>

#include "authoring/assets/allowance.h"
#include "authoring/assets/cleanup.h"
#include "authoring/assets/posing.h"
#include "authoring/assets/take.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::fails_with;
using test::is_near;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

Animation keyed_at(const std::vector<float>& times) {
  JointTrack track{0};
  for (const float time : times) {
    track.position.times.push_back(time);
    track.position.values.emplace_back(time, 0, 0);
  }
  return {"move", {track}};
}

/// A triangle on a joint that hangs from a plain node, beside a camera.
Model small_model() {
  Model model;
  model.skeleton = Skeleton({{"Scene"}, {"Camera", 0}, {"Hips", 0, {{0, 1, 0}}}});
  model.is_joint = {false, false, true};
  Mesh& mesh = model.meshes.emplace_back();
  mesh.name = "Body";
  mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  mesh.indices = {0, 1, 2};
  return model;
}

TEST(Curve, HoldsItsEndsAndStepsAtTheKey) {
  const Curve<float> curve{Interpolation::kStep, {0.1F, 0.3F, 1}, {1, 2, 3}};
  EXPECT_EQ(sample(curve, -5), 1);
  EXPECT_EQ(sample(curve, 0.299), 1);
  EXPECT_EQ(sample(curve, 0.3), 2);
  EXPECT_EQ(sample(curve, 7), 3);
}

TEST(Curve, TurnsEvenlyTheShortWay) {
  const Curve<Quat> curve{Interpolation::kLinear, {0, 1}, {kNoRotation, -yaw_rotation(2.8F)}};
  EXPECT_TRUE(is_near(sample(curve, 0.25), yaw_rotation(0.7F)));
}

TEST(Curve, CubicKeysReproduceACubic) {
  const Curve<float> cube{Interpolation::kCubic, {1, 3}, {99, 1, 3, 27, 27, 99}};
  for (const double time : {1.0, 1.3, 2.0, 2.9})
    EXPECT_NEAR(sample(cube, time), time * time * time, 1e-4);
}

TEST(Animation, FindsItsRateFromRoundedOrMissingKeys) {
  for (const double rate : {24.0, 30.0, 60.0, 120.0}) {
    std::vector<float> times;
    for (int frame = 0; frame < 900; ++frame) {
      if (frame % 200 != 7)
        times.push_back(static_cast<float>(std::round((5 + frame / rate) * 1e4) / 1e4));
    }
    EXPECT_EQ(key_rate(keyed_at(times)), rate);
    const Clip clip = to_clip(keyed_at(times), Skeleton({{"Hips"}}));
    EXPECT_EQ(clip.frames(), 900);
    EXPECT_NEAR(clip[0][0].position.x, 5, 1e-5);
  }
}

TEST(Animation, SparseKeysBecomeFramesAndEndlessOnesAreRefused) {
  const Skeleton skeleton({{"Hips"}});
  const Clip clip = to_clip(keyed_at({0, 2}), skeleton);
  EXPECT_EQ(clip.frames(), 61);
  EXPECT_NEAR(clip[15][0].position.x, 0.5, 1e-5);
  EXPECT_EQ(to_clip(keyed_at({3}), skeleton).frames(), 1);
  EXPECT_TRUE(fails_with([&] { to_clip(keyed_at({0, 1e9F}), skeleton); }, {"move", "limit"}));
}

TEST(Animation, ClipsSurviveTheRoundTrip) {
  test::Random random(1);
  const Skeleton skeleton({{"Hips"}, {"Spine", 0, {{0, 1, 0}}}});
  Clip clip(2, 0, 50);
  for (int frame = 0; frame < 40; ++frame) {
    clip.append(
        Pose{{random.vector(), random.rotation()}, {{0, 1, 0}, random.rotation(), Vec3(2)}});
  }
  const Animation animation = to_animation(clip, skeleton, "dance");
  EXPECT_TRUE(animation.joints[1].position.times.empty());
  EXPECT_EQ(animation.joints[1].scale.times.size(), 1);
  const Clip back = to_clip(animation, skeleton);
  ASSERT_EQ(back.frames(), 40);
  for (int frame = 0; frame < 40; ++frame) {
    EXPECT_TRUE(is_near(back[frame][0].position, clip[frame][0].position));
    EXPECT_TRUE(is_near(back[frame][1].rotation, clip[frame][1].rotation));
  }
}

TEST(Animation, AStillClipKeepsItsLength) {
  EXPECT_DOUBLE_EQ(time_range(to_animation(Clip(1, 61, 30), Skeleton({{"Hips"}}), "still")).end, 2);
}

TEST(Take, HoldsTheJointsAndWhatTheyHangFrom) {
  Model model = small_model();
  model.known_bones[Bone::kHips] = 2;
  const Take take = to_take(model, Animation{"rest"});
  ASSERT_EQ(take.skeleton.size(), 2);
  EXPECT_EQ(take.skeleton[1].name, "Hips");
  EXPECT_EQ(take.known_bones[Bone::kHips], 1);
  EXPECT_TRUE(is_near(take.clip[0][1].position, {0, 1, 0}));
  EXPECT_TRUE(is_near(to_model(take, 0.01F).skeleton[1].rest.position, {0, 0.01F, 0}));
}

TEST(Take, ThatIsTooLongNamesItsFile) {
  Model model = small_model();
  model.name = "hero.glb";
  EXPECT_TRUE(fails_with([&] { to_take(model, keyed_at({0, 1e9F})); }, {"hero.glb", "limit"}));
}

TEST(Posing, MorphsBeforeItSkins) {
  Model model = small_model();
  Mesh& mesh = model.meshes[0];
  mesh.morphs.push_back({"wide", {Vec3(0), Vec3(2, 0, 0), Vec3(0)}, {}});
  EXPECT_FALSE(posed_bounds(model, rest_pose(model), Meshes::kSkinned));
  mesh.skin = Skin{{2}, {Mat4(1)}, 1, {{0, 1}, {0, 1}, {0, 1}}};
  Animation animation{"turn", {{2}}, {{0, 0, {Interpolation::kLinear, {0, 1}, {0, 1}}}}};
  animation.joints[0].rotation = {Interpolation::kStep, {0}, {yaw_rotation(-kPi / 2)}};
  ModelPose pose = rest_pose(model);
  sample(animation, 0.5, pose);
  const Bounds bounds = posed_bounds(model, pose, Meshes::kSkinned).value_or(Bounds{});
  EXPECT_TRUE(is_near(bounds.min, {0, 1, 0}));
  EXPECT_TRUE(is_near(bounds.max, {0, 2, 2}));
}

TEST(MakeSkin, KeepsEveryWeightSortedAndNormalised) {
  WeightLists lists;
  for (std::uint32_t slot = 0; slot < 8; ++slot) lists.add(slot, static_cast<float>(slot + 1));
  lists.add(0, 14);
  lists.end_vertex();
  lists.add(3, 0);
  lists.end_vertex();
  const Skin skin = make_skin(std::vector<int>(8), std::vector(8, Mat4(1)), lists, {5});
  ASSERT_EQ(skin.influences_per_vertex, 8);
  EXPECT_EQ(skin.of_vertex(0)[0].slot, 0);
  EXPECT_FLOAT_EQ(skin.of_vertex(0)[0].weight, 15.F / 50);
  EXPECT_FLOAT_EQ(skin.of_vertex(0)[7].weight, 2.F / 50);
  EXPECT_EQ(skin.joints[skin.of_vertex(1)[0].slot], 5);
  EXPECT_EQ(skin.of_vertex(1)[0].weight, 1);
}

TEST(MakeSkin, RefusesBadWeights) {
  const auto skin_with = [](Influence influence) {
    make_skin({0}, {Mat4(1)}, {{influence}, {1}}, {});
  };
  EXPECT_TRUE(fails_with([&] { skin_with({4, 1}); }, {"joint 4"}));
  EXPECT_TRUE(fails_with([&] { skin_with({0, kNan}); }, {"not finite"}));
}

TEST(FinishModel, CompletesNormalsAndDropsAnUnfinishedTriangle) {
  Model model = small_model();
  model.meshes[0].normals = {{kNan, 0, 0}, Vec3(0), {0, 3, 0}};
  model.meshes[0].indices.push_back(1);
  finish_model(model);
  EXPECT_EQ(model.meshes[0].normals, (std::vector{kForward, kForward, kUp}));
  EXPECT_EQ(model.meshes[0].indices.size(), 3);
}

TEST(FinishModel, NamesThePartAtFault) {
  const auto finish_after = [](const std::function<void(Model&)>& damage) {
    return [damage] {
      Model model = small_model();
      damage(model);
      finish_model(model);
    };
  };
  EXPECT_TRUE(
      fails_with(finish_after([](Model& m) { m.meshes[0].indices[1] = 3; }), {"Body", "vertex 3"}));
  EXPECT_TRUE(fails_with(finish_after([](Model& m) { m.meshes[0].positions[1].y = kNan; }),
                         {"Body", "not finite"}));
  EXPECT_TRUE(fails_with(finish_after([](Model& m) { m.meshes[0].uvs.resize(2); }),
                         {"2 texture coordinates"}));
  EXPECT_TRUE(fails_with(finish_after([](Model& m) {
                           m.animations = {keyed_at({1, 0})};
                         }),
                         {"move", "backwards"}));
}

TEST(Allowance, GrowsWithTheFile) {
  EXPECT_TRUE(fails_with([] { Allowance(1000).spend(100'000, 1000); }, {"limit"}));
  EXPECT_NO_THROW(Allowance(1'000'000).spend(100'000, 1000));
}

}  // namespace
}  // namespace limber
