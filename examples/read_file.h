/* Limber loads from memory, so that a game can keep its files wherever it likes. */
#ifndef READ_FILE_H
#define READ_FILE_H

#include <stdio.h>
#include <stdlib.h>

/* The whole file, to be freed by the caller, or null. */
static inline void* read_file(const char* name, size_t* size) {
  FILE* file = fopen(name, "rb");
  if (!file) return NULL;
  const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void* bytes = length < 0 ? NULL : malloc((size_t)length + 1);
  rewind(file);
  if (bytes) *size = fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

#endif
