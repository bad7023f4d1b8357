find_package(benchmark REQUIRED)
find_package(assimp REQUIRED)
# Debian ships OpenCV's CMake files only with the whole of it.
find_path(LIMBER_OPENCV_INCLUDE opencv2/calib3d.hpp PATH_SUFFIXES opencv4 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
# The baselines get the best that the compiler can do for this processor.
if(NOT MSVC)
  set_source_files_properties(box_search.cpp reference_networks.cpp search_race.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-ffast-math")
endif()
# The C# side of engines.cpp is built with the checks of the Unity package.
if(NOT TARGET unity_answers)
  list(FILTER sources EXCLUDE REGEX "/engines.cpp$")
endif()
add_executable(limber_bench ${sources})
set_target_properties(limber_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}")
target_include_directories(limber_bench SYSTEM PRIVATE "${LIMBER_OPENCV_INCLUDE}")
target_link_libraries(limber_bench PRIVATE
  assimp::assimp
  benchmark::benchmark
  opencv_calib3d opencv_core opencv_imgproc
  limber_stb
  limber_json
)
set(depends
  app/trials
  app/window
  authoring/assets
  authoring/bake
  authoring/jobs
  authoring/learn
  authoring/formats
  authoring/formats/steering
  authoring/formats/bvh
  authoring/formats/collada
  authoring/formats/text
  authoring/samples
  runtime/sight
)
if(TARGET unity_answers)
  list(APPEND depends tests/c/host)
  target_link_libraries(limber_bench PRIVATE limber_c)
  set_property(SOURCE engines.cpp PROPERTY COMPILE_DEFINITIONS
    LIMBER_MONO_SCRIPT="${Limber_SOURCE_DIR}/tests/unity/bench"
    LIMBER_MONO_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/mono"
    LIMBER_LIBRARY_FOLDER="$<TARGET_FILE_DIR:limber_c>")
endif()
limber_link(limber_bench PRIVATE "${depends}")
