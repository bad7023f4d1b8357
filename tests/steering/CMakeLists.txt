limber_tests(DEPENDS authoring/formats/steering)
