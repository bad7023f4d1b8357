#pragma once

// Ctrl+C, SIGTERM and a closed terminal all request termination. By default that deletes the
// temporary files and ends the process at once.

namespace limber {

/// Also ignores SIGPIPE, so that a closed pipe is an ordinary write error.
void install_signal_handlers();

/// From now until the process exits, a request only sets `is_termination_requested`. Repeated
/// requests, which shells and `timeout` send, therefore cannot interrupt the saving of a result.
void defer_termination();
bool is_termination_requested();

}  // namespace limber
