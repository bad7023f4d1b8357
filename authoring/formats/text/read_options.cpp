#include "authoring/formats/text/read_options.h"

#include "authoring/formats/text/encoding.h"

namespace limber {
namespace {

ReadOptions current_options;

}  // namespace

void set_read_options(ReadOptions options) {
  if (!options.encoding.empty()) check_encoding_name(options.encoding);
  current_options = std::move(options);
}

const ReadOptions& get_read_options() { return current_options; }

}  // namespace limber
