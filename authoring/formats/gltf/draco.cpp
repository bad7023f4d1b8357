#include <draco/compression/decode.h>

#include "authoring/formats/gltf/source.h"

namespace limber::gltf {
namespace {

int component_type(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return kByte;
    case draco::DT_UINT8:
      return kUnsignedByte;
    case draco::DT_INT16:
      return kShort;
    case draco::DT_UINT16:
      return kUnsignedShort;
    case draco::DT_FLOAT32:
      return kFloat;
    case draco::DT_INT32:
    case draco::DT_UINT32:
      return kUnsignedInt;
    default:
      throw Error("a Draco attribute has a type that glTF does not allow; export it again");
  }
}

void fill_accessor(GltfSource& source, int accessor, Bytes bytes, std::size_t count, int type) {
  Structure& file = source.structure;
  Structure::Layout& layout = element(file.accessors, accessor, "accessor").layout;
  layout = {static_cast<int>(file.views.size()), 0, count, layout.width, type, layout.normalised};
  file.views.push_back({static_cast<int>(source.buffers.size()), 0, bytes.size(), 0});
  source.buffers.emplace_back(source.loaded.emplace_back(std::move(bytes)));
}

}  // namespace

void expand_draco(const Structure::Primitive& primitive, GltfSource& source) {
  const ByteView packed = view_bytes(source, primitive.draco["bufferView"].index());
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) {
    throw Error("a Draco mesh cannot be decoded: {}; export it again", result.status().error_msg());
  }
  const draco::Mesh& mesh = *result.value();

  if (primitive.indices >= 0) {
    Bytes bytes;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
      for (const draco::PointIndex& corner : mesh.face(face)) {
        for (int shift = 0; shift < 32; shift += 8) bytes.push_back(corner.value() >> shift);
      }
    }
    fill_accessor(source, primitive.indices, std::move(bytes), std::size_t{3} * mesh.num_faces(),
                  kUnsignedInt);
  }
  for (const Item id : primitive.draco["attributes"].members()) {
    const auto accessor = primitive.attributes.find(std::string(id.key()));
    if (accessor == primitive.attributes.end()) continue;
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.index());
    if (attribute == nullptr)
      throw Error("a Draco mesh lacks its {:.40}; export it again", id.key());
    const std::size_t stride = attribute->byte_stride();
    Bytes bytes(mesh.num_points() * stride);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      attribute->GetMappedValue(point, &bytes[point.value() * stride]);
    }
    fill_accessor(source, accessor->second, std::move(bytes), mesh.num_points(),
                  component_type(attribute->data_type()));
  }
}

}  // namespace limber::gltf
