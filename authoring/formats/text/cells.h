#pragma once

// The syntax of one line of a Table.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limber {

/// Appends a line's cells, without the empty ones at its end. A separator in quotes is text. A run
/// of spaces is one separator.
void split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells);
std::vector<std::string_view> split_cells(std::string_view line, char separator);

/// A finite number with a decimal point or comma.
std::optional<double> parse_cell(std::string_view cell);
bool is_number_cell(std::string_view cell);

/// False for a row that starts with a spreadsheet's error value, such as #DIV/0! or #N/D.
bool is_comment_line(std::string_view line);

/// Whether `line` is a row whose cells are separated by spaces alone, as NumPy writes it.
bool is_space_separated(std::string_view line);

/// A header cell such as "X (cm)", in lower case.
struct ColumnHeading {
  std::string name;
  std::string unit{};
};
ColumnHeading parse_heading(std::string_view cell);

/// The factor from `unit` to metres, seconds, metres per second or degrees.
std::optional<double> find_unit_scale(std::string_view unit);

}  // namespace limber
