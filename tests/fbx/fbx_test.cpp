#include <array>

#include "authoring/assets/posing.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/images/images.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

using test::fails_with;
using test::is_near;
using test::mentions;

constexpr double kTicksPerSecond = 46'186'158'000.0;
constexpr int kLayer = 91;
constexpr std::string_view kOneMaterial = R"(
LayerElementMaterial: 0 {
  MappingInformationType: "AllSame"
  ReferenceInformationType: "IndexToDirect"
  Materials: *1 {
    a: 0
  }
}
Layer: 0 {
  LayerElement:  {
    Type: "LayerElementMaterial"
    TypedIndex: 0
  }
}
)";

std::string array(std::string_view name, const std::vector<double>& numbers) {
  std::string list;
  for (const double number : numbers)
    list += fmt::format("{}{:.17g}", list.empty() ? "" : ",", number);
  return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, numbers.size(), list);
}

std::string vector_property(std::string_view name, const Vec3& v) {
  return fmt::format("P: \"{}\", \"Vector3D\", \"Vector\", \"\",{},{},{}\n", name, v.x, v.y, v.z);
}

std::string number_property(std::string_view name, double number) {
  return fmt::format("P: \"{}\", \"Number\", \"\", \"\",{:.17g}\n", name, number);
}

std::string properties(std::string_view lines) {
  return fmt::format("Properties70:  {{\n{}}}\n", lines);
}

/// Writes text FBX: by default in centimetres and Y up, with a header that says 30 frames a second.
class Fbx : public ::testing::Test {
 protected:
  Fbx() { add_take(); }

  void add_take(double seconds = 0) {
    add("AnimationStack", 90, "Walk", "",
        properties(number_property("LocalStop", seconds * kTicksPerSecond)), -1);
    add("AnimationLayer", kLayer, "Base", "", "", 90);
  }

  void connect(int part, int owner, std::string_view property = {}) {
    connections += property.empty()
                       ? fmt::format("C: \"OO\",{},{}\n", part, owner)
                       : fmt::format("C: \"OP\",{},{}, \"{}\"\n", part, owner, property);
  }

  void add(std::string_view type, int id, std::string_view name, std::string_view kind,
           std::string_view body, int owner) {
    objects +=
        fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}}}\n", type, id, name, kind, body);
    if (owner >= 0) connect(id, owner);
  }

  void add_joint(int id, std::string_view name, int parent, std::string_view lines = {}) {
    add("Model", id, name, "LimbNode", "Version: 232\n" + properties(lines), parent);
  }

  /// An arm, 1, whose hand, 2, is a metre along X.
  void add_arm(std::string_view lines = {}) {
    add_joint(1, "Upper Arm", 0, lines);
    add_joint(2, "Hand", 1, vector_property("Lcl Translation", {100, 0, 0}));
  }

  /// A square, 11, on the node 10.
  void add_square(std::string_view lines = {}, const std::vector<double>& corners = {0, 1, 2, -4}) {
    add("Model", 10, "Body", "Mesh", "Version: 232\n" + properties(lines), 0);
    add("Geometry", 11, "", "Mesh",
        array("Vertices", {0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0}) +
            array("PolygonVertexIndex", corners) + std::string(kOneMaterial),
        10);
  }

  /// Binds the square's corner (1, 1) to a joint that was `x` centimetres along X.
  void skin_corner_to(int joint, double x) {
    add("Deformer", 20, "", "Skin", "", 11);
    add("Deformer", 21, "", "Cluster",
        array("Indexes", {2}) + array("Weights", {0.4}) +
            array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, 0, 0, 1}),
        20);
    connect(joint, 21);
  }

  /// A blend shape channel, 31, on the square.
  void add_channel(std::string_view body) {
    add("Deformer", 30, "", "BlendShape", "", 11);
    add("Deformer", 31, "smile", "BlendShapeChannel", body, 30);
  }

  void animate(int target, std::string_view property, std::string_view axis,
               std::vector<double> times, const std::vector<double>& values,
               const std::string& tangents = {}, int layer = kLayer) {
    for (double& time : times) time = std::round(time * kTicksPerSecond);
    const int group = next_id++;
    const int curve = next_id++;
    add("AnimationCurveNode", group, "", "", "", layer);
    add("AnimationCurve", curve, "", "",
        array("KeyTime", times) + array("KeyValueFloat", values) + tangents, -1);
    connect(group, target, property);
    connect(curve, group, axis);
  }

  Path write() {
    return scratch.write(
        "hero.fbx",
        fmt::format("; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\nFBXHeaderVersion: "
                    "1003\nFBXVersion: {}\n}}\n"
                    "GlobalSettings:  {{\n{}}}\n"
                    "Definitions:  {{\nObjectType: \"Model\" {{\nPropertyTemplate: \"FbxNode\" "
                    "{{\n{}}}\n}}\n}}\n"
                    "Objects:  {{\n{}}}\nConnections:  {{\n{}}}\n",
                    version, properties(settings + number_property("TimeMode", 6)),
                    properties(node_defaults), objects, connections));
  }

  Model read() { return read_model(write(), warnings); }

  Vec3 hand_at(std::optional<double> time = {}) {
    const Model model = read();
    ModelPose pose = rest_pose(model);
    if (time) sample(model.animations.at(0), *time, pose);
    return world_matrices(model.skeleton, pose.local).at(model.skeleton.find("Hand"))[3];
  }

  std::vector<Vec3> corners_at(double time) {
    const Model model = read();
    ModelPose pose = rest_pose(model);
    sample(model.animations.at(0), time, pose);
    return posed_vertices(model.meshes.at(0), world_matrices(model.skeleton, pose.local),
                          pose.morph_weights[0])
        .positions;
  }

  ::testing::AssertionResult is_refused(std::string_view cause) {
    return fails_with([&] { read(); }, {"hero.fbx", cause});
  }

  test::Scratch scratch;
  Warnings warnings;
  int version = 7400;
  int next_id = 100;
  std::string settings;
  std::string node_defaults;
  std::string objects;
  std::string connections;
};

TEST_F(Fbx, TextAndBinaryGiveTheSameSkinAndClip) {
  for (const char* name : {"fbx/arm_text.fbx", "fbx/arm_binary.fbx"}) {
    const Model model = read_model(test::fixture(name), warnings);
    ModelPose pose = rest_pose(model);
    sample(model.animations.at(0), 1, pose);
    const Bounds bounds = posed_bounds(model, pose, Meshes::kSkinned).value();
    EXPECT_TRUE(is_near(bounds.min, {-1, 0, 0})) << name;
    EXPECT_TRUE(is_near(bounds.max, {0.15F, 1.05F, 0})) << name;
  }
}

TEST_F(Fbx, ConvertsInchesAndZUp) {
  settings = number_property("UnitScaleFactor", 2.54) + number_property("UpAxis", 2);
  add_arm(vector_property("Lcl Translation", {0, -10, 50}));
  EXPECT_TRUE(is_near(hand_at(), {2.54F, 1.27F, 0.254F}));
}

TEST_F(Fbx, TurnsAboutItsPivotWithNoHelperNodes) {
  add_arm(vector_property("RotationPivot", {50, 0, 0}) +
          vector_property("RotationOffset", {0, 0, 100}));
  animate(1, "Lcl Rotation", "d|Z", {0, 1}, {0, 90});
  EXPECT_EQ(read().skeleton.size(), 2);
  EXPECT_TRUE(is_near(hand_at(), {1, 0, 1}));
  EXPECT_TRUE(is_near(hand_at(1), {0.5F, 0.5F, 1}));
  EXPECT_TRUE(is_near(hand_at(0.5), {0.5F + std::sqrt(0.125F), std::sqrt(0.125F), 1}));
}

TEST_F(Fbx, AppliesPreRotationAndUndoesPostRotation) {
  add_arm(vector_property("PreRotation", {90, 0, 0}) + vector_property("PostRotation", {0, 0, 90}));
  animate(1, "Lcl Rotation", "d|Z", {0, 1}, {0, 90});
  EXPECT_TRUE(is_near(hand_at(), {0, 0, -1}));
  EXPECT_TRUE(is_near(hand_at(1), {1, 0, 0}));
}

TEST_F(Fbx, HonoursTheRotationOrder) {
  add_arm(vector_property("Lcl Rotation", {90, 0, 90}) + number_property("RotationOrder", 5));
  EXPECT_TRUE(is_near(hand_at(), {0, 0, 1}));
}

TEST_F(Fbx, IgnoresARotationSpaceThatIsSwitchedOff) {
  node_defaults = number_property("RotationActive", 0);
  add_arm(vector_property("Lcl Rotation", {90, 0, 90}) + number_property("RotationOrder", 5) +
          vector_property("PreRotation", {0, 0, 90}));
  EXPECT_TRUE(is_near(hand_at(), {0, 1, 0}));
}

TEST_F(Fbx, CompensatesForAParentsScale) {
  add_joint(1, "Arm", 0, vector_property("Lcl Scaling", Vec3(2)));
  add_joint(2, "Wrist", 1,
            vector_property("Lcl Translation", {100, 0, 0}) + number_property("InheritType", 2));
  add_joint(3, "Hand", 2, vector_property("Lcl Translation", {100, 0, 0}));
  animate(1, "Lcl Scaling", "d|X", {0, 1}, {2, 4});
  EXPECT_TRUE(is_near(hand_at(), {3, 0, 0}));
  EXPECT_TRUE(is_near(hand_at(1), {5, 0, 0}));
}

TEST_F(Fbx, AStretchedArmDoesNotShearItsBentForearm) {
  // By InheritType: the forearm, which points up, grows threefold along itself, across, or not.
  const std::array<Vec3, 3> skinned_corners{{{2, 3, 0}, {0, 1, 0}, {2, 1, 0}}};
  for (int type = 0; type < 3; ++type) {
    objects = connections = "";
    add_take();
    add_joint(1, "Arm", 0);
    add_joint(2, "Forearm", 1,
              vector_property("Lcl Translation", {100, 0, 0}) +
                  vector_property("Lcl Rotation", {0, 0, 90}) +
                  number_property("InheritType", type));
    add_joint(3, "Hand", 2, vector_property("Lcl Translation", {100, 0, 0}));
    add_square();
    skin_corner_to(2, 0);
    animate(1, "Lcl Scaling", "d|X", {0, 1}, {1, 3});
    EXPECT_TRUE(is_near(hand_at(), {1, 1, 0})) << type;
    EXPECT_TRUE(is_near(hand_at(0.5), {2, type == 0 ? 2 : 1, 0})) << type;
    EXPECT_TRUE(is_near(corners_at(1)[2], skinned_corners[type])) << type;
    EXPECT_TRUE(is_near(corners_at(1)[1], {1, 0, 0})) << type;
  }
}

TEST_F(Fbx, ScalingPassesDownByAxisWhereTheTemplateSaysSo) {
  node_defaults = number_property("InheritType", 0);
  const std::string bent =
      vector_property("Lcl Translation", {100, 0, 0}) + vector_property("Lcl Rotation", {0, 0, 90});
  add_joint(1, "Shoulder", 0, vector_property("Lcl Scaling", {2, 1, 1}));
  add_joint(2, "Arm", 1, bent + vector_property("Lcl Scaling", {3, 1, 1}));
  add_joint(3, "Forearm", 2, bent + number_property("InheritType", 2));
  add_joint(4, "Hand", 3, bent);
  EXPECT_TRUE(is_near(hand_at(), {0, 6, 0}));
}

TEST_F(Fbx, AddsNoNodeUnderAnEvenScale) {
  node_defaults = number_property("InheritType", 2);
  add_arm(vector_property("Lcl Scaling", {2, 2.00001F, 2}));
  EXPECT_EQ(read().skeleton.size(), 2);
}

TEST_F(Fbx, TakesItsRateFromTheKeysAndNotTheHeader) {
  add_arm();
  std::vector<double> times;
  for (int frame = 0; frame <= 60; ++frame) times.push_back(2 + frame / 60.0);
  animate(1, "Lcl Translation", "d|Y", times, times);
  const std::vector<Take> takes = read_takes(write(), warnings);
  ASSERT_EQ(takes.size(), 1);
  EXPECT_EQ(takes[0].clip.rate(), 60);
  EXPECT_EQ(takes[0].clip.frames(), 61);
  EXPECT_TRUE(is_near(hand_at(2.5), {1, 0.025F, 0}));
}

TEST_F(Fbx, FollowsEasedSteppedAndSpinningKeys) {
  const auto flagged = [](double flags) {
    return array("KeyAttrFlags", {flags}) + array("KeyAttrDataFloat", {0, 0, 0, 0}) +
           array("KeyAttrRefCount", {2});
  };
  add_arm();
  animate(1, "Lcl Translation", "d|Y", {0, 1}, {0, 100}, flagged(0x408));
  animate(1, "Lcl Translation", "d|Z", {0, 1}, {0, 100}, flagged(0x2));
  animate(1, "Lcl Rotation", "d|Y", {0, 1}, {0, 720});
  EXPECT_TRUE(is_near(hand_at(0.25), {-1, 0.15625F, 0}));
  EXPECT_TRUE(is_near(hand_at(1), {1, 1, 1}));
}

TEST_F(Fbx, CarriesCurvesOnToTheEndsOfTheirTake) {
  struct Case {
    char type;
    int cycles;
    float early;  // At 0.25 s.
    float late;   // At 4.25 s.
  };
  for (const auto [type, cycles, early, late] : {Case{'C', -1, 0, 1},
                                                 {'K', -1, -1.75F, 2.25F},
                                                 {'R', -1, 0.25F, 0.25F},
                                                 {'A', -1, -1.75F, 2.25F},
                                                 {'A', 1, -1, 2},
                                                 {'M', -1, 0.25F, 0.25F},
                                                 {'M', 1, 1, 0}}) {
    objects = connections = "";
    add_take(4.5);
    add_arm();
    animate(1, "Lcl Translation", "d|Y", {2, 3}, {0, 100},
            fmt::format("Pre-Extrapolation: {0}Post-Extrapolation: {0}",
                        fmt::format("{{\nType: {}\nRepetition: {}\n}}\n", type, cycles)));
    EXPECT_TRUE(is_near(hand_at(0.25), {1, early, 0})) << type << cycles;
    EXPECT_TRUE(is_near(hand_at(4.25), {1, late, 0})) << type << cycles;
    EXPECT_LE(time_range(read().animations.at(0)).end, 4.5);
  }
}

TEST_F(Fbx, CutsTakesThatShareATimelineAndReportsLayers) {
  add_arm();
  add("AnimationStack", 80, "Run", "",
      properties(number_property("LocalStart", kTicksPerSecond) +
                 number_property("LocalStop", 2 * kTicksPerSecond)),
      -1);
  add("AnimationLayer", 81, "Base", "", "", 80);
  add("AnimationLayer", 82, "Limp", "", "", 80);
  for (const int layer : {81, 82})
    animate(1, "Lcl Translation", "d|Y", {0, 4}, {0, 400}, {}, layer);
  const TimeRange range = time_range(clip_named(read(), "Run"));
  EXPECT_EQ(range.start, 1);
  EXPECT_EQ(range.end, 2);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(mentions(warnings[0], {"Limp", "bake"}));
}

TEST_F(Fbx, GeometryOffsetsMoveTheMeshAndNotItsChildren) {
  add_square(vector_property("GeometricTranslation", {0, 0, 300}));
  add_joint(2, "Hand", 10);
  const Mesh mesh = read().meshes.at(0);
  EXPECT_EQ(mesh.indices.size(), 6);
  EXPECT_TRUE(is_near(mesh.positions.at(2), {1, 1, 3}));
  EXPECT_TRUE(is_near(hand_at(), Vec3(0)));
}

TEST_F(Fbx, SkinsOverABlendShapeThatHasNoNormals) {
  add_arm();
  add_square({}, {0, 1, -3, 0, 2, -4});
  skin_corner_to(2, 100);
  add_channel("DeformPercent: 25\n");
  add("Geometry", 32, "", "Shape", array("Indexes", {2}) + array("Vertices", {0, 0, 400}), 31);
  animate(31, "DeformPercent", "d|DeformPercent", {0, 1}, {0, 100});
  animate(2, "Lcl Translation", "d|Y", {0, 1}, {0, 100});

  const Model model = read();
  const Mesh& mesh = model.meshes.at(0);
  ASSERT_EQ(mesh.positions.size(), 4);
  EXPECT_EQ(mesh.morphs.at(0).name, "smile");
  EXPECT_FLOAT_EQ(mesh.morphs.at(0).weight, 0.25F);
  EXPECT_TRUE(is_near(corners_at(0.5)[2], {1, 1.5F, 2}));
  EXPECT_TRUE(is_near(corners_at(0.5)[1], {1, 0, 0}));
}

TEST_F(Fbx, AChannelPassesThroughItsInBetweensAndOvershoots) {
  add_square();
  add_channel(array("FullWeights", {50, 100}));
  add("Geometry", 32, "", "Shape", array("Indexes", {0}) + array("Vertices", {100, 0, 0}), 31);
  add("Geometry", 33, "", "Shape", array("Indexes", {0}) + array("Vertices", {0, 0, 100}), 31);
  animate(31, "DeformPercent", "d|DeformPercent", {0, 2}, {-50, 150});
  EXPECT_TRUE(is_near(corners_at(0)[0], {-1, 0, 0}));
  EXPECT_TRUE(is_near(corners_at(1.25)[0], {0.5F, 0, 0.5F}));
  EXPECT_TRUE(is_near(corners_at(2)[0], {-1, 0, 2}));
}

TEST_F(Fbx, MasksAShapeByItsVertexGroup) {
  add_square();
  add_channel(array("FullWeights", {25, 100}));
  add("Geometry", 32, "", "Shape",
      array("Indexes", {0, 1}) + array("Vertices", {0, 0, 400, 0, 0, 400}), 31);
  animate(31, "DeformPercent", "d|DeformPercent", {0, 1}, {0, 100});
  EXPECT_TRUE(is_near(corners_at(1)[0], {0, 0, 1}));
  EXPECT_TRUE(is_near(corners_at(1)[1], {1, 0, 4}));
}

TEST_F(Fbx, FindsTexturesEmbeddedOrBesideTheFile) {
  add_square();
  add("Material", 40, "Skin", "", "ShadingModel: \"phong\"\n", 10);
  add("Texture", 41, "", "", "RelativeFilename: \"D:\\art\\skin.tga\"\n", -1);
  connect(41, 40, "DiffuseColor");
  EXPECT_TRUE(read().images.empty());
  EXPECT_TRUE(mentions(warnings.at(0), {"skin.tga", "not found"}));

  const Bytes png = white_png();
  scratch.write("skin.tga", std::string(png.begin(), png.end()));
  EXPECT_EQ(read().images.at(0).bytes, png);

  add("Video", 42, "", "Clip",
      "RelativeFilename: \"D:\\art\\skin.tga\"\nContent: ,\n \"AAACAAAAAAAAAAAAAQABABgAAAD/\"\n",
      41);
  EXPECT_EQ(read().images.at(0).bytes.size(), 21);
  objects.replace(objects.find("AAD/"), 4, "A=*");
  EXPECT_TRUE(is_refused("damaged"));
}

TEST_F(Fbx, SpreadsLayersOverCornersAndSplitsByMaterial) {
  const auto layer = [](std::string_view kind, std::string_view mapping, std::string_view reference,
                        const std::string& arrays) {
    return fmt::format(
        "LayerElement{}: 0 {{\nMappingInformationType: \"{}\"\nReferenceInformationType: "
        "\"{}\"\n{}}}\n",
        kind, mapping, reference, arrays);
  };
  add("Model", 10, "Body", "Mesh", "", 0);
  add("Geometry", 11, "", "Mesh",
      array("Vertices", {0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0, 0, 0, 100}) +
          array("PolygonVertexIndex", {0, 1, -3, 0, 2, -4, 0, 3, -5}) +
          layer("Material", "ByPolygon", "IndexToDirect", array("Materials", {1, 1, 0})) +
          layer("Normal", "ByPolygon", "Direct", array("Normals", {0, 0, 1, 0, 0, 1, 1, 0, 0})) +
          layer("Color", "ByVertice", "Direct",
                array("Colors", {1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1})) +
          layer("UV", "ByPolygonVertex", "IndexToDirect",
                array("UV", {0, 0, 0.5, 0.25}) + array("UVIndex", {0, 1, 0, 0, 1, 0, 0, 0, -1})),
      10);
  add("Material", 40, "Side", "", properties(vector_property("DiffuseColor", {1, 0, 0})), 10);
  add("Material", 41, "Front", "", "", 10);
  const Model model = read();
  ASSERT_EQ(model.meshes.size(), 2);
  EXPECT_TRUE(is_near(Vec3(model.materials.at(model.meshes[0].material).colour), {1, 0, 0}));
  EXPECT_TRUE(is_near(model.meshes[0].normals[2], kLeft));
  const Mesh& front = model.meshes[1];
  EXPECT_EQ(model.materials.at(front.material).name, "Front");
  // Point 0 is shared, and point 2 has two texture coordinates.
  EXPECT_EQ(front.indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 3, 4}));
  EXPECT_EQ(front.uvs[3], Vec2(0.5F, 0.75F));
  EXPECT_EQ(front.colours[3], Vec4(0, 0, 1, 1));
  EXPECT_TRUE(is_near(front.positions[3], {1, 1, 0}));
}

TEST_F(Fbx, RefusesCyclesAndExtremeNesting) {
  add_joint(1, "A", 2);
  add_joint(2, "B", 1);
  EXPECT_TRUE(is_refused("cycle"));
  objects = connections = "";
  for (int id = 1; id < 1100; ++id) add_joint(id, "J", id - 1);
  EXPECT_TRUE(is_refused("1000 deep"));
  for (int depth = 0; depth < 100'000; ++depth) objects += "A: {";
  EXPECT_TRUE(is_refused("nested"));
}

TEST_F(Fbx, RefusesIndicesCountsAndNumbersThatLie) {
  add_square();
  const std::string sound = objects;
  const auto refuses = [&](std::string_view from, std::string_view to, std::string_view cause) {
    objects = sound;
    objects.replace(objects.find(from), from.size(), to);
    return is_refused(cause);
  };
  EXPECT_TRUE(refuses("2,-4", "7,-4", "vertex 7"));
  EXPECT_TRUE(refuses("2,-4", "2,3", "unfinished polygon"));
  EXPECT_TRUE(refuses("*12", "*2000000000", "claims"));
  EXPECT_TRUE(refuses("100", "nan", "finite"));
  EXPECT_TRUE(refuses("Geometry: 11", "Geometry: 10", "number of another"));
  objects = sound;
  version = 6100;
  EXPECT_TRUE(is_refused("FBX 2011"));
}

TEST_F(Fbx, OrdinaryTestModelsLoadAndCutOnesAreRefused) {
  const Path models = "/usr/share/assimp/models/FBX";
  if (!std::filesystem::exists(models)) GTEST_SKIP() << "install assimp-testmodels";
  int loaded = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(models)) {
    if (!is_motion_file(entry.path())) continue;
    if (entry.path().filename() == "transparentTest.fbx") {  // Its zero bytes have become spaces.
      EXPECT_THROW(read_model(entry.path(), warnings), Error);
      continue;
    }
    EXPECT_FALSE(read_model(entry.path(), warnings).meshes.empty()) << entry.path();
    ++loaded;
  }
  EXPECT_GE(loaded, 18);
  const std::string whole = read_file(models / "box.fbx");
  for (std::size_t size = 0; size < whole.size() / 2; size += 211) {
    const Path cut = scratch.write("cut.fbx", whole.substr(0, size));
    EXPECT_TRUE(fails_with([&] { read_model(cut, warnings); }, {"cut.fbx"})) << size;
  }
}

TEST_F(Fbx, ARealCaptureIsKeyedFasterThanItsHeaderSays) {
  SKIP_WITHOUT_REAL_DATA();
  const std::vector<Take> takes =
      read_takes(test::real_data("mocap/exporters/RunPivotTurn1.fbx"), warnings);
  EXPECT_EQ(takes.at(0).clip.rate(), 60);
}

}  // namespace
}  // namespace limber
