// Nodes, skins and faulty files.

#include "tests/collada/documents.h"

namespace limber::test {
namespace {

void expect_arm(const Model& model) {
  EXPECT_TRUE(is_near(point_at(model, "Hand", 0), {0, 2, 0}));
  EXPECT_TRUE(is_near(point_at(model, "Hand", 1), {1, 1, 0}));
  const std::vector<Vec3> bent = vertices_at(model, 1);
  ASSERT_EQ(bent.size(), 3U);
  EXPECT_TRUE(is_near(bent[0], {0, 0, 0}));
  EXPECT_TRUE(is_near(bent[1], {0.05F, 0.95F, 0}));
  EXPECT_TRUE(is_near(bent[2], {1, 1, 0}));
}

TEST(ColladaNodes, WarnsOfALocalUnitAndOfACyclingSampler) {
  load(document(R"(<node id="a"><asset><unit meter="1"/></asset></node>)"));
  load_with_warning(document(R"(<node id="a"><asset><unit meter="0.01"/></asset></node>)"),
                    "unit or up axis of 'a'");
  load_with_warning(arm({{"<sampler ", R"(<sampler post_behavior="CYCLE" )"}}),
                    "post_behavior 'CYCLE'");
}

TEST(ColladaNodes, AreInMetresWithYUp) {
  const Model model = load(arm());
  expect_arm(model);
  EXPECT_EQ(model.is_joint, std::vector<bool>({false, true, true, true, false}));
  EXPECT_TRUE(is_near(point_at(model, "camera"), {0, 0, 5}));
  EXPECT_TRUE(is_near(point_at(load(arm({{"Z_UP", "Y_UP"}})), "camera"), {0, -5, 0}));
  EXPECT_TRUE(is_near(point_at(load(arm({{"Z_UP", "X_UP"}})), "camera"), {5, 0, 0}));
}

TEST(ColladaNodes, ApplyEveryTransformElementInOrder) {
  const auto image_of = [](std::string_view steps, const Vec3& point) {
    return point_at(load(document(fmt::format("<node id='n'>{}</node>", steps))), "n", 0, point);
  };
  EXPECT_TRUE(is_near(image_of("<rotate>0 0 2 90</rotate><translate>1 0 0</translate>"
                               "<scale>2 3 -4</scale>",
                               {1, 1, 1}),
                      {-3, 3, -4}));
  EXPECT_TRUE(
      is_near(image_of("<matrix>0 -1 0 5 1 0 0 6 0 0 1 7 0 0 0 1</matrix>", kLeft), {5, 7, 7}));
  EXPECT_TRUE(is_near(image_of("<lookat>2 0 0 5 0 0 0 1 0</lookat>", {0, 1, -1}), {3, 1, 0}));
  EXPECT_TRUE(is_near(image_of("<skew>45 0 1 0 1 0 0</skew>", {1, 2, 3}), {3, 2, 3}));
  EXPECT_TRUE(is_near(image_of("<rotate>0 0 0 30</rotate>", {1, 2, 3}), {1, 2, 3}));
}

TEST(ColladaNodes, KeepAnyShearExactly) {
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    const Mat3 rows(random.vector(), random.vector(), random.vector());
    std::string numbers;
    for (int i = 0; i < 3; ++i)
      numbers += fmt::format("{} {} {} 0 ", rows[i].x, rows[i].y, rows[i].z);
    const Model model = load(document(fmt::format(
        "<node><matrix>{}0 0 0 1</matrix><node id='n'><translate>1 2 3</translate></node></node>",
        numbers)));
    EXPECT_TRUE(is_near(point_at(model, "n"), Vec3(1, 2, 3) * rows, 1e-4F));
  }
}

TEST(ColladaNodes, AreInstancedFromLibraries) {
  const Model model = load(document(
      R"(<node><translate>1 0 0</translate><instance_node url="#a%20lamp"/></node>
         <node><translate>2 0 0</translate><instance_node url="#a%20lamp"/></node>)",
      R"(<library_nodes><node id="a lamp"><translate>0 3 0</translate></node></library_nodes>)"));
  const Pose world = to_world(model.skeleton, model.skeleton.rest_pose());
  ASSERT_EQ(world.size(), 4U);
  EXPECT_TRUE(is_near(world[1].position, {1, 3, 0}));
  EXPECT_TRUE(is_near(world[3].position, {2, 3, 0}));
}

TEST(ColladaSkins, NameTheirJointsBySidIdOrName) {
  const std::string names = "upper-sid lower-sid";
  expect_arm(load(arm({{names, "upper-id lower-id"}})));
  expect_arm(load(arm({{names, "Shoulder Elbow"}})));
  expect_arm(load(arm({{names, "upper-id lower-id"}, {"Name_array", "IDREF_array"}})));
  expect_arm(
      load(arm({{names, "upper-id/upper-sid ./lower-sid"}, {"Name_array", "SIDREF_array"}})));
}

TEST(ColladaSkins, AllowSpacesAndEscapesInIds) {
  expect_arm(load(arm({{"upper-sid", "Bip01 L Upper"}, {"lower-sid", "Bip01 L Upper Arm"}})));
  expect_arm(load(arm({{"\"lower-sid", "\"lower sid"}, {"lower-sid", "lower%20sid"}})));
  expect_arm(load(arm({{"\"lower-sid", "\"lower sid"}, {"lower-sid", "lower_sid"}})));
  expect_arm(load(arm({{"lower-", "a&amp;b."}, {"sleeve", "my sleeve"}})));
}

TEST(ColladaFiles, LoadAsEditorsAndExportersSaveThem) {
  expect_arm(load(arm({{"<v>", "<v>\n\t "}, {"0 0", "0\t\n0"}, {"-sid lower", "-sid\n\tlower"}})));
  expect_arm(load("\xEF\xBB\xBF" + arm({{"\n", "\r\n"}})));
  expect_arm(load(arm({{"0.01", "0,01"}, {"0.5", "0,5"}})));
  expect_arm(load(arm({{"10 0 100", "1E+1 <!-- elbow --> 1e-60 <![CDATA[+100.]]>"}})));
  std::string wide = "\xFF\xFE";
  for (const char c : arm({{"utf-8", "utf-16"}})) wide += {c, '\0'};
  expect_arm(load(wide));
}

TEST(ColladaSkins, NeedNoSkeletonElement) {
  const std::string skeleton = "<skeleton>#upper-id</skeleton>";
  expect_arm(load(arm({{skeleton, ""}})));
  expect_arm(load(arm({{skeleton, "<skeleton>#nowhere</skeleton>"}})));
  expect_arm(load(arm({{skeleton, repeated("<skeleton>#lower-id</skeleton>", 9)}})));
}

TEST(ColladaSkins, TakeTheJointsBelowTheirOwnSkeleton) {
  expect_arm(load(arm({{"<node id=\"camera\">", R"(<node sid="upper-sid" type="JOINT">
      <translate>900 0 0</translate><node sid="lower-sid" type="JOINT"/></node><node>)"}})));
}

TEST(ColladaSkins, FollowPlainNodesBetweenJoints) {
  expect_arm(load(
      arm({{"<node id=\"lower-id\"", "<node><translate>0 0 40</translate><node id=\"lower-id\""},
           {"\"move\">0 0 100", "\"move\">0 0 60"},
           {"<node id=\"holder\">", "</node><node><translate>7 7 7</translate>"}})));
}

TEST(ColladaSkins, ApplyTheBindShapeAndANodePoseThatIsNotTheBindPose) {
  const Model model =
      load(arm({{"matrix>1 0 0 0 0 1 0 0 0 0 1 0", "matrix>1 0 0 0 0 1 0 0 0 0 2 -200"},
                {"0 0 0 10 0 100 0 0 200", "0 0 100 10 0 150 0 0 200"},
                {"0 1 0 0</rotate>", "0 1 0 90</rotate>"}}));
  expect_arm(model);
  const Bounds rest = posed_bounds(model, rest_pose(model), Meshes::kSkinned).value_or(Bounds());
  EXPECT_TRUE(is_near(rest.max, {1, 1, 0}));
}

TEST(ColladaSkins, KeepEightWeightsAndNormaliseThem) {
  std::string nodes;
  for (int i = 0; i < 8; ++i)
    nodes += fmt::format("<node sid='j{}'><translate>{}00 0 0</translate></node>", i, i);
  const Model model =
      load(arm({{"<node id=\"camera\">", nodes + "<node>"},
                {"upper-sid lower-sid", "j0 j1 j2 j3 j4 j5 j6 j7"},
                {"count=\"2\">j0", ">j0"},
                {"count=\"32\">", ">" + repeated("1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 ", 6)},
                {"1 -100", "1 0"},
                {"count=\"2\" stride", "stride"},
                {"1 2 1<", "8 0 1<"},
                {"0 0 0 1 1 1 1 0", "0 1 1 1 2 1 3 1 4 1 5 1 6 1 7 1 -1 0"}}));
  const std::vector<Vec3> vertices = vertices_at(model, 0);
  EXPECT_TRUE(is_near(vertices[0], {3.5F, 0, 0}));
  EXPECT_TRUE(is_near(vertices[1], {0.1F, 1, 0})) << "no weight";
  EXPECT_TRUE(is_near(vertices[2], {0, 2, 0})) << "joint -1";
  EXPECT_TRUE(model.is_joint[7]);
}

TEST(ColladaSkins, LieOverMorphs) {
  for (const auto& [method, points] :
       Edits{{"NORMALIZED", "0 0 0 10 0 100 0 0 300"}, {"RELATIVE", "0 0 0 0 0 0 0 0 100"}}) {
    const Model model = load(
        arm({{"<skin source=\"#sleeve", "<skin source=\"#morph"},
             {"</library_geometries>",
              "<geometry id='g' name='Long'><mesh>" + source("p", points, 3) +
                  "<vertices><input semantic='POSITION' source='#p'/></vertices></mesh></geometry>"
                  "</library_geometries>"},
             {"</library_controllers>",
              "<controller id='morph'><morph source='#sleeve' method='" + method +
                  "'><source id='t'><IDREF_array>g</IDREF_array></source>" + source("w", "0.25") +
                  "<targets><input semantic='MORPH_TARGET' source='#t'/>"
                  "<input semantic='MORPH_WEIGHT' source='#w'/></targets></morph></controller>"
                  "</library_controllers>"},
             {"</animation>",
              "<sampler id='m'><input semantic='INPUT' source='#times'/>"
              "<input semantic='OUTPUT' source='#times'/></sampler>"
              "<channel source='#m' target='w(0)'/></animation>"}}));
    EXPECT_EQ(model.meshes[0].morphs.at(0).name, "Long");
    EXPECT_EQ(model.meshes[0].morphs[0].weight, 0.25F);
    EXPECT_TRUE(is_near(vertices_at(model, 0)[2], {0, 2, 0}));
    EXPECT_TRUE(is_near(vertices_at(model, 1)[2], {2, 1, 0}));
  }
}

TEST(ColladaFiles, LoadWhatIsThereWithAWarning) {
  expect_arm(
      load_with_warning(arm({{"id=\"scene\"", "id=\"\""}, {"#scene", "#"}}), "first is used"));
  expect_arm(load_with_warning(arm({{"count=\"9\"", "count=\"3\""}}), "holds 9 numbers"));
  const Model bare = load_with_warning(arm({{"#sleeve", "other.dae#sleeve"}}), "not in this file");
  EXPECT_TRUE(bare.meshes.empty());
  EXPECT_TRUE(is_near(point_at(bare, "Hand", 1), {1, 1, 0}));
  const Model stiff = load_with_warning(arm({{" lower-sid<", " gone<"}}), "'gone'");
  EXPECT_TRUE(is_near(vertices_at(stiff, 1)[2], {0, 2, 0}));
  EXPECT_TRUE(
      load_with_warning(arm({{"turn.ANGLE", "visibility"}}), "visibility").animations.empty());
}

TEST(ColladaFiles, NameTheLineOfEachFault) {
  const auto edited = [](const char* from, const char* to) { return arm({{from, to}}); };
  EXPECT_TRUE(is_refused(edited("1 -100", "1 NaN"), "line 25", "'NaN'"));
  EXPECT_TRUE(is_refused(edited("0 -500 0", "0 1e99 0"), "line 50", "finite"));
  EXPECT_TRUE(is_refused(edited("0 -500 0", "0 0"), "line 50", "needs 3"));
  EXPECT_TRUE(is_refused(edited("count=\"9\"", "count=\"2000000000\""), "line 9", "holds 9"));
  EXPECT_TRUE(is_refused(edited("count=\"9\"", "count=\"-9\""), "line 9", "'-9'"));
  EXPECT_TRUE(
      is_refused(edited("count=\"3\" stride", "count=\"4\" stride"), "line 10", "room for 3"));
  EXPECT_TRUE(is_refused(edited("count=\"1\"", "count=\"7\""), "line 13", "holds 1"));
  EXPECT_TRUE(is_refused(edited("<p>0 1 2", "<p>0 1 3"), "line 13", "index 3"));
  EXPECT_TRUE(is_refused(edited("<p>0 1 2", "<p>0 1 -1"), "line 13", "index -1"));
  EXPECT_TRUE(is_refused(edited("<p>0 1 2", "<p>0 1 99999999999"), "line 13", "not an index"));
  EXPECT_TRUE(is_refused(edited("1 2 1<", "1 2 9<"), "line 31", "sums to 12"));
  EXPECT_TRUE(is_refused(edited("<v>0 0", "<v>2 0"), "line 35", "joint index 2"));
  EXPECT_TRUE(is_refused(edited("<v>0 0", "<v>0 2"), "line 35", "weight index 2"));
  EXPECT_TRUE(is_refused(edited(" lower-sid<", " lower-sid Hand<"), "line 21", "2 bind matrices"));
  EXPECT_TRUE(is_refused(edited(">0 1</float", ">1 0</float"), "line 42", "backwards"));
  EXPECT_TRUE(is_refused(edited("count=\"2\">0 90", ">0"), "line 44", "2 times and 1 values"));
  EXPECT_TRUE(is_refused(edited("turn.ANGLE", "turn(4)"), "line 45", "4 numbers"));
  EXPECT_TRUE(is_refused(edited("0.01", "0"), "line 4", "unit"));
  EXPECT_TRUE(is_refused(edited("#sleeve", "#skin"), "line 19", "cycle"));
  EXPECT_TRUE(is_refused(arm().substr(0, 1500), "line", "cut short"));
  EXPECT_TRUE(is_refused("<html/>", "line 1", "'html'"));
  EXPECT_TRUE(is_refused("", "line 1", "XML"));
}

TEST(ColladaFiles, RefuseCyclesAndRunawayGrowth) {
  EXPECT_TRUE(is_refused(document("<node id='a'><node>\n<instance_node url='#a'/></node></node>"),
                         "line 2", "cycle"));
  EXPECT_TRUE(is_refused(document(repeated("<node>", 100'000) + repeated("</node>", 100'000)),
                         "line 1", "nested deeper"));
  const auto doubling = [](int levels, std::string_view leaf) {
    std::string library = "<library_nodes>";
    for (int i = 0; i < levels; ++i) {
      library += fmt::format("<node id='n{}'>{}</node>", i,
                             repeated(fmt::format("<instance_node url='#n{}'/>", i + 1), 2));
    }
    library += fmt::format("<node id='n{}'>{}</node></library_nodes>", levels, leaf);
    return document("<node><instance_node url='#n0'/></node>", library);
  };
  EXPECT_TRUE(is_refused(doubling(60, ""), "line 1", "32000 nodes"));
  EXPECT_TRUE(is_refused(doubling(13, repeated("<extra/>", 10'000)), "line 1", "unfold"));
  expect_arm(load(arm(
      {{"<library_animations>", "<library_animations>" + repeated("<animation>", 50'000)},
       {"</library_animations>", repeated("</animation>", 50'000) + "</library_animations>"}})));
}

TEST(ColladaFiles, LoadOrFailCleanlyWhenDamagedAtRandom) {
  const std::string whole = arm();
  const std::vector<std::string> words{"", "0", "-1", "7", "2147483647", "1e38", "x", "1 1"};
  Random random(2);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    std::string text = whole;
    const std::size_t at =
        text.find_first_of("0123456789#", random.below(static_cast<int>(text.size())));
    if (at != text.npos) text.replace(at, 1, words[random.below(static_cast<int>(words.size()))]);
    try {
      Warnings warnings;
      const Model model = load(text, warnings);
      posed_bounds(model, pose_at(model, 0.5), Meshes::kAll);
    } catch (const Error& error) {
      EXPECT_TRUE(mentions(error.what(), {"test.dae"}));
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_LT(refused, 450);
}

TEST(ColladaFiles, OfOtherProgramsAllLoad) {
  const Path folder = "/usr/share/assimp/models/Collada";
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "install assimp-testmodels to run this test";
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::string extension = extension_of(file.path());
    if (extension != ".dae" && extension != ".zae") continue;
    Warnings warnings;
    const Model model = read_collada(file.path(), warnings);
    EXPECT_EQ(model.meshes.empty(),
              file.path().stem() == "cameras" || file.path().stem() == "lights")
        << model.name;
    if (extension == ".zae") {
      EXPECT_EQ(model.images.size(), 1U) << model.name;
    }
  }
}

}  // namespace
}  // namespace limber::test
