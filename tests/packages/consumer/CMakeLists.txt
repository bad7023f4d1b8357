# A user's project, in C alone. It builds the examples in EXAMPLES with an installed Limber or, given
# LIMBER_URL and LIMBER_COMMIT, a fetched one.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C)

if(LIMBER_URL)
  include(FetchContent)
  FetchContent_Declare(Limber GIT_REPOSITORY "${LIMBER_URL}" GIT_TAG "${LIMBER_COMMIT}")
  FetchContent_MakeAvailable(Limber)
else()
  find_package(Limber 0.1 REQUIRED)
  add_executable(bake "${EXAMPLES}/bake.c")
  target_link_libraries(bake PRIVATE Limber::editor)
endif()

add_executable(walk "${EXAMPLES}/walk.c")
target_link_libraries(walk PRIVATE Limber::limber)

if(WITH_CXX)
  add_subdirectory(cpp)
endif()
