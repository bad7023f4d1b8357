#include "authoring/formats/barn/barn.h"

#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr std::size_t kMostWorlds = 10'000;
constexpr std::string_view kHeading = "world";

class Reader {
 public:
  explicit Reader(const Path& path) : name_(to_text(path)) {}

  void read(std::string_view line) {
    ++line_;
    if (line.empty()) return;
    if (lower_case(line.substr(0, kHeading.size())) == kHeading) {
      begin_world(line);
    } else {
      add_row(line);
    }
  }

  std::vector<Arena> finish() {
    if (worlds_.empty())
      throw Error("{}: holds no world; each begins with a line 'world N'", name_);
    check_rows();
    // Posts are slow to make, so they wait until the whole file has passed.
    for (std::size_t row = 0; row < all_rows_.size(); ++row) {
      for (int column = 0; column < barn::kColumns; ++column) {
        if (all_rows_[row][column] != '#') continue;
        barn::add_post(worlds_[row / barn::kRows], column, static_cast<int>(row % barn::kRows));
      }
    }
    return std::move(worlds_);
  }

 private:
  void check_rows() const {
    if (rows_ == barn::kRows) return;
    throw Error("{}: line {}: world {} ends after {} rows; it needs {}", name_, line_,
                worlds_.back().number, rows_, barn::kRows);
  }

  void begin_world(std::string_view line) {
    check_rows();
    const double number = parse_number(line.substr(kHeading.size())).value_or(-1);
    if (number < 0 || number > 1e9 || number != std::floor(number)) {
      throw Error("{}: line {}: {} needs a whole number, as in 'world 7'", name_, line_,
                  quote(line));
    }
    if (worlds_.size() == kMostWorlds) {
      throw Error("{}: line {}: more than {} worlds; split the file", name_, line_, kMostWorlds);
    }
    worlds_.push_back(barn::empty_world(static_cast<int>(number)));
    rows_ = 0;
  }

  void add_row(std::string_view line) {
    if (rows_ == barn::kRows) {
      throw Error("{}: line {}: found {} where a line 'world N' should be; a world has {} rows",
                  name_, line_, quote(line), barn::kRows);
    }
    if (line.size() != barn::kColumns || line.find_first_not_of("#.") != std::string_view::npos) {
      throw Error("{}: line {}: {} is no row; write {} characters, each '#' or '.'", name_, line_,
                  quote(line), barn::kColumns);
    }
    all_rows_.push_back(line);
    ++rows_;
  }

  std::string name_;
  std::vector<Arena> worlds_;
  std::vector<std::string_view> all_rows_;
  std::size_t line_ = 0;
  int rows_ = barn::kRows;
};

}  // namespace

std::vector<Arena> read_barn_worlds(const Path& path) {
  const std::string text = read_text(path);
  Reader reader(path);
  for (std::string_view rest = text; !rest.empty();) reader.read(trim(take_line(rest)));
  return reader.finish();
}

}  // namespace limber
