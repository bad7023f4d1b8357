// Decides, once, how each joint of the target is driven.

#include "runtime/rig/carriers.h"
#include "runtime/rig/legs.h"
#include "runtime/rig/retargeter.h"

namespace limber {
namespace {

bool is_same_rig(const Rig& a, const Rig& b) {
  if (a.skeleton.size() != b.skeleton.size() || a.humanoid.bones != b.humanoid.bones) return false;
  for (int joint = 0; joint < a.skeleton.size(); ++joint) {
    const Transform& first = a.humanoid.reference[joint];
    const Transform& second = b.humanoid.reference[joint];
    if (a.skeleton.parent(joint) != b.skeleton.parent(joint) || first.position != second.position ||
        first.rotation != second.rotation || first.scale != second.scale) {
      return false;
    }
  }
  return true;
}

// A rig's trunk in its reference pose.
struct Trunk {
  Trunk(const Rig& rig, PoseView reference)
      : skeleton(rig.skeleton), bones(rig.humanoid.bones), world(to_world(skeleton, reference)) {
    const int legs = skeleton.common_ancestor(bones.leg(0).upper, bones.leg(1).upper);
    const int arms = skeleton.common_ancestor(bones.arm(0).upper, bones.arm(1).upper);
    const auto is_within = [&](int joint, int ancestor) {
      return joint != kNoJoint && ancestor != kNoJoint && skeleton.is_within(joint, ancestor);
    };
    const int hips = bones[Bone::kHips];
    pelvis = is_within(legs, hips) && !is_within(bones[Bone::kHead], legs) ? legs : hips;
    chest = bones.above(Bone::kNeck);
    if (is_within(arms, chest) && !is_within(arms, bones[Bone::kNeck])) chest = arms;
    // A joint that turned away from the limbs that hang from it would tear them off the body.
    spine = joints_down_to(skeleton, hips, chest);
    std::erase_if(spine, [&](int joint) { return joint != chest && is_within(legs, joint); });
    neck = joints_down_to(skeleton, chest, bones[Bone::kHead]);
    std::erase_if(neck, [&](int joint) { return is_within(arms, joint); });
  }

  [[nodiscard]] Vec3 at(int joint) const { return world[joint].position; }

  // Where each bone of a chain has its middle, from 0 at the start to 1, where the last one is.
  [[nodiscard]] std::vector<float> places(const std::vector<int>& chain) const {
    std::vector<float> result;
    float length = 0;
    for (std::size_t link = 1; link < chain.size(); ++link) {
      const float bone = glm::distance(at(chain[link - 1]), at(chain[link]));
      result.push_back(length + bone / 2);
      length += bone;
    }
    for (float& place : result) place = length > 0 ? place / length : 0.5F;
    result.push_back(1);
    return result;
  }

  const Skeleton& skeleton;
  const BoneMap& bones;
  Pose world;
  int pelvis = kNoJoint;
  int chest = kNoJoint;
  std::vector<int> spine;  // Down to the chest.
  std::vector<int> neck;   // Down to the head.
};

}  // namespace

class Retargeter::Builder {
 public:
  Builder(const Rig& source, const Rig& target, Retargeter& result)
      : source_(source, source.humanoid.reference),
        target_(target, result.reference_),
        carriers_(target.skeleton, target_.bones, target_.world),
        steps_(target.skeleton.size()),
        result_(result) {}

  void build() {
    const Vec3 pelvis = between_legs(target_.bones, target_.world);
    result_.hips_ = target_.bones[Bone::kHips];
    result_.hips_offset_ = target_.at(result_.hips_) - pelvis;
    result_.rise_ = pelvis.y - result_.scale_ * between_legs(source_.bones, source_.world).y;
    result_.leg_length_ = leg_length(target_.bones, target_.world);
    result_.root_ = root_on_floor();
    result_.pelvis_ = reading(source_.pelvis);
    copy(source_.pelvis, result_.hips_);
    spread(source_.pelvis, source_.spine, target_.spine);
    spread(source_.chest, source_.neck, target_.neck);
    for (const Bone bone : {Bone::kLeftEye, Bone::kRightEye, Bone::kJaw}) copy(bone);
    for (int side = 0; side < 2; ++side) {
      add_leg(side);
      add_arm(side);
      add_fingers(side);
    }
    add_twist_bones();
    list_steps();
  }

 private:
  [[nodiscard]] Reading reading(int joint) const {
    return {joint, glm::conjugate(source_.world[joint].rotation)};
  }

  [[nodiscard]] int root_on_floor() const {
    int joint = target_.skeleton.parent(result_.hips_);
    while (joint != kNoJoint && std::abs(target_.at(joint).y) > 0.1F * result_.leg_length_) {
      joint = target_.skeleton.parent(joint);
    }
    return joint;
  }

  // Twist bones inside an upper arm or a thigh each add some twist, so the last has all of it.
  [[nodiscard]] int whole_upper(const Limb& limb) const {
    const bool is_chain = source_.skeleton.is_within(limb.middle, limb.upper);
    return is_chain ? source_.skeleton.parent(limb.middle) : limb.upper;
  }

  void copy(int from, int to) {
    if (from == kNoJoint || to == kNoJoint) return;
    steps_[to].drive = Drive::kRead;
    steps_[to].first = reading(from);
  }
  void copy(Bone bone) { copy(source_.bones[bone], target_.bones[bone]); }

  // Each bone of the target's chain takes the turn that the source has as far along its own.
  void spread(int base, const std::vector<int>& from, const std::vector<int>& to) {
    if (from.empty()) return;
    const std::vector<float> from_places = source_.places(from);
    const std::vector<float> to_places = target_.places(to);
    for (std::size_t link = 0; link < to.size(); ++link) {
      if (from.size() == to.size() || link + 1 == to.size()) {
        copy(from[link + from.size() - to.size()], to[link]);
        continue;
      }
      const auto next =
          std::ranges::lower_bound(from_places, to_places[link]) - from_places.begin();
      const float start = next == 0 ? 0 : from_places[next - 1];
      Step& step = steps_[to[link]];
      step.drive = Drive::kBlended;
      step.first = reading(next == 0 ? base : from[next - 1]);
      step.second = reading(from[next]);
      step.amount = (to_places[link] - start) / std::max(from_places[next] - start, 1e-6F);
    }
  }

  // From the ankle to the toe joint, or to where one would be.
  static Vec3 ball_of(const Trunk& body, int side) {
    const Vec3 ankle = body.at(body.bones.leg(side).end);
    const int toes = body.bones[on_side(Bone::kLeftToes, side)];
    if (toes != kNoJoint) return body.at(toes) - ankle;
    return {0, -ankle.y, kBallAheadOfAnkle * leg_length(body.bones, body.world)};
  }

  void add_leg(int side) {
    constexpr Vec3 kHeel(0, -1, -0.6F);  // From the ankle, in ankle heights.
    const Limb from = source_.bones.leg(side);
    const Limb to = target_.bones.leg(side);
    const float scale = result_.scale_;
    const Vec3 source_ankle = source_.at(from.end) * scale;
    const Vec3 ankle = target_.at(to.end);
    result_.legs_[side] = {
        .source = from,
        .readings = {reading(whole_upper(from)), reading(from.middle), reading(from.end)},
        .hip = target_.at(to.upper) - between_legs(target_.bones, target_.world),
        .thigh = target_.at(to.middle) - target_.at(to.upper),
        .shin = ankle - target_.at(to.middle),
        .heel_gap = -kHeel * (ankle.y - source_ankle.y),
        .ball_gap = ball_of(source_, side) * scale - ball_of(target_, side),
        .shift = ankle - source_ankle,
        .source_ankle_height = source_.at(from.end).y};
    int leg_joint = 3 * side;
    for (const int joint : {to.upper, to.middle, to.end}) {
      steps_[joint].drive = Drive::kLeg;
      steps_[joint].leg_joint = leg_joint++;
    }
    copy(on_side(Bone::kLeftToes, side));
  }

  void add_arm(int side) {
    copy(on_side(Bone::kLeftShoulder, side));
    copy(whole_upper(source_.bones.arm(side)), target_.bones.arm(side).upper);
    copy(on_side(Bone::kLeftLowerArm, side));
    copy(on_side(Bone::kLeftHand, side));
  }

  // A finger that the source lacks follows its neighbour. With none to follow the hand is relaxed,
  // as a flat one looks stiff.
  void add_fingers(int side) {
    constexpr std::array<float, kFingerBones> kRelaxed{0.25F, 0.45F, 0.3F};
    int model = 0;
    for (int finger = 0; finger < kFingers; ++finger) {
      // One joint is a marker of where the hand points, and says nothing of how fingers curl.
      if (source_.bones.has(finger_bone(side, finger, 1))) model = finger;
      for (int part = 0; part < kFingerBones; ++part) {
        const int joint = target_.bones[finger_bone(side, finger, part)];
        if (joint == kNoJoint) continue;
        if (finger > 0 && model == 0) {
          steps_[joint].drive = Drive::kCurled;
          steps_[joint].curl = glm::angleAxis(kRelaxed[part], side == 0 ? -kForward : kForward);
        } else if (source_.bones.has(finger_bone(side, model, 1))) {
          copy(source_.bones[finger_bone(side, model, part)], joint);
        }
      }
    }
  }

  // Skin near a wrist or ankle takes on the twist of the hand or foot. Skin near a shoulder or hip
  // stays behind the limb's twist, by half at most.
  [[nodiscard]] Twist twist_at(Bone bone, float along) const {
    const int side = bone > opposite(bone) ? 1 : 0;
    const Bone left = on_side(bone, side);
    const bool is_leg = left == Bone::kLeftUpperLeg || left == Bone::kLeftLowerLeg;
    const Limb limb = is_leg ? source_.bones.leg(side) : source_.bones.arm(side);
    const Vec3 axis = is_leg ? kUp : kLeft;
    if (left == Bone::kLeftLowerLeg || left == Bone::kLeftLowerArm) {
      return {reading(limb.middle), reading(limb.end), axis, along};
    }
    return {reading(is_leg ? source_.pelvis : source_.chest), reading(whole_upper(limb)), axis,
            (along - 1) / 2};
  }

  void add_twist_bones() {
    for (const Carriers::Rider& rider : carriers_.riders()) {
      const int bone = target_.bones[rider.bone];
      steps_[rider.joint] = steps_[bone];
      steps_[rider.joint].twist = twist_at(rider.bone, rider.along);
      const int next = target_.bones[static_cast<Bone>(static_cast<int>(rider.bone) + 1)];
      if (target_.skeleton.is_within(next, rider.joint) && rider.along > 0.1F) {
        steps_[bone].twist = twist_at(rider.bone, 0);
      }
    }
  }

  // Joints that only ride along on their parents, as hair and props do, cost one copy a frame.
  void list_steps() {
    const Skeleton& skeleton = target_.skeleton;
    std::vector<bool> is_needed(skeleton.size());
    std::vector<int> open;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const bool moves =
          steps_[joint].drive != Drive::kCarried || carriers_[joint] != skeleton.parent(joint);
      if (moves) open.push_back(joint);
    }
    while (!open.empty()) {
      const int joint = open.back();
      open.pop_back();
      if (joint == kNoJoint || is_needed[joint]) continue;
      is_needed[joint] = true;
      open.insert(open.end(), {skeleton.parent(joint), carriers_[joint]});
    }
    const auto world_of = [&](int joint) {
      return joint == kNoJoint ? Transform{} : target_.world[joint];
    };
    std::vector<int> places(skeleton.size());
    for (const int joint : carriers_.order()) {
      if (!is_needed[joint]) continue;
      Step& step = steps_[joint];
      step.joint = joint;
      step.carrier = carriers_[joint];
      step.parent = skeleton.parent(joint);
      step.offset = target_.at(joint) - world_of(step.carrier).position;
      step.reference_rotation = target_.world[joint].rotation;
      step.parent_reference = world_of(step.parent);
      step.is_loose =
          (joint == result_.hips_ || joint == result_.root_ || step.carrier != step.parent) &&
          is_finite(1.F / step.parent_reference.scale);
      places[joint] = static_cast<int>(result_.steps_.size());
      result_.steps_.push_back(step);
    }
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
      if (is_needed[joint]) {
        result_.to_local_.push_back(places[joint]);
      } else {
        result_.unmoved_.push_back(joint);
      }
    }
  }

  Trunk source_;
  Trunk target_;
  Carriers carriers_;
  std::vector<Step> steps_;  // One for each joint of the target.
  Retargeter& result_;
};

Retargeter::Retargeter(const Rig& source, const Rig& target, const RetargetSettings& settings)
    : plant_feet_(settings.plant_feet),
      is_same_rig_(is_same_rig(source, target)),
      reference_(target.humanoid.reference),
      leg_chain_({{"hip"}, {"knee", 0}, {"ankle", 1}}) {
  if (is_same_rig_) {
    target_ = target.skeleton;
    return;
  }
  const auto size_of = [](const Rig& rig) {
    return leg_length(rig.humanoid.bones, to_world(rig.skeleton, rig.humanoid.reference));
  };
  scale_ = size_of(target) / size_of(source);
  if (settings.life_size) {
    const Transform resize{.scale = Vec3(1 / scale_)};
    for (int joint = 0; joint < target.skeleton.size(); ++joint) {
      if (target.skeleton.parent(joint) == kNoJoint) reference_[joint] = resize * reference_[joint];
    }
    scale_ = 1;
  }
  Builder(source, target, *this).build();
}

}  // namespace limber
