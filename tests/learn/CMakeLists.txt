limber_tests(DEPENDS authoring/learn authoring/samples)
