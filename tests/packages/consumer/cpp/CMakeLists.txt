project(ConsumerInCpp LANGUAGES CXX)

if(NOT LIMBER_URL)
  find_package(Limber 0.1 REQUIRED COMPONENTS runtime)
endif()
find_package(Threads REQUIRED)
add_executable(crowd "${EXAMPLES}/crowd.cpp")
target_link_libraries(crowd PRIVATE Limber::runtime Threads::Threads)
