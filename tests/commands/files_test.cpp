// Files as users save and name them, and outputs whose writing is cut off.

#include <sys/resource.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/recordings/recorder.h"
#include "authoring/samples/locomotion.h"
#include "tests/commands/program.h"
#include "tests/commands/stand_ins.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

const std::string kMark = "\xEF\xBB\xBF";

std::string with_crlf(std::string_view text) { return replaced(text, "\n", "\r\n"); }

Words as_spreadsheets_save(const std::string& csv) {
  const std::string german = replaced(replaced(csv, ",", ";"), ".", ",");
  const std::string quoted = '"' + replaced(replaced(csv, ",", "\",\""), "\n", "\"\n\"") + '"';
  return {kMark + with_crlf(csv),
          with_crlf(german),
          with_crlf("sep=;\n" + german),
          replaced(csv, ",", "\t"),
          replaced(csv, "\n", "\r"),
          replaced(quoted, ".", ","),
          "Prise n° 2,,\n,,\n" + replaced(csv, "\n", ",,\n") + ",,,,\n,,,,\n"};
}

Words as_editors_save(const std::string& toml) {
  return {kMark + with_crlf(toml), with_crlf("# 歩く, ходьба\n" + toml + " \t\n\n"),
          replaced(toml.substr(0, toml.size() - 1), " = ", "\t=\t"),
          replaced(replaced(toml, "\"", "'"), "/", "\\")};
}

std::string as_utf16(std::string_view text) {
  std::string wide = "\xFF\xFE";
  for (const char16_t unit : to_path(text).u16string()) {
    wide += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  }
  return wide;
}

std::string take() {
  const Performance walk =
      generate_locomotion("walk", Course{{0, Vec3(0), 0}, {1, {0, 0, 1.3F}, 0}, {4}});
  return format_bvh(walk.rig.skeleton, walk.clip);
}

std::string falling_hand() {
  std::string text = "time_s,side,palm_x,palm_y,palm_z\n";
  for (int row = 0; row < 20; ++row) {
    text += fmt::format("{:.2f},right,0,{:.2f},0\n", 0.01 * row, 1.3 - 0.02 * row);
  }
  return text;
}

const std::string kCourse = "time,vx,vz,facing\n0,0,1.25,\n0.5,-0.75,0,22.5\n1,0,0,\n";
const std::string kDrum =
    "[[instrument]]\nshape = \"disc\"\ncenter = [0.0, 1.0, 0.0]\nradius = 0.15\n";

// Every path has spaces, and Japanese and Cyrillic letters.
class Files : public ::testing::Test {
 protected:
  Files() { fs::create_directories(scratch / (folder + "новые дубли")); }

  [[nodiscard]] std::string at(const std::string& name) const { return scratch / (folder + name); }
  std::string put(const std::string& name, std::string_view bytes) const {
    return scratch.write(folder + name, bytes);
  }

  /// What the command writes, given the output's name as its last argument.
  [[nodiscard]] std::string output_of(Words command, const std::string& name) const {
    fs::remove(at(name));
    command.push_back(at(name));
    const Outcome outcome = run_limber(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(at(name));
  }

  void expect_alike(const Words& command, const std::string& output, const std::string& input,
                    const std::string& clean, Words (*saved)(const std::string&)) const {
    put(input, clean);
    const std::string expected = output_of(command, output);
    for (const std::string& form : saved(clean)) {
      put(input, form);
      EXPECT_TRUE(output_of(command, output) == expected) << form.substr(0, 200);
    }
    put(input, as_utf16(clean));
    EXPECT_TRUE(output_of(command, output) == expected) << "UTF-16";
  }

  /// Past a limit on the size of files, a write fails as on a full disk or, by default, kills.
  /// Mesa's cache and PulseAudio's shared memory would meet it before the output does.
  [[nodiscard]] static Outcome run_with_room(std::size_t bytes, bool kills, const Words& command) {
    return Running(command,
                   {"env", kills ? "--default-signal=XFSZ" : "--ignore-signal=XFSZ",
                    fmt::format("MESA_SHADER_CACHE_DISABLE={}", kills), "ALSOFT_DRIVERS=null",
                    "prlimit", "--core=0", fmt::format("--fsize={}", bytes)})
        .finish();
  }

  [[nodiscard]] int unfinished_files() const {
    const auto is_hidden = [](const Path& path) { return to_text(path.filename())[0] == '.'; };
    return std::count_if(fs::directory_iterator(at("")), {}, is_hidden);
  }

  void expect_kept(Words command, const std::string& output) const {
    SCOPED_TRACE(output);
    const std::size_t size = output_of(command, output).size();
    command.push_back(put(output, "earlier"));
    const int before = unfinished_files();
    for (const std::size_t room : {size / 2, size - 1}) {
      const Outcome full = run_with_room(room, false, command);
      EXPECT_EQ(full.status, 1);
      EXPECT_TRUE(mentions(full.err, {at(output), "cannot be written"}));
      EXPECT_TRUE(read_file(at(output)) == "earlier");
    }
    EXPECT_EQ(unfinished_files(), before);

    // For a film, it is ffmpeg that is killed.
    const bool is_film = output.ends_with(".gif") || output.ends_with(".mp4");
    EXPECT_EQ(run_with_room(size / 2, true, command).status, is_film ? 1 : 128 + SIGXFSZ);
    EXPECT_EQ(unfinished_files(), before + (is_film ? 0 : 1));
    EXPECT_TRUE(read_file(at(output)) == "earlier");
  }

  Scratch scratch;
  std::string folder = "動き データ/Мой танец/";
  std::string motion = fixture("motion/version1.limber");
};

TEST_F(Files, CoursesAndPathsLoadAsSpreadsheetsSaveThem) {
  const std::string moved = put("歩く 1.limber", read_file(motion));
  expect_alike({"play", moved, "--course", at("курс 1.csv"), "-o"}, "結果 1.bvh", "курс 1.csv",
               kCourse, as_spreadsheets_save);
  expect_alike({"play", moved, "--path", at("道 1.csv"), "-o"}, "итог 1.bvh", "道 1.csv",
               "x,z,speed\n0,0,1.25\n0.5,1.5,\n", as_spreadsheets_save);
}

TEST_F(Files, TheFirstSpeedOfAPathAppliesFromTheOrigin) {
  const Outcome outcome =
      run_limber({"play", motion, "--path", put("path.csv", "x,z,speed\n0,10,0.5\n"), "--json"});
  // 20 s of walking, and 2 s in which the character settles.
  EXPECT_NEAR(nlohmann::json::parse(outcome.out)["frames"].get<double>() / 60, 22, 1);
}

TEST_F(Files, HandsInAnotherUnitAreConvertedOrRejected) {
  const auto write_hand = [&](const std::string& header, double seconds, double metres) {
    std::string text = header + "\n";
    for (int row = 0; row < 20; ++row) {
      text += fmt::format("{},right,0,{},0\n", 0.01 * row / seconds, (1.3 - 0.02 * row) / metres);
    }
    return Words{"strike", put("hand.csv", text), "--scene", put("drum.toml", kDrum), "--json"};
  };
  const std::string header = "time_s,side,palm_x,palm_y,palm_z";
  const std::string expected = run_limber(write_hand(header, 1, 1)).out;
  EXPECT_EQ(run_limber(write_hand(replaced(header, "_y", "_y (mm)"), 1, 0.001)).out, expected);
  EXPECT_TRUE(mentions(run_limber(write_hand(header, 1, 0.001)).err, {"in metres"}));
  EXPECT_TRUE(mentions(run_limber(write_hand(header, 0.001, 1)).err, {"in seconds"}));
}

TEST_F(Files, AHashIsNotAlwaysAComment) {
  const Words play{"play", motion, "--path", at("path.csv"), "-o"};
  put("path.csv", "x,z,facing\n0,0,45\n1,1,45\n");
  const std::string expected = output_of(play, "out.bvh");
  put("path.csv", "# x,z,facing\n0,0,45\n#5,5,0\n# Far enough?,\n1,1,45\n");
  EXPECT_TRUE(output_of(play, "out.bvh") == expected);
  for (const std::string cell : {"#DIV/0!", "#NAME?", "#N/A", "#ЗНАЧ!"}) {
    const std::string path = put("path.csv", "x;z\n0;0\n" + cell + ";1\n2;2\n");
    EXPECT_TRUE(mentions(run_limber({"play", motion, "--path", path, "--json"}).err,
                         {"line 3:", cell, "not a number"}));
  }
}

TEST_F(Files, HandsAndRecordingsLoadAsSpreadsheetsSaveThem) {
  expect_alike({"strike", at("руки 1.csv"), "--scene", put("太鼓.toml", kDrum), "-o"}, "音 1.mid",
               "руки 1.csv", falling_hand(), as_spreadsheets_save);
  EXPECT_TRUE(mentions(read_file(at("音 1.mid")), {"\x99"})) << "no note is played";
  expect_alike({"track", at("記録 1.csv"), "-o"}, "тело 1.bvh", "記録 1.csv", kinect_csv(),
               as_spreadsheets_save);
}

TEST_F(Files, RecipesAndBoneMapsLoadAsEditorsSaveThem) {
  const std::string walk = put("новые дубли/歩く 1.bvh", take());
  expect_alike({"bake", "--recipe", at("рецепт 1.toml"), "-o"}, "動き.limber", "рецепт 1.toml",
               "[[take]]\nfile = \"новые дубли/歩く 1.bvh\"\nmirror = false\n", as_editors_save);
  expect_alike({"inspect", walk, "--map", at("骨 1.toml"), "--write-map"}, "кости.toml",
               "骨 1.toml", "leftToes = \"\"\n", as_editors_save);
  EXPECT_TRUE(mentions(read_file(at("кости.toml")), {"# leftToes"}));

  const std::string escapes = put("рецепт 2.toml", "[[take]]\nfile = \"takes\\new\\run.bvh\"\n");
  EXPECT_TRUE(mentions(run_limber({"bake", "--recipe", escapes, "-o", at("a.limber")}).err,
                       {escapes, "line 2:", "single quotes"}));
}

TEST_F(Files, TheEncodingOptionDecodesNamesAndTheirMapReadsBack) {
  const std::string file = put("a.bvh", replaced(take(), "hips", "H\xFC\x66te"));
  EXPECT_TRUE(mentions(run_limber({"inspect", file}).err, {file + ": line ", "--encoding"}));
  EXPECT_EQ(run_limber({"inspect", file, "--encoding", "klingon"}).status, 2);
  for (const std::string option : {"--write-map", "--map"}) {
    const Outcome outcome =
        run_limber({"inspect", file, "--encoding", "cp1252", option, at("a.toml"), "--json"});
    EXPECT_TRUE(mentions(outcome.out, {R"("hips":"Hüfte")"})) << outcome.err;
  }
  EXPECT_TRUE(
      mentions(output_of({"bake", file, "--encoding", "cp1252", "-o"}, "a.limber"), {"Hüfte"}));
}

TEST_F(Files, ScenesLoadAsEditorsSaveThem) {
  Words strike{"strike", put("手.csv", falling_hand()), "--scene", put("сцена.toml", kDrum), "-o"};
  put("новые дубли/太鼓 1.wav", output_of(strike, "звук.wav"));
  expect_alike(strike, "звук.wav", "сцена.toml", kDrum + "samples = [\"новые дубли/太鼓 1.wav\"]\n",
               as_editors_save);
}

TEST_F(Files, EveryReaderNamesThePlaceInOneStyle) {
  const std::vector<std::pair<Words, std::string>> faults{
      {{"inspect", "a.bvh"}, "HIERARCHY\nROOT a\n?"},
      {{"inspect", "a.dae"}, "<COLLADA>\n\n<<"},
      {{"inspect", "a.fbx"}, "; FBX\n\n}"},
      {{"inspect", "a.gltf"}, "{\n\n?}"},
      {{"play", motion, "--course", "a.csv"}, "time,vx,vz\n0,0,0\n1,?,0\n"},
      {{"play", motion, "--path", "a.csv"}, "Title\r\rx,z,x\r"},
      {{"strike", "a.csv"}, "time_s,side,a_x,a_y,a_z\n\n0,?,0,0,0\n"},
      {{"strike", "--scene", "a.toml"}, "\n\n?"},
      {{"track", "a.json"}, "[\n{},\n?]"},
      {{"track", "a.skeleton"}, "1\n1\n?"},
      {{"navigate", "a.txt"}, "\nworld 1\n?"}};
  for (auto [command, text] : faults) {
    const std::string file = command.back() = put(command.back(), text);
    command.emplace_back("--json");
    EXPECT_TRUE(mentions(run_limber(command).err, {"error: " + file + ": line 3: "}));
  }
}

TEST_F(Files, ANameIsPrintedAsValidTextThatSteersNoTerminal) {
  const std::string file =
      put("a.bvh",
          "HIERARCHY\nROOT °\u009BJ\x7F\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\n"
          "MOTION\nFrames: 1\nFrame Time: 1\n0\n");
  EXPECT_TRUE(mentions(run_limber({"inspect", file}).out, {"°\\u009bJ\\x7f"}));
  EXPECT_TRUE(mentions(run_limber({"inspect", file, "--json"}).out, {"°\\u009bJ\\u007f"}));
  EXPECT_TRUE(
      mentions(run_limber({"inspect", file, "--clip", "\xFE\u009B"}).err, {"'\uFFFD\\u009b'"}));
}

TEST_F(Files, AFullDiskOrAKillLeavesEarlierMotionWhole) {
  const std::string walk = put("歩く 1.bvh", take());
  expect_kept({"convert", walk, "-o"}, "итог.bvh");
  expect_kept({"retarget", walk, "-o"}, "итог.glb");
  expect_kept({"bake", walk, "-o"}, "итог.limber");
  expect_kept({"inspect", walk, "--json", "--write-map"}, "итог.toml");
}

TEST_F(Files, NoOutputReplacesAnother) {
  for (const Words& command :
       {Words{"bake", "-o", at("a.limber"), "--write-recipe", at("./a.limber")},
        Words{"snake", "--trace", at("a.png"), "--picture", at("a.png")},
        Words{"navigate", "--trace", at("a.png"), "--picture", at("a.png")}}) {
    const Outcome outcome = run_limber(command);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.err, {"two outputs"}));
  }
}

TEST_F(Files, NoOutputReplacesAFileOfAnotherType) {
  const std::string first = put("a.bvh", "first take");
  const std::string second = put("b.bvh", take());
  const std::string course = put("roam.csv", kCourse);
  for (const Words& command :
       {Words{"bake", "-o", at("x.limber"), "--write-recipe", first, second},
        Words{"inspect", "--write-map", first, second}, Words{"bake", second, "-o", course},
        Words{"snake", "--trace", first}, Words{"navigate", "--trace", first}}) {
    const Outcome outcome = run_limber(command);
    EXPECT_EQ(outcome.status, 2) << command[0];
    EXPECT_TRUE(mentions(outcome.err, {"end the name with"}));
  }
  EXPECT_EQ(read_file(first), "first take");
  EXPECT_EQ(read_file(course), kCourse);
}

TEST_F(Files, ASignalLeavesNoTemporaryFile) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Running program({"view", "--size", "64x48", "--seconds", "3000", "--picture", at("a.mp4")},
                    {"env", "--default-signal"});
    ASSERT_TRUE(program.says("Drawing frame"));
    ASSERT_EQ(unfinished_files(), 1);
    EXPECT_EQ(program.finish(signal).status, 128 + signal);
    EXPECT_EQ(unfinished_files(), 0);
    EXPECT_FALSE(fs::exists(at("a.mp4")));
  }
}

TEST_F(Files, AFullOrClosedStandardErrorCostsNoResult) {
  const Words bake{"bake", put("walk.bvh", take()), "-o"};
  const std::string expected = output_of(bake, "a.limber");
  for (const std::string redirection : {"2>/dev/full", "2>&-"}) {
    const Outcome outcome = Running({bake[0], bake[1], bake[2], put("a.limber", "")},
                                    {"sh", "-c", "exec \"$@\" " + redirection, "sh"})
                                .finish();
    EXPECT_EQ(outcome.status, 0) << redirection;
    EXPECT_TRUE(read_file(at("a.limber")) == expected) << redirection;
  }
}

TEST_F(Files, AResultThatIsCutOffIsAnError) {
  const Outcome full = run_with_room(200, false, {"inspect", fixture("collada/arm.dae"), "--json"});
  EXPECT_EQ(full.status, 1);
  EXPECT_TRUE(mentions(full.err, {"standard output", "cannot be written"}));
}

TEST_F(Files, AFullDiskOrAKillLeavesEarlierSoundsWhole) {
  expect_kept({"strike", put("手.csv", falling_hand()), "-o"}, "音.wav");
  std::string roll = "time_s,side,palm_x,palm_y,palm_z\n";
  for (int row = 0; row < 3000; ++row) {
    roll += fmt::format("{},r,0,{},0\n", 0.01 * row, 1.1 + 0.15 * std::cos(0.3 * row));
  }
  expect_kept({"strike", put("дробь.csv", roll), "--scene", put("太鼓.toml", kDrum), "-o"},
              "音.mid");
}

TEST_F(Files, AFullDiskOrAKillLeavesEarlierPicturesAndTracesWhole) {
  expect_kept({"view", "--size", "64x48", "--picture"}, "絵 1.png");
  for (const char* film : {"кино 1.gif", "кино 1.mp4"}) {
    expect_kept({"view", "--size", "64x48", "--seconds", "0.2", "--picture"}, film);
  }
  expect_kept({"snake", "--apples", "1", "--json", "--trace"}, "след 1.csv");
}

// Records in a process of its own, since the limit on the size of files cannot be undone.
[[noreturn]] void record_until_full(const Path& path, rlim_t room, void (*on_full)(int)) {
  std::signal(SIGXFSZ, on_full);
  const rlimit none{0, 0};
  const rlimit limit{room, room};
  setrlimit(RLIMIT_CORE, &none);
  setrlimit(RLIMIT_FSIZE, &limit);
  Recorder recorder(path);
  for (SourceFrame frame; frame.time < 10; frame.time += 0.03) recorder.add(frame);
  std::_Exit(fails_with([&] { recorder.check(); }, {"cannot be written"}) ? 1 : 0);
}

TEST_F(Files, ARecordingKeepsItsFramesThroughAFullDiskOrAKill) {
  constexpr int kHeader = 12;
  constexpr int kEmptyFrame = 23;
  constexpr int kRoom = kHeader + 7 * kEmptyFrame + kEmptyFrame / 2;
  EXPECT_EXIT(record_until_full(at("полон.track"), kRoom, SIG_IGN), ::testing::ExitedWithCode(1),
              "");
  EXPECT_EXIT(record_until_full(at("убит.track"), kRoom, SIG_DFL),
              ::testing::KilledBySignal(SIGXFSZ), "");
  for (const std::string& part : {at("полон.track"), at("убит.track")}) {
    EXPECT_TRUE(mentions(run_limber({"track", part, "--json"}).err, {"its 7 whole frames"}));
    EXPECT_TRUE(fails_with([&] { const Recorder again(part); }, {"never replaces"}));
  }
}

}  // namespace
}  // namespace limber::test
