#include "authoring/formats/toml/settings.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "authoring/formats/text/words.h"

namespace limber {

struct Settings::Node {
  std::string file;
  std::shared_ptr<const toml::table> document;
  const toml::table* table;

  // The key's values: those of its list, or its one.
  [[nodiscard]] std::vector<const toml::node*> items(std::string_view key) const {
    std::vector<const toml::node*> found;
    if (const toml::array* list = table->get_as<toml::array>(key)) {
      for (const toml::node& item : *list) found.push_back(&item);
    } else if (table->contains(key)) {
      found.push_back(table->get(key));
    }
    return found;
  }
};

namespace {

// Dotted keys nest, and the parser recurses on them without a limit of its own. In inline tables
// the keys of several lines can nest in each other.
constexpr int kMostDotsInALine = 1000;
constexpr int kMostDotsAfterABrace = 10'000;

void check_nesting(const Path& path, std::string_view text) {
  const std::size_t brace = text.find('{');
  int in_line = 0;
  int after_brace = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') in_line = 0;
    if (text[at] != '.') continue;
    if (++in_line > kMostDotsInALine || (at > brace && ++after_brace > kMostDotsAfterABrace)) {
      throw Error(
          "{}: line {}: is too large or nests too deeply; the limit is {} dots in a line, and {} "
          "after the first '{{'",
          to_text(path), line_at(text, at), kMostDotsInALine, kMostDotsAfterABrace);
    }
  }
}

toml::table parse(const Path& path) {
  std::error_code unread;
  if (std::filesystem::file_size(path, unread) > Settings::kLargestFile && !unread) {
    throw Error("{}: is too large for settings; the limit is {} MB", to_text(path),
                Settings::kLargestFile >> 20);
  }
  const std::string text = read_text(path, TextSyntax::kUtf8Only);
  check_nesting(path, text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw Error(
        "{}: line {}: {}; write each line like key = \"text\", and paths with / or in 'single "
        "quotes'",
        to_text(path), error.source().begin.line, error.description());
  }
}

}  // namespace

Settings::Settings(const Path& path) {
  const auto document = std::make_shared<const toml::table>(parse(path));
  node_ = std::make_shared<const Node>(Node{to_text(path), document, document.get()});
}

std::vector<std::string> Settings::keys() const {
  std::vector<std::string> names;
  for (const auto& entry : *node_->table) names.emplace_back(entry.first.str());
  return names;
}

bool Settings::has(std::string_view key) const { return node_->table->contains(key); }

void Settings::allow(const std::vector<std::string>& known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(known, key) == 0)
      throw Error("{}: {} is no key here{}", place(key), quote(key), suggest(key, known));
  }
}

std::optional<std::string> Settings::text(std::string_view key) const {
  std::optional<std::string> value = (*node_->table)[key].value_exact<std::string>();
  if (!value && has(key)) throw error(key, "needs text, in quotes");
  return value;
}

std::optional<bool> Settings::flag(std::string_view key) const {
  const std::optional<bool> value = (*node_->table)[key].value_exact<bool>();
  if (!value && has(key)) throw error(key, "needs true or false");
  return value;
}

std::optional<double> Settings::number(std::string_view key, double least, double most) const {
  if (!has(key)) return std::nullopt;
  const std::optional<double> value = (*node_->table)[key].value<double>();
  if (value && *value >= least && *value <= most) return value;
  throw error(key, fmt::format("needs a number from {} to {}", least, most));
}

std::vector<std::string> Settings::texts(std::string_view key) const {
  std::vector<std::string> values;
  for (const toml::node* item : node_->items(key)) {
    if (!item->is_string()) throw error(key, "needs a list of texts, each in quotes");
    values.push_back(item->as_string()->get());
  }
  return values;
}

Path Settings::resolve(std::string_view key, std::string name) const {
  // In double quotes, the folders of "takes\new\run.bvh" begin with escapes.
  if (escaped(name) != name) {
    throw error(key, fmt::format("is {}; write paths with / or in 'single quotes'", quote(name)));
  }
  std::ranges::replace(name, '\\', '/');
  return name.empty() ? Path() : to_path(node_->file).parent_path() / to_path(name);
}

Path Settings::path(std::string_view key) const { return resolve(key, text(key).value_or("")); }

std::vector<Path> Settings::paths(std::string_view key) const {
  std::vector<Path> values;
  for (std::string& name : texts(key)) values.push_back(resolve(key, std::move(name)));
  return values;
}

std::vector<double> Settings::numbers(std::string_view key) const {
  std::vector<double> values;
  for (const toml::node* item : node_->items(key)) {
    values.push_back(item->value_or(std::nan("")));
    if (!std::isfinite(values.back())) throw error(key, "needs a list of numbers");
  }
  return values;
}

std::vector<Settings> Settings::tables(std::string_view key) const {
  std::vector<Settings> values;
  for (const toml::node* item : node_->items(key)) {
    if (!item->is_table())
      throw error(key, fmt::format("needs tables, each under a line [[{}]]", key));
    values.push_back(Settings(
        std::make_shared<const Node>(Node{node_->file, node_->document, item->as_table()})));
  }
  return values;
}

std::string Settings::place(std::string_view key) const {
  const toml::node* node = has(key) ? node_->table->get(key) : node_->table;
  return fmt::format("{}: line {}", node_->file, node->source().begin.line);
}

Error Settings::error(std::string_view key, std::string_view cause) const {
  return Error("{}: {} {}", place(key), quote(key), cause);
}

std::string toml_string(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace limber
