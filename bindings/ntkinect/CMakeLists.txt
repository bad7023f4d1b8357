add_library(limber_bindings_ntkinect SHARED ntkinect.cpp ntkinect.h)
set_target_properties(limber_bindings_ntkinect PROPERTIES
  OUTPUT_NAME NtKinectDll
  DEFINE_SYMBOL NTKINECT_EXPORTS
  LIBRARY_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}/lib"
  RUNTIME_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}/lib")
if(WIN32)
  set_target_properties(limber_bindings_ntkinect PROPERTIES PREFIX "")
endif()
limber_link(limber_bindings_ntkinect PRIVATE "devices/kinect;devices/replay")
