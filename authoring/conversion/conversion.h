#pragma once

#include <optional>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

struct ConversionSettings {
  /// The clip that a .bvh output holds. Empty means the first.
  std::string clip{};
  /// Metres per unit of a BVH input. By default it is inferred from a humanoid's legs, and is
  /// otherwise 0.01.
  std::optional<double> bvh_unit{};
};

struct ConversionReport {
  std::optional<double> inferred_unit;  ///< Metres per unit of a humanoid BVH input.
};

/// Writes a model as .glb or .vrm, or one of its clips as .bvh. A warning counts the content that
/// is dropped. Throws, and writes nothing, if the result would be empty.
ConversionReport convert_file(const Path& input, const Path& output,
                              const ConversionSettings& settings, Warnings& warnings);

}  // namespace limber
