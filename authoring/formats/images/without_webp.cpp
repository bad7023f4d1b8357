// Replaces webp.cpp in a build that lacks the library.

#include "authoring/formats/images/webp.h"

namespace limber {

std::optional<ImageSize> find_webp_size(ByteView /*encoded*/) { return std::nullopt; }

bool decode_webp(ByteView /*encoded*/, RgbaImage& /*image*/) { return false; }

}  // namespace limber
