#include "authoring/formats/steering/steering_files.h"

#include "tests/support/testing.h"

namespace limber::test {
namespace {

class SteeringFiles : public ::testing::Test {
 protected:
  std::vector<Waypoint> read_path(std::string_view text) {
    warnings.clear();
    return read_waypoints(scratch.write("path.csv", text), warnings);
  }

  Scratch scratch;
  Warnings warnings;
};

TEST_F(SteeringFiles, EveryNotationOfAPathGivesTheSamePoints) {
  for (const char* text :
       {"# x z\n0.0e+00 3.0e+00\n1.5e+00 6.0e+00\n", "# z,x\n3 0\n6 1.5\n", "# z x\n3,0\n6,1.5\n",
        "#Z,X\n3,0\n6,1.5\n", "# z,x\n# level one\n3,0\n6,1.5\n", "  0   3\n  1,5   6\n",
        "0, 3\n1.5, 6\n", "x (m),z (m)\n0,3\n1.5,6\n", "X [cm];Z [mm]\n0;3000\n150;6000\n",
        "z (m)  x (cm)\n3 0\n6 150\n", "x and z of the patrol\nx,z\n0,3\n1.5,6\n",
        "# Patrol route, second level\n0,3\n1.5,6\n", "# the z and x of every point\n0,3\n1.5,6\n",
        "# 9,9\n#8,8\n0,3\n1.5,6\n"}) {
    const std::vector<Waypoint> points = read_path(text);
    ASSERT_EQ(points.size(), 2U) << text;
    EXPECT_TRUE(is_near(Vec3(points[0].place), {0, 0, 3})) << text;
    EXPECT_TRUE(is_near(Vec3(points[1].place), {1.5, 0, 6})) << text;
    EXPECT_EQ(warnings, Warnings()) << text;
  }
}

TEST_F(SteeringFiles, UnitsInHeadingsAreConverted) {
  const Course course = read_course(
      scratch.write("a.csv", "time (ms),vx (km/h),vz (cm/s),facing (rad)\n1500,3.6,50,0.5\n"),
      warnings);
  EXPECT_FLOAT_EQ(course[0].time, 1.5F);
  EXPECT_TRUE(is_near(course[0].velocity, {1, 0, 0.5}));
  EXPECT_FLOAT_EQ(course[0].facing.value_or(0), 0.5F);
  EXPECT_TRUE(fails_with([&] { read_path("x (px),z (px)\n1,2\n"); }, {"'x'", "'px'", "unknown"}));
}

TEST_F(SteeringFiles, AnUnknownHeaderIsNeverReadByPosition) {
  for (const char* header : {"# px,py,pz", "px,py,pz", "# px,py,pz\n# level one"}) {
    EXPECT_TRUE(fails_with([&] { read_path(header + std::string("\n0,0.9,3\n")); },
                           {"line 1:", "'px'", "x, z"}));
  }
  for (const char* text :
       {"# t,vz,vx\n0,1.4,0\n", "# t vz vx\n0,1.4,0\n", "# t vz vx\n0 1.4 0\n"}) {
    EXPECT_TRUE(fails_with([&] { read_course(scratch.write("a.csv", text), warnings); },
                           {"line 1:", "'t'", "time"}));
  }
}

TEST_F(SteeringFiles, ASpreadsheetErrorInAnyLanguageIsNoComment) {
  for (const std::string value :
       {"#N/D", "#NV", "#YOK", "#¡DIV/0!", "#HIÁNYZIK", "#NOM ?", "#Н/Д", "####"}) {
    for (const std::string& other : {std::string("3"), value}) {
      EXPECT_TRUE(
          fails_with([&] { read_path(fmt::format("x;z\n0;3\n{};{}\n3;0\n", value, other)); },
                     {"line 3:", value}));
    }
  }
}

TEST_F(SteeringFiles, TheLastSpeedAppliesToTheLastLegUnlessThatHasOne) {
  EXPECT_EQ(read_path("x,z,speed\n0,0,2\n0,5,\n0,9,0.5\n")[1].speed, 0.5F);
  EXPECT_EQ(read_path("x,z,speed\n0,0,2\n0,5,\n0,9,0\n")[1].speed, 2);
  EXPECT_EQ(warnings, Warnings());
  EXPECT_EQ(read_path("x,z,speed\n0,0,2\n0,9,0.5\n")[0].speed, 2);
  EXPECT_TRUE(mentions(warnings.at(0), {"line 3:", "not used"}));
}

TEST_F(SteeringFiles, RandomTextGivesFinitePointsOrAnError) {
  const std::vector<std::string> tokens{"x",  "z",  "1", "2.5", ",", ",", ";",    " ",
                                        "\n", "\n", "#", "\"",  "(", ")", "(cm)", "\t"};
  Random random(6);
  for (int trial = 0; trial < 600; ++trial) {
    std::string text = trial % 2 == 0 ? "" : "x,z\n1,2\n";
    for (int count = random.below(14); count > 0; --count) text += tokens[random.below(16)];
    try {
      for (const Waypoint& point : read_path(text))
        EXPECT_TRUE(is_finite(Vec3(point.place))) << text;
    } catch (const Error& error) {
      EXPECT_TRUE(mentions(error.what(), {"path.csv"})) << text;
    }
  }
}

}  // namespace
}  // namespace limber::test
