#pragma once

#include "app/window/scene.h"

namespace limber {

/// The user's changes to a scene's shot.
struct Orbit {
  float front = 0;  ///< The shot's, at its last cut.
  float yaw = 0;
  float pitch = 0;
  float zoom = 1;  ///< 2 is twice as near.
  Vec3 shift{0};

  /// Adds to the yaw and the pitch, which goes no further than straight up or down.
  void turn(const Shot& shot, const Vec2& angles);
  /// Slides the view by a share of its height, rightward and downward.
  void slide(const Shot& shot, const Vec2& shares);
  void magnify(float factor);

  [[nodiscard]] Camera camera(const Shot& shot, float aspect) const;
};

}  // namespace limber
