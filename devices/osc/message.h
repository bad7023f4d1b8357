#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace limber::osc {

/// A valid message. An argument that is missing or of another type has no value.
class Message {
 public:
  /// Nothing, unless `bytes` are one whole message. They must outlive the result.
  static std::optional<Message> parse(std::string_view bytes);

  [[nodiscard]] std::string_view address() const { return address_; }
  [[nodiscard]] int size() const { return static_cast<int>(types_.size()); }

  [[nodiscard]] std::optional<std::string_view> text(int index) const;
  /// Of any of OSC's four types of number: senders' libraries choose by the value.
  [[nodiscard]] std::optional<double> number(int index) const;
  /// Whether there are that many numbers from `first` on.
  bool numbers(int first, std::span<float> values) const;

 private:
  std::string_view address_;
  std::string_view types_;
  std::vector<std::string_view> arguments_;  // Without their padding.
};

/// Hands over each valid message of a packet, in bundles too, at once whatever their time tags.
void for_each_message(std::span<const char> packet,
                      const std::function<void(const Message&)>& take);

}  // namespace limber::osc
