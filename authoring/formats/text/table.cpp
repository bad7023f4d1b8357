#include "authoring/formats/text/table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "authoring/formats/text/cells.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";
constexpr std::size_t kMostNumbersInTitle = 3;
constexpr std::size_t kMaxPreambleLineCount = 16;  // The last ones are searched for a header.
constexpr std::size_t kLongestLine = 1 << 20;
constexpr std::size_t kMostColumns = 16'384;  // As in a spreadsheet.

// Titles have spaces too, so the last row decides whether they separate cells.
std::string_view find_separators(std::string_view text) {
  std::string_view line;
  while (!text.empty() && (line.empty() || line.starts_with('#'))) {
    text = trim(text);
    line = text.substr(text.find_last_of("\r\n") + 1);
    text.remove_suffix(line.size());
    line = trim(line);
  }
  return kSeparators.substr(0, kSeparators.size() - (is_space_separated(line) ? 0 : 1));
}

// The first separator that occurs in `line`, in order of precedence.
char find_separator(std::string_view line) {
  const std::size_t index = kSeparators.find_first_of(trim(line));
  return kSeparators[index == kSeparators.npos ? 0 : index];
}

std::vector<std::string> parse_names(std::span<const std::string_view> cells) {
  std::vector<std::string> names(cells.size());
  std::ranges::transform(cells, names.begin(),
                         [](std::string_view cell) { return parse_heading(cell).name; });
  return names;
}

bool has_known_word(std::span<const std::string> names, std::span<const std::string> known) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const std::vector<std::string_view> words = split_cells(name, ' ');
    return std::ranges::find_first_of(words, known) != words.end();
  });
}

// Whether a comment is a header, and not prose, for rows of `cell_count` cells. `is_row_separator`
// says that it was split as the rows are.
bool resembles_header(std::span<const std::string_view> cells, std::size_t cell_count,
                      bool is_row_separator, std::span<const std::string> known) {
  if (cells.size() < cell_count || cells.size() > known.size() ||
      std::ranges::any_of(cells, is_number_cell))
    return false;
  const std::vector<std::string> names = parse_names(cells);
  const auto is_phrase = [](const std::string& name) { return name.find(' ') != name.npos; };
  return has_known_word(names, known) ||
         (is_row_separator && cells.size() == cell_count && std::ranges::none_of(names, is_phrase));
}

// Where commas separate cells, a quoted "1,200" may be grouped or decimal.
bool is_ambiguous(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  return comma != std::string_view::npos && cell.size() - comma == 4 &&
         parse_number(cell.substr(0, comma)).value_or(0) != 0;
}

}  // namespace

Table::Table(const Path& path, std::span<const std::string> required,
             std::span<const std::string> unnamed)
    : name_(to_text(path)), text_(read_text(path)), separators_(find_separators(text_)) {
  std::string_view title;
  read([&](std::string_view line, Lines preamble) {
    if (find_header(line, separators_, required)) return false;
    // Numbers under a header with other names are not to be read as if they had none.
    if (title.empty() && find_unnamed_row(line, preamble, required, unnamed)) return true;
    if (title.empty() ||
        has_known_word(parse_names(split_cells(line, find_separator(line))), required))
      title = line;
    return false;
  });
  if (columns_.empty() && !title.empty()) throw make_header_error(title, required);
  if (columns_.empty()) {
    throw Error("{}: has no header row with the columns {}", name_, fmt::join(required, ", "));
  }
  if (lines_.empty()) throw Error("{}: has no rows below its header", name_);
}

Table::Table(const Path& path, std::string_view layout)
    : name_(to_text(path)), text_(read_text(path)), separators_(find_separators(text_)) {
  read([&](std::string_view line, Lines preamble) {
    std::size_t number_count = 0;
    for (const char separator : separators_) {
      const std::size_t count = std::ranges::count_if(split_cells(line, separator), is_number_cell);
      if (count > number_count) separator_ = separator;
      number_count = std::max(number_count, count);
    }
    if (number_count <= kMostNumbersInTitle) return false;
    const std::size_t cell_count = split_cells(line, separator_).size();
    set_headings(std::vector<std::string_view>(cell_count), line);
    for (const std::string_view earlier : preamble) {
      for (const char separator : {separator_, ','}) {
        const std::vector<std::string_view> cells = split_cells(earlier, separator);
        if (cells.size() >= cell_count) set_headings(cells, earlier);
      }
    }
    return true;
  });
  if (lines_.empty()) throw Error("{}: has no row of numbers; {}", name_, layout);
}

void Table::read(const std::function<bool(std::string_view line, Lines preamble)>& starts_data) {
  std::vector<std::string_view> preamble;
  int line_number = 0;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = take_line(rest);
    ++line_number;
    if (line.size() > kLongestLine) {
      throw Error("{}: line {}: is longer than the limit of {} MB; save the file as CSV", name_,
                  line_number, kLongestLine >> 20);
    }
    if (trim(line).empty()) continue;
    const bool is_comment = is_comment_line(trim(line));
    if (!is_comment && (!columns_.empty() || starts_data(line, preamble))) {
      add_row(line, line_number);
    } else if (columns_.empty()) {
      if (preamble.size() == kMaxPreambleLineCount) preamble.erase(preamble.begin());
      preamble.push_back(is_comment ? trim(line).substr(1) : line);
    }
  }
}

bool Table::find_header(std::string_view line, std::string_view separators,
                        std::span<const std::string> required) {
  for (const char separator : separators) {
    const std::vector<std::string_view> cells = split_cells(line, separator);
    std::vector<std::string> names = parse_names(cells);
    const auto count = [&](const std::string& name) { return std::ranges::count(names, name); };
    if (!std::ranges::all_of(required, count)) continue;
    separator_ = separator;
    set_headings(cells, line);
    std::ranges::sort(names);
    std::erase(names, "");
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
      throw Error("{}: has two columns named {}", place_of(line), quote(*twice));
    }
    return true;
  }
  return false;
}

// Returns whether `line` is a row of numbers. NumPy writes the header for such rows as a comment.
bool Table::find_unnamed_row(std::string_view line, Lines comments,
                             std::span<const std::string> required,
                             std::span<const std::string> unnamed) {
  const auto found = std::ranges::find_if(separators_, [&](char separator) {
    const std::vector<std::string_view> cells = split_cells(line, separator);
    return cells.size() >= required.size() && std::ranges::all_of(cells, is_number_cell);
  });
  if (found == separators_.end()) return false;
  const std::size_t cell_count = split_cells(line, *found).size();
  for (std::size_t index = comments.size(); index-- > 0 && columns_.empty();) {
    // Prose may mention the columns too, so between spaces there must be a word for each cell.
    const bool allows_spaces =
        split_cells(comments[index], ' ').size() <= std::max(cell_count, unnamed.size());
    find_header(comments[index],
                kSeparators.substr(0, kSeparators.size() - (allows_spaces ? 0 : 1)), required);
  }
  separator_ = *found;
  if (!columns_.empty()) return true;

  for (const std::string_view comment : comments) {
    const char separator = find_separator(comment);
    if (resembles_header(split_cells(comment, separator), cell_count, separator == separator_,
                         unnamed)) {
      throw make_header_error(comment, required);
    }
  }
  if (cell_count > unnamed.size()) return false;
  set_headings(std::vector<std::string_view>(unnamed.begin(), unnamed.end()), line);
  return true;
}

void Table::set_headings(std::span<const std::string_view> cells, std::string_view line) {
  if (cells.size() > kMostColumns) {
    throw Error("{}: has more than the limit of {} columns; delete those that are not used",
                place_of(line), kMostColumns);
  }
  columns_.clear();
  units_.clear();
  for (const std::string_view cell : cells) {
    const auto [name, unit] = parse_heading(cell);
    columns_.push_back(name);
    units_.push_back({unit, unit.empty() ? 1 : find_unit_scale(unit)});
  }
}

Error Table::make_header_error(std::string_view line, std::span<const std::string> required) const {
  constexpr std::size_t kMaxListedCount = 6;
  std::vector<std::string> names = parse_names(split_cells(line, find_separator(line)));
  names.resize(std::min(names.size(), kMaxListedCount));
  std::ranges::transform(names, names.begin(), quote);
  return Error("{}: has {}, but the header row must name the columns {}", place_of(line),
               fmt::join(names, ", "), fmt::join(required, ", "));
}

void Table::add_row(std::string_view line, int line_number) {
  split_cells(line, separator_, cells_);
  const std::size_t count = cells_.size() - starts_.back();
  if (count == 0) return;
  if (count > columns_.size()) {
    throw Error(
        "{}: line {}: has {} cells under a header of {}; numbers with decimal commas need quotes "
        "or semicolons",
        name_, line_number, count, columns_.size());
  }
  starts_.push_back(cells_.size());
  lines_.push_back(line_number);
}

std::string Table::place_of(std::string_view line) const {
  return fmt::format("{}: line {}", name_, line_at(text_, line.data() - text_.data()));
}

int Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name);
  return found == columns_.end() ? -1 : static_cast<int>(found - columns_.begin());
}

std::string_view Table::text(int row, int column) const {
  return column >= 0 && starts_[row] + column < starts_[row + 1] ? cells_[starts_[row] + column]
                                                                 : "";
}

std::optional<double> Table::optional_number(int row, int column) const {
  const std::string_view cell = text(row, column);
  if (cell.empty()) return std::nullopt;
  if (separator_ == ',' && is_ambiguous(cell)) {
    throw error(row, column,
                quote(cell) + " may be a decimal or a thousand; write it with a decimal point");
  }
  const std::optional<double> value = parse_cell(cell);
  if (!value) throw error(row, column, quote(cell) + " is not a number");
  const auto& [unit, scale] = units_[column];
  if (scale) return *value * *scale;
  throw error(
      row, column,
      fmt::format("the unit {} is unknown; use one such as m, cm, s, ms, m/s or deg", quote(unit)));
}

double Table::number(int row, int column) const {
  if (const std::optional<double> value = optional_number(row, column)) return *value;
  throw error(row, column, "a number is missing");
}

Error Table::error(int row, int column, std::string_view cause) const {
  return Error("{}: column {}: {}", get_location(row), quote(columns_[column]), cause);
}

std::string Table::get_location(int row) const {
  return fmt::format("{}: line {}", name_, lines_[row]);
}

}  // namespace limber
