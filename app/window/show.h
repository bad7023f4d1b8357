#pragma once

#include "app/window/options.h"
#include "app/window/scene.h"

namespace limber {

/// The frame loop. It runs the scene in a window until that is closed. Where a picture is asked
/// for or there is no display, it writes the same view to a file, and says where.
void show(Scene& scene, const ShowOptions& options);

/// Calls `showing`, which makes a scene and shows it. The windowless program refuses instead, and
/// so links nothing that only `showing` uses.
template <class Showing>
void with_window([[maybe_unused]] const Showing& showing) {
  if constexpr (kHasWindow) {
    showing();
  } else {
    throw UsageError("this build of Limber has no window; ask for a result, as with -o");
  }
}

}  // namespace limber
