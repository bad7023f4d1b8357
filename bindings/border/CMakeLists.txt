limber_module(DEPENDS runtime/rig)
target_include_directories(${module} PUBLIC "$<BUILD_INTERFACE:${Limber_SOURCE_DIR}/bindings/c/include>")
