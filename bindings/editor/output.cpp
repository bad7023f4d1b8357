#include "bindings/editor/output.h"

const char* limber_editor_last_error() { return limber::border::last_error(); }

LimberResult limber_editor_output_bytes(const LimberOutput* output, const void** bytes,
                                        size_t* size) {
  LIMBER_NEEDS(output, bytes, size);
  *bytes = output->bytes.data();
  *size = output->bytes.size();
  return LIMBER_OK;
}

LimberResult limber_editor_output_report(const LimberOutput* output, const char** report) {
  LIMBER_NEEDS(output, report);
  *report = output->report.c_str();
  return LIMBER_OK;
}

void limber_editor_output_destroy(LimberOutput* output) { delete output; }
