limber_tests(DEPENDS app/demo)
