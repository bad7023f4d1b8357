#include "authoring/formats/images/images.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "authoring/formats/images/webp.h"

namespace limber {
namespace {

constexpr std::int64_t kMostPixels = std::int64_t{16384} * 16384;
constexpr int kMostPixelsPerByte = 4096;  // Beyond any GIF; a header that lies is refused.

std::optional<ImageSize> find_stb_size(ByteView encoded) {
  ImageSize size;
  if (encoded.empty() || encoded.size() > std::numeric_limits<int>::max() ||
      stbi_info_from_memory(encoded.data(), static_cast<int>(encoded.size()), &size.width,
                            &size.height, nullptr) == 0) {
    return std::nullopt;
  }
  return size;
}

std::int64_t count_pixels(const std::optional<ImageSize>& size) {
  return size ? std::abs(std::int64_t{size->width} * size->height) : 0;
}

}  // namespace

std::optional<ImageSize> find_image_size(ByteView encoded) {
  return media_type(encoded) == kWebp ? find_webp_size(encoded) : find_stb_size(encoded);
}

std::optional<RgbaImage> decode_image(ByteView encoded) {
  if (!can_decode(encoded)) return std::nullopt;
  RgbaImage image;
  if (const std::optional<ImageSize> size = find_webp_size(encoded)) {
    image = {*size, Bytes(count_pixels(size) * RgbaImage::kChannelCount)};
    if (!decode_webp(encoded, image)) return std::nullopt;
    return image;
  }
  int source_channel_count = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(encoded.data(), static_cast<int>(encoded.size()), &image.size.width,
                            &image.size.height, &source_channel_count, RgbaImage::kChannelCount),
      stbi_image_free);
  if (!pixels) return std::nullopt;
  image.bytes.assign(pixels.get(),
                     pixels.get() + count_pixels(image.size) * RgbaImage::kChannelCount);
  return image;
}

Bytes encode_as_png(RgbaImage image) {
  Bytes& pixels = image.bytes;
  const std::size_t pixel_count = pixels.size() / RgbaImage::kChannelCount;
  bool is_opaque = true;
  for (std::size_t pixel = 0; pixel < pixel_count; ++pixel)
    is_opaque &= pixels[4 * pixel + 3] == 255;
  for (std::size_t index = 0; is_opaque && index < 3 * pixel_count; ++index) {
    pixels[index] = pixels[index + index / 3];
  }
  Bytes png;
  const auto keep = [](void* context, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(context)->assign(bytes, bytes + size);
  };
  stbi_write_png_to_func(keep, &png, image.size.width, image.size.height, is_opaque ? 3 : 4,
                         pixels.data(), 0);
  return png;
}

std::string_view media_type(ByteView encoded) {
  const std::string_view bytes(reinterpret_cast<const char*>(encoded.data()), encoded.size());
  if (bytes.size() < 12) return {};
  if (bytes.starts_with("\x89PNG") && count_pixels(find_stb_size(encoded)) > 0) return kPng;
  if (bytes.starts_with("\xFF\xD8\xFF") && count_pixels(find_stb_size(encoded)) > 0) return kJpeg;
  if (bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return kWebp;
  if (bytes.starts_with("\xABKTX 20\xBB")) return "image/ktx2";
  if (bytes.starts_with("DDS |")) return "image/vnd-ms.dds";
  if (bytes.substr(4, 8) == "ftypavif") return "image/avif";
  return {};
}

bool can_decode(ByteView encoded) {
  const std::int64_t pixels = count_pixels(find_image_size(encoded));
  const bool plausible =
      pixels <= std::ssize(encoded) * kMostPixelsPerByte || !media_type(encoded).empty();
  return pixels > 0 && pixels <= kMostPixels && plausible;
}

bool is_image(ByteView encoded) { return !media_type(encoded).empty() || can_decode(encoded); }

Bytes to_png(ByteView encoded) {
  std::optional<RgbaImage> image = decode_image(encoded);
  return image ? encode_as_png(std::move(*image)) : Bytes();
}

Bytes white_png() { return encode_as_png({{1, 1}, {255, 255, 255, 255}}); }

}  // namespace limber
