find_package(PkgConfig REQUIRED)
pkg_check_modules(liblo REQUIRED IMPORTED_TARGET GLOBAL liblo)
limber_module(DEPENDS runtime/track PUBLIC PkgConfig::liblo)
