#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "authoring/formats/text/encoding.h"

namespace limber {

using Path = std::filesystem::path;

inline constexpr std::size_t kLargestFile = std::size_t{2} << 30;

/// A path as UTF-8, for messages.
std::string to_text(const Path& path);
/// The path that UTF-8 text names.
Path to_path(std::string_view text);
/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

/// The whole file. Throws if it cannot be read or is larger than kLargestFile.
std::string read_file(const Path& path);

/// A text file as UTF-8; see `decode_text`.
std::string read_text(const Path& path, TextSyntax syntax = TextSyntax::kPlain);

/// A file that appears whole or not at all: write to `temporary()`, then commit.
class PendingFile {
 public:
  /// Creates the temporary file, and throws if `destination` cannot be written.
  explicit PendingFile(Path destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Beside the file that the destination links to, and with its extension and permissions.
  [[nodiscard]] const Path& temporary() const { return temporary_; }
  void commit();

 private:
  Path destination_;
  Path temporary_;
};

/// Writes through a PendingFile, so a failure leaves any earlier file untouched.
void write_file(const Path& path, std::string_view bytes);

/// Throws if `output` is one of `inputs`, under any name, or cannot be written.
void check_output(const Path& output, std::span<const Path> inputs);

}  // namespace limber
