#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tests/support/testing.h"

namespace limber::test {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended the program.
  std::string out;
  std::string err;
};

/// Waits up to a minute for it.
bool comes_true(const std::function<bool()>& condition);

/// The built program while it runs. No shell reads the arguments.
class Running {
 public:
  /// `launcher` is a command that starts it, such as `prlimit` with its options.
  explicit Running(std::vector<std::string> arguments,
                   const std::vector<std::string>& launcher = {});
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  /// What it has written to standard error so far.
  [[nodiscard]] std::string err() const { return read_file(err_); }
  /// Waits for `words` on standard error.
  [[nodiscard]] bool says(std::string_view words) const {
    return comes_true([&] { return mentions(err(), {words}); });
  }
  /// Sends it `signal`, unless that is 0, and waits for its end.
  Outcome finish(int signal = 0);

 private:
  Scratch scratch_;
  Path out_ = scratch_.write("out", "");
  Path err_ = scratch_.write("err", "");
  int child_ = 0;
};

/// Runs it to its end.
Outcome run_limber(std::vector<std::string> arguments);

/// Runs it with --json, and fails the test unless it succeeds.
nlohmann::json run_for_json(std::vector<std::string> arguments);

}  // namespace limber::test
