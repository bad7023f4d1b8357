#include "app/render/picture.h"

#include <stb_image_write.h>

#include <algorithm>

#include "authoring/formats/images/images.h"
#include "runtime/core/error.h"

namespace limber {

void Picture::paste(const Picture& part, int x, int y) {
  for (int row = 0; row < part.size.height; ++row) {
    std::copy_n(&part.bytes[part.offset(0, row)], part.offset(0, 1), &bytes[offset(x, y + row)]);
  }
}

Picture decode_picture(std::span<const std::uint8_t> file) {
  const std::optional<ImageSize> size = find_image_size(file);
  if (!size)
    throw Error("it is no PNG, JPEG, WebP, TGA, BMP, GIF or PSD image; save it as one of those");
  if (std::max(size->width, size->height) > Picture::kLongestSide) {
    throw Error("it is {} by {} pixels, and the limit is {} a side", size->width, size->height,
                Picture::kLongestSide);
  }
  std::optional<RgbaImage> image = decode_image(file);
  if (!image) throw Error("it is damaged; save it again");
  Picture picture({image->size.width, image->size.height});
  picture.bytes = std::move(image->bytes);
  return picture;
}

std::string encode_png(const Picture& picture) {
  std::vector<std::uint8_t> rgb(picture.bytes.size() / Picture::kChannels * 3);
  for (std::size_t pixel = 0; pixel < rgb.size() / 3; ++pixel) {
    std::copy_n(&picture.bytes[pixel * Picture::kChannels], 3, &rgb[pixel * 3]);
  }
  std::string file;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  const auto [width, height] = picture.size;
  if (stbi_write_png_to_func(append, &file, width, height, 3, rgb.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

}  // namespace limber
