#include "authoring/formats/text/cells.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "authoring/formats/text/words.h"

namespace limber {
namespace {

bool contains_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != text.npos;
}

// The spaces before a unit, as in "x (m) z (m)", belong to the cell.
bool is_repeated_space(std::string_view line, std::size_t index) {
  return line[index] == ' ' && contains_any(line.substr(index + 1, 1), " ([");
}

}  // namespace

void split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
  if (separator == ' ') line = trim(line);
  std::size_t filled = cells.size();
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || line[at] != separator || is_repeated_space(line, at)))
      continue;
    std::string_view cell = trim(line.substr(start, at - start));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trim(cell.substr(1, cell.size() - 2));
    cells.push_back(cell);
    if (!cell.empty()) filled = cells.size();
    start = at + 1;
  }
  cells.resize(filled);
}

std::vector<std::string_view> split_cells(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  split_cells(line, separator, cells);
  return cells;
}

std::optional<double> parse_cell(std::string_view cell) {
  if (const std::optional<double> plain = parse_number(cell)) return plain;
  std::string spelled(cell);
  if (constexpr std::string_view kMinus = "\u2212"; spelled.starts_with(kMinus))
    spelled.replace(0, kMinus.size(), "-");
  std::ranges::replace(spelled, ',', '.');
  return parse_number(spelled);
}

bool is_number_cell(std::string_view cell) { return parse_cell(cell).has_value(); }

bool is_comment_line(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::size_t end = line.find_first_of(",;\t|");
  if (end == line.npos || is_space(line[1])) return true;
  // Error values are translated, so they are recognised by form: capitals, then a row's other
  // cells.
  const std::string_view value = line.substr(1, end - 1);
  if (value.empty() || is_number_cell(value) || contains_any(value, "abcdefghijklmnopqrstuvwxyz"))
    return true;
  const std::vector<std::string_view> cells = split_cells(line.substr(end + 1), line[end]);
  return !contains_any(value, "!?/") && std::ranges::none_of(cells, [](std::string_view cell) {
    return cell.starts_with('#') || is_number_cell(cell);
  });
}

bool is_space_separated(std::string_view line) {
  if (contains_any(trim(line), ";\t|")) return false;
  const std::vector<std::string_view> cells = split_cells(line, ' ');
  return cells.size() > 1 && is_number_cell(cells[0]) &&
         std::ranges::none_of(cells, [](std::string_view cell) {
           return cell.starts_with(',') || cell.ends_with(',');
         });
}

ColumnHeading parse_heading(std::string_view cell) {
  const std::size_t open = cell.find_last_of("([");
  if (open == cell.npos || open == 0 || (!cell.ends_with(')') && !cell.ends_with(']'))) {
    return {lower_case(cell)};
  }
  return {lower_case(trim(cell.substr(0, open))),
          lower_case(trim(cell.substr(open + 1, cell.size() - open - 2)))};
}

std::optional<double> find_unit_scale(std::string_view unit) {
  constexpr double kRadian = 180 / std::numbers::pi;
  static const std::map<std::string_view, double> scales{
      {"m", 1},         {"metres", 1},     {"meters", 1},       {"cm", 0.01},   {"mm", 0.001},
      {"km", 1000},     {"in", 0.0254},    {"ft", 0.3048},      {"s", 1},       {"sec", 1},
      {"seconds", 1},   {"ms", 1e-3},      {"us", 1e-6},        {"µs", 1e-6},   {"ns", 1e-9},
      {"ticks", 1e-7},  {"min", 60},       {"m/s", 1},          {"cm/s", 0.01}, {"mm/s", 0.001},
      {"ft/s", 0.3048}, {"km/h", 1 / 3.6}, {"mph", 0.44704},    {"deg", 1},     {"degrees", 1},
      {"°", 1},         {"rad", kRadian},  {"radians", kRadian}};
  const auto found = scales.find(unit);
  return found == scales.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace limber
