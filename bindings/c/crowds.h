#pragma once

// A character of its own is a crowd of one. Controllers work at the performer's size, in metres,
// so whatever passes between them and a host's rig is scaled.

#include <optional>

#include "bindings/c/handles.h"
#include "runtime/match/crowd.h"
#include "runtime/rig/retargeter.h"

namespace limber::border {

class HostGround final : public Ground {
 public:
  HostGround() = default;
  HostGround(const LimberGround& host, double scale) : host_(host), scale_(scale) {}

  [[nodiscard]] GroundPoint under(const Place& place) const noexcept override;
  [[nodiscard]] Place slide(const Place& from, const Place& to) const noexcept override;

 private:
  LimberGround host_{};
  double scale_ = 1;
};

inline std::optional<float> facing_from_c(float facing) {
  return facing == LIMBER_FACE_TRAVEL ? std::nullopt : std::optional(facing);
}

}  // namespace limber::border

struct LimberCharacter {
  LimberCrowd* crowd;
  limber::Controller* controller;
  double scale;
  limber::border::HostGround ground{};
  std::shared_ptr<const limber::GroundPath> path{};

  [[nodiscard]] limber::Place from_host(const LimberPlace& place) const {
    return limber::border::from_c(place) / scale;
  }
  [[nodiscard]] LimberPlace to_host(const limber::Place& place) const {
    return limber::border::to_c(place * scale);
  }
  void steer(const LimberVec3& velocity, float facing) const noexcept {
    controller->steer(limber::border::from_c(velocity) / static_cast<float>(scale),
                      limber::border::facing_from_c(facing));
  }
  [[nodiscard]] LimberCharacterState state() const noexcept;
};

struct LimberCrowd {
 public:
  /// `rig` and `settings` may be null. Throws.
  LimberCrowd(const LimberMotion& motion, const LimberRig* rig,
              const LimberCharacterSettings* settings, int size);
  LimberCrowd(const LimberCrowd&) = delete;
  LimberCrowd& operator=(const LimberCrowd&) = delete;

  [[nodiscard]] int size() const { return crowd.size(); }
  [[nodiscard]] int joints() const { return posed_->skeleton.size(); }
  void update(int first, int count, float dt, limber::PoseSpan poses) noexcept;

 private:
  void write_pose(int character, limber::PoseSpan scratch, limber::PoseSpan pose) const noexcept;

  std::shared_ptr<const limber::Motion> motion_;
  std::shared_ptr<const limber::Rig> posed_;
  LimberCharacterSettings settings_;
  std::optional<limber::Retargeter> retargeter_;
  std::vector<int> roots_;  // Of the posed skeleton.
  // A pose for each character. A range uses its first one's, which no other range holds.
  limber::Pose scratch_;

 public:
  limber::Crowd crowd;
  std::vector<LimberCharacter> characters;
  bool is_lone_character = false;
};
