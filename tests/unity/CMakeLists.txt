# Mono loads the libraries as they are built, so they must be this machine's, and not instrumented.
if(NOT TARGET limber_tests_c_host OR CMAKE_CROSSCOMPILING OR NOT LINUX OR CMAKE_CXX_FLAGS MATCHES "sanitize")
  return()
endif()
add_executable(unity_answers answers.cpp)
limber_link(unity_answers PRIVATE "authoring/formats/text;tests/c/host")
add_dependencies(unity_answers limber_c limber_editor)
add_test(NAME unity COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "$<TARGET_FILE:unity_answers>"
  "${CMAKE_CURRENT_BINARY_DIR}/project" "${Limber_SOURCE_DIR}")
set_tests_properties(unity PROPERTIES ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:limber_c>")
