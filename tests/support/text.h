#pragma once

#include <string>
#include <string_view>

namespace limber::test {

/// `text` with every `from` in it changed to `to`.
inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (std::size_t at = 0; (at = result.find(from, at)) != result.npos; at += to.size()) {
    result.replace(at, from.size(), to);
  }
  return result;
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace limber::test
