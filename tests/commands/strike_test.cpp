#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "authoring/samples/mannequin.h"
#include "devices/vmc/sender.h"
#include "tests/commands/program.h"

namespace limber::test {
namespace {

constexpr int kRate = 48'000;
constexpr const char* kDrum = R"([[instrument]]
name = "drum"
shape = "disc"
center = [0.0, 1.0, 0.0]
radius = 0.15
thickness = 0.005
)";

// The mean of both channels of a 16-bit WAV, from -1 to 1.
std::vector<float> read_wav(const Path& path) {
  const std::string bytes = read_file(path);
  std::vector<float> samples;
  for (std::size_t at = bytes.find("data") + 8; at + 4 <= bytes.size(); at += 4) {
    std::array<std::int16_t, 2> frame{};
    std::memcpy(frame.data(), &bytes[at], sizeof frame);
    EXPECT_LT(std::max(std::abs(frame[0]), std::abs(frame[1])), 32'000);
    samples.push_back(static_cast<float>(frame[0] + frame[1]) / 65'536);
  }
  return samples;
}

// The mannequin, whose right arm beats up and down at its side once a second.
Pose beating(double time) {
  static const Rig rig = mannequin_rig();
  Pose local = rig.humanoid.reference;
  const auto angle = static_cast<float>(0.5 - 0.5 * std::cos(2 * kPi * time));
  local[rig.humanoid.bones[Bone::kRightUpperArm]].rotation = glm::angleAxis(angle, kForward);
  return to_world(rig.skeleton, local);
}

class StrikeCommand : public ::testing::Test {
 protected:
  [[nodiscard]] std::string file(std::string_view name) const { return to_text(scratch / name); }

  // Six strokes, each higher than the last, which reach the drum a third of the way through.
  [[nodiscard]] std::string strokes() const {
    std::string text = "time_s,side,palm_x,palm_y,palm_z\n";
    for (int frame = 0; frame < 540; ++frame) {
      const double time = frame / 60.0;
      const double within = std::fmod(time, 1.5) - 0.5;
      const double size = 0.05 + 0.05 * std::floor(time / 1.5);
      const double gap = size * (0.5 + std::cos(2 * kPi * std::clamp(within / 0.4, 0.0, 1.0)));
      text += fmt::format("{},right,0,{},0\n", time, 1.0225 + gap);
    }
    return to_text(scratch.write("hands.csv", text));
  }

  Scratch scratch;
  const std::string drum = to_text(scratch.write("drum.toml", kDrum));
  const std::string side_drum = to_text(scratch.write(
      "side.toml", "[[instrument]]\nshape = 'disc'\ncenter = [-0.7, 1.15, 0]\nradius = 0.25\n"));
};

TEST_F(StrikeCommand, OnsetsLieAtTheStrikesAndLevelRisesWithSpeed) {
  const auto strikes =
      run_for_json({"strike", strokes(), "--scene", drum, "-o", file("out.wav")})["strikes"];
  ASSERT_EQ(strikes.size(), 6);
  const std::vector<float> samples = read_wav(scratch / "out.wav");
  float before = 0;
  for (int index = 0; index < 6; ++index) {
    const double time = strikes[index]["time"];
    EXPECT_NEAR(time, 1.5 * index + 0.5 + 0.4 / 3, 5e-4);
    EXPECT_EQ(strikes[index]["instrument"], "drum");
    EXPECT_EQ(strikes[index]["point"], "palm");
    const auto near = std::span(samples).subspan(std::lround((time - 0.05) * kRate), kRate / 5);
    const float peak = std::max(std::ranges::max(near), -std::ranges::min(near));
    const auto onset =
        std::ranges::find_if(near, [&](float at) { return std::abs(at) > peak / 5; });
    EXPECT_NEAR(static_cast<double>(onset - near.begin()) / kRate, 0.05, 0.001);
    EXPECT_GT(peak, before);
    before = peak;
  }
}

TEST_F(StrikeCommand, TheBuiltInPerformerIsWrittenAsMidiAndDrawn) {
  const auto strikes = run_for_json({"strike", "-o", file("out.mid"), "--picture", file("out.png"),
                                     "--size", "96x64"})["strikes"];
  EXPECT_EQ(strikes.at(0)["instrument"], "tambourine");
  const std::string bytes = read_file(scratch / "out.mid");
  std::size_t notes = 0;
  for (std::size_t at = 0; (at = bytes.find("\x99\x36", at + 1)) != std::string::npos;) ++notes;
  EXPECT_EQ(notes, strikes.size());
  EXPECT_TRUE(read_file(scratch / "out.png").starts_with("\x89PNG"));
}

TEST_F(StrikeCommand, ALoneHandWithoutASceneStillPlays) {
  EXPECT_GE(run_for_json({"strike", strokes()})["strikes"].size(), 3);
}

TEST_F(StrikeCommand, MistakesGetTheirStatusAndLeaveNoFile) {
  const std::string bad = to_text(scratch.write("bad.toml", std::string(kDrum) + "radios = 1"));
  const Outcome outcome = run_limber({"strike", "--scene", bad, "-o", file("out.wav")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"bad.toml", "line 7", "radios"}));
  EXPECT_FALSE(exists(scratch / "out.wav"));
  EXPECT_EQ(run_limber({"strike", file("none.csv"), "--json"}).status, 1);
  EXPECT_EQ(run_limber({"strike", "-o", file("out.mp3")}).status, 2);
  EXPECT_EQ(run_limber({"strike", "--midi", "virtual", "--json"}).status, 2);
}

TEST_F(StrikeCommand, ATrackedBodyPlaysADrumLiveAndFromItsRecording) {
  const auto perform = [&](std::vector<std::string> words) {
    const Endpoint port = UdpSocket(Endpoint()).local();
    words.insert(words.begin() + 1, "vmc:" + to_text(port));
    Running program(words);
    EXPECT_TRUE(program.says("Ctrl+C"));
    VmcSender sender(port, mannequin_rig());
    const auto start = std::chrono::steady_clock::now();
    for (double time = 0; time < 2;) {
      sender.send(time, beating(time), true, {});
      std::this_thread::sleep_for(std::chrono::milliseconds(16));
      time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return program.finish(SIGINT);
  };
  const auto expect_two_blows = [&](const nlohmann::json& result, const char* wav) {
    ASSERT_EQ(result["strikes"].size(), 2) << result;
    EXPECT_EQ(result["strikes"][1]["side"], "right");
    EXPECT_NEAR(result["strikes"][1]["time"].get<double>(), 1.2, 0.2);
    EXPECT_GT(std::ranges::max(read_wav(scratch / wav)), 0.05F);
  };
  const Outcome live =
      perform({"strike", "--scene", side_drum, "--mute", "-o", file("live.wav"), "--json"});
  ASSERT_EQ(live.status, 0) << live.err;
  expect_two_blows(nlohmann::json::parse(live.out), "live.wav");

  ASSERT_EQ(perform({"track", "--record", file("body.track"), "--json"}).status, 0);
  expect_two_blows(
      run_for_json({"strike", file("body.track"), "--scene", side_drum, "-o", file("again.wav")}),
      "again.wav");
}

}  // namespace
}  // namespace limber::test
