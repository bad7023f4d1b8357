#pragma once

#include <cstdint>

namespace limber {

/// Frames a second in every motion file.
inline constexpr float kFrameRate = 60;

/// A stored frame, played as it is or mirrored.
struct FrameId {
  std::int32_t code = -1;  ///< Twice the frame, plus 1 if mirrored; negative for none.

  static constexpr FrameId of(int frame, bool mirrored) { return {2 * frame + (mirrored ? 1 : 0)}; }
  [[nodiscard]] constexpr bool exists() const { return code >= 0; }
  [[nodiscard]] constexpr int frame() const { return code >> 1; }
  [[nodiscard]] constexpr bool mirrored() const { return (code & 1) != 0; }
  constexpr FrameId operator+(int frames) const { return {code + 2 * frames}; }
  bool operator==(const FrameId&) const = default;
};

/// Bit i stands for Motion::tags[i].
using TagSet = std::uint64_t;
inline constexpr int kMostTags = 63;
/// The last bit marks one-off actions, which are entered only on request.
inline constexpr TagSet kActionTag = TagSet{1} << kMostTags;
constexpr bool is_action(TagSet tags) { return (tags & kActionTag) != 0; }

struct TagFilter {
  TagSet required = 0;
  TagSet forbidden = 0;

  [[nodiscard]] constexpr bool accepts(TagSet tags) const {
    return (tags & required) == required && (tags & forbidden) == 0;
  }
  bool operator==(const TagFilter&) const = default;
};

}  // namespace limber
