#include "authoring/formats/gltf/source.h"

#include <cstring>

#include "authoring/formats/text/urls.h"
#include "authoring/formats/text/words.h"

namespace limber::gltf {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary{};
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

Chunks split_container(std::string_view file) {
  if (file.empty()) throw Error("is empty; copy or export it again");
  if (word_at(file, 0) != kMagic) {
    if (trim(file).starts_with('{')) return {file};
    throw Error("is neither GLB nor UTF-8 JSON, but starts with {}; copy or export it again",
                quote(file.substr(0, 32)));
  }
  const auto chunk_at = [&](std::size_t offset) {
    const std::size_t end = offset + 8 + word_at(file, offset);
    if (end > file.size()) {
      throw Error("is cut short: it has {} bytes and needs {}; copy or export it again",
                  file.size(), end);
    }
    return file.substr(offset + 8, end - offset - 8);
  };
  Chunks chunks{chunk_at(12)};
  const std::size_t next = 20 + chunks.json.size();
  if (word_at(file, 4) == 1) {
    chunks.binary = file.substr(next);
  } else if (word_at(file, next + 4) == kBinaryChunk) {
    chunks.binary = chunk_at(next);
  }
  return chunks;
}

Bytes decode_data_uri(std::string_view uri) {
  return decode_base64(uri.substr(uri.find(',') + 1)).value_or(Bytes());
}

/// A buffer's bytes end up in exports, so a document may not name just any file as one.
Bytes read_buffer_file(const Path& document, const std::string& reference) {
  if (is_remote(reference)) {
    throw Error("buffer {} is remote, and Limber fetches nothing; save the model as one .glb",
                quote(reference));
  }
  std::error_code error;
  const Path folder = std::filesystem::absolute(document).parent_path();
  const Path file = std::filesystem::weakly_canonical(folder / to_path(reference), error);
  const Path inside = file.lexically_relative(std::filesystem::weakly_canonical(folder, error));
  const std::string extension = extension_of(file);
  if (inside.empty() || *inside.begin() == ".." ||
      (extension != ".bin" && extension != ".glbin" && extension != ".glbuf")) {
    throw Error("buffer {} is not a .bin file in or below the model's folder; put it there",
                quote(reference));
  }
  if (!std::filesystem::is_regular_file(file, error)) {
    throw Error("buffer {} is missing; keep it beside the model", quote(reference));
  }
  return to_bytes(read_file(file));
}

/// Many entries can name one large file or view, so their sum is limited as a file is.
void count_bytes(std::size_t bytes, std::size_t& total) {
  total += bytes;
  if (total > kLargestFile) {
    throw Error("its buffers or images exceed {} MB; split the model", kLargestFile >> 20);
  }
}

void load_buffers(const Path& path, std::string_view binary, GltfSource& source) {
  std::size_t total = 0;
  for (const Item buffer : source.document.root()["buffers"].elements()) {
    ByteView& bytes = source.buffers.emplace_back();
    const std::string_view uri = buffer["uri"].text();
    // A fallback repeats the compressed views, and is often not shipped.
    if (buffer["extensions"][kMeshopt]["fallback"].flag()) continue;
    if (uri.empty()) {
      bytes = {reinterpret_cast<const std::uint8_t*>(binary.data()), binary.size()};
      binary = {};
    } else if (uri.starts_with("data:")) {
      bytes = source.loaded.emplace_back(decode_data_uri(uri));
    } else {
      bytes = source.loaded.emplace_back(read_buffer_file(path, percent_decoded(uri)));
    }
    count_bytes(bytes.size(), total);
  }
}

void expand_meshopt_views(GltfSource& source) {
  std::size_t total = 0;
  const Item views = source.document.root()["bufferViews"];
  for (std::size_t index = 0; index < views.size(); ++index) {
    const Item extension = views.element(index)["extensions"][kMeshopt];
    if (!extension) continue;
    const Bytes& bytes = source.loaded.emplace_back(naming(
        fmt::format("buffer view {}", index), [&] { return decode_meshopt(extension, source); }));
    count_bytes(bytes.size(), total);
    Structure::View& view = source.structure.views[index];
    view = {static_cast<int>(source.buffers.size()), 0, bytes.size(), view.stride};
    source.buffers.emplace_back(bytes);
  }
}

void load_images(const Path& path, GltfSource& source, Warnings& warnings) {
  std::size_t total = 0;
  for (const Item image : source.document.root()["images"].elements()) {
    ByteView& bytes = source.images.emplace_back();
    const std::string_view uri = image["uri"].text();
    if (const Item view = image["bufferView"]) {
      try {
        bytes = view_bytes(source, view.index());
      } catch (const Error& error) {
        warnings.push_back(
            fmt::format("{}: an image is left out: {}", to_text(path), error.what()));
        continue;
      }
    } else if (uri.starts_with("data:")) {
      bytes = source.loaded.emplace_back(decode_data_uri(uri));
    } else {
      bytes = source.loaded.emplace_back(find_texture(path, percent_decoded(uri), warnings));
      if (bytes.empty()) continue;
    }
    count_bytes(bytes.size(), total);
    if (is_image(bytes)) continue;
    bytes = {};
    warnings.push_back(fmt::format("{}: image {} is damaged or of an unknown kind, and is left out",
                                   to_text(path), source.images.size() - 1));
  }
}

void check_readable(Item root) {
  const Item version = root["asset"]["version"];
  if (!version.is_text() || !version.text().starts_with("2")) {
    throw Error("does not declare glTF version 1 or 2; export it again as glTF 2.0");
  }
  for (const Item extension : root["extensionsRequired"].elements()) {
    if (extension.text() != "KHR_meshopt_compression") continue;
    throw Error("requires {}, which Limber does not read; export it with {} or uncompressed",
                extension.text(), kMeshopt);
  }
}

}  // namespace

void load_source(const Path& path, GltfSource& source, Warnings& warnings) {
  source.file = read_file(path);
  at_place(to_text(path), [&] {
    // A binary file of another type is named as such by `split_container`.
    if (extension_of(path) == ".gltf" && word_at(source.file, 0) != kMagic) {
      source.file = decode_text(std::move(source.file), TextSyntax::kUtf8Only);
    }
    const Chunks chunks = split_container(source.file);
    Document& document = source.document;
    document.parse(chunks.json);
    if (document.root()["nodes"].is_object() || document.root()["meshes"].is_object()) {
      source.version_1_camera_count = document.root()["cameras"].members().size();
      document.parse(upgrade_version_1(document.root().to_json()).dump());
    }
    check_readable(document.root());
    source.structure = read_structure(document.root());
    load_buffers(path, chunks.binary, source);
    expand_meshopt_views(source);
    load_images(path, source, warnings);
    for (const Structure::Mesh& mesh : source.structure.meshes) {
      for (const Structure::Primitive& primitive : mesh.primitives) {
        if (primitive.draco) expand_draco(primitive, source);
      }
    }
    for (const ByteView buffer : source.buffers) source.bytes += buffer.size();
  });
}

ByteView view_bytes(const GltfSource& source, int view) {
  const Structure::View& entry = element(source.structure.views, view, "buffer view");
  const ByteView buffer = element(source.buffers, entry.buffer, "buffer");
  if (entry.offset + entry.length > buffer.size()) {
    throw Error("buffer view {} ends at byte {}, but its buffer has {}; copy or export it again",
                view, entry.offset + entry.length, buffer.size());
  }
  return buffer.subspan(entry.offset, entry.length);
}

}  // namespace limber::gltf
