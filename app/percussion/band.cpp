#include "app/percussion/band.h"

#include "authoring/formats/recordings/timeline.h"

namespace limber {
namespace {

struct LimbFacts {
  const char* name;
  Bone end;
  BodyJoint sensed;  // The tracker's joint that is nearest to the limb's first point.
};

constexpr std::array<LimbFacts, 4> kLimbs{
    {{"left", Bone::kLeftHand, BodyJoint::kHandLeft},
     {"right", Bone::kRightHand, BodyJoint::kHandRight},
     {"left_foot", Bone::kLeftFoot, BodyJoint::kAnkleLeft},
     {"right_foot", Bone::kRightFoot, BodyJoint::kAnkleRight}}};
constexpr int kLimbCount = kLimbs.size();
constexpr float kBodyNoise = 0.005F;  // Metres.

}  // namespace

Band::Band(Troupe& troupe) : troupe_(troupe) {
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    for (const LimbFacts& limb : kLimbs) limbs_.emplace_back(troupe[slot].character->rig, limb.end);
  }
}

std::vector<Hand> Band::hands() const {
  std::vector<Hand> hands;
  for (int index = 0; index < std::ssize(limbs_); ++index) {
    const std::string person = index < kLimbCount ? "" : fmt::format("_{}", index / kLimbCount + 1);
    hands.push_back({kLimbs[index % kLimbCount].name + person, limbs_[index].striker()});
    hands.back().striker.tracking.noise = kBodyNoise;
  }
  return hands;
}

void Band::play(const TrackerFrame& frame, Recital& recital) {
  troupe_.catch_up();
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    const Troupe::Member& member = troupe_[slot];
    const bool is_live = troupe_.tracker()[slot].status == PerformerStatus::kLive;
    if (is_live) {
      world_.resize(member.local.size());
      to_world(member.character->rig.skeleton, member.local, world_);
    }
    for (int limb = 0; limb < kLimbCount; ++limb) {
      is_live ? play_limb(slot, limb, recital) : recital.lose(slot * kLimbCount + limb);
    }
  }
  const double dt = frame.time - last_frame_.value_or(frame.time);
  const bool is_usual = dt > 0 && dt <= kMaxPause;
  recital.step(last_frame_ ? recital.time() + (is_usual ? dt : recital.interval()) : 0);
  last_frame_ = frame.time;
}

void Band::play_limb(int slot, int limb, Recital& recital) {
  const int hand = slot * kLimbCount + limb;
  points_.resize(limbs_[hand].striker().points.size());
  Transform grip = limbs_[hand].locate(world_, points_);
  // The solved body is smoothed, which would delay and soften a blow. So it gives only the limb's
  // shape and rotation, and the place is the tracker's own.
  const SensedJoint& sensed = troupe_.tracker()[slot].joints[kLimbs[limb].sensed];
  if (sensed.state != TrackingState::kNotTracked) {
    const int ankle = troupe_[slot].character->rig.humanoid.bones[kLimbs[limb].end];
    const Vec3 shift = sensed.position - (limb < 2 ? grip.position : world_[ankle].position);
    for (Vec3& point : points_) point += shift;
    grip.position += shift;
  }
  recital.move(hand, points_, grip);
}

}  // namespace limber
