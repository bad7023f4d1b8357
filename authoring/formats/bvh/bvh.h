#pragma once

#include <span>
#include <string>
#include <string_view>

#include "authoring/assets/take.h"
#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// True for a .bvh file, and for a .txt file that starts as one does: Unity needs that extension.
bool is_bvh_file(const Path& path);

/// A BVH file declares no unit, so the take keeps the file's numbers. End Sites become tips.
/// The clip has at least one frame: a file with none gives its rest pose, and a warning.
Take read_bvh(const Path& path, Warnings& warnings);
/// `text` is decoded already. `name` becomes the take's name and starts every message.
Take parse_bvh(std::string_view text, std::string name, Warnings& warnings);

/// Takes metres and writes centimetres. Every joint keeps its world position on every frame.
/// BVH has no scales, rest rotations or second root: scales are folded into the offsets, rotations
/// are written relative to the rest pose, and a forest is gathered under one new root.
/// For a clip that holds more than the skeleton, `columns` gives each joint's place in its poses.
std::string format_bvh(const Skeleton& skeleton, const Clip& clip,
                       std::span<const int> columns = {});

}  // namespace limber
