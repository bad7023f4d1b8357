#pragma once

#include "app/trials/trial.h"

namespace limber {

/// The robot of the BARN benchmark: a disc on two wheels, with bounded speed and acceleration.
class Rover : public Trial {
 public:
  static constexpr float kTopSpeed = 2;  ///< Metres a second.
  /// Metres a second squared, along and across together.
  static constexpr float kAcceleration = 3;

  Rover(Arena world, const Flaws& flaws);

  void draw_actors(Canvas& canvas) const override;

 private:
  void look(Renderer& renderer, Canvas world) override;
  void move(float dt, const std::optional<Vec3>& stick) override;
  void begin_run(Ending last) override;
  [[nodiscard]] Transform head() const;

  float yaw_ = 0;
  float speed_ = 0;
};

}  // namespace limber
