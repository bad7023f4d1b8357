#pragma once

#include <string>
#include <string_view>

#include "runtime/match/motion.h"

namespace limber {

/// The format version that is written. Every earlier one is read too.
inline constexpr std::uint32_t kMotionFileVersion = 3;

/// The bytes of a .limber file.
std::string save_motion(const Motion& motion);

/// Reads and validates the bytes of a .limber file. Errors begin with `name`.
Motion load_motion(std::string_view bytes, std::string_view name);

}  // namespace limber
