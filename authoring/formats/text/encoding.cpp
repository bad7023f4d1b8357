#include "authoring/formats/text/encoding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "authoring/formats/text/read_options.h"
#include "authoring/formats/text/transcode.h"
#include "authoring/formats/text/words.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8 = "UTF-8";
constexpr std::string_view kOptionAdvice =
    "name the file's encoding with --encoding, such as windows-1252 or shift_jis";

struct Signature {
  std::string_view bytes;
  std::string_view encoding;
};

// UTF-32LE comes first, as its mark begins with that of UTF-16LE.
constexpr std::array<Signature, 5> kByteOrderMarks{{{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                    {"\xFF\xFE", "UTF-16LE"},
                                                    {"\xFE\xFF", "UTF-16BE"},
                                                    {"\xEF\xBB\xBF", kUtf8}}};

struct StatedEncoding {
  std::string name;
  std::string_view advice;  ///< For the error about invalid bytes.
  std::size_t mark_size = 0;
};

/// Empty where the document declares none.
std::string_view find_xml_encoding(std::string_view bytes) {
  if (bytes.starts_with("<\0?\0"sv)) return "UTF-16LE";
  if (bytes.starts_with("\0<\0?"sv)) return "UTF-16BE";
  bytes = trim(bytes);
  if (!bytes.starts_with("<?xml")) return {};
  std::string_view value = bytes.substr(0, bytes.find('>'));
  const std::size_t open_quote = value.find_first_of("\"'", value.find("encoding"));
  if (open_quote == value.npos) return {};
  value.remove_prefix(open_quote + 1);
  value = value.substr(0, value.find_first_of("\"'"));
  // .NET declares UTF-16 in strings that are then saved in 8 bits, as this one is.
  return lower_case(value) == "utf-16" ? "" : value;
}

StatedEncoding get_user_encoding() {
  const std::string& name = get_read_options().encoding;
  return {name.empty() ? std::string(kUtf8) : name, kOptionAdvice};
}

StatedEncoding find_stated_encoding(std::string_view bytes, TextSyntax syntax) {
  for (const auto& [mark, encoding] : kByteOrderMarks) {
    if (!bytes.starts_with(mark)) continue;
    return {std::string(encoding),
            "its byte-order mark overrides --encoding, so save the file again", mark.size()};
  }
  if (syntax == TextSyntax::kUtf8Only) {
    return {std::string(kUtf8), "--encoding does not apply to this format, so save it as UTF-8"};
  }
  const std::string_view declared = syntax == TextSyntax::kXml ? find_xml_encoding(bytes) : "";
  if (declared.empty()) return get_user_encoding();
  return {std::string(declared),
          "its XML declaration overrides --encoding, so correct the encoding there"};
}

std::string normalize_encoding_name(std::string_view encoding) {
  const std::string name = lower_case(encoding);
  if (name == "utf8") return "utf-8";
  // As in browsers. Strict Shift JIS has no backslash, which Windows paths need.
  return name == "shift_jis" || name == "shift-jis" || name == "sjis" ? "cp932" : name;
}

Transcoded transcode(std::string_view bytes, std::string_view encoding) {
  const std::string name = normalize_encoding_name(encoding);
  // This also keeps out iconv's suffixes, such as //IGNORE.
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:") == name.npos) {
    if (auto result = transcode_to_utf8(bytes, name)) return std::move(*result);
  }
  throw Error("the encoding {} is unknown; use a name such as windows-1252, shift_jis or utf-16le",
              quote(encoding));
}

bool is_ascii(std::string_view bytes) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    bits |= word;
  }
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080808080808080) == 0;
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  // Most of a motion or mesh file is ASCII numbers, and the converter is slower than their parser.
  constexpr std::size_t kBlockSize = 1024;
  while (!bytes.empty()) {
    std::size_t size = std::min(kBlockSize, bytes.size());
    while (size < bytes.size() && !is_ascii(bytes.substr(size, 1))) ++size;
    const std::string_view block = bytes.substr(0, size);
    if (!is_ascii(block) && !transcode(block, kUtf8).is_valid) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::string decode_text(std::string bytes, TextSyntax syntax) {
  const StatedEncoding encoding = find_stated_encoding(bytes, syntax);
  bytes.erase(0, encoding.mark_size);
  if (normalize_encoding_name(encoding.name) == "utf-8" && is_valid_utf8(bytes)) return bytes;
  // Only an XML declaration can name an unknown encoding here.
  Transcoded result = naming("line 1", [&] { return transcode(bytes, encoding.name); });
  if (result.is_valid) return std::move(result.text);
  throw Error("line {}: has bytes that are not valid {}; {}",
              line_at(result.text, result.text.size()), encoding.name, encoding.advice);
}

std::string decode_name(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  const StatedEncoding encoding = get_user_encoding();
  Transcoded result = transcode(bytes, encoding.name);
  if (result.is_valid) return std::move(result.text);
  throw Error("the name {} is not valid {}; {}", quote(bytes), encoding.name, encoding.advice);
}

void check_encoding_name(std::string_view encoding) { transcode({}, encoding); }

}  // namespace limber
