// Finds the image files that a model refers to.

#include <algorithm>

#include "authoring/formats/images/images.h"
#include "authoring/formats/text/read_options.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

namespace fs = std::filesystem;

bool is_named(const Path& path, std::string_view lower_case_name) {
  const Path& name = *--path.end();
  return name.native().size() <= lower_case_name.size() &&
         lower_case(to_text(name)) == lower_case_name;
}

/// `path` as it is spelled on disk: files made on Windows name textures in any letter case.
Path respelled(const Path& path) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return path;
  const std::string expected_name = lower_case(to_text(path.filename()));
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), ignored)) {
    if (is_named(entry.path(), expected_name)) return entry.path();
  }
  return path;
}

std::vector<Path> places_to_look(const Path& model_file, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  const Path model_directory = model_file.has_parent_path() ? model_file.parent_path() : Path(".");
  const Path name = to_path(reference.substr(reference.rfind('/') + 1));
  std::vector<Path> places;
  if (!is_remote(reference)) places.push_back(model_directory / to_path(reference));
  for (const Path& below : {Path(), Path("textures"), Path("Textures"), Path("../textures"),
                            Path("../Textures"), model_file.filename().replace_extension(".fbm")}) {
    Path place = model_directory / below / name;
    if (places.empty() || place != places[0]) places.push_back(std::move(place));
  }
  for (const Path& directory : get_read_options().texture_directories)
    places.push_back(directory / name);
  return places;
}

bool is_within(const Path& file, const Path& directory) {
  return !directory.empty() &&
         std::mismatch(directory.begin(), directory.end(), file.begin(), file.end()).first ==
             directory.end();
}

// An image ends up in exports that the user may publish, so a model must not name just any file.
// Links are resolved first, since an unpacked archive can contain them.
bool is_permitted(const Path& model_file, const Path& file) {
  std::error_code ignored;
  const Path target = fs::canonical(file, ignored);
  const Path model_directory = fs::canonical(fs::absolute(model_file).parent_path(), ignored);
  if (is_within(target, model_directory)) return true;
  const Path from_parent = target.lexically_relative(model_directory.parent_path());
  if (!from_parent.empty() && lower_case(to_text(*from_parent.begin())) == "textures") return true;
  return std::ranges::any_of(get_read_options().texture_directories, [&](const Path& directory) {
    return is_within(target, fs::canonical(directory, ignored));
  });
}

}  // namespace

bool is_remote(std::string_view reference) {
  const auto is_slash = [](char c) { return c == '/' || c == '\\'; };
  return reference.find("://") != std::string_view::npos ||
         (reference.size() > 1 && is_slash(reference[0]) && is_slash(reference[1]));
}

Bytes find_texture(const Path& model_file, std::string_view reference, Warnings& warnings) {
  const char* fault = is_remote(reference)
                          ? "is remote, and Limber fetches nothing; save it beside the file"
                          : "was not found; put it beside the file";
  for (const Path& place : places_to_look(model_file, std::string(reference))) {
    const Path file = respelled(place);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) continue;
    if (!is_permitted(model_file, file)) {
      fault =
          "is outside the model's directory, so it is not read; allow it with --texture-directory";
      continue;
    }
    try {
      const std::string content = read_file(file);
      const ByteView bytes(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
      if (is_image(bytes)) return {bytes.begin(), bytes.end()};
      fault = "is no image that Limber reads; save it as PNG or JPEG";
    } catch (const Error&) {
      fault = "cannot be read; check its size and permissions";
    }
  }
  warnings.push_back(
      fmt::format("{}: texture {} {}", to_text(model_file), quote(reference), fault));
  return {};
}

}  // namespace limber
