#pragma once

#include <span>

#include "authoring/bake/capture.h"

namespace limber {

/// Backward travel for captures that have none: their straightest forward passages at a few speeds,
/// played in reverse. Returns nothing if `captures` back up already. The new segments' `first` is
/// not set.
std::vector<Capture> make_backward_captures(const Legs& legs,
                                            std::span<const Capture* const> captures);

}  // namespace limber
