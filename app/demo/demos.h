#pragma once

#include <atomic>
#include <memory>

#include "app/scenes/walk_scene.h"

namespace limber {

/// What the demo's scenes share. It must outlive them.
struct DemoProps {
  RiggedModel character;
  bool is_mannequin = true;
  WalkLook look{};
  bool is_live = false;  ///< In a window, where takes repeat and make sound.
  Motion motion{};       ///< Of the built-in takes.
  std::optional<Motion> learned{};
  /// While a scene is being made: how far it has come, and whether it should give up.
  std::atomic<float> progress = 0;
  std::atomic<bool> is_abandoned = false;
};

struct Demo {
  const char* name;
  const char* summary;
  /// The scene, which owns all else that it needs; null if it was abandoned.
  std::shared_ptr<Scene> (*make)(DemoProps& props);
  bool is_slow = false;  ///< Whether making it takes seconds. It may then be made on any thread.
};

std::span<const Demo> demos();

}  // namespace limber
