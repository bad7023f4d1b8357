#pragma once

#include "authoring/assets/model.h"
#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// An FBX 7 file, binary or text. Pivots, the unit and the up axis are folded into the nodes, so
/// the skeleton holds the artist's nodes and no others.
Model read_fbx(const Path& path, Warnings& warnings);

}  // namespace limber
