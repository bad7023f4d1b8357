add_executable(limber_fuzz main.cpp)
set_target_properties(limber_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}")
target_link_options(limber_fuzz PRIVATE -fsanitize=fuzzer)
limber_link(limber_fuzz PRIVATE tests/fuzz/targets)

# Only what reads input guides the fuzzers, and has the checks that are slow to compile.
set(checks -fsanitize=fuzzer-no-link,undefined -fno-sanitize-recover=all)
foreach(format IN ITEMS barn bvh collada fbx gltf hands recordings steering text)
  target_compile_options(limber_authoring_formats_${format} PRIVATE ${checks})
endforeach()
target_compile_options(limber_authoring_assets PRIVATE ${checks})
target_compile_options(limber_devices_osc PRIVATE ${checks})
set(match "${Limber_SOURCE_DIR}/runtime/match")
set_property(SOURCE ${match}/motion_file.cpp ${match}/validation.cpp ${match}/networks.cpp
  TARGET_DIRECTORY limber_runtime_match APPEND PROPERTY COMPILE_OPTIONS ${checks})
# RapidJSON adds to a null pointer to learn that its stack is empty.
set_property(SOURCE "${Limber_SOURCE_DIR}/authoring/formats/gltf/item.cpp"
  TARGET_DIRECTORY limber_authoring_formats_gltf APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
