limber_module(PUBLIC limber_glm limber_fmt ${core_files})
target_include_directories(${module} PUBLIC "${Limber_SOURCE_DIR}")
target_compile_features(${module} PUBLIC cxx_std_20)
if(MINGW)
  # Limber formats by no locale, and a DLL would have to carry them all.
  set_source_files_properties(fmt.cpp PROPERTIES COMPILE_DEFINITIONS "FMT_STATIC_THOUSANDS_SEPARATOR=','")
endif()
