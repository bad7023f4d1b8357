/* Bakes the built-in takes with the editor library: bake OUT.limber
 * limber_editor_bake does the same for the host's own poses. */
#include <limber_editor.h>
#include <stdio.h>

static LimberBool show_progress(void* user, float done, const char* activity) {
  fprintf((FILE*)user, "%3.0f%% %s\n", 100 * done, activity);
  return 1; /* 0 would cancel. */
}

int main(int argc, char** argv) {
  if (argc != 2) return fputs("name the motion file to make\n", stderr), 2;

  LimberBakeSettings settings;
  LimberOutput* output;
  limber_editor_bake_defaults(&settings, sizeof settings);
  settings.progress = show_progress;
  settings.user = stderr;
  if (limber_editor_bake_samples(&settings, &output) != LIMBER_OK) {
    return fprintf(stderr, "%s\n", limber_editor_last_error()), 1;
  }

  const void* bytes;
  size_t size;
  const char* report;
  limber_editor_output_bytes(output, &bytes, &size);
  limber_editor_output_report(output, &report);
  FILE* file = fopen(argv[1], "wb");
  const int is_whole = file && fwrite(bytes, 1, size, file) == size;
  const int is_saved = file && fclose(file) == 0 && is_whole;
  if (is_saved) {
    printf("Wrote %s: %s\n", argv[1], report);
  } else {
    perror(argv[1]);
  }
  limber_editor_output_destroy(output);
  return is_saved ? 0 : 1;
}
