#include "runtime/match/networks.h"

#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/match/networks.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "runtime/match/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {

void blend_lanes(const float* from, const float* to, float phase, int lanes, PackedPose& pose) {
  const auto mix = [&](int at) HWY_ATTR {
    const Floats start = hn::LoadU(kFloats, from + at);
    return hn::MulAdd(hn::LoadU(kFloats, to + at) - start, all(phase), start);
  };
  for (int lane = 0; lane < lanes; lane += kLanes) {
    Quats sum{mix(lane), mix(lanes + lane), mix(2 * lanes + lane), mix(3 * lanes + lane)};
    sum.w = hn::IfThenElse(dot(sum, sum) < all(1e-12F), all(1), sum.w);
    store(scaled(sum, all(1) / hn::Sqrt(dot(sum, sum))), lane, pose);
  }
}

void add_within(const float* state, const float* lowest, const float* highest, int count,
                float* change) {
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const Floats sum = hn::LoadU(kFloats, state + i) + hn::LoadU(kFloats, change + i);
    hn::StoreU(hn::Clamp(sum, hn::LoadU(kFloats, lowest + i), hn::LoadU(kFloats, highest + i)),
               kFloats, change + i);
  }
  for (; i < count; ++i) change[i] = std::clamp(state[i] + change[i], lowest[i], highest[i]);
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {

PoseVector::PoseVector(const PoseLayout& layout, const Legs& legs)
    : lanes(layout.lanes()),
      shifts(4 * lanes),
      root(shifts + 3 * layout.shifts()),
      contacts(root + 3),
      landings(contacts + 2 * static_cast<int>(legs.legs.size())),
      end(landings + 2 * static_cast<int>(legs.legs.size())) {}

void PoseVector::unpack(const float* from, const float* to, float phase,
                        PackedPose& pose) const noexcept {
  LIMBER_KERNEL(blend_lanes)(from, to, phase, lanes, pose);
  const auto mix = [&](int at) { return glm::mix(from[at], to[at], phase); };
  for (int at = shifts; at < root; at += 3)
    pose.shifts[(at - shifts) / 3] = {mix(at), mix(at + 1), mix(at + 2)};
  pose.root = {mix(root), mix(root + 1), mix(root + 2)};
  pose.contacts = 0;
  for (int at = contacts; at < landings; ++at)
    pose.contacts |= static_cast<Contacts>(mix(at) > 0 ? 1U << (at - contacts) : 0);
}

void Networks::complete(const float* state, float* change) const noexcept {
  LIMBER_KERNEL(add_within)(state, lowest.data(), highest.data(), first_gait(), change);
  std::copy(state + first_gait(), state + standing.size(), change + first_gait());
}

void Networks::step(const float* state, float* next) const noexcept {
  stepper.run(state, next);
  complete(state, next);
}

void Networks::project(const float* query, float* state) const noexcept {
  projector.run(query, state);
  complete(query, state);
}

}  // namespace limber
#endif
