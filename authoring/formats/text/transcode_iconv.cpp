#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "authoring/formats/text/transcode.h"

namespace limber {

std::optional<Transcoded> transcode_to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t descriptor = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(descriptor) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> owner(descriptor,
                                                                                iconv_close);

  Transcoded result;
  char* input = const_cast<char*>(bytes.data());
  std::size_t input_size = bytes.size();
  // A last call without input flushes a letter that the converter holds back for a combining mark.
  for (bool is_flushed = false; result.is_valid && !is_flushed;) {
    is_flushed = input_size == 0;
    const std::size_t offset = result.text.size();
    std::size_t capacity = input_size + 64;
    result.text.resize(offset + capacity);
    char* output = &result.text[offset];
    const std::size_t status =
        iconv(descriptor, is_flushed ? nullptr : &input, &input_size, &output, &capacity);
    result.is_valid = status != static_cast<std::size_t>(-1) || errno == E2BIG;
    result.text.resize(result.text.size() - capacity);
  }
  return result;
}

}  // namespace limber
