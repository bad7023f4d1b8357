#pragma once

// A document as an export edits it, and the checks that reading shares.

#include <nlohmann/json.hpp>

#include "runtime/core/error.h"
#include "runtime/core/math.h"

namespace limber::gltf {

using Json = nlohmann::json;

/// What lies at the end of a path of keys, or null.
template <class... Keys>
const Json& member(const Json& object, std::string_view key, Keys... further) {
  static const Json null;
  const auto found = object.find(key);
  const Json& value = found == object.end() ? null : *found;
  if constexpr (sizeof...(further) == 0) {
    return value;
  } else {
    return member(value, further...);
  }
}

/// The elements of an array member, to be changed. There are none where it is absent.
inline Json::array_t& list(Json& object, const char* key) {
  Json& value = object[key];
  if (!value.is_array()) value = Json::array();
  return value.get_ref<Json::array_t&>();
}

/// Adds `element` to an array member, and returns its index.
inline int append(Json& object, const char* key, Json element) {
  Json::array_t& elements = list(object, key);
  elements.push_back(std::move(element));
  return static_cast<int>(elements.size()) - 1;
}

template <class T>
T value_or(const Json& value, T fallback) {
  return value.is_null() ? std::move(fallback) : value.get<T>();
}

/// -1 for none. An index beyond any list's reach stays beyond it.
inline int to_index(double number) { return static_cast<int>(std::clamp(number, -1.0, 2e9)); }

inline int index_of(const Json& value) { return to_index(value_or(value, -1.0)); }

/// `list[index]`, for an index that a file gave.
template <class List>
auto& element(List& list, std::int64_t index, const char* kind) {
  if (index < 0 || index >= static_cast<std::int64_t>(list.size())) {
    throw Error("refers to {} {}, but there are {}; export it again", kind, index, list.size());
  }
  return list[index];
}

/// Runs `work`, and starts the message of any fault with `place`.
template <class Work>
auto at_place(std::string_view place, Work work) {
  try {
    return naming(place, work);
  } catch (const Json::exception& error) {
    const std::string_view text = error.what();
    throw Error("{}: is not valid glTF: {:.200}; export it again", place,
                text.substr(text.find("] ") + 2));
  }
}

}  // namespace limber::gltf
