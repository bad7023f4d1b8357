#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "authoring/formats/formats.h"
#include "authoring/formats/gltf/gltf.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using Json = nlohmann::json;
using test::is_near;

constexpr const char* kExtension = "EXT_meshopt_compression";

/// An animated square whose every buffer view is compressed, each with another mode or filter.
class Meshopt : public ::testing::Test {
 protected:
  Meshopt() {
    json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "extensionsRequired": ["EXT_meshopt_compression"], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"indices": 0, "attributes": {"POSITION": 2, "NORMAL": 3}},
                                 {"indices": 1, "attributes": {"POSITION": 2, "NORMAL": 3}}]}],
      "animations": [{"samplers": [{"input": 4, "output": 5}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
      "buffers": [{"uri": "data.bin"},
                  {"uri": "absent.bin",
                   "extensions": {"EXT_meshopt_compression": {"fallback": true}}}]})");
    std::array<unsigned char, 1024> encoded{};
    const std::array<unsigned, 3> triangle{2, 1, 3};
    meshopt_encodeIndexVersion(1);
    add_view({encoded.data(), meshopt_encodeIndexBuffer(encoded.data(), 1024, triangle.data(), 3)},
             {{"mode", "TRIANGLES"}, {"byteStride", 2}, {"count", 3}}, "SCALAR", 5123);
    add_view(
        {encoded.data(), meshopt_encodeIndexSequence(encoded.data(), 1024, triangle.data(), 3)},
        {{"mode", "INDICES"}, {"byteStride", 4}, {"count", 3}}, "SCALAR", 5125);

    std::array<float, 16> filtered{};
    meshopt_encodeFilterExp(
        filtered.data(), 4, 12, 20,
        std::array{0.F, 0.F, 0.F, 2.F, 0.F, 0.F, 0.F, 3.F, 0.F, 2.F, 3.F, 0.5F}.data());
    add_attribute(filtered.data(), 4, 12, "EXPONENTIAL", "VEC3", 5126);
    const std::vector<Vec4> normals(4, {0.6F, 0, 0.8F, 0});
    meshopt_encodeFilterOct(filtered.data(), 4, 8, 16, &normals[0].x);
    add_attribute(filtered.data(), 4, 8, "OCTAHEDRAL", "VEC3", 5122);
    json["bufferViews"].back()["byteStride"] = 8;
    add_attribute(std::array{0.F, 1.F}.data(), 2, 4, "NONE", "SCALAR", 5126);
    const std::array rotations{kNoRotation, yaw_rotation(1)};
    meshopt_encodeFilterQuat(filtered.data(), 2, 8, 16, &rotations[0].x);
    add_attribute(filtered.data(), 2, 8, "QUATERNION", "VEC4", 5122);
  }

  void add_view(std::span<const unsigned char> encoded, Json extension, const char* type,
                int component_type) {
    extension.update(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", encoded.size()}});
    binary.append(encoded.begin(), encoded.end());
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                 {"count", extension["count"]},
                                 {"type", type},
                                 {"componentType", component_type},
                                 {"normalized", component_type == 5122}});
    json["bufferViews"].push_back({{"buffer", 1}, {"extensions", {{kExtension, extension}}}});
  }

  void add_attribute(const void* values, std::size_t count, std::size_t stride, const char* filter,
                     const char* type, int component_type) {
    std::array<unsigned char, 1024> encoded{};
    add_view(
        {encoded.data(), meshopt_encodeVertexBuffer(encoded.data(), 1024, values, count, stride)},
        {{"mode", "ATTRIBUTES"}, {"filter", filter}, {"byteStride", stride}, {"count", count}},
        type, component_type);
  }

  Model load_model() {
    directory.write("data.bin", binary);
    return read_model(directory.write("square.gltf", json.dump()), warnings);
  }

  test::Scratch directory;
  Warnings warnings;
  Json json;
  std::string binary;
};

TEST_F(Meshopt, DecodesEveryModeAndFilterAndExportsUncompressed) {
  const Model compressed = load_model();
  const std::string glb = format_glb(compressed);
  EXPECT_EQ(glb.find(kExtension), std::string::npos);
  for (const Model& model : {compressed, read_model(directory.write("out.glb", glb), warnings)}) {
    ASSERT_EQ(model.meshes.size(), 2U);
    for (const Mesh& mesh : model.meshes) {
      Vec3 sum(0);
      for (const std::uint32_t index : mesh.indices) sum += mesh.positions[index];
      EXPECT_TRUE(is_near(sum, {4, 6, 0.5F}));
      EXPECT_TRUE(is_near(mesh.normals[0], {0.6F, 0, 0.8F}, 1e-3F));
    }
    EXPECT_TRUE(
        is_near(model.animations.at(0).joints.at(0).rotation.values.at(1), yaw_rotation(1), 1e-3F));
  }
}

TEST_F(Meshopt, RejectsInvalidExtensionObjects) {
  const Json valid = json;
  const auto is_rejected = [&](const char* key, const Json& value, std::string_view cause) {
    json = valid;
    json["bufferViews"][5]["extensions"][kExtension][key] = value;
    return test::fails_with([&] { load_model(); }, {"square.gltf", "buffer view 5", cause});
  };
  EXPECT_TRUE(is_rejected("byteStride", 12, "byteStride 12"));
  EXPECT_TRUE(is_rejected("mode", "TRIANGLES", "TRIANGLES"));
  EXPECT_TRUE(is_rejected("filter", "COLOR", "COLOR"));
  EXPECT_TRUE(is_rejected("count", 100'000'000, "claims 100000000"));
  EXPECT_TRUE(is_rejected("count", -1, "count is -1"));
  EXPECT_TRUE(is_rejected("byteLength", 5000, "ends at byte"));
  EXPECT_TRUE(is_rejected("byteLength", 20, "corrupt"));
  EXPECT_TRUE(is_rejected("buffer", 77, "buffer 77"));
}

TEST_F(Meshopt, CorruptDataLoadsOrThrowsAnError) {
  const std::string valid = binary;
  test::Random random(1);
  int error_count = 0;
  for (int trial = 0; trial < 300; ++trial) {
    binary = valid;
    binary[random.below(static_cast<int>(valid.size()))] = static_cast<char>(random.below(256));
    try {
      load_model();
    } catch (const Error& error) {
      EXPECT_TRUE(test::mentions(error.what(), {"square.gltf"}));
      ++error_count;
    }
  }
  EXPECT_GT(error_count, 10);
}

}  // namespace
}  // namespace limber
