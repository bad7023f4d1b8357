#pragma once

#include "authoring/formats/text/read_options.h"

namespace limber::test {

/// Sets the process's ReadOptions until the end of a scope.
class ScopedReadOptions {
 public:
  explicit ScopedReadOptions(ReadOptions options) { set_read_options(std::move(options)); }
  ScopedReadOptions(const ScopedReadOptions&) = delete;
  ScopedReadOptions& operator=(const ScopedReadOptions&) = delete;
  ~ScopedReadOptions() { set_read_options({}); }
};

}  // namespace limber::test
