# limber_shared_library(target file DEPENDS folders...)
# Makes a library of the current folder that exports the functions of include/ and nothing else.
function(limber_shared_library target file)
  cmake_parse_arguments(arg "" "" "DEPENDS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(${target} SHARED ${sources})
  limber_link(${target} PRIVATE "bindings/border;${arg_DEPENDS}")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  string(TOUPPER "${file}_EXPORTS" symbol)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file}
    DEFINE_SYMBOL ${symbol}
    LIBRARY_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}/lib"
    RUNTIME_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}/lib")
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Hidden visibility does not reach the standard library's templates.
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  endif()
endfunction()

add_subdirectory(border)
add_subdirectory(c)
if(TARGET limber_authoring_bake)
  add_subdirectory(editor)
endif()
if(TARGET limber_devices_replay)
  add_subdirectory(ntkinect)
endif()
