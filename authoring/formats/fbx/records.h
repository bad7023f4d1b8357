#pragma once

// The tree of named records that binary and text FBX both encode. It refers to the file's bytes.

#include <cstdint>
#include <string_view>
#include <vector>

namespace limber::fbx {

struct Value {
  /// The binary format's type code; for text, kWord, kList or 'S'.
  char type = 'S';
  std::string_view bytes{};
  std::uint32_t count = 0;  ///< Of an array's elements.
  bool deflated = false;
  bool is_big_endian = false;

  static constexpr char kWord = 'W';
  static constexpr char kList = '*';

  /// Each throws where the value is of another kind or not finite.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::int64_t integer() const;
};

struct Record {
  std::string_view name{};
  std::vector<Value> values{};
  std::vector<Record> children{};

  /// The first child of that name, or an empty record.
  [[nodiscard]] const Record& operator[](std::string_view child) const;
  /// Empty where there is no such value.
  [[nodiscard]] std::string_view text(std::size_t index = 0) const;
  [[nodiscard]] double number_or(double absent, std::size_t index = 0) const;
  /// The array that is its value, if it has a value.
  [[nodiscard]] std::vector<double> numbers() const;
  /// The same as 32-bit words: integers, or floats whose bits are what matters.
  [[nodiscard]] std::vector<std::uint32_t> words() const;
};

bool is_binary(std::string_view file);

/// A record whose children are the file's. Lengths, counts and depth are checked.
Record parse_records(std::string_view file);

}  // namespace limber::fbx
