#pragma once

#include <string>

#include "authoring/bake/bake.h"

namespace limber {

/// Why a clip, or which of its frames, was left out; empty if none was.
std::string describe_exclusions(const Baked& baked, const ClipReport& clip);

/// A table with a row for each clip: the used ones first.
std::string describe_clips(const Baked& baked);

}  // namespace limber
