#include "app/cli/output_names.h"

#include <algorithm>

#include "app/cli/command.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/output_files.h"

namespace limber {
namespace {

// The files need not exist yet, but their folders do.
bool is_same_name(const Path& a, const Path& b) {
  std::error_code ignored;
  return a.has_filename() && a.filename() == b.filename() &&
         equivalent(absolute(a).parent_path(), absolute(b).parent_path(), ignored);
}

}  // namespace

void check_output_as(const Path& output, std::initializer_list<std::string_view> extensions,
                     std::span<const Path> inputs) {
  if (std::ranges::count(extensions, extension_of(output)) > 0) return check_output(output, inputs);
  std::string listed;
  for (const std::string_view& extension : extensions) {
    if (!listed.empty()) listed += &extension + 1 == extensions.end() ? " or " : ", ";
    listed += extension;
  }
  throw UsageError("{}: end the name with {}", to_text(output), listed);
}

void check_motion_output(const Path& output, std::span<const Path> inputs) {
  try {
    check_motion_extension(output);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
  check_output(output, inputs);
}

void check_distinct(const std::vector<Path>& outputs) {
  for (const Path& output : outputs) {
    const auto is_it = [&](const Path& other) {
      return is_same_name(resolve_output_path(output), resolve_output_path(other));
    };
    if (std::ranges::count_if(outputs, is_it) < 2) continue;
    throw UsageError("{}: is named for two outputs; give them different names", to_text(output));
  }
}

}  // namespace limber
