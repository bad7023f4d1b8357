#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"

namespace limber {

/// A CSV file as people and spreadsheets save it: separated by commas, semicolons, tabs, bars or
/// spaces, with decimal points or commas, quotes, any line ends, empty rows, comments and a title.
/// A heading may state a unit, as in "x (cm)", and numbers are then converted; see find_unit_scale.
class Table {
 public:
  /// The header is the first row that has all the `required` columns, in any letter case. If a row
  /// of numbers comes first, the file has no header and its columns are `unnamed`, where that is
  /// given.
  Table(const Path& path, std::span<const std::string> required,
        std::span<const std::string> unnamed = {});
  /// A wide table of numbers with an optional header. Without one, the columns' names are empty.
  /// `layout` says what a row holds, for the message about a file that has no such row.
  Table(const Path& path, std::string_view layout);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  [[nodiscard]] int rows() const { return static_cast<int>(lines_.size()); }
  /// The columns' names, in lower case.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  /// The column of that lower-case name, or -1.
  [[nodiscard]] int column(std::string_view name) const;

  /// Whether the column's heading states a unit.
  [[nodiscard]] bool has_unit(int column) const { return !units_[column].name.empty(); }
  void set_column_name(int column, std::string name) { columns_[column] = std::move(name); }

  /// Empty for column -1, and for a cell that the row leaves out.
  [[nodiscard]] std::string_view text(int row, int column) const;
  /// Nothing for an empty cell. Throws for anything else that is no finite number.
  [[nodiscard]] std::optional<double> optional_number(int row, int column) const;
  [[nodiscard]] double number(int row, int column) const;

  /// An error that names the file, the row's line and the column.
  [[nodiscard]] Error error(int row, int column, std::string_view cause) const;
  /// "FILE: line N".
  [[nodiscard]] std::string get_location(int row) const;

 private:
  struct Unit {
    std::string name;
    std::optional<double> scale;  ///< Nothing for an unknown unit.
  };
  using Lines = std::span<const std::string_view>;

  /// Adds the rows from the first line on that `starts_data` accepts or finds a header in. It is
  /// also given the earlier comments and titles, without their '#'.
  void read(const std::function<bool(std::string_view line, Lines preamble)>& starts_data);
  bool find_header(std::string_view line, std::string_view separators,
                   std::span<const std::string> required);
  bool find_unnamed_row(std::string_view line, Lines comments,
                        std::span<const std::string> required,
                        std::span<const std::string> unnamed);
  void set_headings(std::span<const std::string_view> cells, std::string_view line);
  [[nodiscard]] Error make_header_error(std::string_view line,
                                        std::span<const std::string> required) const;
  void add_row(std::string_view line, int line_number);
  [[nodiscard]] std::string place_of(std::string_view line) const;

  std::string name_;
  std::string text_;
  std::string_view separators_;  // Those that this file may use.
  char separator_ = ',';
  std::vector<std::string> columns_;
  std::vector<Unit> units_;
  std::vector<std::string_view> cells_;
  std::vector<std::size_t> starts_{0};  // Each row's first cell, and one past the last row's.
  std::vector<int> lines_;
};

}  // namespace limber
