if(LIMBER_HOST_HEADERS OR VCPKG_TOOLCHAIN)
  limber_single_header(tinygltf tiny_gltf.h [[
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
]])
  target_link_libraries(limber_tinygltf PRIVATE limber_json limber_stb)
else()
  find_package(TinyGLTF REQUIRED GLOBAL)
  add_library(limber_tinygltf ALIAS TinyGLTF::TinyGLTF)
endif()

if(LIMBER_HOST_HEADERS)
  set(draco EXCEPT draco.cpp)
else()
  find_package(draco REQUIRED)
  set(draco draco::draco EXCEPT without_draco.cpp)
endif()
limber_module(DEPENDS authoring/assets authoring/formats/images PRIVATE limber_tinygltf limber_json ${draco})
