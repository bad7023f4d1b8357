#pragma once

#include "authoring/formats/images/images.h"

namespace limber {

/// Nothing for another format, or for an animation.
std::optional<ImageSize> find_webp_size(ByteView encoded);
/// `image` must have the size that `find_webp_size` gave. Returns false for damaged data.
bool decode_webp(ByteView encoded, RgbaImage& image);

}  // namespace limber
