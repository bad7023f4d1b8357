#pragma once

// A document as it is read: parsed in place, and never changed. That is several times faster than
// building the Json that an export edits.

#include <rapidjson/document.h>

#include <vector>

#include "authoring/formats/gltf/json.h"

namespace limber::gltf {

/// A value in a Document, or nothing. Where there is nothing, a getter gives its fallback; where
/// there is another type, it throws.
class Item {
 public:
  Item() = default;

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool is_object() const { return value_ != nullptr && value_->IsObject(); }
  [[nodiscard]] bool is_array() const { return value_ != nullptr && value_->IsArray(); }
  [[nodiscard]] bool is_number() const { return value_ != nullptr && value_->IsNumber(); }
  [[nodiscard]] bool is_text() const { return value_ != nullptr && value_->IsString(); }

  /// An object's member. It is sought key by key, so keep what is needed often.
  Item operator[](std::string_view key) const;

  /// An array's elements; anything else has none.
  [[nodiscard]] std::vector<Item> elements() const;
  [[nodiscard]] std::size_t size() const { return is_array() ? value_->Size() : 0; }
  /// Nothing beyond the end.
  [[nodiscard]] Item element(std::size_t index) const {
    return index < size() ? Item(value_->Begin()[index], key_) : Item();
  }

  /// An object's members, which know their keys; anything else has none.
  [[nodiscard]] std::vector<Item> members() const;
  [[nodiscard]] std::string_view key() const { return key_; }

  [[nodiscard]] double number(double fallback) const;
  [[nodiscard]] float number(float fallback) const {
    return static_cast<float>(number(double{fallback}));
  }
  [[nodiscard]] int index() const { return to_index(number(-1.0)); }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string_view text() const;

  /// A GLM vector or matrix, from an array of as many numbers.
  template <class T>
  [[nodiscard]] T numbers(T fallback) const {
    constexpr std::size_t kBytes = sizeof(T);
    using Number = typename T::value_type;
    if (!*this) return fallback;
    expect_numbers(kBytes / sizeof(Number));
    for (std::size_t i = 0; i < size(); ++i)
      reinterpret_cast<Number*>(&fallback)[i] = element(i).number(Number{0});
    return fallback;
  }

  /// A copy that can be changed.
  [[nodiscard]] Json to_json() const;

 private:
  friend class Document;
  Item(const rapidjson::Value& value, std::string_view key)
      : value_(value.IsNull() ? nullptr : &value), key_(key) {}

  void expect(bool is_so, std::string_view kind) const;
  void expect_numbers(std::size_t count) const;

  const rapidjson::Value* value_ = nullptr;
  std::string_view key_;
};

class Document {
 public:
  /// Replaces the content. Throws, with the line, for text that is no JSON or is nested too deeply.
  void parse(std::string_view text);

  [[nodiscard]] Item root() const { return {values_, {}}; }

 private:
  std::string text_;  ///< The values' strings lie in this.
  rapidjson::Document values_;
};

}  // namespace limber::gltf
