#pragma once

// The file in which a user corrects a humanoid map: TOML, with lines like leftHand = "hand.L".

#include <string>
#include <vector>

#include "authoring/assets/take.h"
#include "authoring/formats/text/files.h"
#include "runtime/rig/humanoid.h"

namespace limber {

struct BoneOverrides {
  BoneMap named{};
  std::vector<Bone> absent{};  ///< Bones that were set to "".
};

/// Throws for a bone or a joint that does not exist, with the line and the nearest spelling.
BoneOverrides read_bone_map(const Path& path, const Skeleton& skeleton);

/// Corrects a take by the file at `path`. An empty path changes nothing.
void apply_bone_map(const Path& path, Take& take);

/// A file to start from. It lists every bone, those that `bones` lacks as comments.
std::string format_bone_map(const Skeleton& skeleton, const BoneMap& bones);

}  // namespace limber
