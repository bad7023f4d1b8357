if(NOT LIMBER_WINDOW)
  limber_module(DEPENDS authoring/assets authoring/formats/images PRIVATE limber_stb ONLY picture.cpp)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
limber_module(DEPENDS authoring/assets authoring/formats/images PUBLIC PkgConfig::epoxy PRIVATE limber_stb)
