#include "runtime/rig/skinning.h"

#include "tests/support/testing.h"

namespace limber {
namespace {

using test::is_near;

struct Point {
  Vec3 position{0};
  Vec3 normal{0};
};

/// One vertex that follows every matrix of `palette` equally.
Point skin_evenly(const std::vector<Mat4>& palette, const Point& rest) {
  Skin skin;
  skin.influences_per_vertex = static_cast<int>(palette.size());
  std::vector<DualTransform> duals;
  for (std::uint32_t slot = 0; slot < palette.size(); ++slot) {
    skin.influences.push_back({slot, 1.0F / skin.influences_per_vertex});
    duals.push_back(to_dual_transform(palette[slot]));
  }
  Point posed;
  const Vertices vertices{{&rest.position, 1}, {&rest.normal, 1}};
  const std::function<void()> apply = [&] {
    skin_dual_quaternion(skin, duals, vertices, {&posed.position, 1}, {&posed.normal, 1});
  };
  EXPECT_EQ(test::count_allocations(apply), 0);
  return posed;
}

Mat4 twist(float angle) { return to_matrix({Vec3(0), yaw_rotation(angle)}); }

TEST(Skinning, BlendsTheJointsMatrices) {
  const Skin skin{{0, 1}, {Mat4(1), Mat4(1)}, 2, {{1, 0.75F}, {0, 0.25F}}};
  const std::vector<Mat4> world{Mat4(1), to_matrix({{0, 4, 0}})};
  std::vector<Mat4> palette(2);
  skin_palette(skin, world, palette);
  const std::vector<Vec3> rest{{1, 0, 0}};
  std::vector<Vec3> positions(1);
  std::vector<Vec3> normals(1);
  skin_linear(skin, palette, {rest, rest}, positions, normals);
  EXPECT_TRUE(is_near(positions[0], {1, 3, 0}));
  EXPECT_TRUE(is_near(normals[0], {1, 0, 0}));
}

TEST(DualQuaternionSkinning, KeepsTheGirthOfATwistedLimb) {
  const Point posed = skin_evenly({twist(0), twist(3)}, {{0, 1, 0.1F}, kForward});
  EXPECT_TRUE(is_near(posed.position, kUp + 0.1F * yaw_direction(1.5F)));
  EXPECT_TRUE(is_near(posed.normal, yaw_direction(1.5F)));
}

TEST(DualQuaternionSkinning, BlendsTheShorterWayRound) {
  EXPECT_TRUE(
      is_near(skin_evenly({twist(-2), twist(-2.4F)}, {kForward}).position, yaw_direction(-2.2F)));
  EXPECT_TRUE(is_near(skin_evenly({twist(3), twist(-3)}, {kForward}).position, -kForward));
}

TEST(DualQuaternionSkinning, BendsAboutTheJointUnderAnyBindScale) {
  const Vec3 joint(3, 1, -2);
  for (const Vec3& scale : {Vec3(0.01F), Vec3(-2), Vec3(1, 3, 0.5F)}) {
    const Mat4 bind = to_matrix({Vec3(0), kNoRotation, scale});
    const Mat4 bent = to_matrix({joint}) * twist(2) * to_matrix({-joint});
    const Point posed = skin_evenly({bind, bent * bind}, {(joint + kForward) / scale});
    EXPECT_TRUE(is_near(posed.position, joint + yaw_direction(1)));
  }
}

TEST(DualQuaternionSkinning, FollowsASingleMatrixExactly) {
  test::Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    // Two stretches with a turn between them shear; now and then one is flat.
    const Vec3 stretch = random.vector(2) * Vec3(trial % 10 != 0, trial % 4 != 0, 1);
    const Mat4 matrix = to_matrix({random.vector(5), random.rotation(), random.vector(2)}) *
                        to_matrix({Vec3(0), random.rotation(), stretch});
    const Vec3 point = random.vector();
    EXPECT_TRUE(is_near(skin_evenly({matrix}, {point}).position, matrix * Vec4(point, 1), 1e-3F));
  }
}

}  // namespace
}  // namespace limber
