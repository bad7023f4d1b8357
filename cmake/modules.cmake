# Each folder is one target, named after its path: runtime/rig is limber_runtime_rig.

add_library(limber_options INTERFACE)
if(MSVC)
  # /Zc:inline leaves out what the windowless program never calls, as other compilers do.
  target_compile_options(limber_options INTERFACE /utf-8 /Zc:inline /bigobj)
  target_compile_definitions(limber_options INTERFACE NOMINMAX)
else()
  # Without errno, a square root is one instruction.
  target_compile_options(limber_options INTERFACE
    -Wall -Wextra -Wshadow -fno-math-errno $<$<BOOL:${LIMBER_WERROR}>:-Werror>)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The linker drops whatever a library or program does not call.
  target_compile_options(limber_options INTERFACE -ffunction-sections -fdata-sections)
  target_link_options(limber_options INTERFACE LINKER:--gc-sections)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC does not align the stack for AVX on Windows. It also trusts an inline function to spare the
  # registers that its own copy does, though the linker may keep another file's copy.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move;-fno-ipa-ra>")
endif()

# Links `target` to the modules in `depends`, and refuses an include from any folder that it does
# not depend on, which keeps the dependencies pointing one way.
function(limber_link target scope depends)
  file(RELATIVE_PATH visible "${Limber_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(module IN LISTS depends)
    string(REPLACE "/" "_" name "limber_${module}")
    target_link_libraries(${target} ${scope} ${name})
    get_target_property(inherited ${name} LIMBER_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES LIMBER_VISIBLE "${visible}")
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:limber_options>)

  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" includes REGEX "^#include \"[a-z_/]+/[a-z0-9_]+\\.h\"")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z_/]+)/.*" "\\1" folder "${line}")
      if(NOT folder IN_LIST visible)
        message(FATAL_ERROR "${source} includes from ${folder}, which is not among its DEPENDS")
      endif()
    endforeach()
  endforeach()
endfunction()

# limber_module([DEPENDS folders...] [PUBLIC libraries...] [PRIVATE libraries...]
#               [ONLY files...] [EXCEPT files...])
# Makes a library of the current folder's sources, and leaves its name in `module`. ONLY and EXCEPT
# are for builds that lack a library.
function(limber_module)
  cmake_parse_arguments(arg "" "" "DEPENDS;PUBLIC;PRIVATE;ONLY;EXCEPT" ${ARGN})
  file(RELATIVE_PATH folder "${Limber_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REPLACE "/" "_" name "limber_${folder}")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_ONLY)
    list(TRANSFORM arg_ONLY PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE sources)
  endif()
  list(TRANSFORM arg_EXCEPT PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  limber_link(${name} PUBLIC "${arg_DEPENDS}")
  set(module ${name} PARENT_SCOPE)
endfunction()

# limber_headers(name header): the target limber_<name> for a library that works from headers.
# A cross build takes these from the host, through its toolchain file.
function(limber_headers name header)
  add_library(limber_${name} INTERFACE)
  if(NOT LIMBER_HOST_HEADERS)
    find_path(LIMBER_${name}_INCLUDE ${header} REQUIRED)
    target_include_directories(limber_${name} SYSTEM INTERFACE "${LIMBER_${name}_INCLUDE}")
  endif()
endfunction()

# limber_single_header(name header source): the same, for a library whose header also holds its
# implementation, which the text `source` brings in.
function(limber_single_header name header source)
  limber_headers(${name}_headers ${header})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${source}")
  add_library(limber_${name} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(limber_${name} PUBLIC limber_${name}_headers)
endfunction()

# For the modules that make up a character's frame, which GCC makes about 4 % faster at -O3.
function(limber_optimize_fully target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3>)
endfunction()
