limber_module(DEPENDS runtime/core)
limber_optimize_fully(${module})
