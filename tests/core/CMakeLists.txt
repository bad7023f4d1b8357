limber_tests(DEPENDS runtime/core PRIVATE limber_highway)
