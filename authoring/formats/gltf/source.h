#pragma once

#include <deque>

#include "authoring/assets/model.h"
#include "authoring/formats/gltf/structure.h"
#include "authoring/formats/images/images.h"

namespace limber {

/// A document as plain glTF 2.0, with everything that it refers to loaded.
struct GltfSource {
  /// Exports start from this, so that extensions survive.
  gltf::Document document;
  gltf::Structure structure;
  std::vector<ByteView> buffers;
  std::vector<ByteView> images;  ///< Empty where one is missing.
  std::vector<int> node_of_joint;
  std::size_t version_1_camera_count = 0;  ///< The upgrade to 2.0 drops them.
  std::size_t bytes = 0;                   ///< Of all buffers.

  /// What the buffers and images lie in: the file, and what it names or holds encoded.
  std::string file;
  std::deque<Bytes> loaded;
};

namespace gltf {

inline constexpr std::uint32_t kMagic = 0x46546C67;
inline constexpr std::uint32_t kJsonChunk = 0x4E4F534A;
inline constexpr std::uint32_t kBinaryChunk = 0x004E4942;

/// Fills everything but `node_of_joint`.
void load_source(const Path& path, GltfSource& source, Warnings& warnings);

/// The bytes of a buffer view, which must lie within its buffer.
ByteView view_bytes(const GltfSource& source, int view);

/// A glTF 1.0 document restated as 2.0. Skins keep their bindShapeMatrix, and shaders are left out.
Json upgrade_version_1(const Json& old);

/// Decodes a Draco primitive into new buffers, and points its accessors at them.
void expand_draco(const Structure::Primitive& primitive, GltfSource& source);

/// Decodes the buffer view that has this EXT_meshopt_compression object.
Bytes decode_meshopt(Item extension, const GltfSource& source);

}  // namespace gltf
}  // namespace limber
