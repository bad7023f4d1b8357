#pragma once

#include <algorithm>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

inline constexpr std::size_t kFreelyUnpacked = std::size_t{64} << 20;
inline constexpr std::size_t kMostCompression = 100;

/// The bytes that the compressed parts of a file of that size may unpack to, all together.
inline std::size_t unpacking_limit(std::size_t file_bytes) {
  return std::min(kLargestFile, kFreelyUnpacked + kMostCompression * file_bytes);
}

/// The cause, for the message about a file that is past it.
inline std::string past_unpacking_limit() {
  return fmt::format("unpacks to more than the limit of {} MB plus {} times its size",
                     kFreelyUnpacked >> 20, kMostCompression);
}

}  // namespace limber
