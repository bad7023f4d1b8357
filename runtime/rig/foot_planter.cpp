#include "runtime/rig/foot_planter.h"

#include <array>

#include "runtime/rig/leg_separation.h"

namespace limber {
namespace {

constexpr float kSettleHalfLife = 0.04F;
constexpr float kStandingAfter = 0.8F;  // Seconds: longer than the stance of a slow walk.
constexpr float kBothDownFor = 0.2F;
constexpr float kFarthestTurn = 0.7F;
constexpr float kFarthestStanceTurn = 0.4F;
constexpr float kEasySpan = 0.96F;     // Of the leg's length.
constexpr float kDeepestDrop = 0.09F;  // On level ground; more would be a lunge.
constexpr float kDropOverNeed = 1.3F;  // It makes up for the spring's lag.
// Of the leg: the knee straightens by this much before the hips come down.
constexpr float kToleratedShortfall = 0.01F;
constexpr float kMaxHoverAcceleration = 40;
constexpr float kMaxHeelLift = 0.5F;  // Radians.
constexpr float kTouching = 0.01F;

// How far the ankle may be from the hip. Near full stretch a millimetre throws the knee by
// centimetres, so the leg eases toward a limit short of it.
float soft_span(float wanted, float easy, float length) {
  const float room = 0.95F * std::max(length - easy, 0.F);
  const float excess = std::max(wanted - easy, 0.F);
  return wanted - excess * excess / (room + excess + 1e-12F);
}

// Many takes never bend their toes, which would then dip into the ground as the heel rises.
void bend_toes(const Skeleton& skeleton, const Leg& leg, const Vec3& up, float floor,
               PoseSpan world) {
  Transform toes = world[leg.toes];
  const float room = std::max(0.F, (toes.position.y - floor) * up.y - leg.ball_height);
  const Vec3 tip = toes.rotation * leg.toe_tip;
  const float dip = -room - glm::dot(tip, up);
  if (dip <= 0) return;
  // For the angles that toes bend through, the dip over their length serves as the angle.
  const Vec3 half_turn =
      world[leg.limb.end].rotation * leg.across * (-0.55F * dip / glm::length(leg.toe_tip));
  toes.rotation = glm::normalize(Quat(1, half_turn)) * toes.rotation;
  if (skeleton.children(leg.toes).empty()) {
    world[leg.toes] = toes;
  } else {
    place_joint(skeleton, leg.toes, toes, world);
  }
}

}  // namespace

FootPlanter::FootPlanter(const Skeleton& skeleton, const Legs& legs,
                         const PlanterSettings& settings)
    : skeleton_(&skeleton), legs_(&legs), settings_(settings), feet_(legs.legs.size()) {}

void FootPlanter::move_origin(const Vec3& step) noexcept {
  for (Foot& foot : feet_) {
    foot.hold.move_origin(flat(step));
    if (on_terrain_) foot.terrain.move_origin(step);
  }
}

void FootPlanter::reset() noexcept {
  std::fill(feet_.begin(), feet_.end(), Foot{});
  drop_ = drop_velocity_ = 0;
  started_ = false;
}

Contacts FootPlanter::planted() const noexcept {
  Contacts contacts = 0;
  for (int index = 0; index < std::ssize(feet_); ++index) {
    const Foot& foot = feet_[index];
    if (foot.hold.grip() == 1 && std::abs(foot.terrain.hover()) < kTouching)
      contacts |= foot_bits(index);
  }
  return contacts;
}

void FootPlanter::decide_step(int index) noexcept {
  FootHold& hold = feet_[index].hold;
  const bool standing =
      hold.held_for() > kStandingAfter && std::ranges::all_of(feet_, [](const Foot& foot) {
        return foot.hold.held_for() > kBothDownFor;
      });
  const float farthest =
      (standing ? settings_.farthest_stance : settings_.farthest_hold) * legs_->legs[index].size();
  const Vec3 strain = flat(hold.offset() - feet_[index].terrain.foothold());
  if (length_squared(strain) > farthest * farthest ||
      std::abs(hold.turn()) > (standing ? kFarthestStanceTurn : kFarthestTurn)) {
    hold.take_step();
  }
}

void FootPlanter::aim_foot(int index, PoseView world, Contacts contacts,
                           const Footing& footing) noexcept {
  const Leg& leg = legs_->legs[index];
  Foot& foot = feet_[index];
  foot.target = world[leg.limb.end];
  const Vec3 span = foot.target.position - world[leg.limb.upper].position;
  foot.easy_span = std::max(glm::length(span), kEasySpan * leg.length);
  foot.target.position += footing.travel * (glm::dot(span, footing.travel) * (footing.stretch - 1));
  if (foot.hold.grip() > 0) decide_step(index);

  const bool flying = (contacts & foot_bits(index)) == 0 && index < std::ssize(footing.to_landings);
  if (footing.ground != nullptr && flying) {
    foot.terrain.find_foothold(leg, *footing.ground, footing.origin, footing.to_landings[index],
                               foot.target);
  }
  foot.hold.apply(leg, (contacts & heel_bit(index)) != 0, (contacts & ball_bit(index)) != 0,
                  foot.terrain.foothold(), timing_, foot.target);
  if (footing.ground == nullptr) return;
  FootTerrain::Stride stride{foot.hold.velocity(), footing.airborne};
  if (flying)
    stride.to_landing =
        flat(footing.to_landings[index] + foot.terrain.foothold() - foot.hold.offset());
  foot.terrain.apply(leg, *footing.ground, footing.origin, stride, timing_.dt, foot.target);
  // A leg that reaches down keeps its knee unlocked.
  const float sunk = -foot.terrain.height_under(foot.target.position) / leg.size();
  foot.easy_span =
      glm::mix(foot.easy_span, kEasySpan * leg.length, glm::smoothstep(-0.05F, 0.01F, sunk));
}

// On slopes and stairs the hips must come down, and a ball may overhang its tread.
bool FootPlanter::is_on_level_ground(const Foot& foot) const noexcept {
  return !on_terrain_ ||
         (std::abs(foot.terrain.height_under(foot.target.position)) < kTouching / 2 &&
          foot.terrain.normal().y > 0.999F);
}

void FootPlanter::separate_legs(PoseView world) noexcept {
  const auto describe_ankle = [&](int index) {
    return AnkleState{feet_[index].target.position, feet_[index].hold.velocity(),
                      feet_[index].hold.grip()};
  };
  const std::array velocities =
      compute_leg_separation(*legs_, world, {describe_ankle(0), describe_ankle(1)}, timing_.dt);
  for (int index = 0; index < 2; ++index) {
    if (velocities[index] != Vec3(0))
      feet_[index].target.position += feet_[index].hold.push(velocities[index], timing_.dt);
  }
}

// A runner's foot takes a few frames to stop. It stays clear of the floor until then, not skidding.
void FootPlanter::clear_floor(int index, float min_clearance) noexcept {
  const Leg& leg = legs_->legs[index];
  Foot& foot = feet_[index];
  float shortfall = 0;
  if (const float clearance = std::max(foot.hold.get_clearance(), 0.F);
      clearance < min_clearance && is_on_level_ground(foot)) {
    const float speed = glm::length(flat(foot.hold.velocity())) / leg.size();
    shortfall = std::max(min_clearance * glm::smoothstep(0.8F, 3.F, speed) - clearance, 0.F);
  }
  if (shortfall == 0 && foot.hover.value == 0) return;
  foot.hover.step(shortfall, 0, kMaxHoverAcceleration * leg.size(), timing_.dt);
  if (shortfall == 0 && foot.hover.value < 1e-4F) foot.hover = {};
  foot.target.position.y += foot.hover.value;
}

// A trailing foot that its leg cannot reach rises onto its ball, as a walker's does.
void FootPlanter::lift_heel(int index, PoseView world) noexcept {
  const Leg& leg = legs_->legs[index];
  Foot& foot = feet_[index];
  const Vec3 span = foot.target.position - world[leg.limb.upper].position;
  float needed = 0;
  const bool is_stretched = foot.hold.grip() > 0 && is_on_level_ground(foot) &&
                            length_squared(span) > foot.easy_span * foot.easy_span;
  if (!is_stretched && foot.heel_lift == 0) return;
  const Vec3 from_ball = -(foot.target.rotation * leg.ball);
  const Vec3 axis = foot.target.rotation * leg.across;
  if (is_stretched) {
    const float distance = glm::length(span);
    const float gain = -glm::dot(glm::cross(axis, from_ball), span) / distance;
    const float trailing =
        glm::smoothstep(-0.1F, 0.15F, -glm::dot(span, glm::cross(axis, kUp)) / leg.length);
    needed =
        foot.hold.grip() * trailing *
        std::min((distance - foot.easy_span) / std::max(gain, 0.05F * leg.length), kMaxHeelLift);
  }
  timing_.settle.follow(foot.heel_lift, foot.heel_lift_rate, needed);
  if (needed == 0 && std::abs(foot.heel_lift) < 4e-3F) foot.heel_lift = foot.heel_lift_rate = 0;
  // A unit quaternion to within 0.01 % up to kMaxHeelLift, without a root.
  const float half = foot.heel_lift / 2;
  const Quat pitch(1 - half * half * (0.5F + half * half / 8), axis * half);
  foot.target.position += pitch * from_ball - from_ball;
  foot.target.rotation = pitch * foot.target.rotation;
}

// The hips come down to a foot that the leg cannot reach: a held one, or one over lower ground.
void FootPlanter::lower_body(PoseSpan world) noexcept {
  float needed = 0;
  for (std::size_t index = 0; index < feet_.size(); ++index) {
    const Leg& leg = legs_->legs[index];
    const Foot& foot = feet_[index];
    const Vec3 span = foot.target.position - world[leg.limb.upper].position;
    const bool keeps_height = settings_.correct_posture && is_on_level_ground(foot);
    const float allowed = foot.easy_span + (keeps_height ? kToleratedShortfall * leg.length : 0);
    const float easy = allowed * allowed;
    if (length_squared(span) <= easy) continue;
    const float excess = -span.y - std::sqrt(std::max(easy - length_squared(flat(span)), easy / 4));
    const float sunk = -foot.terrain.height_under(foot.target.position);
    needed = std::max(
        needed, std::min((keeps_height ? 1 : kDropOverNeed) *
                             std::max(excess * foot.hold.grip(), std::min(excess, sunk)),
                         kDeepestDrop * leg.length + std::clamp(sunk, 0.F, 0.3F * leg.length)));
  }
  if (needed == 0 && drop_ == 0 && drop_velocity_ == 0) return;
  timing_.settle.follow(drop_, drop_velocity_, needed);
  if (std::abs(drop_) + std::abs(drop_velocity_) < 1e-4F && needed == 0) drop_ = drop_velocity_ = 0;
  for (Transform& joint : world.subspan(legs_->body)) joint.position.y -= drop_;
}

Reach FootPlanter::ease_leg(int index, PoseView world) noexcept {
  const Leg& leg = legs_->legs[index];
  Foot& foot = feet_[index];
  const Transform& hip = world[leg.limb.upper];
  const float thigh = length_squared(world[leg.limb.middle].position - hip.position);
  const float shin = length_squared(world[leg.limb.end].position - world[leg.limb.middle].position);
  const Vec3 wanted = foot.target.position - hip.position;
  const float distance = std::max(glm::length(wanted), 1e-6F);
  float span = soft_span(distance, foot.easy_span, leg.length);

  // Near full stretch a small change of span is a large one of bend. So it is the bend whose
  // change is limited, which costs the foot next to nothing.
  const float along = (span * span + thigh - shin) / (2 * span);
  const float bend = std::sqrt(std::max(0.F, thigh - along * along));
  if (!started_) {
    foot.bend = {bend};
  } else if (timing_.dt > 0) {
    foot.bend.step(bend, (bend - foot.wanted_bend) * timing_.rate,
                   settings_.sharpest_change * leg.size(), timing_.dt);
  }
  foot.wanted_bend = bend;
  if (std::abs(foot.bend.value - bend) > 1e-5F && along > 0 && along < span) {
    const float straightness = 1 - glm::smoothstep(0.2F, 0.4F, bend / leg.length);
    const float limited = std::max(0.F, glm::mix(bend, foot.bend.value, straightness));
    const float eased = limited * limited;
    span = std::sqrt(std::max(0.F, thigh - eased)) + std::sqrt(std::max(0.F, shin - eased));
  }
  return {leg.limb,
          {hip.position + wanted * (span / distance), foot.target.rotation},
          hip.rotation * leg.knee_way};
}

void FootPlanter::bend_legs(PoseSpan world) noexcept {
  const std::vector<Leg>& legs = legs_->legs;
  for (std::size_t first = 0; first < legs.size(); first += 2) {
    const int index = static_cast<int>(first);
    const bool is_pair = first + 1 < legs.size();
    const std::array pair{ease_leg(index, world), is_pair ? ease_leg(index + 1, world) : Reach{}};
    reach(*skeleton_, std::span(pair).first(is_pair ? 2 : 1), world);
  }
  for (std::size_t index = 0; index < legs.size(); ++index) {
    if (legs[index].toes == kNoJoint) continue;
    const FootTerrain& terrain = feet_[index].terrain;
    bend_toes(*skeleton_, legs[index], on_terrain_ ? terrain.normal() : kUp,
              on_terrain_ ? terrain.height_under(world[legs[index].toes].position) : 0, world);
  }
}

void FootPlanter::aim(PoseView world, Contacts contacts, float dt,
                      const Footing& footing) noexcept {
  if (dt != timing_.dt) {
    timing_ = {dt, dt > 0 ? 1 / dt : 0, Spring(settings_.release_half_life, dt),
               Spring(kSettleHalfLife, dt), settings_.sharpest_change * dt};
  }
  const bool left_terrain = on_terrain_ && footing.ground == nullptr;
  on_terrain_ = footing.ground != nullptr;
  for (int index = 0; index < std::ssize(feet_); ++index) {
    if (left_terrain) feet_[index].terrain = {};
    aim_foot(index, world, contacts, footing);
  }
}

void FootPlanter::apply(PoseSpan world, Contacts contacts, float dt,
                        const Footing& footing) noexcept {
  aim(world, contacts, dt, footing);
  if (settings_.correct_posture) {
    if (feet_.size() == 2 && dt > 0) separate_legs(world);
    for (int index = 0; index < std::ssize(feet_); ++index) {
      if (dt > 0 && footing.swing_clearance + feet_[index].hover.value != 0)
        clear_floor(index, footing.swing_clearance);
      lift_heel(index, world);
    }
  }
  lower_body(world);
  bend_legs(world);
  started_ = true;
}

}  // namespace limber
