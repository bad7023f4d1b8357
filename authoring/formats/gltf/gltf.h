#pragma once

#include <string>

#include "authoring/assets/model.h"
#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// The default scene of a glTF 1 or 2 file, text or binary, or of a VRM 0 or 1.
Model read_gltf(const Path& path, Warnings& warnings);

/// Whether the model was read from a VRM, and so is written as one.
bool is_vrm(const Model& model);

/// A GLB file that holds the whole model, with every texture that can be decoded. What it cannot
/// hold is added to `dropped_content`, unless that is null.
std::string format_glb(const Model& model, ContentCounts* dropped_content = nullptr);
/// The same, with `motion` in place of the model's own animations.
std::string format_glb(const Model& model, const Clip& motion, std::string name,
                       ContentCounts* dropped_content = nullptr);

}  // namespace limber
