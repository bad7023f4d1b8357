#include "runtime/sight/navigator.h"
#include "tests/c/props.h"

namespace limber::test {
namespace {

TEST(CSight, SeesTheFloorWhereItIs) {
  FloorView view;
  LimberLook& look = view.look;
  const auto stereo = make(limber_stereo_create, limber_stereo_destroy, &look.eyes, 32);
  const auto see = [&] {
    return limber_stereo_see(stereo.get(), &look.eyes, &look.left, &look.right,
                             view.disparity.data(), view.confidence.data(), view.disparity.size());
  };
  OK(see());
  StereoCamera cpp(view.eyes, 32);
  cpp.see(view.image(0), view.image(1));
  EXPECT_EQ(view.disparity, cpp.map().disparity);
  EXPECT_EQ(view.confidence, cpp.map().confidence);
  LimberGeometry geometry;
  LimberVec3 point;
  OK(limber_eyes_geometry(&look.eyes, &geometry));
  OK(limber_geometry_point(&geometry, 70, 50, view.disparity[50 * FloorView::kWidth + 70], &point));
  EXPECT_NEAR((view.head * from_c(point)).y, 0, 0.1F);

  --look.right.byte_count;
  EXPECT_TRUE(refused(see(), {"bytes for every row"}));
  look.right = look.left;
  look.right.stride = SIZE_MAX / 2;
  EXPECT_TRUE(refused(see(), {"bytes for every row"}));
  look.right = look.left;
  std::swap(look.eyes.left, look.eyes.right);
  EXPECT_TRUE(refused(see(), {"no pair"}));
}

TEST(CSight, ReadsACalibrationRowByRowAndTurnsTheEyes) {
  const FloorView view;
  const LimberLens& lens = view.look.eyes.left.lens;
  // The left camera's Z, in the right one's space, leans to its right.
  const float sine = std::sin(0.1F);
  const float cosine = std::cos(0.1F);
  const std::array rotation{cosine, 0.F, sine, 0.F, 1.F, 0.F, -sine, 0.F, cosine};
  LimberEyes eyes;
  OK(limber_eyes_calibrated(&lens, &lens, rotation.data(), {-0.1F, 0, 0}, &eyes));
  EXPECT_NEAR(yaw_of(from_c(eyes.right.rotation) * kForward), 0.1F, 1e-5F);
  OK(limber_eyes_look_at(&eyes, {1, 0, 1}));
  EXPECT_NEAR(yaw_of(from_c(eyes.left.rotation) * kForward), kPi / 4, 1e-5F);
}

TEST(CSight, NavigatesAsCppDoes) {
  FloorView view;
  const auto navigator =
      make(limber_navigator_create, limber_navigator_destroy, &view.look.eyes, nullptr);
  Navigator cpp(view.eyes);
  LimberGuidance guidance{};
  for (int look = 0; look < 4; ++look) {
    OK(limber_navigator_update(navigator.get(), &view.look, &guidance));
    const Guidance expected =
        cpp.update(view.image(0), view.image(1), view.eyes, {.head = view.head}, {{0, 0, 3}}, 0.1F);
    EXPECT_EQ(from_c(guidance.velocity), expected.velocity);
  }
  EXPECT_EQ(guidance.progress, LIMBER_PROGRESS_UNDER_WAY);
  EXPECT_GT(guidance.velocity.z, 0.3F);
  OK(limber_navigator_depth(navigator.get(), view.disparity.data(), view.confidence.data(),
                            view.disparity.size()));
  EXPECT_EQ(view.disparity, cpp.disparities().disparity);
  std::array<LimberVec3, 200> route{};
  int32_t count = 0;
  OK(limber_navigator_route(navigator.get(), route.data(), route.size(), &count));
  ASSERT_GT(count, 1);
  EXPECT_TRUE(is_near(from_c(route[count - 1]), {0, 0, 3}, 0.7F));

  std::vector<std::int8_t> cells(LIMBER_MAP_SIDE * LIMBER_MAP_SIDE);
  LimberVec3 corner;
  const auto cell_ahead = [&] {
    EXPECT_EQ(limber_navigator_map(navigator.get(), cells.data(), cells.size(), &corner),
              LIMBER_OK);
    const glm::ivec3 cell((Vec3(0, 0, 1.5F) - from_c(corner)) / 0.06F);
    return cells[cell.z * LIMBER_MAP_SIDE + cell.x];
  };
  EXPECT_LT(cell_ahead(), 0);
  OK(limber_navigator_reset(navigator.get()));
  EXPECT_EQ(cell_ahead(), 0);
}

}  // namespace
}  // namespace limber::test
