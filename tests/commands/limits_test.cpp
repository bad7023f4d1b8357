// The limits of docs/formats.md, from both sides, with a cap on the program's memory and time.

#include <fmt/core.h>
#include <zlib.h>

#include <functional>

#include "authoring/formats/recordings/packing.h"
#include "tests/commands/program.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

using Words = std::vector<std::string>;

std::string numbered(int count, const std::function<std::string(int)>& part) {
  std::string text;
  for (int index = 0; index < count; ++index) text += part(index);
  return text;
}

std::string nested(std::string_view open, std::string_view close, int depth) {
  return repeated(open, depth) + repeated(close, depth);
}

std::string bvh(int joints, int frames) {
  return "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation " +
         nested("JOINT b { OFFSET 0 1 0 ", "} ", joints - 1) +
         fmt::format("}} MOTION Frames: {} Frame Time: 0.01", frames) + repeated("\n1", frames);
}

std::string dae(const std::string& nodes, const std::string& libraries = "") {
  return "<COLLADA>" + libraries + "<library_visual_scenes><visual_scene>" + nodes +
         "</visual_scene></library_visual_scenes></COLLADA>";
}

std::string gltf(const std::string& members) {
  return R"({"asset": {"version": "2.0"}, )" + members + "}";
}

std::string fbx(const std::string& objects) {
  return "FBXHeaderExtension: { FBXVersion: 7400 } Objects: { " + objects + " }";
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

// A binary FBX of one record, which is an array of zeros.
std::string fbx_zeros(int megabytes) {
  const std::string packed = deflated(std::string(megabytes << 20, '\0'));
  std::string value = "d";
  put(value, glm::uvec3(megabytes << 17, 1, packed.size()));
  value += packed;
  std::string file("Kaydara FBX Binary  \0\x1A\0", 23);
  put<std::uint32_t>(file, 7400);
  put(file, glm::uvec3(file.size() + 14 + value.size(), 1, value.size()));
  return file + "\1A" + value;
}

class Limits : public ::testing::Test {
 protected:
  [[nodiscard]] Outcome run_on(Words command) const {
    command.back() = scratch / command.back();
    command.emplace_back("--json");
    return Running(command, {"prlimit", "--as=1000000000", "--cpu=10", "--core=0"}).finish();
  }

  /// The command's last word is the file's name.
  [[nodiscard]] ::testing::AssertionResult accepts(const Words& command,
                                                   std::string_view bytes) const {
    scratch.write(command.back(), bytes);
    const Outcome outcome = run_on(command);
    return ::testing::AssertionResult(outcome.status == 0) << outcome.err;
  }

  [[nodiscard]] ::testing::AssertionResult refuses(const Words& command, std::string_view bytes,
                                                   std::string_view cause) const {
    scratch.write(command.back(), bytes);
    const Outcome outcome = run_on(command);
    if (outcome.status != 1) return ::testing::AssertionFailure() << "status " << outcome.status;
    return mentions(outcome.err, {command.back(), cause});
  }

  void expect_limit(const Words& command, int most, const std::function<std::string(int)>& file,
                    std::string_view cause = {}) const {
    SCOPED_TRACE(fmt::format("{} at {}", command.back(), most));
    EXPECT_TRUE(accepts(command, file(most)));
    EXPECT_TRUE(refuses(command, file(most + 1), cause.empty() ? std::to_string(most) : cause));
  }

  Scratch scratch;
  std::string motion = fixture("motion/version1.limber");
  Words course{"play", motion, "--course", "a.csv"};
  Words scene{"strike", "--scene", "a.toml"};
  std::vector<Words> readers{{"inspect", "a.bvh"},  {"inspect", "a.dae"},    {"inspect", "a.gltf"},
                             {"inspect", "a.fbx"},  {"play", "a.limber"},    {"track", "a.json"},
                             {"track", "a.csv"},    {"track", "a.skeleton"}, course,
                             {"navigate", "a.txt"}, {"strike", "a.csv"},     scene};
};

TEST_F(Limits, AnOutputThatWouldExhaustMemoryIsRejectedAtOnce) {
  const std::string long_course = scratch.write("long.csv", "time,vx,vz\n0,0,1.4\n14400,0,0\n");
  const Outcome outcome = run_on({"play", motion, "--course", long_course, "-o", "out.glb"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"out.glb", "864001 frames", "25 million joint poses"}));
}

TEST_F(Limits, AFileThatIsTooLargeIsNotRead) {
  for (const Words& command : readers) {
    std::filesystem::resize_file(scratch.write(command.back(), ""), kLargestFile + 1);
    EXPECT_TRUE(mentions(run_on(command).err, {command.back(), "limit"}));
  }
}

TEST_F(Limits, AnEndlessLineGetsAShortMessage) {
  for (const std::string& line : {std::string(8 << 20, '1'), std::string(8 << 20, ',')}) {
    for (const Words& command : readers) {
      scratch.write(command.back(), line);
      const Outcome outcome = run_on(command);
      EXPECT_EQ(outcome.status, 1) << command.back();
      EXPECT_TRUE(mentions(outcome.err, {command.back()}));
      EXPECT_LT(outcome.err.size(), 300U);
    }
  }
}

TEST_F(Limits, Nodes) {
  expect_limit({"inspect", "a.bvh"}, 32'000, [](int count) { return bvh(count, 1); });
  expect_limit({"inspect", "a.dae"}, 32'000,
               [](int count) { return dae(repeated("<node/>", count)); });
  const auto nodes = [](int count) {
    return gltf(R"("nodes": [{})" + repeated(",{}", count - 1) + "]");
  };
  expect_limit({"inspect", "a.gltf"}, 32'000, nodes);
  EXPECT_TRUE(refuses({"inspect", "a.gltf"}, nodes(2'000'000), "32000"));
  expect_limit({"inspect", "a.fbx"}, 32'000, [](int count) {
    const auto node = [](int id) { return fmt::format(R"(Model: {}, "a", "Null" {{}} )", id + 1); };
    const auto link = [](int id) { return fmt::format(R"(C: "OO", {}, 0 )", id + 1); };
    return fbx(numbered(count, node)) + " Connections: { " + numbered(count, link) + "}";
  });
}

TEST_F(Limits, Nesting) {
  expect_limit({"inspect", "a.dae"}, 1000,
               [](int depth) { return dae(nested("<node>", "</node>", depth)); });
  EXPECT_TRUE(accepts({"inspect", "a.dae"},
                      dae("<node>" + nested("<extra>", "</extra>", 200'000) + "</node>")));
  expect_limit({"inspect", "a.gltf"}, 1000, [](int depth) {
    const auto link = [](int node) { return fmt::format(R"({{"children": [{}]}},)", node + 1); };
    return gltf(R"("nodes": [)" + numbered(depth, link) + "{}]");
  });
  expect_limit({"inspect", "a.gltf"}, 200, [](int depth) {
    return gltf(R"("nodes": [{}], "extras": )" + nested("[", "]", depth - 1));
  });
  expect_limit({"inspect", "a.fbx"}, 32, [](int depth) {
    return fbx(R"(Model: 1, "a", "Null" {} )" + nested("A: {", "}", depth - 1)) +
           R"( Connections: { C: "OO", 1, 0 })";
  });
  expect_limit({"track", "a.json"}, 32, [](int depth) {
    return R"([{"bodies": [], "a": )" + nested("[", "]", depth - 2) + "}]";
  });
  EXPECT_TRUE(refuses(scene, "a = " + nested("[", "]", 257), "256"));
  EXPECT_TRUE(refuses(scene, repeated("a.", 100'000) + "a = 1", "nests too deeply"));
  const std::string key = repeated("a.", 999) + "a = [\n{";
  EXPECT_TRUE(refuses(scene, nested(key, "}]", 11), "'a' is no key"));
  EXPECT_TRUE(refuses(scene, nested(key, "}]", 120), "nests too deeply"));
}

TEST_F(Limits, ASmallFileCannotDescribeAHugeOne) {
  EXPECT_TRUE(accepts({"inspect", "a.bvh"}, bvh(1000, 6000)));
  EXPECT_TRUE(refuses({"inspect", "a.bvh"}, bvh(10'000, 9000), "the limit for its size"));
  EXPECT_TRUE(refuses({"inspect", "a.bvh"}, bvh(10'000, 10'001), "100000000"));

  const std::string tenfold = numbered(12, [](int level) {
    return fmt::format(R"(<node id="{}">{}</node>)", level,
                       repeated(fmt::format(R"(<instance_node url="#{}"/>)", level + 1), 10));
  });
  EXPECT_TRUE(refuses({"inspect", "a.dae"},
                      dae(R"(<node><instance_node url="#0"/></node>)",
                          "<library_nodes>" + tenfold + R"(<node id="12"/></library_nodes>)"),
                      "32000"));

  const auto zeros = [](int vertices) {
    return gltf(R"("nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"componentType": 5126, "type": "VEC3", "count": )" +
                std::to_string(vertices) + "}]");
  };
  EXPECT_TRUE(accepts({"inspect", "a.gltf"}, zeros(1'000'000)));
  EXPECT_TRUE(refuses({"inspect", "a.gltf"}, zeros(2'000'000'000), "the limit for its size"));
  EXPECT_TRUE(refuses({"inspect", "a.fbx"}, fbx_zeros(80), "unpacks to more than the limit"));
  EXPECT_TRUE(refuses({"track", "a.skeleton"}, "4000000000\n4000000000\n", "no frame"));
}

TEST_F(Limits, AClipOrAFigureThatIsTooLargeToWriteNamesAFile) {
  const auto convert = [&](std::string_view from, std::string_view to) {
    const std::string text = replaced(read_file(fixture("collada/arm.dae")), from, to);
    return run_limber({"convert", scratch.write("a.dae", text), "-o", scratch / "a.bvh"}).err;
  };
  EXPECT_TRUE(mentions(convert(">0 1</float", ">0 1e9</float"), {"a.dae: ", "50 million"}));
  EXPECT_TRUE(mentions(convert("<translate sid", "<scale>1e19 1e19 1e19</scale><translate sid"),
                       {"a.bvh: ", "not finite"}));
}

TEST_F(Limits, Recordings) {
  expect_limit({"track", "a.skeleton"}, 1'000'000,
               [](int frames) { return std::to_string(frames) + repeated("\n0", frames); });
  expect_limit({"track", "a.json"}, 200'000, [](int values) {
    return R"([{"bodies": [], "a": [0)" + repeated(",0", values - 4) + "]}]";
  });
}

TEST_F(Limits, Tables) {
  expect_limit(course, 14'400,
               [](int seconds) { return fmt::format("time,vx,vz\n0,0,0\n{},0,0", seconds); });
  expect_limit({"play", motion, "--path", "a.csv"}, 20'000,
               [](int metres) { return fmt::format("x,z,speed\n0,0,40\n0,{},40", metres); });
  expect_limit(course, 16'384, [](int columns) {
    const auto name = [](int column) { return fmt::format(",c{}", column); };
    return "time,vx,vz" + numbered(columns - 3, name) + "\n1,0,0";
  });
  expect_limit(
      course, 1 << 20, [](int bytes) { return "time,vx,vz\n1,0,0" + std::string(bytes - 5, ','); },
      "1 MB");

  const auto hands = [](int points) {
    const auto point = [](int index) { return fmt::format(",{0}_x,{0}_y,{0}_z", index); };
    return "time_s,side" + numbered(points, point) + "\n0,left" + repeated(",0,1,0", points);
  };
  expect_limit({"strike", "a.csv"}, 256, hands);
  EXPECT_TRUE(refuses({"strike", "a.csv"}, hands(256) + repeated("\n1,l", 400'000), "100000000"));
}

TEST_F(Limits, ScenesAndWorlds) {
  const std::string drum = "[[instrument]]\nshape = 'disc'\nradius = 0.1\n";
  expect_limit(scene, 1024, [&](int count) { return repeated(drum, count); });
  expect_limit(
      scene, 4 << 20, [&](int bytes) { return drum + std::string(bytes - drum.size(), '#'); },
      "4 MB");
  const std::string world = "world 1\n" + repeated(std::string(30, '#') + '\n', 64);
  EXPECT_TRUE(refuses({"navigate", "a.txt"}, repeated(world, 10'001), "10000"));
}

}  // namespace
}  // namespace limber::test
