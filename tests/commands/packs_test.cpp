// Game packs, characters and logs through `bake` and `play`.

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/samples/locomotion.h"
#include "authoring/samples/mannequin.h"
#include "tests/commands/program.h"

namespace limber::test {
namespace {

using Json = nlohmann::json;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// A trotting animal on the spot: a trunk with a head, a tail, and four legs of `leg_length`.
Take make_quadruped(float leg_length, float half_width) {
  std::vector<Joint> joints{{"hips", kNoJoint, {{0, 0.95F * leg_length, 0}}},
                            {"chest", 0, {{0, 0, 0.8F}}},
                            {"head", 1, {{0, 0.2F, 0.3F}}},
                            {"tail", 0, {{0, 0, -0.4F}}}};
  const float knee = leg_length * std::sqrt(0.25F - 0.475F * 0.475F);
  for (int leg = 0; leg < 4; ++leg) {
    const auto hip = static_cast<int>(joints.size());
    joints.push_back(
        {fmt::format("upper{}", leg), leg / 2, {{leg % 2 == 0 ? half_width : -half_width, 0, 0}}});
    joints.push_back({fmt::format("lower{}", leg), hip, {{0, -0.475F * leg_length, knee}}});
    joints.push_back({fmt::format("paw{}", leg), hip + 1, {{0, -0.475F * leg_length, -knee}}});
  }
  Take take{"trot", Skeleton(joints), Clip(static_cast<int>(joints.size()), 0, 60)};
  for (int frame = 0; frame <= 40; ++frame) {
    Pose world = to_world(take.skeleton, take.skeleton.rest_pose());
    for (int leg = 0; leg < 4; ++leg) {
      const float phase = glm::fract(frame / 40.F + (leg == 0 || leg == 3 ? 0 : 0.5F));
      Transform paw = world[6 + 3 * leg];
      paw.position.z +=
          0.4F * (phase < 0.5F ? 0.5F - 2 * phase : glm::smoothstep(0.5F, 1.F, phase) - 0.5F);
      paw.position.y += 0.1F * std::max(0.F, -std::sin(2 * kPi * phase));
      reach(take.skeleton, {4 + 3 * leg, 5 + 3 * leg, 6 + 3 * leg}, paw, kForward, world);
    }
    take.clip.append(to_local(take.skeleton, world));
  }
  return take;
}

class Packs : public ::testing::Test {
 protected:
  [[nodiscard]] std::string get_path(std::string_view name) const {
    return to_text(directory / name);
  }

  [[nodiscard]] Vec3 get_joint_position(std::string_view file, std::string_view joint,
                                        double time) const {
    const Json model = run_for_json({"inspect", get_path(file), "--time", std::to_string(time)});
    const std::string name = model["humanoid"].is_null()
                                 ? std::string(joint)
                                 : model["humanoid"][joint].get<std::string>();
    for (const Json& entry : model["joints"]) {
      if (entry["name"] == name)
        return {entry["position"][0], entry["position"][1], entry["position"][2]};
    }
    ADD_FAILURE() << file << " has no joint " << name;
    return Vec3(0);
  }

  void write_walk(std::string_view name) const {
    const Performance take = generate_locomotion("walk", Course{{0}, {1, {0, 0, 1.3F}}, {8}, {10}});
    directory.write(name, format_bvh(take.rig.skeleton, take.clip));
  }

  Scratch directory;
  std::string course = to_text(directory.write("course.csv", "time,vx,vz\n0,0,1\n3,0,0\n6,0,0\n"));
};

TEST_F(Packs, PlayLogsEveryFrameAndKeepsATakesNameText) {
  write_walk("=walk,1.bvh");
  run_for_json({"bake", get_path("=walk,1.bvh"), "-o", get_path("walk.limber")});
  ASSERT_EQ(run_limber(
                {"play", get_path("walk.limber"), "--course", course, "--log", get_path("log.csv")})
                .status,
            0);
  const std::vector<std::string> rows = split(read_file(directory / "log.csv"), '\n');
  ASSERT_EQ(rows.size(), 362U);
  EXPECT_EQ(rows[0], "time,take,frame,mirrored,cost");
  EXPECT_TRUE(rows[121].starts_with("2.000000,\"'=walk,1.bvh\",")) << rows[121];
  EXPECT_NEAR(std::stoi(split(rows[121], ',')[3]), 300, 240) << "the frame is of the take's walk";
  EXPECT_EQ(run_limber({"play", "--course", course, "--log", course}).status, 1);
  EXPECT_EQ(run_limber({"play", "--course", course, "--log", get_path("log.bvh")}).status, 2);
}

TEST_F(Packs, HalfLivesSetTheResponse) {
  for (const float half_life : {0.1F, 0.5F}) {
    run_for_json({"play", "--course", course, "--velocity-half-life", std::to_string(half_life),
                  "--turn-half-life", "0.2", "-o", get_path("take.bvh")});
    const float rate = 2 * std::log(2.F) / half_life;
    EXPECT_NEAR(get_joint_position("take.bvh", "hips", 3).z, 3 - 2 / rate, 0.07F);
  }
}

TEST_F(Packs, ACharacterKeepsAPlausibleSizeAndFollowsTheCourseInMetres) {
  const Skeleton skeleton = mannequin().skeleton;
  const float hips_height = skeleton[0].rest.position.y;
  for (const auto& [scale, expected_scale] : {std::pair{0.6F, 0.6F}, {1.4F, 1.4F}, {5.F, 1.F}}) {
    write_model(directory / "hero.glb", to_model({"hero", skeleton, Clip()}, scale));
    run_for_json({"play", "--course", course, "--character", get_path("hero.glb"), "-o",
                  get_path("take.glb")});
    EXPECT_TRUE(is_near(get_joint_position("take.glb", "hips", 6),
                        {0, expected_scale * hips_height, 3}, 0.06F))
        << scale;
  }
}

TEST_F(Packs, AnAnimalIsBakedWithNoRecipeAndDrivesAnotherOfItsRig) {
  write_model(directory / "trot.glb", to_model(make_quadruped(0.7F, 0.1F)));
  write_model(directory / "dog.glb",
              to_model({"dog", make_quadruped(0.5F, 0.2F).skeleton, Clip()}));
  const Json report = run_for_json({"bake", get_path("trot.glb"), "-o", get_path("fox.limber")});
  EXPECT_EQ(report["clips"][0]["class"], "cycle");
  EXPECT_NEAR(report["clips"][0]["speed"], 1.2, 0.1);
  run_for_json({"play", get_path("fox.limber"), "--course", course, "--character",
                get_path("dog.glb"), "-o", get_path("take.glb")});
  EXPECT_TRUE(is_near(get_joint_position("take.glb", "hips", 6), {0, 0.475F, 3}, 0.04F));
  const Vec3 paw = get_joint_position("take.glb", "paw0", 6);
  EXPECT_NEAR(paw.x, 0.2F, 0.02F);
  EXPECT_NEAR(paw.y, 0, 0.01F);
  write_walk("person.bvh");
  EXPECT_TRUE(mentions(
      run_limber({"bake", get_path("trot.glb"), get_path("person.bvh"), "-o", get_path("a.limber")})
          .err,
      {"person.bvh", "another skeleton", "trot.glb"}));
  EXPECT_TRUE(mentions(
      run_limber({"play", get_path("fox.limber"), "--character", get_path("person.bvh"), "--json"})
          .err,
      {"person.bvh", "same joint names"}));
}

TEST_F(Packs, ARecipeOverridesWhatIsInferredAndIsWrittenBack) {
  write_model(directory / "trot.glb", to_model(make_quadruped(0.7F, 0.1F)));
  const Path recipe = directory.write("recipe.toml",
                                      "[[take]]\nfile = 'trot.glb'\nclass = 'cycle'\nspeed = "
                                      "1.5\ndirection = 22.5\nscreen = false\n");
  const Json clip = run_for_json({"bake", "--recipe", to_text(recipe), "--write-recipe",
                                  get_path("used.toml"), "-o", get_path("a.limber")})["clips"][0];
  EXPECT_EQ(clip["speed"], 1.5);
  EXPECT_NEAR(clip["direction"], 22.5, 1e-3);
  run_for_json({"bake", "--recipe", get_path("used.toml"), "-o", get_path("b.limber")});
  EXPECT_TRUE(read_file(directory / "a.limber") == read_file(directory / "b.limber"));
  directory.write("recipe.toml", "[[take]]\nfile = 'trot.glb'\nclass = 'gallop'\n");
  EXPECT_TRUE(
      mentions(run_limber({"bake", "--recipe", to_text(recipe), "-o", get_path("a.limber")}).err,
               {"line 3", "class", "cycle"}));
}

TEST_F(Packs, ARealPackPlaysTheRightClipThroughoutTheHeroCourse) {
  SKIP_WITHOUT_REAL_DATA();
  run_for_json({"bake", to_text(real_data("clips/pack")), "-o", get_path("pack.limber")});
  run_for_json({"play", get_path("pack.limber"), "--course",
                to_text(real_data("../courses/hero.csv")), "--log", get_path("log.csv")});
  const std::vector<std::string> rows = split(read_file(directory / "log.csv"), '\n');
  // Each is the last second before the input changes. The pack names its strafes as seen from in
  // front.
  for (const auto& [second, take] : {std::pair{1, "idle-a"},
                                     {5, "walk"},
                                     {9, "walk"},
                                     {13, "jog"},
                                     {21, "jog"},
                                     {25, "sprint"},
                                     {28, "idle-a"},
                                     {32, "strafe-right"},
                                     {36, "strafe-left"},
                                     {40, "walk-backwards"},
                                     {54, "idle-a"}}) {
    for (int frame = 60 * second; frame < 60 * second + 60; ++frame)
      ASSERT_EQ(split(rows.at(frame + 1), ',')[1], take + std::string(".glb")) << frame;
  }
}

TEST_F(Packs, RealLibrariesOfClipsYieldTheirLocomotion) {
  SKIP_WITHOUT_REAL_DATA();
  const auto list_used_clips = [&](std::string_view file) {
    std::map<std::string, Json> used;
    const Json report =
        run_for_json({"bake", to_text(real_data(file)), "-o", get_path("a.limber")});
    for (const Json& clip : report["clips"]) {
      if (clip["used"]) used[split(clip["take"], '(').back()] = clip;
    }
    return used;
  };
  std::map<std::string, Json> knight = list_used_clips("characters/glb_kaykit_knight/Knight.glb");
  EXPECT_EQ(knight.size(), 6U);
  EXPECT_NEAR(knight["Running_Strafe_Left)"]["speed"], knight["Running_Strafe_Right)"]["speed"],
              0.1);
  EXPECT_NEAR(knight["Running_Strafe_Left)"]["direction"], 60, 3);
  EXPECT_EQ(
      list_used_clips("characters/glb_mannequiny/mannequiny.glb")["run_root.001)"]["direction"], 0);
  EXPECT_EQ(list_used_clips("clips/fox").size(), 4U);
}

}  // namespace
}  // namespace limber::test
