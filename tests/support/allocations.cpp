#include <cstdlib>
#include <new>

#include "tests/support/testing.h"

namespace {
thread_local int allocations = 0;
}

// ThreadSanitizer's own take the place of these, so nothing is counted under it.
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}

// A sanitizer has its own, whose memory must not reach the operator delete below.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}

// Out of line, or GCC pairs the inlined free() with operator new and warns.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

int limber::test::count_allocations(const std::function<void()>& action) {
  const int before = allocations;
  action();
  return allocations - before;
}
