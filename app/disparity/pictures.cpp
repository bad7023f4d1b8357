#include "app/disparity/pictures.h"

#include <png.h>

#include <array>

#include "app/render/ramp.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr std::array<Vec3, 7> kFarToNear{{{40, 24, 110},
                                          {50, 110, 235},
                                          {35, 200, 215},
                                          {110, 235, 100},
                                          {245, 215, 55},
                                          {250, 120, 30},
                                          {190, 25, 25}}};

}  // namespace

Picture read_picture(const Path& file) {
  const std::string bytes = read_file(file);
  return naming(to_text(file), [&] {
    return decode_picture({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  });
}

ImageView view_of(const Picture& picture) {
  return {picture.bytes.data(), picture.size.width, picture.size.height, PixelFormat::kRgba};
}

std::string encode_disparities(const DisparityMap& map, Guesses guesses) {
  std::vector<std::uint16_t> values(map.disparity.size());
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
    const bool trusted = map.confidence[pixel] >= DisparityMap::kTrusted;
    if (!trusted && guesses == Guesses::kDropped) continue;
    // What was measured as infinitely far must not read as unknown.
    values[pixel] = static_cast<std::uint16_t>(
        std::clamp(std::lround(map.disparity[pixel] * 256), trusted ? 1L : 0L, 65'535L));
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = map.width;
  image.height = map.height;
  image.format = PNG_FORMAT_LINEAR_Y;
  image.flags = PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB | PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, values.data(), 0, nullptr) == 0) {
    throw Error("the disparity map cannot be encoded: {}", image.message);
  }
  file.resize(size);
  return file;
}

Picture colour_disparities(const DisparityMap& map, int disparities, Guesses guesses) {
  const float guess = guesses == Guesses::kKept ? 1 : 0;
  Picture picture({map.width, map.height});
  for (std::size_t pixel = 0; pixel < map.disparity.size(); ++pixel) {
    const Vec3 colour =
        along_ramp(kFarToNear, map.disparity[pixel] / static_cast<float>(disparities)) *
        (map.confidence[pixel] >= DisparityMap::kTrusted ? 1 : guess);
    std::uint8_t* to = &picture.bytes[pixel * Picture::kChannels];
    for (int channel = 0; channel < 3; ++channel)
      to[channel] = static_cast<std::uint8_t>(colour[channel]);
    to[3] = 255;
  }
  return picture;
}

}  // namespace limber
