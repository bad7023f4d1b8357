find_package(meshoptimizer REQUIRED)
limber_tests(DEPENDS authoring/formats PRIVATE limber_json meshoptimizer::meshoptimizer PkgConfig::webp)
