if(NOT TARGET limber_editor)
  return()
endif()
add_subdirectory(host)
find_package(Threads REQUIRED)
limber_tests(DEPENDS runtime/sight tests/c/host tests/kinect/stand_in
  PRIVATE limber_c limber_editor Threads::Threads)

# Every function that the headers declare, so that no new one escapes the test of null arguments.
set(headers "${Limber_SOURCE_DIR}/bindings/c/include/limber.h"
  "${Limber_SOURCE_DIR}/bindings/editor/include/limber_editor.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(calls "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "API (LimberResult|void)[ \n]limber_[a-z_]+" found "${text}")
  list(TRANSFORM found REPLACE ".*(limber_[a-z_]+)$" "LIMBER_CALL(\\1)\n")
  string(APPEND calls ${found})
endforeach()
file(CONFIGURE OUTPUT calls.inc CONTENT "${calls}")
target_include_directories(c_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

if(WIN32)
  # Windows finds a library beside the program.
  foreach(library limber_c limber_editor)
    add_custom_command(TARGET c_tests POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${library}>" "$<TARGET_FILE_DIR:c_tests>")
    set_property(TARGET c_tests APPEND PROPERTY LINK_DEPENDS "$<TARGET_FILE:${library}>")
  endforeach()
  add_dependencies(c_tests Kinect20 Kinect20.Face)
  target_compile_definitions(c_tests PRIVATE LIMBER_STAND_IN="$<TARGET_FILE_DIR:Kinect20>")
endif()

# limber_exports_test(library header [largest bytes])
function(limber_exports_test library header)
  add_test(NAME ${library}_exports COMMAND "${CMAKE_COMMAND}"
    "-DLIBRARY=$<TARGET_FILE:${library}>" "-DHEADER=${Limber_SOURCE_DIR}/${header}"
    "-DNM=${CMAKE_NM}" "-DOBJDUMP=${CMAKE_OBJDUMP}" "-DSTRIP=${CMAKE_STRIP}" "-DLARGEST=${ARGN}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
endfunction()
if((MINGW OR CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") AND CMAKE_BUILD_TYPE STREQUAL "Release"
   AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  limber_exports_test(limber_c bindings/c/include/limber.h 2000000)
  limber_exports_test(limber_editor bindings/editor/include/limber_editor.h)
endif()
