set(depends app/sources app/window authoring/jobs authoring/rigging)
if(LIMBER_WINDOW)
  limber_module(DEPENDS ${depends} app/percussion app/trials)
else()
  # These steer characters, and draw nothing.
  limber_module(DEPENDS ${depends} ONLY pilot.cpp wanderers.cpp)
endif()
