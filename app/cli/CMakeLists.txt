limber_headers(cli11 CLI/CLI.hpp)
limber_module(DEPENDS authoring/formats PUBLIC limber_json PRIVATE limber_cli11)
target_compile_definitions(${module} PRIVATE LIMBER_VERSION="${PROJECT_VERSION}")
