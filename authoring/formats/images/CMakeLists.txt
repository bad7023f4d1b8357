if(LIMBER_HOST_HEADERS OR VCPKG_TOOLCHAIN)
  limber_single_header(stb stb_image.h [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
  target_include_directories(limber_stb SYSTEM PUBLIC $<$<BOOL:${LIMBER_HOST_HEADERS}>:/usr/include/stb>)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
  add_library(limber_stb ALIAS PkgConfig::stb)
endif()
if(LIMBER_HOST_HEADERS)
  set(webp EXCEPT webp.cpp)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
  set(webp PkgConfig::webp EXCEPT without_webp.cpp)
endif()
limber_module(DEPENDS authoring/formats/text PRIVATE limber_stb ${webp})
