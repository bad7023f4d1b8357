#pragma once

// Bytes to UTF-8 text. The encoding is always stated, and is never guessed from the content.

#include <string>
#include <string_view>

namespace limber {

/// What states the encoding of text that has no byte-order mark.
enum class TextSyntax {
  kPlain,     ///< ReadOptions::encoding.
  kXml,       ///< The XML declaration, or else ReadOptions::encoding.
  kUtf8Only,  ///< The format's specification, as for TOML and JSON.
};

/// Returns UTF-8 without a byte-order mark. Throws for invalid bytes, and names their line.
std::string decode_text(std::string bytes, TextSyntax syntax = TextSyntax::kPlain);

/// The same for a string within a binary file. The error quotes it instead.
std::string decode_name(std::string_view bytes);

bool is_valid_utf8(std::string_view bytes);

/// Throws unless this system can decode `encoding`.
void check_encoding_name(std::string_view encoding);

}  // namespace limber
