#include "app/cli/command.h"

#ifndef LIMBER_LEFT_OUT
#define LIMBER_LEFT_OUT
#endif

int main(int argc, char** argv) { return limber::run_command_line(argc, argv, {LIMBER_LEFT_OUT}); }
