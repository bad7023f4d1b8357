#pragma once

#include "runtime/match/inertializer.h"
#include "runtime/match/motion.h"

namespace limber {

/// Keeps the gait phase advancing, whatever the search returns. Each transition pays its jump in
/// phase out of a budget that refills more slowly than the slowest gait cycles, so transitions can
/// never undo all that playback gains. The phase is read from the pose, so any motion has one.
class StrideGuard {
 public:
  static constexpr float kMaxBudget = 1.5F;   ///< Radians of a stride's 2 pi.
  static constexpr float kRefillRate = 1.5F;  ///< Radians a second.

  explicit StrideGuard(const Motion& motion);

  /// The jump in gait phase, from 0 to pi. A standing pose has no phase, and gives 0.
  [[nodiscard]] float measure_jump(const Inertializer::Moment& from,
                                   const Inertializer::Moment& to) const noexcept;
  /// Whether `to` is far too slow for the character's travel, and slower than `from`. Such a
  /// transition would rewind a start before its first step, where there is no phase to guard yet.
  [[nodiscard]] bool loses_pace(const Inertializer::Moment& from,
                                const Inertializer::Moment& to) const noexcept;
  void set_travel_speed(float speed) noexcept { travel_speed_ = speed; }

  [[nodiscard]] bool allows(float jump) const noexcept { return jump <= budget_; }
  void charge(float jump) noexcept { budget_ = std::max(budget_ - jump, 0.F); }
  void advance(float dt) noexcept { budget_ = std::min(budget_ + kRefillRate * dt, kMaxBudget); }

 private:
  // A thigh or a shin in the reference pose, negated for the second leg.
  struct LegBone {
    int lane = -1;
    Vec3 offset{0};
  };

  [[nodiscard]] Vec2 measure_phase(const Inertializer::Moment& moment,
                                   const Vec3& direction) const noexcept;

  std::array<LegBone, 4> bones_{};
  float size_ = 1;
  float travel_speed_ = 0;
  float budget_ = kMaxBudget;
};

}  // namespace limber
