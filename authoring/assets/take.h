#pragma once

#include <string>
#include <vector>

#include "authoring/assets/model.h"
#include "runtime/rig/clip.h"
#include "runtime/rig/humanoid.h"

namespace limber {

/// Motion as a file holds it: in any unit, with any axis up, on any floor.
struct Take {
  std::string name;  ///< For messages and reports: the file, and the clip where it has several.
  Skeleton skeleton;
  Clip clip;
  BoneMap known_bones{};             ///< Bones that the file or the user has named.
  std::vector<Bone> absent_bones{};  ///< Optional bones that the user has left out.
};

/// A take of a humanoid, ready for use: in metres, Y up, on the floor y = 0, every scale 1.
struct Performance {
  std::string name;
  Rig rig;
  Clip clip;
};

/// A clip on the model's skeleton, cut down to its rig_nodes, and named after the model.
Take to_take(const Model& model, const Clip& clip);
/// The same for one of the model's animations, which joins the name where there are several.
Take to_take(const Model& model, const Animation& animation);

/// A model with no mesh, whose one animation is the take. `unit` is the take's, in metres.
Model to_model(const Take& take, float unit = 1);

}  // namespace limber
