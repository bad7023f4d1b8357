#include "authoring/formats/images/webp.h"

#include <webp/decode.h>

namespace limber {

std::optional<ImageSize> find_webp_size(ByteView encoded) {
  WebPBitstreamFeatures features{};
  if (media_type(encoded) != kWebp ||
      WebPGetFeatures(encoded.data(), encoded.size(), &features) != VP8_STATUS_OK ||
      features.has_animation != 0) {
    return std::nullopt;
  }
  return ImageSize{features.width, features.height};
}

bool decode_webp(ByteView encoded, RgbaImage& image) {
  return WebPDecodeRGBAInto(encoded.data(), encoded.size(), image.bytes.data(), image.bytes.size(),
                            RgbaImage::kChannelCount * image.size.width) != nullptr;
}

}  // namespace limber
