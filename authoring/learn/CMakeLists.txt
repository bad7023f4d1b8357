limber_module(DEPENDS authoring/bake authoring/jobs
  PRIVATE limber_eigen limber_highway limber_xxhash)
if(NOT MSVC)
  # The loops over weights and activations are left to the vectoriser.
  target_compile_options(${module} PRIVATE -ftree-vectorize)
endif()
