#include "authoring/formats/gltf/gltf.h"

#include <webp/encode.h>

#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "authoring/assets/cleanup.h"
#include "authoring/assets/posing.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/images/images.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using Json = nlohmann::json;
using test::fails_with;
using test::is_near;
using test::mentions;

constexpr int kUnsignedByte = 5121;
constexpr int kShort = 5122;
constexpr int kFloat = 5126;

std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

/// One red pixel.
Bytes tga_image() { return {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 255}; }

Json json_of_glb(const Path& path) {
  const std::string glb = read_file(path);
  std::uint32_t length = 0;
  std::memcpy(&length, &glb[12], sizeof length);
  return Json::parse(glb.substr(20, length));
}

std::vector<Vec3> points_at(const Model& model, double time) {
  ModelPose pose = rest_pose(model);
  if (!model.animations.empty()) sample(model.animations[0], time, pose);
  const std::vector<Mat4> world = world_matrices(model.skeleton, pose.local);
  std::vector<Vec3> points;
  for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
    const PosedVertices posed = posed_vertices(model.meshes[mesh], world, pose.morph_weights[mesh]);
    for (const std::uint32_t index : model.meshes[mesh].indices)
      points.push_back(posed.positions[index]);
  }
  return points;
}

void expect_same_shape(const Model& a, const Model& b, double time) {
  const std::vector<Vec3> first = points_at(a, time);
  const std::vector<Vec3> second = points_at(b, time);
  ASSERT_EQ(first.size(), second.size());
  for (std::size_t i = 0; i < first.size(); ++i)
    ASSERT_TRUE(is_near(first[i], second[i], 1e-5F * (10 + glm::length(first[i]))));
}

/// A skinned square whose nodes are listed children first, for each test to alter.
class Gltf : public ::testing::Test {
 protected:
  Gltf() {
    json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [1, 2]}],
      "nodes": [{"name": "Spine", "translation": [0, 1, 0]}, {"name": "Hips", "children": [0]},
                {"name": "Body", "mesh": 0, "skin": 0, "translation": [9, 9, 9]}],
      "skins": [{"joints": [1, 0]}], "buffers": [{"uri": "my%20data.bin"}]})");
    primitive()["indices"] = add<std::uint8_t>({0, 1, 2, 2, 1, 3}, "SCALAR", kUnsignedByte);
    attributes()["POSITION"] = add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "VEC3");
    attributes()["JOINTS_0"] = add(std::vector<std::uint8_t>(16), "VEC4", kUnsignedByte);
    attributes()["WEIGHTS_0"] =
        add<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.3F, 0, 0, 0}, "VEC4");
  }

  template <class T>
  int add(const std::vector<T>& values, const std::string& type, int component = kFloat) {
    const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                 {"componentType", component},
                                 {"count", values.size() / width},
                                 {"type", type}});
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", values.size() * sizeof(T)}});
    binary.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    return static_cast<int>(json["accessors"].size()) - 1;
  }

  void animate(int node, const char* path, int values, const char* interpolation = "LINEAR") {
    const int input = add<float>({0, 2}, "SCALAR");
    Json& clip = json["animations"][0];
    clip["channels"].push_back(
        {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    clip["samplers"].push_back(
        {{"input", input}, {"output", values}, {"interpolation", interpolation}});
  }

  void use_image(const std::string& uri) {
    json["images"][0]["uri"] = uri;
    json["textures"][0]["source"] = 0;
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    primitive()["material"] = 0;
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attributes() { return primitive()["attributes"]; }

  Model read() {
    scratch.write("my data.bin", binary);
    return read_model(scratch.write("hero.gltf", json.dump()), warnings);
  }

  ::testing::AssertionResult is_refused(std::string_view cause) {
    return fails_with([&] { read(); }, {"hero.gltf", cause});
  }

  Model exported(const Model& model) {
    write_model(output, model);
    return read_model(output, warnings);
  }

  test::Scratch scratch;
  Path output = scratch / "out.glb";
  Json json;
  std::string binary;
  Warnings warnings;
};

TEST_F(Gltf, PutsParentsFirstAndPlacesASkinByItsJointsAlone) {
  const Model model = read();
  EXPECT_EQ(model.skeleton[0].name, "Hips");
  EXPECT_EQ(model.is_joint, (std::vector{true, true, false}));
  EXPECT_TRUE(is_near(points_at(model, 0)[5], {1, 1, 0}));
  EXPECT_EQ(model.meshes[0].normals[0], kForward);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Gltf, KeepsASecondSetOfNormalisedWeights) {
  attributes()["JOINTS_1"] = add(std::vector<std::uint8_t>(16, 1), "VEC4", kUnsignedByte);
  attributes()["WEIGHTS_1"] = add<std::uint8_t>(
      {255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4", kUnsignedByte);
  json["accessors"].back()["normalized"] = true;
  EXPECT_TRUE(is_near(points_at(read(), 0)[0], {0, 0.75F, 0}));
}

TEST_F(Gltf, ReadsStripsAndFansWithOneWinding) {
  primitive().erase("indices");
  primitive()["mode"] = 5;
  EXPECT_EQ(read().meshes[0].indices, (std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3}));
  primitive()["mode"] = 6;
  EXPECT_EQ(read().meshes[0].indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
  primitive()["mode"] = 2;
  EXPECT_EQ(read().meshes[0].topology, Topology::kLines);
  EXPECT_EQ(read().meshes[0].indices.size(), 8);
}

TEST_F(Gltf, AnimatesASparseNamedMorphTarget) {
  const int place = add<std::uint8_t>({3}, "SCALAR", kUnsignedByte);
  const int offset = add<float>({0, 0, 4}, "VEC3");
  animate(2, "weights", add<float>({0, 1}, "SCALAR"));
  primitive()["targets"][0] = {{"POSITION", json["accessors"].size()}, {"NORMAL", -1}};
  json["accessors"].push_back(
      {{"componentType", kFloat},
       {"count", 4},
       {"type", "VEC3"},
       {"sparse",
        {{"count", 1},
         {"indices", {{"bufferView", place}, {"componentType", kUnsignedByte}}},
         {"values", {{"bufferView", offset}}}}}});
  json["meshes"][0]["extras"]["targetNames"] = {"smile"};
  for (const Model& model : {read(), exported(read())}) {
    EXPECT_EQ(model.meshes[0].morphs[0].name, "smile");
    EXPECT_TRUE(is_near(points_at(model, 0.5)[5], {1, 1, 1}));
  }
}

TEST_F(Gltf, ReadsNodeChannelsOfAnimationPointers) {
  for (int target = 0; target < 2; ++target)
    primitive()["targets"][target]["POSITION"] = attributes()["POSITION"];
  const auto animate_pointer = [&](const char* pointer, int values) {
    animate(0, "pointer", values);
    Json& target = json["animations"][0]["channels"].back()["target"];
    target.erase("node");
    target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
  };
  animate_pointer("/nodes/1/translation", add<float>({0, 0, 0, 4, 0, 0}, "VEC3"));
  animate_pointer("/nodes/2/weights/1", add<float>({0, 1}, "SCALAR"));
  animate_pointer("/materials/0/alphaCutoff", add<float>({0, 1}, "SCALAR"));
  const Model original = read();
  write_model(scratch / "out.glb", original);
  EXPECT_EQ(json_of_glb(scratch / "out.glb")["animations"][0]["channels"].size(), 3U);
  for (const Model& model : {original, read_model(scratch / "out.glb", warnings)}) {
    ModelPose pose = rest_pose(model);
    sample(model.animations.at(0), 1, pose);
    EXPECT_TRUE(is_near(pose.local[model.skeleton.find("Hips")].position, {2, 0, 0}));
    EXPECT_EQ(pose.morph_weights[0], (std::vector<float>{0, 0.5F}));
  }
}

TEST_F(Gltf, DecodesAWebpTextureThatHasNoFallback) {
  const Bytes pixels{255, 0, 0, 255, 0, 128, 255, 200};
  std::uint8_t* webp = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(pixels.data(), 2, 1, 8, &webp);
  scratch.write("skin.webp", std::string(webp, webp + size));
  WebPFree(webp);
  use_image("skin.webp");
  json["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
  const Model model = read();
  EXPECT_EQ(warnings, Warnings());
  const Bytes& encoded = model.images.at(model.materials.at(0).image).bytes;
  EXPECT_EQ(decode_image(encoded).value_or(RgbaImage()).bytes, pixels);
  EXPECT_EQ(decode_image(to_png(encoded)).value_or(RgbaImage()).bytes, pixels);
  EXPECT_FALSE(decode_image(std::span(encoded).first(encoded.size() - 8)));
}

TEST_F(Gltf, FollowsSplinesAndQuantisedRotations) {
  animate(1, "translation",
          add<float>({0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC3"),
          "CUBICSPLINE");
  animate(1, "rotation", add<std::int16_t>({0, -32768, 0, 0, 0, 0, 0, 32767}, "VEC4", kShort),
          "STEP");
  json["accessors"][json["animations"][0]["samplers"][1]["output"].get<int>()]["normalized"] = true;
  EXPECT_TRUE(is_near(points_at(read(), 1)[1], {-1, 1, 0}));
  EXPECT_TRUE(is_near(points_at(exported(read()), 1)[1], {-1, 1, 0}));
}

TEST_F(Gltf, UsesTheHumanoidMapOfEitherVrm) {
  json["extensions"] = Json::parse(R"({"VRM": {"humanoid": {"humanBones": [
      {"bone": "hips", "node": 1}, {"bone": "leftThumbProximal", "node": 0}, {"bone": "jaw", "node": -1}]}}})");
  EXPECT_EQ(read().known_bones[Bone::kHips], 0);
  EXPECT_EQ(read().known_bones[Bone::kLeftThumbMetacarpal], 1);
  json["extensions"] = Json::parse(
      R"({"VRMC_vrm": {"humanoid": {"humanBones": {"leftThumbProximal": {"node": 0}}}}})");
  EXPECT_EQ(read().known_bones[Bone::kLeftThumbProximal], 1);
}

TEST_F(Gltf, AppliesATextureTransformToTheSetThatItNames) {
  scratch.write("Skin.PNG", text_of(white_png()));
  use_image("C:\\art\\skin.png");
  attributes()["TEXCOORD_1"] = add(std::vector(8, 1.F), "VEC2");
  json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
      ["KHR_texture_transform"] =
          Json::parse(R"({"texCoord": 1, "offset": [1, 0], "scale": [2, 3]})");
  const Model model = read();
  EXPECT_EQ(model.images.at(0).bytes, white_png());
  EXPECT_EQ(model.meshes[0].uvs.at(0), Vec2(3, 3));
}

TEST_F(Gltf, RefusesCyclesAndExtremeNesting) {
  json["nodes"][0]["children"] = {1};
  EXPECT_TRUE(is_refused("cycle"));
  json["nodes"][0]["children"] = {3};
  for (int node = 3; node < 1100; ++node) json["nodes"][node]["children"] = {node + 1};
  json["nodes"][1100] = Json::object();
  EXPECT_TRUE(is_refused("1000 deep"));
  const Path deep = scratch.write("deep.gltf", "{\"extras\":" + std::string(1'000'000, '['));
  EXPECT_TRUE(fails_with([&] { read_model(deep, warnings); }, {"deep.gltf", "nested"}));
}

TEST_F(Gltf, RefusesIndicesAndCountsThatLie) {
  const Json sound = json;
  const auto refuses = [&](const char* pointer, const Json& value, std::string_view cause) {
    json = sound;
    json[Json::json_pointer(pointer)] = value;
    return is_refused(cause);
  };
  EXPECT_TRUE(refuses("/nodes/1/children/0", 7, "node 7"));
  EXPECT_TRUE(refuses("/nodes/2/mesh", 4, "mesh 4"));
  EXPECT_TRUE(refuses("/skins/0/joints/0", 99, "node 99"));
  EXPECT_TRUE(refuses("/accessors/1/count", 2'000'000'000, "claims 2000000000"));
  EXPECT_TRUE(refuses("/accessors/1/count", 3, "vertex 3"));
  EXPECT_TRUE(refuses("/accessors/3/count", 2, "fewer weights"));
  EXPECT_TRUE(refuses("/bufferViews/1/byteLength", 4000, "buffer view 1"));
  EXPECT_TRUE(refuses("/accessors/1",
                      {{"componentType", kFloat}, {"count", 1 << 30}, {"type", "VEC3"}}, "limit"));
  EXPECT_TRUE(refuses("/extensionsRequired/0", "KHR_meshopt_compression", "does not read"));
}

TEST_F(Gltf, RefusesNumbersThatAreNotFinite) {
  attributes()["POSITION"] = add(std::vector(12, std::numeric_limits<float>::quiet_NaN()), "VEC3");
  EXPECT_TRUE(is_refused("not finite"));
}

TEST_F(Gltf, RefusesEveryTruncation) {
  const std::string whole = format_glb(read());
  for (std::size_t size = 0; size < whole.size(); size += 37) {
    const Path cut = scratch.write("cut.glb", whole.substr(0, size));
    EXPECT_TRUE(fails_with([&] { read_model(cut, warnings); }, {"cut.glb"})) << size;
  }
  const Path empty = scratch.write("empty.glb", "");
  EXPECT_TRUE(fails_with([&] { read_model(empty, warnings); }, {"empty.glb", "is empty"}));
}

TEST_F(Gltf, TakesBuffersOnlyFromBinFilesInItsFolder) {
  const test::Scratch elsewhere;
  scratch.write("notes.txt", binary);
  std::filesystem::create_symlink(elsewhere.write("other.bin", binary), scratch / "link.bin");
  for (const std::string& uri :
       {std::string("notes.txt"), std::string("link.bin"), to_text(elsewhere / "other.bin")}) {
    json["buffers"][0]["uri"] = uri;
    EXPECT_TRUE(is_refused("not a .bin file in or below"));
  }
  json["buffers"][0]["uri"] = "https://example.invalid/data.bin";
  EXPECT_TRUE(is_refused("fetches nothing"));
}

TEST_F(Gltf, EmbedsNeitherAUrlNorAFileThatIsNoImage) {
  scratch.write("diary.png", "private words, which are no picture");
  for (const char* uri : {"diary.png", "https://example.invalid/skin.png", "missing.png"}) {
    warnings.clear();
    use_image(uri);
    write_model(output, read());
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(mentions(warnings[0], {uri}));
    EXPECT_EQ(read_file(output).find("private words"), std::string::npos);
    EXPECT_EQ(json_of_glb(output)["materials"][0]["pbrMetallicRoughness"], Json::object());
  }
}

TEST_F(Gltf, ANewMotionLeavesExtensionsAndTheirIndicesAlone) {
  scratch.write("skin.png", text_of(white_png()));
  use_image("skin.png");
  animate(1, "scale", add(std::vector(6, 2.F), "VEC3"));
  json["extensions"] =
      Json::parse(R"({"VRM": {"meta": {"texture": 0, "title": ""}, "blendShapeMaster":
      {"blendShapeGroups": [{"binds": [], "materialValues": {}}]}, "firstPerson": {"mesh": -1},
      "humanoid": {"humanBones": [{"bone": "hips", "node": 1}]}}})");
  json["materials"][0]["extensions"]["KHR_materials_sheen"]["sheenColorTexture"]["index"] = 0;
  json["nodes"][0] =
      Json::parse(R"({"name": "Spine", "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1],
      "extensions": {"VRMC_node_constraint": {"constraint": {"roll": {"source": 1}}}}})");
  const Model model = read();
  Clip clip(3, 0, 30);
  Pose pose = model.skeleton.rest_pose();
  clip.append(pose);
  pose[1].rotation = yaw_rotation(1);
  clip.append(pose);
  write_motion(output, model, clip);

  const Json written = json_of_glb(output);
  for (const char* key : {"extensions", "materials", "textures"})
    EXPECT_EQ(written[key], json[key]);
  EXPECT_EQ(written["nodes"][0]["extensions"], json["nodes"][0]["extensions"]);
  EXPECT_FALSE(written["nodes"][0].contains("matrix"));
  EXPECT_EQ(written["extensionsUsed"],
            Json({"KHR_materials_sheen", "VRM", "VRMC_node_constraint"}));
  ASSERT_EQ(written["animations"].size(), 1);
  EXPECT_EQ(written["animations"][0]["channels"][0]["target"],
            Json({{"node", 0}, {"path", "rotation"}}));
  const Model back = read_model(output, warnings);
  EXPECT_TRUE(is_vrm(back));
  EXPECT_EQ(back.images.at(0).bytes, white_png());
}

/// Two roots, six weights a vertex, a joint bound twice, a morph target and a TGA texture.
Model random_model(test::Random& random) {
  Model model;
  std::vector<Joint> joints;
  Animation animation{"dance"};
  for (int joint = 0; joint < 6; ++joint) {
    joints.push_back({"j" + std::to_string(joint),
                      joint < 2 ? kNoJoint : random.below(joint),
                      {random.vector(), random.rotation()},
                      random.vector()});
    animation.joints.push_back(
        {joint,
         {},
         {Interpolation::kLinear,
          {0, 1, 1, 2},
          {random.rotation(), random.rotation(), random.rotation(), random.rotation()}}});
  }
  model.skeleton = Skeleton(joints);
  model.is_joint.assign(6, true);
  model.images.push_back({"skin", tga_image()});
  model.materials.push_back({.name = "skin", .image = 0});
  for (int part = 0; part < 2; ++part) {
    Mesh& mesh = model.meshes.emplace_back();
    mesh.material = 0;
    mesh.indices = {0, 1, 2};
    mesh.positions = {random.vector(), random.vector(), random.vector()};
    mesh.morphs.push_back({"smile", {Vec3(0), random.vector(), Vec3(0)}, {}, 0.5F});
    WeightLists lists;
    std::vector<Mat4> binds;
    for (std::uint32_t i = 0; i < 18; ++i) {
      lists.add(i % 6, random.uniform(0.1F, 1));
      if (i % 6 == 5) lists.end_vertex();
      binds.push_back(to_matrix({random.vector(), random.rotation()}));
    }
    mesh.skin = make_skin({0, 1, 2, 3, 4, part == 0 ? 4 : 5}, binds, lists, {});
    animation.morphs.push_back(
        {part, 0, {Interpolation::kLinear, {0, 2}, {0, random.uniform(0, 1)}}});
  }
  model.animations.push_back(animation);
  finish_model(model);
  return model;
}

TEST_F(Gltf, AnExportMovesAsItsModelDoes) {
  test::Random random(7);
  for (int round = 0; round < 10; ++round) {
    const Model model = random_model(random);
    const Model back = exported(model);
    for (const double time : {0.0, 0.7, 1.4}) expect_same_shape(model, back, time);
    EXPECT_EQ(media_type(back.images.at(0).bytes), kPng);
    EXPECT_EQ(back.meshes[0].skin.value_or(Skin()).influences_per_vertex, 6);
    EXPECT_EQ(back.skeleton[back.skeleton.find("j3")].tip, model.skeleton[3].tip);
    const Json written = json_of_glb(output);
    EXPECT_EQ(written["scenes"][0]["nodes"].size(), 1);
    EXPECT_EQ(written["skins"][0]["joints"].get<std::set<int>>().size(), 6);
  }
}

TEST_F(Gltf, ABvhHoldsOnlyTheRigAndOtherNamesAreRefused) {
  const Model model = read();
  write_motion(scratch / "out.BVH", model, to_clip({}, model.skeleton));
  const Model back = read_model(scratch / "out.BVH", warnings);
  ASSERT_EQ(back.skeleton.size(), 2);
  EXPECT_TRUE(is_near(back.skeleton[1].rest.position, {0, 1, 0}));
  EXPECT_EQ(exported(back).is_joint, (std::vector{true, true}));
  EXPECT_TRUE(fails_with([] { check_motion_extension("walk.fbx"); }, {"walk.fbx", ".bvh or .glb"}));
  EXPECT_TRUE(fails_with([&] { write_model(scratch / "out.vrm", model); }, {"only a VRM"}));
  EXPECT_TRUE(fails_with([&] { read_model("hero.blend", warnings); }, {"hero.blend", ".glb"}));
}

TEST_F(Gltf, OrdinaryTestModelsLoadAndSurviveExport) {
  const Path models = "/usr/share/assimp/models";
  if (!std::filesystem::exists(models)) GTEST_SKIP() << "install assimp-testmodels";
  const std::set<std::string> damaged{"BoxWithInfinites-glTF-Binary", "IndexOutOfRange",
                                      "MissingBin", "RecursiveNodes", "SchemaFailures"};
  int loaded = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(models)) {
    const Path& path = entry.path();
    if (extension_of(path) != ".gltf" && extension_of(path) != ".glb") continue;
    SCOPED_TRACE(to_text(path));
    if (damaged.contains(to_text(path.parent_path().filename()))) {
      EXPECT_THROW(read_model(path, warnings), Error);
      continue;
    }
    const Model model = read_model(path, warnings);
    expect_same_shape(model, exported(model), 0.4);
    ++loaded;
  }
  EXPECT_GE(loaded, 45);
}

}  // namespace
}  // namespace limber
