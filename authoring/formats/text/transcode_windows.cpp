#ifdef _WIN32
#include <windows.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>

#include "authoring/formats/text/transcode.h"

namespace limber {
namespace {

constexpr UINT kUtf16Le = 1200;
constexpr UINT kUtf16Be = 1201;

std::optional<UINT> find_code_page(std::string_view encoding) {
  static const std::map<std::string_view, UINT> code_pages{
      {"utf-8", CP_UTF8}, {"utf-16", kUtf16Le}, {"utf-16le", kUtf16Le}, {"utf-16be", kUtf16Be},
      {"ascii", 20127},   {"us-ascii", 20127},  {"latin1", 28591},      {"koi8-r", 20866},
      {"euc-jp", 20932},  {"euc-kr", 949},      {"gbk", 936},           {"gb2312", 936},
      {"gb18030", 54936}, {"big5", 950},        {"macintosh", 10000}};
  if (const auto found = code_pages.find(encoding); found != code_pages.end()) return found->second;
  for (const auto& [prefix, base] :
       {std::pair<std::string_view, UINT>("cp", 0), {"windows-", 0}, {"iso-8859-", 28590}}) {
    if (!encoding.starts_with(prefix)) continue;
    UINT number = 0;
    const char* const end = encoding.data() + encoding.size();
    if (std::from_chars(encoding.data() + prefix.size(), end, number).ptr == end &&
        IsValidCodePage(base + number) != 0) {
      return base + number;
    }
  }
  return std::nullopt;
}

/// Appends to `text`, or returns false for invalid input.
bool append_line(std::string_view line, UINT code_page, std::string& text) {
  std::wstring wide(line.size(), L'\0');
  int length = static_cast<int>(line.size());
  if (code_page == kUtf16Le || code_page == kUtf16Be) {
    if (line.size() % 2 != 0) return false;
    std::memcpy(wide.data(), line.data(), line.size());
    if (code_page == kUtf16Be) std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
    length /= 2;
  } else {
    length = MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, line.data(), length, wide.data(),
                                 length);
  }
  const auto encode = [&](char* output, int capacity) {
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), length, output, capacity,
                               nullptr, nullptr);
  };
  const int size = encode(nullptr, 0);
  text.resize(text.size() + size);
  return size > 0 && encode(&text[text.size() - size], size) == size;
}

}  // namespace

std::optional<Transcoded> transcode_to_utf8(std::string_view bytes, const std::string& encoding) {
  const std::optional<UINT> code_page = find_code_page(encoding);
  if (!code_page) return std::nullopt;
  const std::string_view line_feed = code_page == kUtf16Le   ? std::string_view("\n\0", 2)
                                     : code_page == kUtf16Be ? std::string_view("\0\n", 2)
                                                             : "\n";
  // The system does not report where input is invalid, so it is given one line at a time.
  Transcoded result;
  while (result.is_valid && !bytes.empty()) {
    std::size_t size = 0;
    while (size < bytes.size() && !bytes.substr(size).starts_with(line_feed))
      size += line_feed.size();
    size = std::min(size + line_feed.size(), bytes.size());
    result.is_valid = append_line(bytes.substr(0, size), *code_page, result.text);
    bytes.remove_prefix(size);
  }
  return result;
}

}  // namespace limber
#endif
