#include "tests/c/props.h"

namespace limber::test {
namespace {

TEST(CTouch, StrikesEachShapeOnItsSurfaceAndHoldsTheHandThere) {
  const LimberQuat upright = to_c(glm::angleAxis(kPi / 2, kForward));
  const std::array<std::pair<LimberShape, float>, 5> tops{
      {{{LIMBER_SHAPE_SPHERE, {0, 0.1F, 0}, {}, {}, 0.1F, 0, 0}, 0.2F},
       {{LIMBER_SHAPE_CAPSULE, {}, {}, {}, 0.05F, 0, 0.2F}, 0.15F},
       {{LIMBER_SHAPE_BOX, {}, upright, {0.6F, 0.2F, 0.2F}, 0, 0, 0}, 0.3F},
       {{LIMBER_SHAPE_DISC, {}, {}, {}, 0.2F, 0.02F, 0}, 0.01F},
       {{LIMBER_SHAPE_RING, {}, upright, {}, 0.2F, 0.04F, 0}, 0.22F}}};
  for (const auto& [shape, top] : tops) {
    const auto touch = c_touch(ball(), instrument_of(shape));
    LimberTransform placement = to_c(Transform{kUp});
    OK(limber_touch_place(touch.get(), 0, &placement));
    std::vector<LimberStrike> strikes;
    for (int frame = 0; frame < 20; ++frame) {
      const LimberVec3 point{0, 1 + top + 0.365F - 0.02F * frame, 0};
      LimberStrike strike;
      int32_t count = 0;
      OK(limber_touch_move(touch.get(), 0, &point, 1, nullptr));
      OK(limber_touch_step(touch.get(), frame * 0.01, &strike, 1, &count));
      if (count == 1) strikes.push_back(strike);
    }
    ASSERT_EQ(strikes.size(), 1) << shape.kind;
    EXPECT_NEAR(strikes[0].speed, 2, 0.05F);
    EXPECT_NEAR(strikes[0].time, 0.1725, 0.001);
    EXPECT_TRUE(is_near(from_c(strikes[0].position), {0, 1 + top, 0}, 0.002F));
    LimberVec3 shown;
    LimberVec3 held_back;
    OK(limber_touch_shown(touch.get(), 0, &shown, 1, &held_back));
    EXPECT_NEAR(shown.y, 1 + top + kBall, 0.003F);
    EXPECT_NEAR(held_back.y, 0.035F, 0.003F);
    LimberRayHit hit;
    OK(limber_touch_cast_ray(touch.get(), {0, 3, 0}, {0, 0, 0}, 1, &hit));
    EXPECT_NEAR(hit.distance, 2 - top, 0.002F);
    OK(limber_touch_cast_ray(touch.get(), {2, 3, 0}, {2, 0, 0}, 1, &hit));
    EXPECT_EQ(hit.instrument, LIMBER_NOBODY);
  }
}

TEST(CTouch, ALimbCarriesWhatItHoldsUntilItIsLost) {
  const Rig& rig = cpp_motion().rig;
  const auto host = c_rig(rig);
  auto hand = defaults(limber_striker_defaults);
  const LimberShape skin{LIMBER_SHAPE_DISC, {}, {}, {}, 0.1F, 0.01F, 0};
  LimberInstrument drum = instrument_of(skin);
  int32_t count = 0;
  OK(limber_touch_point_count(c_touch(hand, drum).get(), 0, &count));
  EXPECT_EQ(count, LIMBER_OPENXR_HAND_POINTS);

  hand.kind = LIMBER_STRIKER_LIMB;
  hand.rig = host.get();
  hand.bone = LIMBER_BONE_LEFT_HAND;
  drum.held_by = 0;
  const auto touch = c_touch(hand, drum);
  const Pose world = to_world(rig.skeleton, rig.humanoid.reference);
  OK(limber_touch_move_limb(touch.get(), 0, reinterpret_cast<const LimberTransform*>(world.data()),
                            world.size()));
  LimberStrike strike;
  OK(limber_touch_step(touch.get(), 0, &strike, 1, &count));
  LimberTransform pose;
  LimberBool is_present = false;
  OK(limber_touch_instrument_pose(touch.get(), 0, &pose, &is_present));
  EXPECT_TRUE(is_present);
  EXPECT_TRUE(
      is_near(from_c(pose.position), world[rig.humanoid.bones[Bone::kLeftHand]].position, 0.07F));
  LimberTransform grip;
  OK(limber_grip(pose.position, {0, -1, 0}, {1, 0, 0}, &grip));
  EXPECT_TRUE(is_near(from_c(pose.rotation), from_c(grip.rotation), 0.1F));

  OK(limber_touch_lose(touch.get(), 0));
  OK(limber_touch_step(touch.get(), 0.01, &strike, 1, &count));
  OK(limber_touch_instrument_pose(touch.get(), 0, &pose, &is_present));
  EXPECT_FALSE(is_present);
  EXPECT_TRUE(refused(limber_touch_step(touch.get(), 1, &strike, 0, &count), {"at least 1"}));
  LimberTouch* made = nullptr;
  hand.bone = LIMBER_BONE_HEAD;
  EXPECT_TRUE(refused(limber_touch_create(&hand, 1, &drum, 1, 0, &made), {"a hand or a foot"}));
  EXPECT_TRUE(
      refused(limber_touch_create(nullptr, 0, &drum, 1, 0, &made), {"held by"}, LIMBER_ERROR_DATA));
}

}  // namespace
}  // namespace limber::test
