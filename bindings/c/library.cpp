#include "bindings/border/errors.h"

int32_t limber_abi_version() { return LIMBER_ABI_VERSION; }

const char* limber_last_error() { return limber::border::last_error(); }
