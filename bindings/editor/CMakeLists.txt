limber_shared_library(limber_editor limber_editor DEPENDS authoring/bake authoring/learn authoring/samples)
# limber_editor.h takes its types from limber.h.
target_include_directories(limber_editor PUBLIC "$<BUILD_INTERFACE:${Limber_SOURCE_DIR}/bindings/c/include>")
