// liblo has no MinGW build, listens on every interface, and holds a bundle with a later time tag in
// a queue that has no limit. So Limber reads OSC 1.0 itself, and the tests check it against liblo.

#include "devices/osc/message.h"

#include <bit>

namespace limber::osc {
namespace {

constexpr std::string_view kBundle{"#bundle\0", 8};
constexpr std::size_t kBundleHeader = 16;
constexpr int kDeepest = 8;

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

// Takes `size` bytes off the front, and the padding that brings them to a multiple of four.
std::optional<std::string_view> take_bytes(std::string_view& rest, std::uint64_t size) {
  const std::uint64_t padded = (size + 3) / 4 * 4;
  if (padded > rest.size()) return std::nullopt;
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(padded);
  return taken;
}

std::optional<std::string_view> take_text(std::string_view& rest) {
  const std::string_view text = rest.substr(0, rest.find('\0'));
  return take_bytes(rest, text.size() + 1) ? std::optional(text) : std::nullopt;
}

std::optional<std::string_view> take_blob(std::string_view& rest) {
  const std::optional<std::string_view> size = take_bytes(rest, 4);
  return size ? take_bytes(rest, big_endian(*size)) : std::nullopt;
}

std::optional<std::string_view> take_argument(std::string_view& rest, char type) {
  const auto is_among = [=](std::string_view types) { return types.find(type) != types.npos; };
  if (is_among("ifcrm")) return take_bytes(rest, 4);
  if (is_among("hdt")) return take_bytes(rest, 8);
  if (is_among("TFNI")) return take_bytes(rest, 0);
  if (is_among("sS")) return take_text(rest);
  return type == 'b' ? take_blob(rest) : std::nullopt;
}

void walk(std::string_view bytes, int depth, const std::function<void(const Message&)>& take) {
  if (!bytes.starts_with(kBundle)) {
    if (const std::optional<Message> message = Message::parse(bytes)) take(*message);
    return;
  }
  if (depth == kDeepest || !take_bytes(bytes, kBundleHeader)) return;
  while (const std::optional<std::string_view> part = take_blob(bytes))
    walk(*part, depth + 1, take);
}

}  // namespace

std::optional<Message> Message::parse(std::string_view bytes) {
  const std::optional<std::string_view> address = take_text(bytes);
  const std::optional<std::string_view> types = take_text(bytes);
  if (!address || !types || !types->starts_with(',')) return std::nullopt;
  Message message;
  message.address_ = *address;
  message.types_ = types->substr(1);
  message.arguments_.reserve(message.types_.size());
  for (const char type : message.types_) {
    const std::optional<std::string_view> argument = take_argument(bytes, type);
    if (!argument) return std::nullopt;
    message.arguments_.push_back(*argument);
  }
  if (!bytes.empty()) return std::nullopt;
  return message;
}

std::optional<std::string_view> Message::text(int index) const {
  if (index >= size() || (types_[index] != 's' && types_[index] != 'S')) return std::nullopt;
  return arguments_[index];
}

std::optional<double> Message::number(int index) const {
  if (index >= size()) return std::nullopt;
  const std::uint64_t bits = big_endian(arguments_[index].substr(0, 8));
  switch (types_[index]) {
    case 'i':
      return static_cast<std::int32_t>(bits);
    case 'h':
      return static_cast<double>(static_cast<std::int64_t>(bits));
    case 'f':
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    case 'd':
      return std::bit_cast<double>(bits);
    default:
      return std::nullopt;
  }
}

bool Message::numbers(int first, std::span<float> values) const {
  for (float& value : values) {
    const std::optional<double> found = number(first++);
    if (!found) return false;
    value = static_cast<float>(*found);
  }
  return true;
}

void for_each_message(std::span<const char> packet,
                      const std::function<void(const Message&)>& take) {
  walk({packet.data(), packet.size()}, 0, take);
}

}  // namespace limber::osc
