#pragma once

// The platform's converter: iconv, or on Windows, which lacks it, MultiByteToWideChar.

#include <optional>
#include <string>
#include <string_view>

namespace limber {

struct Transcoded {
  /// UTF-8. After invalid input it ends on the line that has the first invalid byte.
  std::string text;
  bool is_valid = true;
};

/// Returns nothing for an unknown `encoding`, which must be in lower case.
std::optional<Transcoded> transcode_to_utf8(std::string_view bytes, const std::string& encoding);

}  // namespace limber
