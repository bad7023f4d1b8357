#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace limber {

/// A command line that parses but asks for something impossible. The exit status is 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option& required();
  Option& range(double least, double most);
  /// Accepts only these words, in any letter case.
  Option& choices(const std::vector<std::string>& words);

 private:
  CLI::Option* option_;
};

/// One sub-command. It is a thin face on CLI11, whose header is slow to compile.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  /// `names` is "FILE" for a positional argument or "-o,--output" for an option. T is int, float,
  /// double, std::string, Path, a std::vector of the last two, or a std::optional of int or double.
  template <class T>
  Option option(const std::string& names, T& value, const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);

  /// Adds the options that set ReadOptions, for a command that reads text files or models.
  void add_read_options();

  /// What to do once the command line has been read.
  void run(std::function<void()> action);

 private:
  CLI::App* app_;
};

/// Each command's file holds one of these, which adds the command to the program.
struct CommandEntry {
  CommandEntry(const char* name, const char* summary, const char* example,
               void (*define)(Command&)) noexcept;
};

/// Runs the command that the arguments name. Returns 0, 1 for bad input or 2 for bad usage.
/// `left_out` names the commands that only other builds have.
int run_command_line(int argc, char** argv, std::initializer_list<std::string_view> left_out);

}  // namespace limber
