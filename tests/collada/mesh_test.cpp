// Primitives, materials and images.

#include "authoring/assets/polygons.h"
#include "authoring/formats/images/images.h"
#include "tests/collada/documents.h"

namespace limber::test {
namespace {

constexpr std::string_view kVertex = "<input semantic='VERTEX' source='#v' offset='0'/>";
constexpr std::string_view kSquare = "0 0 0  1 0 0  1 1 0  0 1 0";

std::string with_mesh(std::string_view points, std::string_view primitives,
                      std::string_view libraries = "") {
  return document(
      R"(<node><instance_geometry url="#g"><bind_material><technique_common>
         <instance_material symbol="skin" target="#m">
         <bind_vertex_input semantic="map" input_semantic="TEXCOORD" input_set="1"/>
         </instance_material></technique_common></bind_material></instance_geometry></node>)",
      fmt::format(R"({}<library_geometries><geometry id="g"><mesh>{}<vertices id="v">
                     <input semantic="POSITION" source="#p"/></vertices>{}</mesh></geometry>
                     </library_geometries>)",
                  libraries, source("p", points, 3), primitives));
}

Mesh primitive(std::string_view kind, std::string_view points, std::string_view lists) {
  return load(with_mesh(points, fmt::format("<{0}>{1}{2}</{0}>", kind, kVertex, lists)))
      .meshes.at(0);
}

/// Fails the test if a triangle faces away from `normal`.
float area_of(std::span<const Vec3> points, std::span<const std::uint32_t> indices,
              const Vec3& normal) {
  float area = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 corner = points[indices[i]];
    const float own = glm::dot(
        glm::cross(points[indices[i + 1]] - corner, points[indices[i + 2]] - corner), normal);
    EXPECT_GE(own, -1e-4F);
    area += own / 2;
  }
  return area;
}

float area_of(const Mesh& mesh) { return area_of(mesh.positions, mesh.indices, kForward); }

TEST(ColladaMeshes, ComeInEveryKindOfPrimitive) {
  EXPECT_EQ(area_of(primitive("triangles", kSquare, "<p>0 1 2 0 2 3</p>")), 1);
  EXPECT_EQ(area_of(primitive("polylist", kSquare, "<vcount>4 3</vcount><p>0 1 2 3 0 1 2</p>")),
            1.5);
  EXPECT_EQ(area_of(primitive("polygons", kSquare, "<p>0 1 2 3</p><p>0 1 2</p>")), 1.5);
  EXPECT_EQ(area_of(primitive("tristrips", kSquare, "<p>0 1 3 2</p><p>0 1 3</p>")), 1.5);
  EXPECT_EQ(area_of(primitive("trifans", kSquare, "<p>0 1 2 3</p>")), 1);
  const Mesh lines = primitive("lines", kSquare, "<p>0 1 2 3</p>");
  EXPECT_EQ(lines.topology, Topology::kLines);
  EXPECT_EQ(lines.indices, std::vector<std::uint32_t>({0, 1, 2, 3}));
  EXPECT_EQ(primitive("linestrips", kSquare, "<p>0 1 2</p><p>3 0</p>").indices,
            std::vector<std::uint32_t>({0, 1, 1, 2, 3, 0}));
}

TEST(ColladaMeshes, MayBeConcaveAndHaveHoles) {
  EXPECT_EQ(area_of(primitive("polygons", "0 0 0  2 1 0  4 0 0  2 3 0", "<p>0 1 2 3</p>")), 4);
  const std::string points =
      fmt::format("{} -1 -1 0  5 -1 0  5 2 0  -1 2 0  3 0 0  4 0 0  4 1 0", kSquare);
  EXPECT_EQ(
      area_of(primitive("polygons", points, "<ph><p>4 5 6 7</p><h>0 1 2 3</h><h>10 9 8</h></ph>")),
      16.5);
}

TEST(ColladaMeshes, CoverRandomStarsWithHolesExactly) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const Quat plane = random.rotation();
    std::vector<Vec3> points;
    std::vector<std::vector<std::uint32_t>> loops;
    const auto add_star = [&](const Vec3& centre, float least, float most) {
      const int corners = 8 + random.below(20);
      std::vector<std::uint32_t>& loop = loops.emplace_back();
      for (int i = 0; i < corners; ++i) {
        loop.push_back(points.size());
        points.push_back(
            plane * (centre + random.uniform(least, most) * yaw_direction(2 * kPi * i / corners)));
      }
      float area = 0;
      for (int i = 0; i < corners; ++i) {
        area += glm::dot(glm::cross(points[loop[i]], points[loop[(i + 1) % corners]]), plane * kUp);
      }
      return area / 2;
    };
    float expected = add_star(Vec3(0), 4, 9);
    for (int hole = round % 5; hole > 0; --hole) {
      expected -= add_star(2.F * yaw_direction(kPi / 2 * hole), 0.2F, 1.3F);
    }
    std::vector<std::uint32_t> indices;
    triangulate(
        std::vector<Ring>(loops.begin(), loops.end()), points, [](std::size_t) {}, indices);
    ASSERT_NEAR(area_of(points, indices, plane * kUp), expected, 1e-2F) << round;
  }
}

TEST(ColladaMeshes, SkipExtraInputsAndShareOnlyEqualCorners) {
  const Mesh mesh =
      load(
          with_mesh(
              kSquare,
              source("n", "0 0 2  0 0 -1", 3) + source("c", "1 0.5 0", 3) +
                  fmt::format(
                      R"(<polylist count="2">{}<input semantic="TEXTANGENT" source="#none" offset="1"/>
         <input semantic="NORMAL" source="#n" offset="2"/><input semantic="COLOR" source="#c" offset="3"/>
         <input semantic="UNHEARD_OF" source="#none" offset="4"/><vcount>3 3</vcount>
         <p>0 9 0 0 9  1 9 0 0 9  2 9 0 0 9  0 8 0 0 8  2 9 1 0 9  3 9 -1 0 9</p></polylist>)",
                      kVertex)))
          .meshes.at(0);
  EXPECT_EQ(mesh.indices, std::vector<std::uint32_t>({0, 1, 2, 0, 3, 4}));
  EXPECT_EQ(mesh.normals, std::vector<Vec3>({kForward, kForward, kForward, -kForward, kForward}));
  EXPECT_TRUE(is_near(Vec3(mesh.colours.at(0)), {1, 0.214F, 0}, 1e-3F));
}

std::string with_material(std::string_view parameters, std::string_view shader,
                          std::string_view image = "") {
  return with_mesh(kSquare,
                   source("uv0", "0 0", 2) + source("uv1", "0.5 0.25", 2) +
                       fmt::format(R"(<triangles material="skin">{}
              <input semantic="TEXCOORD" source="#uv0" offset="1" set="0"/>
              <input semantic="TEXCOORD" source="#uv1" offset="1" set="1"/><p>0 0 1 0 2 0</p></triangles>)",
                                   kVertex),
                   fmt::format(R"(<library_images><image id="i">{}</image></library_images>
          <library_materials><material id="m" name="Skin"><instance_effect url="#e"/></material>
          </library_materials><library_effects><effect id="e"><profile_COMMON>{}<technique>
          <phong>{}</phong></technique></profile_COMMON></effect></library_effects>)",
                               image, parameters, shader));
}

constexpr std::string_view kTexture =
    "<diffuse><texture texture='sampler' texcoord='map'/></diffuse>";
constexpr std::string_view kSampler14 =
    "<newparam sid='surface'><surface><init_from>i</init_from></surface></newparam>"
    "<newparam sid='sampler'><sampler2D><source>surface</source></sampler2D></newparam>";
constexpr std::string_view kSampler15 =
    "<newparam sid='sampler'><sampler2D><instance_image url='#i'/></sampler2D></newparam>";

TEST(ColladaMaterials, HaveAColourAndAnOpacity) {
  const auto material = [](std::string_view shader) {
    return load(with_material("<newparam sid='red'><float4>1 0 0 1</float4></newparam>", shader))
        .materials.at(0);
  };
  EXPECT_EQ(material("<diffuse><color>0 1 0 1</color></diffuse>").colour, Vec4(0, 1, 0, 1));
  EXPECT_EQ(material("<diffuse><param ref='red'/></diffuse>").colour, Vec4(1, 0, 0, 1));
  const Material glass = material(
      "<transparent opaque='RGB_ZERO'><color>1 1 1 1</color></transparent>"
      "<transparency><float>0.75</float></transparency>");
  EXPECT_NEAR(glass.colour.a, 0.25F, 1e-5F);
  EXPECT_EQ(glass.alpha, Alpha::kBlend);
  const std::string faint =
      with_material("", "<transparent/><transparency><float>0.25</float></transparency>");
  EXPECT_EQ(load(replaced(faint, "<COLLADA>",
                          "<COLLADA><asset><contributor><authoring_tool>FBX COLLADA exporter"
                          "</authoring_tool></contributor></asset>"))
                .materials.at(0)
                .colour.a,
            0.75F);
  EXPECT_EQ(material("<transparent><color>0 0 0 0.5</color></transparent>").colour.a, 0.5F);
  EXPECT_EQ(material("<transparency><float>0</float></transparency>").alpha, Alpha::kOpaque);
}

TEST(ColladaMaterials, FindTheirTextureInBothVersions) {
  const Bytes png = white_png();
  const Scratch scratch;
  scratch.write("my skin.png", std::string(png.begin(), png.end()));
  std::string hex;
  for (const std::uint8_t byte : png) hex += fmt::format("{:02X}\n", byte);
  for (const std::string& text :
       {with_material(kSampler14, kTexture, "<init_from>my%20skin.png</init_from>"),
        with_material(kSampler14, kTexture, "<init_from>file:///C:\\art\\my skin.png</init_from>"),
        with_material(kSampler14, kTexture, "<data>" + hex + "</data>"),
        with_material(kSampler15, kTexture, "<init_from><ref>./my%20skin.png</ref></init_from>"),
        with_material(kSampler15, kTexture,
                      "<init_from><hex format='PNG'>" + hex + "</hex></init_from>")}) {
    Warnings warnings;
    const Model model = read_collada(scratch.write("a.dae", text), warnings);
    EXPECT_EQ(warnings, Warnings());
    EXPECT_EQ(model.images.at(model.materials.at(0).image).bytes, png);
    EXPECT_EQ(model.materials[0].colour, Vec4(1));
    EXPECT_EQ(model.meshes[0].uvs.at(0), Vec2(0.5F, 0.75F));
  }
}

TEST(ColladaMaterials, DoWithoutATextureThatIsMissingRemoteOrNoImage) {
  for (const char* url : {"gone.png", "https://example.invalid/a.png", "test.dae"}) {
    const Model model = load_with_warning(
        with_material(kSampler14, kTexture, fmt::format("<init_from>{}</init_from>", url)), url);
    EXPECT_TRUE(model.images.empty());
    EXPECT_EQ(model.materials.at(0).image, -1);
  }
}

}  // namespace
}  // namespace limber::test
