#include "tests/commands/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "runtime/core/error.h"

namespace limber::test {

bool comes_true(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 12'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

Running::Running(std::vector<std::string> arguments, const std::vector<std::string>& launcher) {
  arguments.insert(arguments.begin(), LIMBER_PROGRAM);
  arguments.insert(arguments.begin(), launcher.begin(), launcher.end());
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out_.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err_.c_str(), O_WRONLY, 0);
  const int failure = posix_spawnp(&child_, words[0], &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) throw Error("cannot run {}", words[0]);
}

Running::~Running() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

Outcome Running::finish(int signal) {
  const pid_t child = std::exchange(child_, 0);
  if (child == 0) throw Error("the program has already ended");
  kill(child, signal);
  int status = 0;
  if (waitpid(child, &status, 0) != child) throw Error("cannot wait for the program");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out_), err()};
}

Outcome run_limber(std::vector<std::string> arguments) {
  return Running(std::move(arguments)).finish();
}

nlohmann::json run_for_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_limber(std::move(arguments));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

}  // namespace limber::test
