#pragma once

// Results go to standard output; progress, warnings and errors to standard error. Whatever a name
// from a file holds, they are valid UTF-8, with no control character but the line break.

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "runtime/core/error.h"

namespace limber {

using Json = nlohmann::ordered_json;

/// Opens the null device in place of each closed standard stream. Otherwise an output file would
/// receive that descriptor, and the messages with it.
void reserve_standard_streams();

/// The `print` functions ignore write errors, so that a command still saves its files. This reports
/// one on standard output, and returns false.
[[nodiscard]] bool flush_results();

void print_json(const Json& object);
void print_result(std::string_view line);
void print_status(std::string_view line);
void print_warnings(const Warnings& warnings);
void print_error(std::string_view message);

}  // namespace limber
