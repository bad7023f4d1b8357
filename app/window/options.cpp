#include "app/window/options.h"

#include "app/cli/output_names.h"
#include "app/window/graphics.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr int kShortestSide = 16;
constexpr int kLongestSide = 8192;
constexpr double kLongestTime = 3600;

int side_from(std::string_view text) {
  const double side = parse_number(text).value_or(0);
  return side >= kShortestSide && side <= kLongestSide ? static_cast<int>(side) : 0;
}

}  // namespace

Size ShowOptions::size_or(Size usual) const {
  if (size.empty()) return usual;
  const std::size_t cross = size.find_first_of("xX");
  const Size asked{side_from(size.substr(0, cross)), side_from(size.substr(cross + 1))};
  if (cross == std::string::npos || asked.width == 0 || asked.height == 0) {
    throw UsageError("--size: {} is no size; write it like 1280x720, with sides from {} to {}",
                     quote(size), kShortestSide, kLongestSide);
  }
  return asked;
}

bool ShowOptions::is_film() const {
  return extension_of(picture) == ".gif" || extension_of(picture) == ".mp4";
}

void ShowOptions::check() const {
  const Size frame = size_or({});
  if (static_cast<double>(frames) * frame.width * frame.height > kLongestSide * kLongestSide) {
    throw UsageError("--frames: {} frames of {} are too large for one picture", frames, size);
  }
  if (picture.empty()) return;
  if (!kHasWindow) throw UsageError("--picture: this build of Limber draws nothing; leave it out");
  check_output_as(picture, {".png", ".gif", ".mp4"}, inputs);
  if (is_film() && frames > 1) {
    throw UsageError("--frames makes a strip in a .png; give a film its length with --seconds");
  }
}

void ShowOptions::check_textures(const Model& model) const {
  std::error_code missing;
  const std::uintmax_t length = std::filesystem::file_size(picture, missing);
  for (const Image& image : model.images) {
    if (image.bytes.size() == length &&
        read_file(picture) == std::string(image.bytes.begin(), image.bytes.end())) {
      throw Error("{}: is a texture of {}; choose another name for the picture", to_text(picture),
                  model.name);
    }
  }
}

bool opens_window([[maybe_unused]] const ShowOptions& options) {
  if constexpr (kHasWindow) return options.picture.empty() && options.frames == 1 && has_display();
  return false;
}

void add_show_options(Command& command, ShowOptions& options) {
  if (!kHasWindow) {
    command.option("--seconds", options.seconds, "How long a crowd or a live source runs")
        .range(0, kLongestTime);
    return;
  }
  command.option("--picture", options.picture, "Write a .png, .gif or .mp4, and open no window");
  command.option("--size", options.size, "Pixels, such as 1280x720; in a strip, of each frame");
  command.option("--time", options.time, "Seconds into the scene at which to begin")
      .range(0, kLongestTime);
  command
      .option("--seconds", options.seconds,
              "Length of a film or a strip, or how long a window stays")
      .range(0, kLongestTime);
  command.option("--frames", options.frames, "Lay this many frames side by side in the .png")
      .range(1, 240);
  command.option("--yaw", options.yaw, "Degrees round the subject: 0 is its front, 90 its left")
      .range(-360, 360);
  command.option("--pitch", options.pitch, "Degrees that the camera looks down").range(-90, 90);
  command.option("--zoom", options.zoom, "2 is twice as near").range(0.02, 50);
  command.flag("--panels", options.panels, "Draw the window's panels in the picture too");
}

}  // namespace limber
