if(TARGET limber)
  find_package(ZLIB REQUIRED)
  limber_tests(
    DEPENDS authoring/formats authoring/formats/recordings authoring/samples devices/osc
    PRIVATE limber_json limber_stb ZLIB::ZLIB)
  add_dependencies(commands_tests limber)
  target_compile_definitions(commands_tests PRIVATE LIMBER_PROGRAM="$<TARGET_FILE:limber>")
endif()
