#include "app/cli/console.h"

#ifndef _WIN32
#include <fcntl.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include "authoring/formats/text/words.h"

namespace limber {
namespace {

int stdout_error_code = 0;

/// Bytes that are no UTF-8 become U+FFFD.
std::string dumped(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Also escapes, as JSON may, the control characters from U+007F to U+009F. `text` is valid UTF-8.
void write_line(std::FILE* stream, std::string_view text) {
  std::string line;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    const bool ends_control = line.ends_with('\xC2') && code < 0xA0;
    if (ends_control) line.pop_back();
    line += ends_control || code == 0x7F ? fmt::format("\\u{:04x}", code) : std::string(1, byte);
  }
  line += '\n';
  const bool is_written = std::fwrite(line.data(), 1, line.size(), stream) == line.size();
  if (!is_written && stream == stdout) stdout_error_code = errno;
}

void write_text(std::FILE* stream, std::string_view text) {
  write_line(stream, Json::parse(dumped(escaped(text, "\n"))).get<std::string>());
}

}  // namespace

void reserve_standard_streams() {
#ifndef _WIN32
  for (int descriptor = 0; descriptor <= 2; ++descriptor) {
    // `open` returns the lowest free descriptor. Writes to a read-only one still fail.
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
#endif
}

bool flush_results() {
  if (std::fflush(stdout) != 0) stdout_error_code = errno;
  // A reader such as `head` closes its pipe on purpose.
  if (stdout_error_code != 0 && stdout_error_code != EPIPE) {
    print_error(
        fmt::format("standard output: cannot be written: {}", std::strerror(stdout_error_code)));
  }
  return stdout_error_code == 0;
}

void print_json(const Json& object) { write_line(stdout, dumped(object)); }

void print_result(std::string_view line) { write_text(stdout, line); }

void print_status(std::string_view line) { write_text(stderr, line); }

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) print_status("warning: " + warning);
}

void print_error(std::string_view message) { print_status(fmt::format("error: {}", message)); }

}  // namespace limber
