#include <csignal>
#include <nlohmann/json.hpp>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/samples/locomotion.h"
#include "tests/commands/program.h"

namespace limber::test {
namespace {

// A folder with a walk and a side-step, and room for what is made of them.
class Matching : public ::testing::Test {
 protected:
  Matching() {
    std::filesystem::create_directory(scratch / "my takes");
    write_take("my takes/walk.bvh", {0, 0, 1.3F});
    write_take("my takes/SIDE.BVH", {0.8F, 0, 0});
    scratch.write("my takes/._walk.bvh", "not a take");
  }

  void write_take(std::string_view name, const Vec3& velocity) {
    const Performance take = generate_locomotion(
        "take", Course{{0, Vec3(0), 0}, {2, velocity, 0}, {7, Vec3(0), 0}, {10}});
    scratch.write(name, format_bvh(take.rig.skeleton, take.clip));
  }
  [[nodiscard]] std::string at(std::string_view name) const { return to_text(scratch / name); }
  [[nodiscard]] Outcome bake_recipe(const std::string& text) const {
    return run_limber(
        {"bake", "--recipe", to_text(scratch.write("recipe.toml", text)), "-o", at("walk.limber")});
  }
  [[nodiscard]] Vec3 last_place(std::string_view name, int frames = 0) const {
    Warnings warnings;
    const Clip clip = read_bvh(scratch / name, warnings).clip;
    EXPECT_TRUE(frames == 0 || clip.frames() == frames) << clip.frames();
    return flat(clip[clip.frames() - 1][0].position) / 100.F;
  }

  Scratch scratch;
};

TEST_F(Matching, BakesAFolderAndPlaysACourseAndAPath) {
  const nlohmann::json baked = run_for_json({"bake", at("my takes"), "-o", at("walk.limber")});
  EXPECT_EQ(baked["frames"], 4 * 601);
  EXPECT_EQ(baked["bytes"], std::filesystem::file_size(scratch / "walk.limber"));
  EXPECT_LT(baked["max_error_mm"], 1);
  EXPECT_FALSE(mentions(read_file(scratch / "walk.limber"), {"my takes"}));

  scratch.write("course.csv", "time,vx,vz\n0,0,1\n3,0,0\n6,0,0\n");
  EXPECT_EQ(run_for_json({"play", at("walk.limber"), "--course", at("course.csv"), "-o",
                          at("take.bvh")})["frames"],
            361);
  EXPECT_TRUE(is_near(last_place("take.bvh", 361), {0, 0, 3}, 0.05F));

  scratch.write("path.csv", "x,z\n0,2\n-2,2\n");
  EXPECT_EQ(run_limber({"play", at("walk.limber"), "--path", at("path.csv"), "-o", at("take.bvh")})
                .status,
            0);
  EXPECT_TRUE(is_near(last_place("take.bvh"), {-2, 0, 2}, 0.05F));
}

TEST_F(Matching, ATakeThatIsGivenSeveralTimesIsBakedOnce) {
  EXPECT_EQ(run_for_json({"bake", at("my takes/walk.bvh"), at("my takes"),
                          at("my takes/./walk.bvh"), "-o", at("walk.limber")})["takes"],
            nlohmann::json::array({"walk.bvh", "SIDE.BVH"}));
}

TEST_F(Matching, ACrowdIsTheSameOnAnyNumberOfThreads) {
  for (const std::string threads : {"1", "3"}) {
    EXPECT_GT(run_for_json({"play", "--crowd", "300", "--threads", threads, "--seconds", "1", "-o",
                            at(threads + ".bvh")})["microseconds_per_character_frame"],
              0);
  }
  EXPECT_EQ(read_file(scratch / "1.bvh"), read_file(scratch / "3.bvh"));
}

TEST_F(Matching, AWrittenRecipeBakesTheSameFile) {
  ASSERT_EQ(bake_recipe(R"([[take]]
file = 'my takes'
[[take]]
file = 'my takes\SIDE.BVH'
frames = [200, 400]
tags = ["say \"hi\"", "side"]
mirror = false
bias = 0.5
[[feature]]
bone = "leftHand"
velocity = 0.5
[[feature]]
time = 0.7
position = 1
direction = 2
)")
                .status,
            0);
  const nlohmann::json report =
      run_for_json({"bake", "--recipe", at("recipe.toml"), "-o", at("first.limber"),
                    "--write-recipe", at("used.toml")});
  EXPECT_EQ(report["frames"], 2 * 601 + 201);
  EXPECT_EQ(report["tags"], nlohmann::json({"say \"hi\"", "side"}));
  run_for_json({"bake", "--recipe", at("used.toml"), "-o", at("second.limber")});
  EXPECT_EQ(read_file(scratch / "first.limber"), read_file(scratch / "second.limber"));

  EXPECT_TRUE(mentions(run_limber({"play", at("walk.limber"), "--tag", "sdie", "--json"}).err,
                       {"did you mean 'side'"}));
  const Outcome unmet =
      run_limber({"play", at("walk.limber"), "--tag", "side", "--without", "side", "--json"});
  EXPECT_EQ(unmet.status, 0);
  EXPECT_TRUE(mentions(unmet.err, {"no frame"}));
}

TEST_F(Matching, BadInputIsNamedAndLeavesTheEarlierFile) {
  scratch.write("walk.limber", "earlier");
  const auto refuses = [&](const Outcome& outcome, std::initializer_list<std::string_view> parts) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(read_file(scratch / "walk.limber"), "earlier");
    return mentions(outcome.err, parts);
  };
  const auto bake_file = [&](std::string_view name) {
    return run_limber({"bake", at(name), "-o", at("walk.limber")});
  };
  const std::string take = "[[take]]\nfile = 'my takes/walk.bvh'\n";
  EXPECT_TRUE(refuses(bake_recipe(take + "miror = true"),
                      {"recipe.toml", "line 3", "did you mean 'mirror'"}));
  EXPECT_TRUE(refuses(bake_recipe(take + "[[feature]]\nbone = 'leftFot'\nposition = 1"),
                      {"line 4", "did you mean 'leftFoot'"}));
  EXPECT_TRUE(refuses(bake_recipe("feature = []\n" + take), {"line 1", "empty"}));
  EXPECT_TRUE(refuses(bake_recipe(take + "frames = [5, 9000]"), {"walk.bvh", "0 to 600"}));
  EXPECT_TRUE(refuses(bake_recipe("[[take]]\nfile = 'absent.bvh'"), {"line 2", "absent.bvh"}));

  std::filesystem::create_directory(scratch / "empty");
  EXPECT_TRUE(refuses(bake_file("empty"), {"empty", "no takes"}));
  const std::string whole = read_file(scratch / "my takes/walk.bvh");
  scratch.write("cut.bvh", whole.substr(0, whole.rfind('\n', whole.size() / 2) + 30));
  EXPECT_TRUE(refuses(bake_file("cut.bvh"), {"cut.bvh", "line"}));
  scratch.write("stick.bvh",
                "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\nMOTION\nFrames: "
                "2\nFrame Time: 1\n0\n1\n");
  EXPECT_TRUE(refuses(bake_file("stick.bvh"), {"stick.bvh", "root and feet"}));
  EXPECT_TRUE(refuses(run_limber({"play", at("walk.limber"), "--json"}),
                      {"walk.limber", "not a Limber motion file"}));
  EXPECT_EQ(run_limber({"bake", at("my takes"), "-o", at("my takes/walk.bvh")}).status, 2);
}

TEST_F(Matching, DrawsCoverageTheDebuggerTerrainAndACrowd) {
  const Outcome baked = run_limber(
      {"bake", at("my takes"), "-o", at("walk.limber"), "--picture", at("coverage.png")});
  EXPECT_TRUE(mentions(baked.out, {"walking backward", "Never chosen"}));
  for (const std::vector<std::string>& extra :
       {std::vector<std::string>{"--terrain", "--debugger"}, {"--crowd", "90"}}) {
    std::vector<std::string> arguments{"play",
                                       at("walk.limber"),
                                       "--panels",
                                       "--size",
                                       "320x200",
                                       "--picture",
                                       at(extra[0].substr(2) + ".png")};
    arguments.insert(arguments.end(), extra.begin(), extra.end());
    EXPECT_EQ(run_limber(arguments).status, 0);
  }
  for (const char* name : {"coverage.png", "terrain.png", "crowd.png"})
    EXPECT_GT(read_file(scratch / name).size(), 10'000U) << name;
}

TEST_F(Matching, LearnsGoesOnAfterAKillAndPlaysTheResult) {
  run_for_json({"bake", at("my takes"), "-o", at("walk.limber")});
  const auto learning = [&](std::string_view output) {
    return std::vector<std::string>{"learn", at("walk.limber"), "--minutes", "0.02", "--repeatable",
                                    "-o",    at(output)};
  };
  const nlohmann::json whole = run_for_json(learning("whole.limber"));
  EXPECT_EQ(whole["bytes"], std::filesystem::file_size(scratch / "whole.limber"));
  EXPECT_LT(whole["mean_error_cm"], 2);
  EXPECT_GT(whole["searched"]["grounded"], 0.8);

  scratch.write("small.limber", "an earlier file");
  Running first(learning("small.limber"));
  ASSERT_TRUE(comes_true([&] { return exists(scratch / "small.limber.checkpoint"); }));
  EXPECT_TRUE(mentions(first.finish(SIGKILL).err, {"decompressor", " cm ", " left"}));
  EXPECT_EQ(read_file(scratch / "small.limber"), "an earlier file");
  EXPECT_EQ(run_for_json(learning("small.limber"))["resumed"], true);
  EXPECT_TRUE(read_file(scratch / "small.limber") == read_file(scratch / "whole.limber"));
  EXPECT_FALSE(exists(scratch / "small.limber.checkpoint"));

  const Path course = scratch.write("course.csv", "time,vx,vz\n0,0,1.3\n4,0,1.3\n");
  run_for_json({"play", at("small.limber"), "--course", to_text(course), "-o", at("take.bvh")});
  EXPECT_TRUE(is_near(last_place("take.bvh", 241), {0, 0, 4.7F}, 0.2F));
  EXPECT_EQ(run_limber({"play", at("small.limber"), "--beside", at("walk.limber"), "--size",
                        "160x90", "--picture", at("two.png")})
                .status,
            0);
}

TEST_F(Matching, LearningRefusesWithAReasonAndWritesNothing) {
  run_for_json({"bake", at("my takes"), "-o", at("walk.limber")});
  const auto error = [&](const std::string& input, const std::string& rate) {
    const Outcome outcome = run_limber(
        {"learn", input, "--minutes", "0.01", "--learning-rate", rate, "-o", at("small.limber")});
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  };
  EXPECT_TRUE(mentions(error(at("walk.limber"), "1000"), {"walk.limber", "diverged"}));
  EXPECT_TRUE(mentions(error(to_text(fixture("motion/version2_learned.limber")), "0.01"),
                       {"learned already"}));
  EXPECT_FALSE(exists(scratch / "small.limber"));
  EXPECT_EQ(run_limber({"learn", at("walk.limber"), "-o", at("walk.limber")}).status, 1);
}

}  // namespace
}  // namespace limber::test
