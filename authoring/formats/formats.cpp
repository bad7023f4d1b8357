#include "authoring/formats/formats.h"

#include <algorithm>
#include <array>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/collada/collada.h"
#include "authoring/formats/fbx/fbx.h"
#include "authoring/formats/gltf/gltf.h"
#include "authoring/formats/images/images.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr float kCentimetre = 0.01F;

Model read_bvh_model(const Path& path, Warnings& warnings) {
  return to_bvh_model(read_bvh(path, warnings), path, std::nullopt);
}

struct Reader {
  std::string_view extension;
  Model (*read)(const Path&, Warnings&);
};

constexpr std::array kReaders{
    Reader{".bvh", read_bvh_model}, Reader{".fbx", read_fbx},     Reader{".glb", read_gltf},
    Reader{".gltf", read_gltf},     Reader{".vrm", read_gltf},    Reader{".vrma", read_gltf},
    Reader{".dae", read_collada},   Reader{".zae", read_collada},
};

const Reader* reader_of(const Path& path) {
  const auto found = std::ranges::find(kReaders, is_bvh_file(path) ? ".bvh" : extension_of(path),
                                       &Reader::extension);
  return found == kReaders.end() ? nullptr : &*found;
}

}  // namespace

Model to_bvh_model(const Take& take, const Path& path, std::optional<double> unit) {
  Model model = to_model(take, static_cast<float>(unit.value_or(kCentimetre)));
  for (Animation& animation : model.animations) animation.name = to_text(path.stem());
  return model;
}

bool is_motion_file(const Path& path) { return reader_of(path) != nullptr; }

Model read_model(const Path& path, Warnings& warnings) {
  if (const Reader* reader = reader_of(path)) {
    Model model = reader->read(path, warnings);
    for (const Image& image : model.images) {
      if (can_decode(image.bytes)) continue;
      warnings.push_back(fmt::format("{}: texture {} cannot be decoded; save it as PNG or JPEG",
                                     to_text(path), quote(image.name)));
    }
    if (!model.unread_content.empty()) {
      warnings.push_back(fmt::format("{}: Limber does not read its {}", to_text(path),
                                     model.unread_content.describe()));
    }
    return model;
  }
  std::string known;
  for (const Reader& reader : kReaders) known += fmt::format(" {}", reader.extension);
  throw Error("{}: is not in a format that Limber reads; export it as one of{}", to_text(path),
              known);
}

std::vector<Take> read_takes(const Path& path, Warnings& warnings) {
  std::vector<Take> takes;
  if (is_bvh_file(path)) {
    takes.push_back(read_bvh(path, warnings));
    return takes;
  }
  const Model model = read_model(path, warnings);
  for (const Animation& animation : model.animations) takes.push_back(to_take(model, animation));
  return takes;
}

const Animation& clip_named(const Model& model, const std::string& name) {
  std::vector<std::string> names;
  for (const Animation& animation : model.animations) {
    if (animation.name == name) return animation;
    names.push_back(animation.name);
  }
  throw Error("{}: has no clip named {}{}", model.name, quote(name), suggest(name, names));
}

void check_motion_extension(const Path& path) {
  const std::string extension = extension_of(path);
  if (extension != ".bvh" && extension != ".glb") {
    throw Error("{}: motion is written as .bvh or .glb; end the name with one of them",
                to_text(path));
  }
}

Warnings warn_of_dropped_content(const Path& output, const ContentCounts& dropped_content) {
  if (dropped_content.empty()) return {};
  return {fmt::format("{}: is written without the source's {}", to_text(output),
                      dropped_content.describe())};
}

Warnings write_motion(const Path& path, const Model& model, const Clip& clip) {
  check_motion_extension(path);
  ContentCounts dropped_content;
  const std::string bytes = naming(to_text(path), [&] {
    if (extension_of(path) == ".glb")
      return format_glb(model, clip, to_text(path.stem()), &dropped_content);
    return format_bvh(to_take(model, Clip()).skeleton, clip, rig_nodes(model));
  });
  write_file(path, bytes);
  return warn_of_dropped_content(path, dropped_content);
}

Warnings write_model(const Path& path, const Model& model) {
  const std::string extension = extension_of(path);
  if (extension == ".vrm" && !is_vrm(model)) {
    throw Error(
        "{}: only a VRM holds the licence and avatar settings that a .vrm needs; write .glb",
        to_text(path));
  }
  if (extension != ".glb" && extension != ".vrm") {
    throw Error("{}: a model is written as .glb or .vrm; end the name with one of them",
                to_text(path));
  }
  ContentCounts dropped_content;
  write_file(path, format_glb(model, &dropped_content));
  return warn_of_dropped_content(path, dropped_content);
}

}  // namespace limber
