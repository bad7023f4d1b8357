#pragma once

#include <memory>

#include "runtime/rig/foot_planter.h"
#include "runtime/rig/retargeter.h"
#include "runtime/track/performer.h"

namespace limber {

/// These may change at any time.
struct AvatarSettings {
  bool mirror = false;      ///< Moves as the person's reflection does.
  bool in_place = false;    ///< Stays at the origin, wherever the person walks.
  bool upper_body = false;  ///< Stands still below the waist, for someone who is seated.
};

/// Puts one performer's pose on one character, and plants its feet. Any number of avatars may
/// follow the same performer. It does not refer to the rig once it is made.
class PerformerAvatar {
 public:
  /// At `life_size` the character is resized at its roots to an adult's legs, and moves in metres.
  /// Otherwise its travel is the person's times the ratio of their legs, in its own unit.
  explicit PerformerAvatar(const Rig& character, bool life_size = false);

  /// Writes a local pose of the character. Call it once after each `advance` or `catch_up`.
  void pose(const Performer& performer, PoseSpan local) noexcept;

  /// Character units to a metre of the room.
  [[nodiscard]] float scale() const { return shape_->retargeter.scale(); }

  AvatarSettings settings;

 private:
  struct Shape {
    Shape(const Rig& character, bool life_size);

    Rig stand_in;
    Retargeter retargeter;
    Skeleton lower_body;
    Legs legs;
    std::array<Bone, kBoneCount> bones{};      // For each joint of the stand-in,
    std::array<Bone, kBoneCount> opposites{};  // and for its reflection.
  };

  void turn_joints(const Posture& posture) noexcept;
  void stand_still() noexcept;
  void place_legs() noexcept;
  void put_feet_down(const Posture& posture, float dt) noexcept;
  void meet_feet(const Vec3& sensed_pelvis, float dt) noexcept;
  float steady_rise(const Vec3& sensed_pelvis, float rise, float dt) noexcept;
  void set_foot(int side, float lift, bool is_down, float dt) noexcept;

  std::shared_ptr<const Shape> shape_;
  FootPlanter planter_;
  Pose world_;  // Of the stand-in. Above the hips only rotations are kept.

  double clock_ = 0;
  int appearances_ = -1;
  bool was_mirrored_ = false;
  bool is_fresh_ = true;
  std::array<float, 2> pressed_{};  // How far each sole has settled on the floor.
  std::array<float, 2> loads_{};    // How much of the body each foot carries.
  Vec3 shift_{0};                   // Of the body toward its held feet.
  Vec3 pelvis_{0};                  // As it was last sensed,
  float rise_ = 0;                  // and how much higher the legs carried it.
  Vec3 origin_{0};                  // In place: where the person has got to.
  Vec3 seat_{0};                    // Upper body only: where the legs stand and how they face.
  float seat_yaw_ = 0;
};

}  // namespace limber
