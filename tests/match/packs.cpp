#include "tests/match/packs.h"

#include "authoring/samples/locomotion.h"

namespace limber::test {

Performance make_cycle(std::string name, const Vec3& velocity, bool is_in_place) {
  constexpr int kFirst = 400;
  Performance take = stroll(velocity, 10);
  const BoneMap& bones = take.rig.humanoid.bones;
  const auto measure_mismatch = [&](int period) {
    float sum = 0;
    for (const int joint : {bones.leg(0).upper, bones.leg(0).middle, bones.leg(1).upper}) {
      for (const int frame : {kFirst, kFirst + 7, kFirst + 14})
        sum += angle_between(take.clip[frame][joint].rotation,
                             take.clip[frame + period][joint].rotation);
    }
    return sum * static_cast<float>(period);
  };
  int period = 30;
  for (int candidate = 30; candidate < 100; ++candidate)
    period =
        measure_mismatch(candidate) + 0.2F * candidate < measure_mismatch(period) + 0.2F * period
            ? candidate
            : period;
  take.name = std::move(name);
  take.clip = slice_clip(take.clip, {kFirst, kFirst + period + 1});
  const Vec3 start = flat(take.clip[0][0].position);
  const Vec3 travel = flat(take.clip[period][0].position) - start;
  for (int frame = 0; frame <= period; ++frame)
    take.clip[frame][0].position -=
        start + (is_in_place ? travel * (1.F * frame / period) : Vec3(0));
  return take;
}

Performance make_idle(std::string name) {
  return generate_locomotion(std::move(name), Course{{0}, {2}});
}

Performance make_turn(std::string name, float yaw, bool is_in_place) {
  Performance take = generate_locomotion(
      std::move(name), Course{{0, Vec3(0), 0}, {0.2F, Vec3(0), yaw}, {2.6F, Vec3(0), yaw}});
  for (int frame = 0; is_in_place && frame < take.clip.frames(); ++frame) {
    Transform& hips = take.clip[frame][0];
    hips = Transform{.rotation = yaw_rotation(-twist_angle(hips.rotation, kUp))} * hips;
  }
  return take;
}

std::vector<Performance> make_pack() {
  return {make_idle("Idle"), make_cycle("Walk", {0, 0, 0.9F}), make_cycle("Run", {0, 0, 3.8F}),
          make_cycle("Strafe_Left", {0.7F, 0, 0}), make_turn("Turn_Left_90", kPi / 2, false)};
}

const Motion& get_pack_motion() {
  static const Motion motion = bake(make_pack()).motion;
  return motion;
}

}  // namespace limber::test
