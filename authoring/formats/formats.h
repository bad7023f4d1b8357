#pragma once

// Every character and motion format behind one door, chosen by the file's extension.

#include <vector>

#include "authoring/assets/take.h"
#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// Whether the extension, in any letter case, is one that can be read, or it is a BVH saved as
/// .txt.
bool is_motion_file(const Path& path);

/// A file of any format. A BVH declares no unit, and is taken to be in centimetres.
Model read_model(const Path& path, Warnings& warnings);

/// The model of a take from the BVH at `path`. `unit` is in metres, and is 0.01 by default.
Model to_bvh_model(const Take& take, const Path& path, std::optional<double> unit);

/// One take a clip, and none for a file without animation. A BVH keeps its own numbers.
std::vector<Take> read_takes(const Path& path, Warnings& warnings);

/// The warning for content that is not in the file at `output`, or none if nothing is dropped.
Warnings warn_of_dropped_content(const Path& output, const ContentCounts& dropped_content);

/// The clip that a user has named. Throws, with the nearest name, where there is none.
const Animation& clip_named(const Model& model, const std::string& name);

/// Throws unless write_motion knows the extension. Call it before the work starts.
void check_motion_extension(const Path& path);

/// Writes a clip on the model's skeleton: as .bvh, of its rig_nodes, or as .glb, of the whole model
/// with this clip in place of its own. The model need not have a mesh.
/// Returns a warning that counts the content that a .glb drops, if there is any.
Warnings write_motion(const Path& path, const Model& model, const Clip& clip);

/// Writes the whole model, with its own clips, as .glb or, where it was read from a VRM, as .vrm.
Warnings write_model(const Path& path, const Model& model);

}  // namespace limber
