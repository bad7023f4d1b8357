// The materials and UV sets of COLLADA and FBX files, as they arrive in a GLB.

#include <cstring>
#include <nlohmann/json.hpp>

#include "authoring/formats/formats.h"
#include "authoring/formats/images/images.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

using Json = nlohmann::json;

// Two triangles that share two corners in set 0, and have a seam between them in set 1.
constexpr std::string_view kCollada = R"(<COLLADA><library_images>IMAGES</library_images>
<library_effects><effect id="e"><profile_COMMON><technique><phong>SHADER</phong>
<extra><technique profile="FCOLLADA">EXTRA</technique></extra></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array>0 0 0 1 0 0 0 1 0 1 1 0</float_array><technique_common><accessor stride="3"/></technique_common></source>
<source id="t"><float_array>0 0 1 0 0 1 1 1 0.25 0.5</float_array><technique_common><accessor stride="2"/></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles material="M"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#t" offset="0" set="3"/><input semantic="TEXCOORD" source="#t" offset="1" set="5"/>
<p>0 0 1 1 2 2 2 2 1 4 3 3</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n">NODE<instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="M" target="#m"><bind_vertex_input semantic="second" input_set="5"/></instance_material>
</technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

constexpr std::string_view kFbx = R"(FBXHeaderExtension: { FBXVersion: 7400 } Creator: "TOOL"
Objects: { Model: 1, "Model::Body", "Mesh" {} Material: 3, "Material::Skin", "" {}
Geometry: 2, "Geometry::", "Mesh" {
Vertices: *12 { a: 0,0,0,1,0,0,0,1,0,1,1,0 } PolygonVertexIndex: *6 { a: 0,1,-3,2,1,-4 }
LayerElementUV: 0 { Name: "first" MappingInformationType: "ByVertice" UV: *8 { a: 0,0,1,0,0,1,1,1 } }
LayerElementUV: 1 { Name: "second" MappingInformationType: "ByPolygonVertex" UV: *12 { a: 0,0,1,0,0,1,0,1,0.25,0.5,1,1 } } }
OBJECTS } Connections: { C: "OO",1,0 C: "OO",2,1 C: "OO",3,1 LINKS })";

class MaterialExport : public ::testing::Test {
 protected:
  MaterialExport() {
    for (const auto& [name, pixel] : pixels) {
      const Bytes png = encode_as_png({{1, 1}, pixel});
      scratch.write(name + ".png", std::string(png.begin(), png.end()));
      collada_images +=
          fmt::format(R"(<image id="{0}"><init_from>{0}.png</init_from></image>)", name);
    }
  }

  static std::string make_property(const char* property, const char* image,
                                   const char* uv_name = "", const char* extra = "") {
    return fmt::format(
        R"(<{0}><texture texture="{1}" texcoord="{2}"><extra>{3}</extra></texture></{0}>)",
        property, image, uv_name, extra);
  }

  void convert_collada(const std::string& shader, const std::string& extra, const char* node = "") {
    const std::string text = replaced(replaced(kCollada, "IMAGES", collada_images), "NODE", node);
    convert(scratch.write("a.dae", replaced(replaced(text, "SHADER", shader), "EXTRA", extra)));
  }

  void add_fbx_texture(const char* property, const char* image, const char* properties = "") {
    fbx_objects += fmt::format(
        R"(Texture: {}, "Texture::", "" {{ FileName: "{}.png" Properties70: {{ {} }} }} )",
        ++fbx_id, image, properties);
    fbx_links += fmt::format(R"(C: "OP",{},3,"{}" )", fbx_id, property);
  }

  void convert_fbx(const char* tool) {
    const std::string text = replaced(replaced(kFbx, "OBJECTS", fbx_objects), "LINKS", fbx_links);
    convert(scratch.write("a.fbx", replaced(text, "TOOL", tool)));
  }

  void convert(const Path& input) {
    source = read_model(input, read_warnings);
    write_warnings = write_model(scratch / "a.glb", source);
    const std::string glb = read_file(scratch / "a.glb");
    std::uint32_t json_size = 0;
    std::memcpy(&json_size, &glb[12], sizeof json_size);
    json = Json::parse(glb.substr(20, json_size));
    binary = to_bytes(glb.substr(28 + json_size));
  }

  ByteView get_view(const Json& owner) {
    const Json& view = json["bufferViews"][owner.at("bufferView").get<int>()];
    return ByteView(binary).subspan(view["byteOffset"], view["byteLength"]);
  }

  Json& get_material(const std::string& pointer) {
    return json["materials"][0].at(Json::json_pointer(pointer));
  }

  Bytes get_pixel(const std::string& texture_pointer) {
    const int image =
        json["textures"][get_material(texture_pointer + "/index").get<int>()]["source"];
    return decode_image(get_view(json["images"][image])).value_or(RgbaImage()).bytes;
  }

  std::vector<Vec2> get_uvs(const char* attribute) {
    const int accessor = json["meshes"][0]["primitives"][0]["attributes"].at(attribute);
    const ByteView bytes = get_view(json["accessors"][accessor]);
    std::vector<Vec2> uvs(bytes.size() / sizeof(Vec2));
    std::memcpy(uvs.data(), bytes.data(), bytes.size());
    return uvs;
  }

  void expect_maps_and_uv_sets() {
    EXPECT_EQ(get_pixel("/pbrMetallicRoughness/baseColorTexture"), pixels["red"]);
    EXPECT_EQ(get_pixel("/normalTexture"), pixels["normal"]);
    EXPECT_EQ(get_pixel("/emissiveTexture"), pixels["green"]);
    EXPECT_EQ(get_material("/emissiveFactor"), Json({1, 1, 1}));
    EXPECT_EQ(get_pixel("/occlusionTexture"), pixels["dark"]);
    EXPECT_EQ(get_material("/occlusionTexture/texCoord"), 1);
    EXPECT_EQ(get_pixel("/extensions/KHR_materials_specular/specularColorTexture"),
              pixels["light"]);
    // A glossiness of 200 is a roughness of 55.
    EXPECT_EQ(get_pixel("/pbrMetallicRoughness/metallicRoughnessTexture").at(1), 55);
    EXPECT_EQ(get_material("/pbrMetallicRoughness/metallicFactor"), 0);

    EXPECT_EQ(get_uvs("TEXCOORD_0"), (std::vector<Vec2>{{0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}));
    EXPECT_EQ(get_uvs("TEXCOORD_1"),
              (std::vector<Vec2>{{0, 1}, {1, 1}, {0, 0}, {0.25, 0.5}, {1, 0}}));
    // The corner (1, 1) is tiled to (4.5, 2), with V up.
    EXPECT_EQ(source.meshes[0].uvs.at(4), Vec2(4.5, -1));
    EXPECT_EQ(read_model(scratch / "a.glb", read_warnings).meshes[0].uvs, source.meshes[0].uvs);
    EXPECT_FALSE(get_material("/normalTexture").contains("extensions"));
    EXPECT_EQ(json["samplers"], Json::parse(R"([{"wrapS": 10497, "wrapT": 33071}])"));
    EXPECT_EQ(read_warnings, Warnings());
    EXPECT_EQ(write_warnings, Warnings());
  }

  std::map<std::string, Bytes> pixels{{"red", {255, 0, 0, 255}},
                                      {"green", {0, 255, 0, 255}},
                                      {"normal", {128, 128, 255, 255}},
                                      {"dark", {30, 30, 30, 255}},
                                      {"light", {200, 200, 200, 255}}};
  Scratch scratch;
  std::string collada_images;
  std::string fbx_objects;
  std::string fbx_links;
  int fbx_id = 10;
  Model source;
  Warnings read_warnings;
  Warnings write_warnings;
  Json json;
  Bytes binary;
};

TEST_F(MaterialExport, ColladaKeepsItsMapsTransformsAndUvSets) {
  convert_collada(
      make_property(
          "diffuse", "red", "",
          "<repeatU>4</repeatU><repeatV>2</repeatV><offsetU>0.5</offsetU><wrapV>0</wrapV>") +
          make_property("emission", "green") + make_property("ambient", "dark", "second") +
          make_property("specular", "light"),
      make_property("bump", "normal") + make_property("shininess", "light"));
  expect_maps_and_uv_sets();
}

TEST_F(MaterialExport, FbxKeepsItsMapsTransformsAndUvSets) {
  add_fbx_texture(
      "DiffuseColor", "red",
      R"(P: "Scaling","","","",4,2,1 P: "Translation","","","",0.5,0,0 P: "WrapModeV","","","",1)");
  add_fbx_texture("NormalMap", "normal");
  add_fbx_texture("EmissiveColor", "green");
  add_fbx_texture("Maya|TEX_ao_map", "dark", R"(P: "UVSet","","","","second")");
  add_fbx_texture("SpecularColor", "light");
  add_fbx_texture("ShininessExponent", "light");
  convert_fbx("FBX SDK");
  expect_maps_and_uv_sets();
}

TEST_F(MaterialExport, MetallicAndRoughnessMapsArePackedIntoOneImage) {
  add_fbx_texture("ReflectionFactor", "dark");
  add_fbx_texture("ShininessExponent", "light");
  convert_fbx("Blender");
  EXPECT_EQ(get_pixel("/pbrMetallicRoughness/metallicRoughnessTexture"),
            (Bytes{255, 200, 30, 255}));
  EXPECT_EQ(get_material("/pbrMetallicRoughness/metallicFactor"), 1);
  EXPECT_EQ(get_material("/pbrMetallicRoughness/roughnessFactor"), 1);
}

TEST_F(MaterialExport, OneWarningCountsWhatColladaDrops) {
  convert_collada(make_property("diffuse", "red") + make_property("ambient", "red") +
                      make_property("reflective", "green"),
                  make_property("bump", "dark"),
                  "<instance_camera/><instance_light/><instance_light/>");
  ASSERT_EQ(write_warnings.size(), 1U);
  EXPECT_TRUE(
      mentions(write_warnings[0], {"a.glb", "1 bump map, 1 camera, 2 lights, 1 texture map"}));
  EXPECT_EQ(json["images"].size(), 1U);
}

TEST_F(MaterialExport, WarningsCountWhatFbxDrops) {
  fbx_objects =
      R"(Model: 5, "Model::a", "Camera" {} Geometry: 6, "Geometry::", "NurbsSurface" {} )";
  fbx_links = R"(C: "OO",5,0 C: "OO",6,1 )";
  add_fbx_texture("DisplacementColor", "dark");
  convert_fbx("FBX SDK");
  EXPECT_TRUE(mentions(read_warnings.at(0), {"a.fbx", "1 NURBS object"}));
  EXPECT_TRUE(mentions(write_warnings.at(0), {"1 camera, 1 texture map"}));
}

TEST(UvTransform, FlippingVCommutesWithTheTransform) {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec2 offset = random.vector(3);
    const Vec2 scale = random.vector(3);
    const Vec2 uv = random.vector(2);
    const float angle = random.uniform(-4, 4);
    const Vec3 expected =
        Vec3(offset, 0) + glm::angleAxis(angle, Vec3(0, 0, 1)) * Vec3(uv * scale, 0);
    std::vector<Vec2> flipped{{uv.x, 1 - uv.y}};
    UvTransform::from_v_up(offset, angle, scale).apply(flipped);
    EXPECT_TRUE(is_near({flipped[0].x, 1 - flipped[0].y, 0}, expected, 1e-4F));
  }
}

}  // namespace
}  // namespace limber::test
