#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// A table of a TOML file. Every error names the file, the line and the key. A key that is absent
/// gives nothing; one of the wrong type throws.
class Settings {
 public:
  static constexpr std::size_t kLargestFile = 4 << 20;

  explicit Settings(const Path& path);

  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] bool has(std::string_view key) const;
  /// Throws for any other key, and suggests the nearest of these.
  void allow(const std::vector<std::string>& known) const;

  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] std::optional<double> number(std::string_view key, double least, double most) const;
  /// From the file's own folder, and with either kind of slash. Empty where the key is absent.
  [[nodiscard]] Path path(std::string_view key) const;
  // A list may also be given as its one value.
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
  [[nodiscard]] std::vector<Path> paths(std::string_view key) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view key) const;
  [[nodiscard]] std::vector<Settings> tables(std::string_view key) const;

  /// "file: line N", of the key or, where it is absent, of the table.
  [[nodiscard]] std::string place(std::string_view key = {}) const;
  [[nodiscard]] Error error(std::string_view key, std::string_view cause) const;

 private:
  struct Node;
  explicit Settings(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  [[nodiscard]] Path resolve(std::string_view key, std::string name) const;

  std::shared_ptr<const Node> node_;
};

/// `text` as a TOML string.
std::string toml_string(std::string_view text);

}  // namespace limber
