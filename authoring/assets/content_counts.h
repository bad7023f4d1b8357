#pragma once

#include <map>
#include <string>

namespace limber {

/// Counts a file's content by kind, for one warning about all that is dropped.
class ContentCounts {
 public:
  /// `kind` is a singular noun with a regular plural.
  void add(const std::string& kind, std::size_t count = 1);
  void add(const ContentCounts& other);

  [[nodiscard]] bool empty() const { return counts_.empty(); }
  /// Such as "2 cameras, 1 light".
  [[nodiscard]] std::string describe() const;

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace limber
