#include <meshoptimizer.h>

#include "authoring/formats/gltf/source.h"

namespace limber::gltf {
namespace {

// The attribute codec spends at least 2 bits on 16 bytes, and the index codecs spend more.
constexpr double kMaxCompressionRatio = 64;
constexpr std::size_t kMaxAttributeStride = 256;

struct Codec {
  decltype(&meshopt_decodeVertexBuffer) decode;
  decltype(&meshopt_decodeFilterExp) apply_filter;
};

std::size_t read_size(Item extension, std::string_view key) {
  const double value = extension[key].number(0.0);
  if (value < 0 || value > static_cast<double>(kLargestFile) || value != std::floor(value))
    throw Error("its meshopt {} is {}, which is not a valid size; export it again", key, value);
  return static_cast<std::size_t>(value);
}

// meshoptimizer asserts on these combinations, so they are checked against the specification.
Codec select_codec(Item extension, std::size_t count, std::size_t stride) {
  const std::string_view mode = extension["mode"].text();
  const std::string_view filter = extension["filter"] ? extension["filter"].text() : "NONE";
  if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= kMaxAttributeStride) {
    if (filter == "NONE") return {meshopt_decodeVertexBuffer, nullptr};
    if (filter == "EXPONENTIAL") return {meshopt_decodeVertexBuffer, meshopt_decodeFilterExp};
    if (filter == "OCTAHEDRAL" && stride <= 8)
      return {meshopt_decodeVertexBuffer, meshopt_decodeFilterOct};
    if (filter == "QUATERNION" && stride == 8)
      return {meshopt_decodeVertexBuffer, meshopt_decodeFilterQuat};
  }
  if (filter == "NONE" && (stride == 2 || stride == 4)) {
    if (mode == "TRIANGLES" && count % 3 == 0) return {meshopt_decodeIndexBuffer, nullptr};
    if (mode == "INDICES") return {meshopt_decodeIndexSequence, nullptr};
  }
  throw Error(
      "{} does not define mode '{:.20}' with filter '{:.20}', byteStride {} and count {}; export "
      "it again",
      kMeshopt, mode, filter, stride, count);
}

}  // namespace

Bytes decode_meshopt(Item extension, const GltfSource& source) {
  const ByteView buffer = element(source.buffers, extension["buffer"].index(), "buffer");
  const std::size_t offset = read_size(extension, "byteOffset");
  const std::size_t length = read_size(extension, "byteLength");
  const std::size_t count = read_size(extension, "count");
  const std::size_t stride = read_size(extension, "byteStride");
  const Codec codec = select_codec(extension, count, stride);
  if (offset + length > buffer.size()) {
    throw Error("its meshopt data ends at byte {}, but the buffer has {}; copy or export it again",
                offset + length, buffer.size());
  }
  if (static_cast<double>(count * stride) >
      std::min(kMaxCompressionRatio * static_cast<double>(length),
               static_cast<double>(kLargestFile))) {
    throw Error("claims {} elements, more than {} bytes of meshopt data hold; export it again",
                count, length);
  }
  Bytes decoded(count * stride);
  if (count == 0) return decoded;
  if (codec.decode(decoded.data(), count, stride, buffer.data() + offset, length) != 0)
    throw Error("its meshopt data is corrupt; copy or export it again");
  if (codec.apply_filter != nullptr) codec.apply_filter(decoded.data(), count, stride);
  return decoded;
}

}  // namespace limber::gltf
