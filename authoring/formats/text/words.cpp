#include "authoring/formats/text/words.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace limber {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(
      text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto result = fast_float::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string escaped(std::string_view text, std::string_view kept) {
  std::string shown;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    const bool is_control = (code < ' ' || code == 0x7F) && kept.find(c) == std::string_view::npos;
    shown += is_control ? fmt::format("\\x{:02x}", code) : std::string(1, c);
  }
  return shown;
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestQuote) return "'" + escaped(text) + "'";
  // The cut falls between letters, which take up to four bytes.
  std::size_t cut = kLongestQuote;
  while (cut > kLongestQuote - 3 && (static_cast<unsigned char>(text[cut]) & 0xC0) == 0x80) --cut;
  return "'" + escaped(text.substr(0, cut)) + "...'";
}

int line_at(std::string_view text, std::size_t offset) {
  // Some Mac programs end lines with a carriage return alone.
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), line_end));
}

std::string suggest(std::string_view word, std::span<const std::string> choices) {
  const std::string wanted = lower_case(word.substr(0, kLongestQuote));
  const auto nearest =
      std::min_element(choices.begin(), choices.end(), [&](const auto& a, const auto& b) {
        return edit_distance(wanted, lower_case(a)) < edit_distance(wanted, lower_case(b));
      });
  return nearest == choices.end() ? "" : fmt::format("; did you mean {}?", quote(*nearest));
}

}  // namespace limber
