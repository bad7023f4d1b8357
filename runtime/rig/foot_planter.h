#pragma once

#include <span>
#include <vector>

#include "runtime/core/aligned.h"
#include "runtime/rig/foot_hold.h"
#include "runtime/rig/foot_terrain.h"

namespace limber {

/// Distances are for a leg of 0.9 m, and scale with the rig.
struct PlanterSettings {
  /// The most that planting may accelerate a foot or a knee, in metres a second squared. Lower is
  /// softer, and lets a landing foot skid farther.
  float sharpest_change = 90;
  float release_half_life = 0.08F;  ///< Seconds for a lifted foot to rejoin the animation.
  float farthest_hold = 0.25F;      ///< Metres from the animated foot at which a hold breaks.
  float farthest_stance = 0.10F;    ///< Metres off at which a standing foot takes a small step.
  /// Whether shins are kept apart, running feet clear of the floor, and the hips at their height.
  /// Without it the pose changes only as far as holding the feet needs.
  bool correct_posture = true;
};

/// Where and how the feet come down.
struct Footing {
  /// Strides along the unit vector `travel` are `stretch` times the animation's.
  Vec3 travel = kForward;
  float stretch = 1;
  /// The host's ground, if it is not level. The pose is given about `origin`.
  const Ground* ground = nullptr;
  Place origin{0};
  /// With a ground: for each leg, how far its foot will travel in the animation before it lands.
  std::span<const Vec3> to_landings{};
  /// In a leap the feet clear high ground, but do not reach down to low ground.
  bool airborne = false;
  /// Metres that a fast foot keeps above a level floor.
  float swing_clearance = 0;
};

/// Keeps feet still on the ground while they are in contact, and out of it while they are not.
/// The skeleton and the legs must outlive it.
class FootPlanter {
 public:
  FootPlanter(const Skeleton& skeleton, const Legs& legs, const PlanterSettings& settings = {});

  /// Corrects a world pose that stands on the floor y = 0, `dt` seconds after the last one.
  void apply(PoseSpan world, Contacts contacts, float dt, const Footing& footing = {}) noexcept;

  /// The first half of `apply`, for a caller that bends the legs itself: it only works out where
  /// each ankle should be, and how firmly, from 0 to 1, it is held there.
  void aim(PoseView world, Contacts contacts, float dt, const Footing& footing = {}) noexcept;
  [[nodiscard]] const Transform& target(int leg) const { return feet_[leg].target; }
  [[nodiscard]] float grip(int leg) const { return feet_[leg].hold.grip(); }

  /// Tells it that poses are from now on given about an origin that has moved by `step`.
  void move_origin(const Vec3& step) noexcept;

  /// Lets go of the feet, as after a teleport.
  void reset() noexcept;

  void prefetch() const noexcept { limber::prefetch(feet_.data(), feet_.size() * sizeof(Foot)); }

  /// The feet that are being held on the ground.
  [[nodiscard]] Contacts planted() const noexcept;

 private:
  struct Foot {
    FootHold hold;
    Transform target;
    float easy_span = 0;  // From hip to ankle; beyond it the leg resists.
    Chaser bend;          // How far the knee stands out from that line.
    float wanted_bend = 0;
    Chaser hover;         // Its extra height while it moves.
    float heel_lift = 0;  // Radians about the ball.
    float heel_lift_rate = 0;
    FootTerrain terrain;
  };

  void aim_foot(int index, PoseView world, Contacts contacts, const Footing& footing) noexcept;
  void decide_step(int index) noexcept;
  [[nodiscard]] bool is_on_level_ground(const Foot& foot) const noexcept;
  void separate_legs(PoseView world) noexcept;
  void clear_floor(int index, float min_clearance) noexcept;
  void lift_heel(int index, PoseView world) noexcept;
  void lower_body(PoseSpan world) noexcept;
  Reach ease_leg(int index, PoseView world) noexcept;
  void bend_legs(PoseSpan world) noexcept;

  const Skeleton* skeleton_;
  const Legs* legs_;
  PlanterSettings settings_;
  std::vector<Foot> feet_;
  FootHold::Timing timing_;
  float drop_ = 0;
  float drop_velocity_ = 0;
  bool started_ = false;
  bool on_terrain_ = false;
};

}  // namespace limber
