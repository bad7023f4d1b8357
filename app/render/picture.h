#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace limber {

/// In pixels.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] float aspect() const {
    return static_cast<float>(width) / static_cast<float>(height);
  }
  bool operator==(const Size&) const = default;
};

/// 8-bit sRGB with alpha, the top row first.
struct Picture {
  static constexpr int kChannels = 4;
  static constexpr int kLongestSide = 16'384;

  explicit Picture(Size extent)
      : size(extent), bytes(static_cast<std::size_t>(extent.width) * extent.height * kChannels) {}

  [[nodiscard]] std::size_t offset(int x, int y) const {
    return (static_cast<std::size_t>(y) * size.width + x) * kChannels;
  }

  /// Copies `part`, which must fit, with its top left corner at (x, y).
  void paste(const Picture& part, int x, int y);

  Size size;
  std::vector<std::uint8_t> bytes;
};

/// Reads a PNG, JPEG, WebP, TGA, BMP, GIF or PSD file's bytes. Throws with the cause.
Picture decode_picture(std::span<const std::uint8_t> file);

/// The bytes of an opaque PNG file.
std::string encode_png(const Picture& picture);

}  // namespace limber
