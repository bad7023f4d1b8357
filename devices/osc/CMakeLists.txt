limber_module(DEPENDS devices/source devices/vmc)
