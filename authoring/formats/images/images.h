#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline Bytes to_bytes(std::string_view text) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(text.data());
  return {first, first + text.size()};
}

inline constexpr std::string_view kPng = "image/png";
inline constexpr std::string_view kJpeg = "image/jpeg";
inline constexpr std::string_view kWebp = "image/webp";

struct ImageSize {
  int width = 0;
  int height = 0;
};

/// Rows from the top, with 8 bits a channel.
struct RgbaImage {
  static constexpr int kChannelCount = 4;
  ImageSize size;
  Bytes bytes;
};

/// The size that the header declares, or nothing for a format that cannot be decoded.
std::optional<ImageSize> find_image_size(ByteView encoded);

/// Nothing where it cannot be decoded.
std::optional<RgbaImage> decode_image(ByteView encoded);

/// Leaves out the alpha channel if every pixel is opaque.
Bytes encode_as_png(RgbaImage image);

/// The media type of an encoded image that glTF or one of its extensions allows, or nothing.
std::string_view media_type(ByteView encoded);

/// Whether its pixels can be read: PNG, JPEG, WebP, TGA, BMP, GIF, PSD and a few more.
bool can_decode(ByteView encoded);

/// Whether it has a media type or can be decoded.
bool is_image(ByteView encoded);

/// The same picture as a PNG, or nothing where it cannot be decoded.
Bytes to_png(ByteView encoded);

/// A PNG of one white pixel.
Bytes white_png();

/// Whether a file's reference names another machine: a URL or a network share.
bool is_remote(std::string_view reference);

/// The image that `model_file` refers to. Paths from the artist's machine seldom hold, so it is
/// also sought by name beside the model and in the usual texture folders. Gives nothing, and a
/// warning, for a remote reference, a missing file, a file that is no image, and one that is not in
/// the model's directory tree, a sibling `textures` directory or ReadOptions::texture_directories.
Bytes find_texture(const Path& model_file, std::string_view reference, Warnings& warnings);

}  // namespace limber
