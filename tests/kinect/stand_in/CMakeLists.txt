limber_module(DEPENDS devices/kinect ONLY stand_in.cpp stand_in.h)

if(WIN32)
  # Each holds the whole stand-in, and exports what its .def file names.
  foreach(name Kinect20 Kinect20.Face)
    add_library(${name} SHARED stand_in.cpp ${name}.def)
    target_link_libraries(${name} PRIVATE limber_devices_kinect limber_options)
    set_target_properties(${name} PROPERTIES PREFIX "")
  endforeach()
  target_sources(Kinect20 PRIVATE playing.cpp)
  target_link_libraries(Kinect20 PRIVATE limber_authoring_formats_recordings)
endif()
