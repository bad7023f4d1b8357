limber_module(DEPENDS runtime/core PRIVATE limber_highway)
if(NOT MSVC)
  # Fused multiplications would make the instruction sets round differently.
  set_source_files_properties(rectifier.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()
