#include "authoring/formats/text/urls.h"

#include <array>

namespace limber {

std::optional<std::vector<std::uint8_t>> decode_base64(std::string_view text) {
  constexpr std::uint32_t kNoDigit = 1U << 24;
  static constexpr auto kValues = [] {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint32_t, 256> values{};
    values.fill(~0U);
    for (std::uint32_t value = 0; value < kDigits.size(); ++value)
      values[static_cast<std::uint8_t>(kDigits[value])] = value;
    return values;
  }();
  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::vector<std::uint8_t> bytes(text.size() / 4 * 3 + 3);
  std::uint8_t* next = bytes.data();
  const auto digit = [&](std::size_t at) {
    return at < text.size() ? kValues[static_cast<std::uint8_t>(text[at])] : 0;
  };
  for (std::size_t at = 0; at < text.size(); at += 4) {
    const std::uint32_t group =
        digit(at) << 18 | digit(at + 1) << 12 | digit(at + 2) << 6 | digit(at + 3);
    if (group >= kNoDigit) return std::nullopt;
    for (const int shift : {16, 8, 0}) *next++ = static_cast<std::uint8_t>(group >> shift);
  }
  bytes.resize(text.size() * 3 / 4);
  return bytes;
}

}  // namespace limber
