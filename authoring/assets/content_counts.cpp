#include "authoring/assets/content_counts.h"

#include <fmt/core.h>

namespace limber {

void ContentCounts::add(const std::string& kind, std::size_t count) {
  if (count > 0) counts_[kind] += count;
}

void ContentCounts::add(const ContentCounts& other) {
  for (const auto& [kind, count] : other.counts_) add(kind, count);
}

std::string ContentCounts::describe() const {
  std::string text;
  for (const auto& [kind, count] : counts_) {
    const char* const suffix = count == 1 ? "" : kind.ends_with("sh") ? "es" : "s";
    text += fmt::format("{}{} {}{}", text.empty() ? "" : ", ", count, kind, suffix);
  }
  return text;
}

}  // namespace limber
