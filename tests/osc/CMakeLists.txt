limber_tests(DEPENDS devices/osc authoring/samples tests/support/osc)
