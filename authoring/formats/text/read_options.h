#pragma once

#include <vector>

#include "authoring/formats/text/files.h"

namespace limber {

/// What the user states about all input files, including those that a recipe or a model names.
struct ReadOptions {
  /// An iconv name, for text that does not declare its encoding. Empty means UTF-8.
  std::string encoding{};
  /// Further directory trees from which a model may take images.
  std::vector<Path> texture_directories{};
};

/// Applies to the whole process, so call it before any thread reads a file. Throws for an unknown
/// `encoding`.
void set_read_options(ReadOptions options);
const ReadOptions& get_read_options();

}  // namespace limber
