#include "authoring/assets/posing.h"
#include "authoring/bake/staging.h"
#include "authoring/formats/bone_map/bone_map.h"
#include "authoring/rigging/bind_pose.h"
#include "authoring/rigging/planting.h"
#include "authoring/rigging/rigged_model.h"
#include "authoring/samples/mannequin.h"
#include "authoring/samples/takes.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

// Ten seconds of the mannequin on the move.
const Take& stroll() {
  static const Take take = [] {
    const Performance sample = sample_takes()[1];
    Take piece{"stroll", sample.rig.skeleton, Clip(sample.clip.joints(), 0, sample.clip.rate())};
    for (int frame = 0; frame < std::min(600, sample.clip.frames()); ++frame) {
      piece.clip.append(sample.clip[frame]);
    }
    return piece;
  }();
  return take;
}

// The take under a new root, as an exporter's armature node holds it.
Take under(const Transform& armature, const Take& take) {
  std::vector<Joint> joints{{"Armature", kNoJoint, armature}};
  for (Joint joint : take.skeleton.joints()) {
    ++joint.parent;
    joints.push_back(joint);
  }
  Take result{take.name, Skeleton(joints), Clip(take.clip.joints() + 1, take.clip.frames(), 60)};
  for (int frame = 0; frame < take.clip.frames(); ++frame) {
    result.clip[frame][0] = armature;
    std::ranges::copy(take.clip[frame], result.clip[frame].begin() + 1);
  }
  return result;
}

Vec3 head_at(const Skeleton& skeleton, const Clip& clip, int frame) {
  return to_world(skeleton, clip[frame])[skeleton.find("head")].position;
}

TEST(Staging, LeavesATakeThatIsRightAsItIs) {
  const Performance staged = stage(stroll());
  EXPECT_EQ(staged.clip.rate(), stroll().clip.rate());
  EXPECT_EQ(staged.rig.humanoid.bones, mannequin_rig().humanoid.bones);
  for (int joint = 0; joint < staged.clip.joints(); ++joint) {
    EXPECT_EQ(staged.rig.skeleton[joint].name, stroll().skeleton[joint].name);
    EXPECT_EQ(staged.rig.skeleton[joint].tip, stroll().skeleton[joint].tip);
    EXPECT_EQ(staged.clip[99][joint].position, stroll().clip[99][joint].position);
    EXPECT_EQ(staged.clip[99][joint].rotation, stroll().clip[99][joint].rotation);
  }
}

TEST(Staging, UndoesUnitUpAxisAndFloor) {
  const Vec3 expected = head_at(stroll().skeleton, stroll().clip, 300);
  const Quat z_up = glm::angleAxis(kPi / 2, kLeft);
  for (const float per_metre : {1.F, 100.F, 1000.F, 1 / 0.0254F}) {
    for (const Quat& up : {kNoRotation, z_up}) {
      const Transform armature{up * kUp * (-0.7F * per_metre), up, Vec3(per_metre)};
      const Performance staged = stage(under(armature, stroll()));
      EXPECT_TRUE(is_near(head_at(staged.rig.skeleton, staged.clip, 300), expected, 0.01F));
      for (const Transform& joint : staged.clip[300]) EXPECT_EQ(joint.scale, Vec3(1));
      for (const Transform& joint : staged.rig.humanoid.reference) EXPECT_EQ(joint.scale, Vec3(1));
    }
  }
}

TEST(Staging, GivesOrdinaryLegsToATakeInNoKnownUnit) {
  const Rig rig = stage(under({.scale = Vec3(0.003F)}, stroll())).rig;
  EXPECT_NEAR(leg_length(rig.humanoid.bones, to_world(rig.skeleton, rig.humanoid.reference)), 0.85F,
              1e-4F);
}

TEST(Staging, IsNotFooledByAnOpeningPoseOrATimeOnABox) {
  Take take = stroll();
  take.clip[0][0].position.y -= 1;
  for (int frame = 250; frame < take.clip.frames(); ++frame) take.clip[frame][0].position.y += 0.5F;
  EXPECT_EQ(stage(take).clip[99][0].position, take.clip[99][0].position);
}

TEST(Staging, NamesTheTakeThatItRefuses) {
  const Take box{"box.bvh", Skeleton({{"box"}}), Clip(1, 10, 60)};
  EXPECT_TRUE(fails_with([&] { stage(box); }, {"box.bvh", "no humanoid"}));
  const Take empty{"empty.bvh", stroll().skeleton, Clip()};
  EXPECT_TRUE(fails_with([&] { stage(empty); }, {"empty.bvh", "no frames"}));
}

TEST(RiggedModel, TakesItsReferenceFromTheSkinWhenItWasSavedInMidStride) {
  Model model = mannequin();
  model.known_bones = {};
  std::vector<Joint> joints = model.skeleton.joints();
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    joints[joint].rest = stroll().clip[300][joint];
  }
  model.skeleton = Skeleton(joints);
  const Rig rig = rig_of(model);
  ModelPose pose = rest_pose(model);
  pose.local = rig.humanoid.reference;
  const Bounds bounds = posed_bounds(model, pose, Meshes::kAll).value_or(Bounds{});
  EXPECT_NEAR(bounds.min.y, 0, 1e-3F);
  EXPECT_NEAR(bounds.max.y, 1.75F, 0.01F);
  EXPECT_NEAR(bounds.min.x, -bounds.max.x, 1e-3F);
}

TEST(RiggedModel, DropsAStretchThatItWasSavedWithAndTheNodeThatUndidIt) {
  const Quat bent = glm::angleAxis(1.F, kLeft);
  Model model;
  model.skeleton = Skeleton({{"thigh", kNoJoint, {}},
                             {"shin", 0, {.position = -kUp, .scale = {1, 2, 1}}},
                             {"foot_unscale", 1, {.position = -kUp, .scale = {1, 0.5F, 1}}},
                             {"foot", 2, {.rotation = bent}}});
  const auto bound_at = [](float height) { return to_matrix({.position = -height * kUp}); };
  model.meshes.emplace_back().skin =
      Skin{{0, 1, 3}, {bound_at(0), bound_at(-1), bound_at(-2)}, 1, {{0, 1}, {1, 1}, {2, 1}}};
  const Pose bound = bind_pose(model);
  for (const Transform& node : bound) EXPECT_TRUE(is_near(node.scale, Vec3(1)));
  EXPECT_TRUE(is_near(to_world(model.skeleton, bound)[3].position, -2.F * kUp));
}

TEST(RiggedModel, PerformsItsOwnClipsUnchangedAndOthersInItsOwnSize) {
  Warnings warnings;
  const RiggedModel character = read_character({}, {}, warnings);
  const Clip own = perform(stroll(), character);
  for (int joint = 0; joint < own.joints(); ++joint) {
    EXPECT_EQ(own[99][joint].rotation, stroll().clip[99][joint].rotation);
  }
  const Clip other = perform(under({.scale = Vec3(321)}, stroll()), character);
  EXPECT_TRUE(is_near(head_at(character.rig.skeleton, other, 300),
                      head_at(character.rig.skeleton, own, 300), 0.01F));
}

TEST(Planting, HoldsFeetThatStandFarApartWhileTheyPivot) {
  // The stroll with every foot turning about its ankle all the time.
  Performance source = stage(stroll());
  Rig wide = mannequin_rig();
  const Skeleton& skeleton = wide.skeleton;
  for (int side = 0; side < 2; ++side) {
    const Limb leg = wide.humanoid.bones.leg(side);
    wide.humanoid.reference[leg.upper].position.x *= 4;
    for (int frame = 0; frame < source.clip.frames(); ++frame) {
      Pose world = to_world(skeleton, source.clip[frame]);
      const Transform foot = world[leg.end];
      const Quat turn = yaw_rotation(0.1F * std::sin(0.1F * static_cast<float>(frame)));
      place_joint(skeleton, leg.end, {foot.position, turn * foot.rotation}, world);
      to_local(skeleton, world, source.clip[frame]);
    }
  }
  EXPECT_LT(slide_of(wide, retarget_planted(source, wide)),
            slide_of(wide, retarget(source, wide).clip) / 2);
}

TEST(BoneMapFile, ReadsBackWhatItWritesWhateverTheNames) {
  const Rig rig = mannequin_rig();
  std::vector<Joint> joints = rig.skeleton.joints();
  const std::array names{
      "a \"quoted\\\" name", "two\nlines", "左腕", "", "twin", "twin", "it's #1"};
  for (std::size_t joint = 0; joint < names.size(); ++joint) joints[joint].name = names[joint];
  const Skeleton skeleton(joints);
  const Scratch scratch;
  const Path file = scratch.write("map.toml", format_bone_map(skeleton, rig.humanoid.bones));
  EXPECT_EQ(read_bone_map(file, skeleton).named, rig.humanoid.bones);
}

TEST(BoneMapFile, OverridesTheModelsOwnMap) {
  const Scratch scratch;
  const Path file = scratch.write("map.toml", "\xEF\xBB\xBFneck = \"\"\r\nhead = 'neck' # odd\r\n");
  const Rig rig = rig_of(mannequin(), file);
  EXPECT_EQ(rig.humanoid.bones[Bone::kHead], rig.skeleton.find("neck"));
  EXPECT_FALSE(rig.humanoid.bones.has(Bone::kNeck));
  EXPECT_EQ(rig.humanoid.bones[Bone::kLeftHand], rig.skeleton.find("leftHand"));
}

TEST(BoneMapFile, LeavesBonesOutOfATakeToo) {
  const Scratch scratch;
  Take take = stroll();
  apply_bone_map(scratch.write("map.toml", "leftToes = ''\nrightToes = ''"), take);
  EXPECT_FALSE(stage(take).rig.humanoid.bones.has(Bone::kLeftToes));
}

TEST(BoneMapFile, NamesTheLineAndTheCure) {
  const Scratch scratch;
  const auto refuses = [&](const std::string& text, std::initializer_list<std::string_view> parts) {
    const Path file = scratch.write("map.toml", text);
    return fails_with([&] { read_bone_map(file, mannequin_rig().skeleton); }, parts);
  };
  EXPECT_TRUE(refuses("\nleftHnd = 'leftHand'", {"map.toml", "line 2", "did you mean 'leftHand'"}));
  EXPECT_TRUE(refuses("head = 'haed'", {"no joint 'haed'", "did you mean 'head'"}));
  EXPECT_TRUE(refuses("head = 3", {"in quotes"}));
  EXPECT_TRUE(refuses("head = ''", {"head is required"}));
  EXPECT_TRUE(refuses("head = hand.L", {"line 1", "write each line like"}));
  std::string nested;
  for (int level = 0; level < 100'000; ++level) nested += "a.";
  EXPECT_TRUE(refuses(nested + "a = 1", {"too large"}));
}

}  // namespace
}  // namespace limber::test
