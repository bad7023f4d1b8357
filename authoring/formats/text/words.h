#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace limber {

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trim(std::string_view text);
/// Takes the first line off `text`, and returns it without its end: LF, CR LF or CR.
std::string_view take_line(std::string_view& text);
/// Lowers ASCII letters and leaves other bytes alone.
std::string lower_case(std::string_view text);

/// The finite number that is the whole of `text`, white space aside.
std::optional<double> parse_number(std::string_view text);

/// `text` with its control characters escaped, but for those in `kept`, so that a name from a file
/// cannot steer a terminal.
std::string escaped(std::string_view text, std::string_view kept = {});

/// A user's text for a message: quoted, cut short, and with control characters escaped.
std::string quote(std::string_view text);

/// The 1-based line of `text` on which `offset` lies.
int line_at(std::string_view text, std::size_t offset);

/// "; did you mean 'x'?" for the choice that is spelled most like `word`; empty with no choices.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace limber
