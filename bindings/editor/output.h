#pragma once

#include <limber_editor.h>

#include <string>

#include "bindings/border/errors.h"

struct LimberOutput {
  std::string bytes;
  std::string report;
};

namespace limber::border {

/// The host's progress callback, where it has one.
struct Watcher {
  LimberProgressCallback callback;
  void* user;

  [[nodiscard]] bool goes_on(float done, const std::string& activity) const {
    return callback == nullptr || callback(user, done, activity.c_str()) != 0;
  }
  /// Throws if the host cancels.
  void tell(float done, const std::string& activity) const {
    if (!goes_on(done, activity)) throw Cancelled();
  }
};

}  // namespace limber::border
