#include "app/cli/signals.h"

#ifdef _WIN32
#include <windows.h>
#endif

#include <atomic>
#include <csignal>

#include "authoring/formats/text/output_files.h"

namespace limber {
namespace {

std::atomic<bool> is_deferred = false;
std::atomic<bool> is_requested = false;

#ifdef _WIN32
BOOL WINAPI handle_console_event(DWORD event) {
  if (!is_deferred) {
    remove_pending_files();
    return FALSE;
  }
  is_requested = true;
  // For the other events, Windows ends the process as soon as the handler returns.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}
#else
void handle_signal(int signal) {
  is_requested = true;
  if (is_deferred) return;
  remove_pending_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void install_handler(int signal) {
  struct sigaction action {};
  action.sa_handler = handle_signal;
  action.sa_flags = SA_RESTART;
  // A second signal must not end the process while the first is deleting files.
  sigfillset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
}
#endif

}  // namespace

void install_signal_handlers() {
#ifdef _WIN32
  SetConsoleCtrlHandler(handle_console_event, TRUE);
#else
  std::signal(SIGPIPE, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup and background jobs start a program with a signal ignored.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) install_handler(signal);
  }
#endif
}

void defer_termination() {
  is_deferred = true;
#ifndef _WIN32
  // A script can also stop its background job with SIGINT.
  install_handler(SIGINT);
#endif
}

bool is_termination_requested() { return is_requested; }

}  // namespace limber
