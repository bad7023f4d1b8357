limber_headers(flatbuffers flatbuffers/flatbuffers.h)
limber_headers(xxhash xxhash.h)
limber_module(DEPENDS runtime/rig PRIVATE limber_highway limber_flatbuffers limber_xxhash)
limber_optimize_fully(${module})

find_program(LIMBER_FLATC flatc PATHS "${VCPKG_INSTALLED_DIR}/*/tools/flatbuffers" REQUIRED)
add_custom_command(
  OUTPUT motion_generated.h
  COMMAND "${LIMBER_FLATC}" --cpp --scoped-enums "${CMAKE_CURRENT_SOURCE_DIR}/motion.fbs"
  DEPENDS motion.fbs)
target_sources(${module} PRIVATE motion_generated.h)
target_include_directories(${module} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
