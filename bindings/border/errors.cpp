#include "bindings/border/errors.h"

#include <array>
#include <new>

namespace limber::border {
namespace {

// It needs no destructor, so no thread keeps the library from being unloaded.
thread_local std::array<char, 2048> message{};

}  // namespace

const char* last_error() noexcept { return message.data(); }

void record(const char* call, fmt::string_view format, fmt::format_args arguments) noexcept {
  char* const last = &message.back();
  char* end = message.data();
  if (call != nullptr) end = fmt::format_to_n(end, last - end, "{}: ", call).out;
  end = fmt::vformat_to_n(end, last - end, format, arguments).out;
  // A message that is cut short must not end in a part of a letter.
  if (end == last) {
    --end;
    while (end > message.data() && (*end & 0xC0) == 0x80) --end;
  }
  *end = '\0';
}

LimberResult refuse_null(const char* call, std::string_view names,
                         std::initializer_list<const void*> pointers) noexcept {
  for (const void* pointer : pointers) {
    if (pointer == nullptr) break;
    names.remove_prefix(names.find(',') + 2);
  }
  return fail(LIMBER_ERROR_ARGUMENT, call, "{} is null", names.substr(0, names.find(',')));
}

LimberResult report_exception(const char* call, LimberResult for_error) noexcept {
  try {
    throw;
  } catch (const BadArgument& error) {
    return fail(LIMBER_ERROR_ARGUMENT, call, "{}", error.what());
  } catch (const Error& error) {
    return fail(for_error, nullptr, "{}", error.what());
  } catch (const Cancelled&) {
    return fail(LIMBER_ERROR_CANCELLED, call, "cancelled");
  } catch (const std::bad_alloc&) {
    return fail(LIMBER_ERROR_MEMORY, call, "out of memory");
  } catch (const std::exception& error) {
    return fail(LIMBER_ERROR_INTERNAL, call, "{}", error.what());
  } catch (...) {
    return fail(LIMBER_ERROR_INTERNAL, call, "an unknown exception");
  }
}

}  // namespace limber::border
