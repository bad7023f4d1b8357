#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace limber {

/// What loading and baking throw. The message names the file, the place, the cause and the cure.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Runs `work`, and starts the message of any Error that it throws with `name`.
template <class Work>
auto naming(std::string_view name, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error("{}: {}", name, error.what());
  }
}

/// Faults that did not stop the work, one sentence each.
using Warnings = std::vector<std::string>;

}  // namespace limber
