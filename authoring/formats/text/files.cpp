#include "authoring/formats/text/files.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber {

namespace fs = std::filesystem;

std::string to_text(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

Path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string extension_of(const Path& path) { return lower_case(to_text(path.extension())); }

std::string read_file(const Path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw Error("{}: cannot be read: {}", to_text(path), error.message());
  if (size > kLargestFile) {
    throw Error("{}: is larger than the limit of {} GB; split it", to_text(path),
                kLargestFile >> 30);
  }
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error("{}: cannot be read: {}", to_text(path), std::strerror(errno));
  }
  return bytes;
}

std::string read_text(const Path& path, TextSyntax syntax) {
  std::string bytes = read_file(path);
  return naming(to_text(path), [&] { return decode_text(std::move(bytes), syntax); });
}

}  // namespace limber
