limber_shared_library(limber_c limber DEPENDS devices/kinect runtime/match runtime/sight runtime/touch)
