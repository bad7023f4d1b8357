file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
set(depends
  app/cli
  app/scenes
  authoring/assets
  authoring/conversion
  authoring/formats
  authoring/formats/barn
  authoring/formats/hands
  authoring/formats/kit
  authoring/rigging
  authoring/bake
  authoring/jobs
  authoring/learn
  authoring/recipe
  authoring/formats/steering
  authoring/samples
)

# These commands need the renderer, sound or libpng. The others wrap their scenes in `with_window`.
set(windowed demo navigate snake stereo strike view)
if(LIMBER_WINDOW)
  list(APPEND depends app/demo app/disparity)
else()
  list(JOIN windowed "|" pattern)
  list(FILTER sources EXCLUDE REGEX "/(${pattern})\\.cpp$")
  list(JOIN windowed "\",\"" names)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "LIMBER_LEFT_OUT=\"${names}\"")
endif()

add_executable(limber ${sources})
set_target_properties(limber PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${Limber_BINARY_DIR}")
if(MINGW)
  enable_language(RC)
  target_sources(limber PRIVATE limber.rc)
elseif(MSVC)
  target_sources(limber PRIVATE limber.manifest)
endif()
limber_link(limber PRIVATE "${depends}")
