#pragma once

// What a command asks of its outputs' names, before any work.

#include <initializer_list>
#include <vector>

#include "authoring/formats/text/files.h"

namespace limber {

/// As `check_output`, but first throws a UsageError unless it has one of the `extensions`.
void check_output_as(const Path& output, std::initializer_list<std::string_view> extensions,
                     std::span<const Path> inputs);

/// The same for a file that `write_motion` is to write.
void check_motion_output(const Path& output, std::span<const Path> inputs);

/// Throws a UsageError if two of them are one file. Empty ones are passed over.
void check_distinct(const std::vector<Path>& outputs);

}  // namespace limber
