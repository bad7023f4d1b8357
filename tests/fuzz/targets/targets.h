#pragma once

// Each reader with what uses its result, behind one signature, for the fuzzers and for tests.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace limber::fuzz {

struct Target {
  std::string_view name;
  /// Reads `bytes` and uses what they hold. A refusal is an Error; anything else is a fault.
  void (*use)(std::string_view bytes);
  /// Sound inputs, from Limber's own fixtures and writers.
  std::vector<std::string> (*seeds)();
  /// Files that other tests write with these extensions are seeds too.
  std::vector<std::string_view> extensions{};
  /// Whether its parts are found by their offsets, so that a change of size spoils them all.
  bool keeps_size = false;
};

std::span<const Target> targets();
/// Throws, with the nearest name, where there is none.
const Target& target_named(std::string_view name);

/// The OSC target's input is packets with this between them.
inline constexpr std::string_view kBetweenPackets = "\n~~\n";

}  // namespace limber::fuzz
