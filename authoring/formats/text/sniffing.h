#pragma once

#include <fstream>

#include "authoring/formats/text/files.h"
#include "authoring/formats/text/words.h"

namespace limber {

/// The start of a file, to search for the ASCII keywords that identify its format. It is in lower
/// case and has no NUL bytes, so the keywords also match in UTF-16. Empty if it cannot be read.
inline std::string read_keyword_prefix(const Path& path, std::size_t byte_count) {
  std::string prefix(byte_count, '\0');
  std::ifstream(path, std::ios::binary).read(prefix.data(), std::ssize(prefix));
  std::erase(prefix, '\0');
  return lower_case(prefix);
}

}  // namespace limber
