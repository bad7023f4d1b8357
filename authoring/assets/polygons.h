#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "runtime/core/math.h"

namespace limber {

using Ring = std::span<const std::uint32_t>;

/// Appends triangles that cover a roughly flat polygon and keep its winding. `rings` are the
/// outline and then any holes, as indices into `positions`. A concave polygon takes time that
/// grows with the square of its corners, and `spend` is told of each share before it is taken.
void triangulate(std::span<const Ring> rings, std::span<const Vec3> positions,
                 const std::function<void(std::size_t)>& spend,
                 std::vector<std::uint32_t>& indices);

enum class Strip { kLines, kTriangles, kFan };

/// Appends the separate lines or triangles of a strip, all with one winding.
void unfold(Strip kind, std::span<const std::uint32_t> strip, std::vector<std::uint32_t>& indices);

}  // namespace limber
