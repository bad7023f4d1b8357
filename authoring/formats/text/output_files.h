#pragma once

// For programs that handle signals or compare output paths. files.h declares the writing itself.

#include "authoring/formats/text/files.h"

namespace limber {

/// The file that a write to `path` replaces or creates, after following symbolic links.
Path resolve_output_path(const Path& path);

/// Deletes the temporary file of every PendingFile. It is async-signal-safe, and is meant for a
/// handler that then terminates the process.
void remove_pending_files() noexcept;

}  // namespace limber
