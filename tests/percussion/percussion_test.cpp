#include "authoring/samples/percussion.h"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "app/percussion/mallet.h"
#include "app/percussion/outputs.h"
#include "authoring/formats/hands/hands_file.h"
#include "authoring/formats/kit/kit_file.h"
#include "devices/audio/sound_files.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

using audio::Mixer;

const std::string kBall = "[[instrument]]\nshape = 'sphere'\nradius = 0.1\n";
const std::string kHeader = "time_s,side,palm_x,palm_y,palm_z\n";

class Percussion : public ::testing::Test {
 protected:
  HandTake hands(const std::string& text) {
    return read_hands(scratch.write("hands.csv", text), warnings);
  }
  Kit kit(const std::string& text) { return read_kit(scratch.write("kit.toml", text)); }

  Scratch scratch;
  Warnings warnings;
};

std::vector<touch::Strike> perform(const Kit& kit, const HandTake& take) {
  Recital recital(kit, take.hands);
  TakePlayer(take).play_to(HUGE_VAL, recital);
  return recital.strikes();
}

std::vector<float> render(Mixer& mixer, double seconds) {
  std::vector<float> stereo(2 * static_cast<std::size_t>(seconds * Mixer::kRate));
  mixer.render(stereo);
  return stereo;
}

float peak_of(std::span<const float> samples) {
  return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

// The share of a sound's energy that lies in its sample-to-sample changes.
double brightness(const std::vector<float>& samples) {
  double energy = 0;
  double change = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    energy += samples[i] * samples[i];
    change += (samples[i] - samples[i - 1]) * (samples[i] - samples[i - 1]);
  }
  return change / energy;
}

TEST_F(Percussion, AHandsFileGivesPointsRadiiAndGrips) {
  const HandTake take = hands(
      "Session 4\r\nTime_s;Side;palm_x;palm_y;palm_z;palm_normal_x;palm_normal_y;palm_normal_z;"
      "palm_velocity_x;palm_velocity_y;palm_velocity_z;tip_x;tip_y;tip_z;tip_radius\r\n"
      "0,5;Right;1;2;3;0;-1;0;9;9;9;1;2;3,1;0,01\r\n0,6;R;1;2;3;0;-1;0;0;0;0;nan;nan;nan\r\n"
      "0,5;left;0;0;0;1;0;0;0;0;0;0;0;0\r\n0,5;left;0;0;0;1;0;0;0;0;0;0;0;0\r\n");
  ASSERT_EQ(take.hands.size(), 2);
  ASSERT_EQ(take.hands[0].striker.points.size(), 2);
  EXPECT_EQ(take.hands[0].striker.points[0].radius, 0.02F);
  EXPECT_EQ(take.hands[0].striker.points[1].radius, 0.01F);
  EXPECT_EQ(take.hands[1].striker.points[1].radius, 0.008F);
  ASSERT_EQ(take.sightings.size(), 3);
  EXPECT_EQ(take.hands[take.sightings[1].hand].name, "left");
  EXPECT_TRUE(is_near(take.points_of(take.sightings[0])[1], {1, 2, 3.1F}));
  EXPECT_TRUE(is_near(take.sightings[0].grip * kUp, {1, 1, 3}));
  EXPECT_FALSE(is_finite(take.points_of(take.sightings[2])[1]));
  EXPECT_TRUE(mentions(warnings.at(0), {"1 rows repeat"}));
}

TEST_F(Percussion, AGripIsWorkedOutFromTheKnuckles) {
  const HandTake made = sample_tambourine_take();
  std::string text = "time_s,side";
  for (const auto& point : made.hands[0].striker.points) {
    text += fmt::format(",{0}_x,{0}_y,{0}_z", point.name);
  }
  for (const int hand : {0, 1}) {
    text += "\n0," + made.hands[hand].name;
    for (const Vec3& at : made.points_of(made.sightings[hand])) {
      text += fmt::format(",{},{},{}", at.x, at.y, at.z);
    }
  }
  const HandTake read = hands(text);
  for (const int hand : {0, 1}) {
    EXPECT_TRUE(
        is_near(read.sightings[hand].grip.rotation, made.sightings[hand].grip.rotation, 0.1F));
    EXPECT_EQ(read.hands[hand].striker.links.size(), 24);
  }
}

TEST_F(Percussion, ASoundIsFoundInTheName) {
  EXPECT_EQ(kit(kBall + "name = 'Custom snare'").pieces[0].timbre, Timbre::kSnare);
  EXPECT_EQ(kit(kBall + "name = 'bottom hihat'").pieces[0].timbre, Timbre::kHihat);
}

TEST_F(Percussion, ANewHandIdIsAJump) {
  const auto strikes = [&](int id) {
    return perform(
        kit(kBall),
        hands(fmt::format("hand_id,{}1,0,left,0,0.14,0\n{},0.02,left,0,0.1,0", kHeader, id)));
  };
  EXPECT_EQ(strikes(1).size(), 1);
  EXPECT_TRUE(strikes(2).empty());
}

TEST_F(Percussion, ABadHandsFileNamesTheLineAndTheColumn) {
  const auto fails = [&](const std::string& text, std::initializer_list<std::string_view> parts) {
    return fails_with([&] { hands(text); }, parts);
  };
  EXPECT_TRUE(fails(kHeader + "0,left,0,x,0", {"hands.csv: line 2:", "palm_y", "not a number"}));
  EXPECT_TRUE(fails(kHeader + "0,left,0,1", {"line 2:", "palm_z", "missing"}));
  EXPECT_TRUE(fails(kHeader + "0,lft,0,0,0", {"line 2:", "side", "left or right"}));
  EXPECT_TRUE(fails(kHeader + "1,left,0,0,0\n0,left,0,0,0", {"line 3:", "time_s", "before"}));
  EXPECT_TRUE(fails(kHeader + "0,left,0,1e30,0", {"line 2:", "palm_y", "metres"}));
  EXPECT_TRUE(fails("palm_radius," + kHeader + "-1,0,left,0,0,0", {"line 2:", "palm_radius"}));
  EXPECT_TRUE(fails("a_x,a_y,a_z," + kHeader + "0,80,0,0,left,0,170,0", {"line 2:", "metres"}));
  EXPECT_TRUE(fails("time_s,side,palm_x,palm_y\n0,left,0,0", {"palm_z"}));
  EXPECT_TRUE(fails("time_s,side\n0,left", {"no point"}));
}

TEST_F(Percussion, ASceneGivesCompoundsSoundsAndResponses) {
  const Kit read = kit(R"(look_ahead = 0.02
[[instrument]]
name = "Left snare"
center = [0, 1, 0]
normal = [1, 0, 0]
full_speed = 3
note = 40
struck_by = "Right"
[[instrument.part]]
shape = "disc"
radius = 0.1
[[instrument.part]]
shape = "box"
center = [0, -0.2, 0]
size = [0.1, 0.1, 0.1]
)");
  EXPECT_EQ(read.look_ahead, 0.02F);
  EXPECT_EQ(read.pieces.at(0).timbre, Timbre::kSnare);
  EXPECT_EQ(read.pieces[0].instrument.response.full_speed, 3);
  EXPECT_EQ(midi_note(read, {}, 0).key, 40);
  const Recital recital(read, {{"left", {}}, {"right", {}}});
  EXPECT_EQ(recital.world().instrument(0).layers, 2);
  const auto hit = [&](float side) {
    return recital.world().cast_ray({side, 1, 0}, kUp).value_or(touch::RayHit()).position;
  };
  EXPECT_TRUE(is_near(hit(1), {0.0025F, 1, 0}, 1e-4F));
  EXPECT_TRUE(is_near(hit(-1), {-0.25F, 1, 0}, 1e-4F));
}

TEST_F(Percussion, ABadSceneNamesTheLineAndTheKey) {
  const auto fails = [&](const std::string& text, std::initializer_list<std::string_view> parts) {
    return fails_with([&] { Recital(kit(text), {{"right", {}}}); }, parts);
  };
  EXPECT_TRUE(fails(kBall + "centre = [0, 0, 0]", {"kit.toml: line 4", "centre", "'center'"}));
  EXPECT_TRUE(fails(kBall + "center = [0, 0]", {"line 4", "center", "three"}));
  EXPECT_TRUE(fails(kBall + "normal = [0, 0, 0]", {"line 4", "normal"}));
  EXPECT_TRUE(fails(kBall + "least_speed = 9", {"line 4", "least_speed"}));
  EXPECT_TRUE(fails(kBall + "sound = 'gong'", {"line 4", "sound", "cymbal"}));
  EXPECT_TRUE(fails(kBall + "samples = ['no.wav']", {"line 4", "samples", "no.wav"}));
  EXPECT_TRUE(fails(kBall + "held_by = 'left'", {"line 4", "held_by", "it has: right"}));
  EXPECT_TRUE(fails("[[instrument]]\nshape = 'cone'", {"line 2", "shape", "disc"}));
  EXPECT_TRUE(fails("[[instrument]]\nshape = 'disc'", {"line 1", "radius", "missing"}));
  EXPECT_TRUE(fails("[[instrument]]\nshape = 'disc'\nradius = -1", {"line 3", "radius"}));
  EXPECT_TRUE(fails("", {"[[instrument]]"}));
}

TEST_F(Percussion, ASwingingPieceMeetsAHeldStick) {
  std::string text = kHeader;
  for (int frame = 0; frame < 50; ++frame) text += fmt::format("{},right,0,0,0\n", frame / 60.0);
  const auto strikes = perform(
      kit(kBall + "center = [-0.3, 0.03, 0.25]\nswing = [0.3, 0, 0]\n[[stick]]\nheld_by = 'right'"),
      hands(text));
  ASSERT_EQ(strikes.size(), 1);
  const float angle = std::asin((0.3F - 0.108F) / 0.3F);
  EXPECT_NEAR(strikes[0].time, angle / (2 * kPi), 5e-4);
  EXPECT_NEAR(strikes[0].speed, 0.3F * 2 * kPi * std::cos(angle), 0.03);
}

TEST_F(Percussion, ThreeRealClapsAreThreeStrikes) {
  SKIP_WITHOUT_REAL_DATA();
  const HandTake take = read_hands(real_data("hands/three_claps.csv"), warnings);
  for (const char* pad : {"held_by = 'left'\nshape = 'sphere'\nradius = 0.02",
                          "held_by = 'right'\nshape = 'disc'\nradius = 0.04\nthickness = 0.02"}) {
    const auto strikes =
        perform(kit(std::string("[[instrument]]\nleast_speed = 0.1\n") + pad), take);
    ASSERT_EQ(strikes.size(), 3) << pad;
    EXPECT_NEAR(strikes[0].time, 1.08, 0.06);
    EXPECT_NEAR(strikes[1].time, 1.99, 0.06);
    EXPECT_NEAR(strikes[2].time, 3.0, 0.06);
  }
}

TEST_F(Percussion, TheMouseStrikesWhatItClicksAndNothingThatItPasses) {
  Recital recital(sample_drums(), {Mallet::hand()});
  Mallet mallet;
  const auto point = [&](float x, std::optional<float> swing = {}) {
    mallet.play({x, 3, 0.42F}, -kUp, swing, 1.F / 60, recital);
  };
  for (int frame = 0; frame < 60; ++frame) point(frame / 40.F - 0.75F);
  EXPECT_TRUE(recital.strikes().empty());
  for (const float speed : {0.6F, 5.4F}) {
    point(-0.19F, speed);
    for (int frame = 0; frame < 60; ++frame) point(-0.19F);
    ASSERT_FALSE(recital.strikes().empty());
    EXPECT_NEAR(recital.strikes().back().speed, speed, 0.05F * speed);
    EXPECT_EQ(recital.strikes().back().instrument, 1);
  }
  EXPECT_EQ(recital.strikes().size(), 2);
}

TEST_F(Percussion, EachTimbreBeginsAtOnceAndBrightensWithStrengthAndTowardTheEdge) {
  for (std::size_t index = 0; index < kTimbres.size(); ++index) {
    SCOPED_TRACE(kTimbres[index].name);
    const auto timbre = static_cast<Timbre>(index);
    const std::vector<float> soft = synthesize(timbre, 0, 0);
    EXPECT_NEAR(peak_of(soft), 1, 1e-5);
    EXPECT_GT(peak_of(std::span(soft).first(kSynthesisRate / 2000)), 0.15F);
    EXPECT_LT(peak_of(std::span(soft).last(48)), 0.002F);
    EXPECT_GT(brightness(synthesize(timbre, 1, 0)), 1.1 * brightness(soft));
    EXPECT_GT(brightness(synthesize(timbre, 0, 1)), 1.02 * brightness(soft));
  }
}

TEST_F(Percussion, NotesBeginOnTheirSampleOverlapAndHaveAPlace) {
  const audio::Sound steady{std::vector<float>(Mixer::kRate, 0.1F), Mixer::kRate};
  Mixer mixer({&steady, 1}, kForward);
  mixer.schedule({.time = 0.2, .position = kLeft});
  mixer.schedule({.time = 0.10021, .position = kLeft});
  const std::vector<float> stereo = render(mixer, 0.3);
  const auto onset = std::ranges::find_if(stereo, [](float at) { return std::abs(at) > 0.02F; });
  EXPECT_NEAR((onset - stereo.begin()) / 2.0, 4810, 2);
  const float one = stereo[2 * 9000 + 1];
  EXPECT_GT(one, 2 * std::abs(stereo[2 * 9000]));
  EXPECT_NEAR(stereo[2 * 12'000 + 1], 2 * one, 0.01 * one);
}

TEST_F(Percussion, AnyNumberOfLoudNotesStaysUnderTheCeiling) {
  const audio::Sound kick{synthesize(Timbre::kKick, 1, 0), kSynthesisRate};
  Mixer mixer({&kick, 1}, kForward);
  for (int note = 0; note < 200; ++note) mixer.schedule({.time = note * 1e-4});
  EXPECT_NEAR(peak_of(render(mixer, 0.2)), Mixer::kCeiling, 1e-5);
}

TEST_F(Percussion, UsersSamplesAreTrimmedAndChosenByGain) {
  for (const int length : {1, 2}) {
    const audio::Sound tone{std::vector<float>(length * 4800, 0.3F), Mixer::kRate};
    Mixer mixer({&tone, 1}, kForward);
    audio::write_wav(scratch / fmt::format("{}.wav", length), mixer, std::array{audio::Note{0.5}},
                     0);
  }
  const Soundboard board(kit(kBall + "samples = ['1.wav', '2.wav']\npitch = 12"));
  const audio::Sound& soft = board.sounds()[board.note({.gain = 0.2F}, 0).sound];
  const audio::Sound& loud = board.sounds()[board.note({.gain = 0.9F}, 0).sound];
  EXPECT_GT(soft.samples[16], 0.5F);
  EXPECT_NEAR(loud.samples.size() - soft.samples.size(), 4800, 1024);
  EXPECT_EQ(soft.rate, 2 * Mixer::kRate);
  const Kit wrong = kit(kBall + "samples = 'kit.toml'");
  EXPECT_TRUE(fails_with([&] { Soundboard{wrong}; }, {"line 4", "samples", "no sound"}));
}

TEST_F(Percussion, TheSpeakerKeepsTheTimeBetweenNotesOrSaysThatThereIsNoDevice) {
  const audio::Sound tick{std::vector<float>(48, 0.5F), Mixer::kRate};
  Mixer mixer({&tick, 1}, kForward);
  setenv("SDL_AUDIODRIVER", "none", 1);
  EXPECT_TRUE(fails_with([&] { audio::Speaker{mixer}; }, {"no audio device"}));

  const Path raw = scratch.write("heard.raw", "");
  setenv("SDL_AUDIODRIVER", "disk", 1);
  setenv("SDL_DISKAUDIOFILE", raw.c_str(), 1);
  {
    audio::Speaker speaker(mixer);
    speaker.play({0.2});
    speaker.play({0.3});
    const std::size_t enough = file_size(raw) + Mixer::kRate * sizeof(float) * 3 / 2;
    for (int wait = 0; wait < 2000 && file_size(raw) < enough; ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  const std::string bytes = read_file(raw);
  std::vector<float> stereo(bytes.size() / sizeof(float));
  std::memcpy(stereo.data(), bytes.data(), stereo.size() * sizeof(float));
  const auto is_loud = [](float at) { return at > 0.1F; };
  const auto first = std::ranges::find_if(stereo, is_loud);
  ASSERT_GT(stereo.end() - first, 1000);
  const auto second = std::find_if(first + 1000, stereo.end(), is_loud);
  EXPECT_NEAR((second - first) / 2.0 / Mixer::kRate, 0.1, 0.02);
}

TEST_F(Percussion, AMidiFileHasEachNoteAtItsTimeAndEndsItBeforeTheNext) {
  using namespace std::string_literals;
  const std::array<midi::Note, 2> notes{{{1, 10, 54, 1}, {1.01, 10, 54, 0}}};
  EXPECT_EQ(midi::encode_file(notes),
            "MThd\0\0\0\6\0\0\0\1\x13\x88MTrk\0\0\0\x1D\0\xFF\x51\3\x07\xA1\x20"
            "\xCE\x10\x99\x36\x7F\x64\x89\x36\0\0\x99\x36\1\x83\x74\x89\x36\0\0\xFF\x2F\0"s);
}

}  // namespace
}  // namespace limber::test
