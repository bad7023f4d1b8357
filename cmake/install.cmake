# What other projects get: the same Limber:: targets from find_package and from FetchContent.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The C++ runtime is one library to its users.
set(objects core rig match track touch sight)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:limber_runtime_\\0>")
add_library(limber_runtime STATIC ${objects})
target_link_libraries(limber_runtime INTERFACE $<BUILD_INTERFACE:limber_glm> $<BUILD_INTERFACE:limber_fmt>)
target_include_directories(limber_runtime INTERFACE
  "$<BUILD_INTERFACE:${Limber_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/limber>")
target_compile_features(limber_runtime INTERFACE cxx_std_20)

# Builds what is installed, and no more.
add_custom_target(limber_installed)

# limber_export(target name file description [CFLAGS flags] [REQUIRES packages])
# Installs a library as Limber::<name>, with the pkg-config file of its own file's name.
function(limber_export target name pc_name pc_description)
  if(NOT TARGET ${target})
    return()
  endif()
  add_library(Limber::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_dependencies(limber_installed ${target})
  install(TARGETS ${target} EXPORT Limber INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  cmake_parse_arguments(pc "" "CFLAGS;REQUIRES" "" ${ARGN})
  # Relative paths let the folder be moved.
  set(here "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  file(RELATIVE_PATH pc_includes "${here}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/limber.pc.in ${pc_name}.pc @ONLY)
  install(FILES "${Limber_BINARY_DIR}/${pc_name}.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

limber_export(limber_c limber limber "Limber's runtime, for C")
limber_export(limber_editor editor limber_editor "Limber's baking and learning, for C")
limber_export(limber_runtime runtime limber_runtime "Limber's runtime, for C++20 with GLM and fmt"
  CFLAGS [[-I${includedir}/limber]] REQUIRES fmt)

install(DIRECTORY runtime DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/limber
  FILES_MATCHING PATTERN *.h PATTERN *-inl.h EXCLUDE)
foreach(library c editor)
  if(TARGET limber_${library})
    install(DIRECTORY bindings/${library}/include/ TYPE INCLUDE)
  endif()
endforeach()
foreach(target limber limber_bindings_ntkinect)
  if(TARGET ${target})
    add_dependencies(limber_installed ${target})
    install(TARGETS ${target})
  endif()
endforeach()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Limber)
install(EXPORT Limber NAMESPACE Limber:: FILE LimberTargets.cmake DESTINATION ${config_folder})
configure_file(cmake/LimberConfig.cmake.in LimberConfig.cmake @ONLY)
write_basic_package_version_file(LimberConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${Limber_BINARY_DIR}/LimberConfig.cmake" "${Limber_BINARY_DIR}/LimberConfigVersion.cmake"
  DESTINATION ${config_folder})

# The archive's program finds the libraries that come with it, and so do they each other.
if(TARGET limber AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  file(RELATIVE_PATH bundled "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/limber")
  set_target_properties(limber PROPERTIES INSTALL_RPATH "$ORIGIN/${bundled}")
  target_link_options(limber PRIVATE LINKER:--disable-new-dtags)
endif()
