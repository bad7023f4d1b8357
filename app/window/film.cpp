#include "app/window/film.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "runtime/core/error.h"

namespace limber {
namespace {

/// One palette for a whole GIF does not flicker, but ffmpeg then holds every frame in memory.
constexpr double kMostPixelsHeld = 100e6;
constexpr int kOutputDescriptor = 3;

std::vector<std::string> ffmpeg_arguments(const Path& output, Size size, int rate, int frames) {
  std::vector<std::string> words{
      "ffmpeg",     "-loglevel",          "error",
      "-f",         "rawvideo",           "-pixel_format",
      "rgb0",       "-video_size",        fmt::format("{}x{}", size.width, size.height),
      "-framerate", std::to_string(rate), "-i",
      "pipe:0"};
  if (extension_of(output) == ".gif") {
    const bool is_short = static_cast<double>(frames) * size.width * size.height <= kMostPixelsHeld;
    words.insert(words.end(), {"-f", "gif", "-vf",
                               fmt::format("split[a][b];[a]palettegen=stats_mode={}[p];"
                                           "[b][p]paletteuse=dither=bayer:bayer_scale=4:new={:d}",
                                           is_short ? "full" : "single", !is_short)});
  } else {
    // Players expect even sides and this pixel format.
    words.insert(words.end(),
                 {"-f", "mp4", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p",
                  "-crf", "20", "-preset", "veryfast", "-movflags", "+faststart"});
  }
  // Without this, ffmpeg reports success when the disk fills as it ends the file.
  words.emplace_back("-xerror");
  // Given a name, ffmpeg could recreate the temporary file after a signal handler has deleted it.
  words.insert(words.end(), {"-y", fmt::format("file:/dev/fd/{}", kOutputDescriptor)});
  return words;
}

}  // namespace

Film::Film(const Path& path, Size size, int frames_per_second, int frames)
    : path_(path), file_(path) {
  std::vector<std::string> words = ffmpeg_arguments(path, size, frames_per_second, frames);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  // A socket, unlike a pipe, can be written to with no signal when its reader has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, kOutputDescriptor, file_.temporary().c_str(), O_RDWR,
                                   0);
  const int fault = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (fault != 0) {
    close(ends[1]);
    throw Error(
        "{}: a film needs ffmpeg, which cannot be started: {}; install it, or ask for a .png",
        to_text(path), std::strerror(fault));
  }
  input_ = ends[1];
}

Film::~Film() {
  if (input_ >= 0) close_and_wait();
}

void Film::add(const Picture& frame) {
  for (std::span<const std::uint8_t> rest = frame.bytes; !rest.empty();) {
    const ssize_t sent = send(input_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0) fail();
    rest = rest.subspan(sent);
  }
}

void Film::finish() {
  if (!close_and_wait()) fail();
  file_.commit();
}

bool Film::close_and_wait() {
  close(std::exchange(input_, -1));
  int status = 0;
  return waitpid(process_, &status, 0) == process_ && status == 0;
}

void Film::fail() const {
  throw Error("{}: cannot be written: ffmpeg failed, for the reason that it gives above",
              to_text(path_));
}

}  // namespace limber
