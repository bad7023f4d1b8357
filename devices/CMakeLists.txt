# These need only the system's own libraries, so they build wherever the runtime does.
add_subdirectory(source)
add_subdirectory(kinect)
add_subdirectory(network)
add_subdirectory(vmc)
add_subdirectory(osc)

if(LIMBER_AUTHORING OR LIMBER_APP)
  add_subdirectory(replay)
endif()
if(LIMBER_APP AND LIMBER_WINDOW)
  add_subdirectory(audio)
  add_subdirectory(midi)
endif()
