limber_headers(glm glm/glm.hpp)

limber_headers(highway hwy/highway.h)
# Limber picks the instruction set itself (core/simd.h), so Highway's library is not needed.
target_compile_definitions(limber_highway INTERFACE
  HWY_BROKEN_EMU128=0 HWY_DISABLE_PCLMUL_AES
  "HWY_DISABLED_TARGETS=~(HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_NEON)"
  # Its assertions, which NDEBUG turns off, would call that library.
  $<$<NOT:$<CONFIG:Release>>:HWY_IS_DEBUG_BUILD=0>)

# Debian's fmt 9 is only a shared library, which a game would have to ship, so core/fmt.cpp takes its
# place. Any other is linked.
if(NOT LIMBER_HOST_HEADERS AND NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
  get_target_property(fmt_type fmt::fmt TYPE)
endif()
if(LIMBER_HOST_HEADERS OR (fmt_type STREQUAL "SHARED_LIBRARY" AND fmt_VERSION MATCHES "^9\\."))
  limber_headers(fmt fmt/core.h)
else()
  add_library(limber_fmt INTERFACE)
  target_link_libraries(limber_fmt INTERFACE fmt::fmt)
  set(core_files EXCEPT fmt.cpp)
endif()

add_subdirectory(core)
add_subdirectory(rig)
add_subdirectory(match)
add_subdirectory(track)
add_subdirectory(touch)
add_subdirectory(sight)
