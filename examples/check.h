/* An example ends at its first error. A game would log the message and go on. */
#ifndef CHECK_H
#define CHECK_H

#include <limber.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(LimberResult result) {
  if (result == LIMBER_OK) return;
  fprintf(stderr, "%s\n", limber_last_error());
  exit(1);
}

#endif
