#pragma once

// Turns bad arguments and exceptions into a code and a message. A refusal neither throws nor
// allocates, so per-frame calls may make one.

#include <limber.h>

#include <initializer_list>
#include <string_view>

#include "runtime/core/error.h"

namespace limber::border {

/// The calling thread's latest message.
const char* last_error() noexcept;

void record(const char* call, fmt::string_view format, fmt::format_args arguments) noexcept;

/// Records a message about the function `call`, and returns `code`.
template <class... Args>
LimberResult fail(LimberResult code, const char* call, fmt::format_string<Args...> format,
                  Args&&... arguments) noexcept {
  record(call, format, fmt::make_format_args(arguments...));
  return code;
}

/// Names the first null among `pointers`. `names` lists them, with commas between.
LimberResult refuse_null(const char* call, std::string_view names,
                         std::initializer_list<const void*> pointers) noexcept;

template <class... Pointees>
bool are_given(const Pointees*... pointers) noexcept {
  return (... && (pointers != nullptr));
}

/// For a fault that is found deep in a description, while a handle is made.
struct BadArgument : Error {
  using Error::Error;
};

struct Cancelled {};

template <class... Args>
void require(bool holds, fmt::format_string<Args...> format, Args&&... arguments) {
  if (!holds) throw BadArgument(format, std::forward<Args>(arguments)...);
}

/// Records the exception that is being handled. An Error gets the code `for_error`.
LimberResult report_exception(const char* call, LimberResult for_error) noexcept;

template <class Work>
LimberResult guard(const char* call, const Work& work,
                   LimberResult for_error = LIMBER_ERROR_DATA) noexcept {
  try {
    work();
    return LIMBER_OK;
  } catch (...) {
    return report_exception(call, for_error);
  }
}

/// Throws if the caller's struct is of another size.
template <class Settings>
const Settings& sized(const Settings& given) {
  require(given.size == sizeof(Settings),
          "a struct's size is {}, not {}; fill it with its defaults function first", given.size,
          sizeof(Settings));
  return given;
}

template <class Settings>
Settings settings_or(const Settings* given, const Settings& defaults) {
  return given != nullptr ? sized(*given) : defaults;
}

/// The body of a defaults function.
template <class Settings>
LimberResult give_defaults(const char* call, Settings* settings, std::size_t size,
                           const Settings& defaults) noexcept {
  if (settings == nullptr) return fail(LIMBER_ERROR_ARGUMENT, call, "the struct is null");
  if (size != sizeof(Settings)) {
    return fail(LIMBER_ERROR_ARGUMENT, call,
                "size is {}, not {}; pass the struct's size, and use this library's own header",
                size, sizeof(Settings));
  }
  *settings = defaults;
  settings->size = sizeof(Settings);
  return LIMBER_OK;
}

}  // namespace limber::border

// Each of these returns from the exported function that it stands in.

#define LIMBER_REQUIRE(condition, ...)                     \
  if (const bool holds = (condition); !holds) [[unlikely]] \
  return ::limber::border::fail(LIMBER_ERROR_ARGUMENT, __func__, __VA_ARGS__)

#define LIMBER_NEEDS(...)                                     \
  if (!::limber::border::are_given(__VA_ARGS__)) [[unlikely]] \
  return ::limber::border::refuse_null(__func__, #__VA_ARGS__, {__VA_ARGS__})

/// For the place that a new handle goes to, which is null until that is made.
#define LIMBER_MAKES(handle) \
  LIMBER_NEEDS(handle);      \
  *(handle) = nullptr

#define LIMBER_COUNT(count, expected) \
  LIMBER_REQUIRE((count) == (expected), #count " is {}, and must be {}", count, expected)

#define LIMBER_INDEX(index, end)                                                             \
  LIMBER_REQUIRE((index) >= 0 && (index) < (end), #index " is {}, and must be from 0 to {}", \
                 index, (end)-1)

#define LIMBER_SIZED(settings)                                                               \
  LIMBER_REQUIRE((settings)->size == sizeof *(settings),                                     \
                 #settings "->size is {}, not {}; fill it with its defaults function first", \
                 (settings)->size, sizeof *(settings))
