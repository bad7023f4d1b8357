// On Windows these tests load the stand-in DLLs as Limber loads Microsoft's. Elsewhere they link
// the same stand-in.

#include <chrono>

#include "authoring/formats/recordings/recorder.h"
#include "authoring/formats/recordings/recording.h"
#include "bindings/ntkinect/ntkinect.h"
#include "tests/kinect/stand_in/stand_in.h"
#include "tests/support/testing.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace limber::test {
namespace {

using enum SourceStatus;

constexpr std::uint64_t kFirstId = 72057594037928243;

KinectRuntime connect_to(Studio& studio) {
#ifdef _WIN32
  const KinectRuntime runtime = load_kinect_runtime(LIMBER_STAND_IN);
  const auto entry = GetProcAddress(GetModuleHandleW(L"Kinect20.dll"), "stand_in_connect");
  reinterpret_cast<decltype(&stand_in_connect)>(reinterpret_cast<void*>(entry))(&studio);
  return runtime;
#else
  stand_in_connect(&studio);
  return {stand_in_sensor, stand_in_face_source};
#endif
}

TrackerFrame crowd(int index, Random& random) {
  TrackerFrame frame;
  frame.time = 5000 + index / 30.0;
  if (index % 2 == 0) frame.floor = FloorPlane{glm::normalize(Vec3(0, 1, 0.1F)), 0.74F};
  for (int person = 0; person < (index + 1) % 7; ++person) {
    Body body{.id = kFirstId + person, .hands = {HandState::kLasso, HandState::kClosed}};
    for (SensedJoint& joint : body.joints) {
      joint = {random.vector(3), static_cast<TrackingState>(random.below(3))};
    }
    if (person != 1) body.head = random.rotation();
    frame.add(body);
  }
  return frame;
}

void expect_same(const TrackerFrame& got, const TrackerFrame& sent) {
  EXPECT_NEAR(got.time, sent.time, 1e-7);
  EXPECT_EQ(got.floor.has_value(), sent.floor.has_value());
  EXPECT_EQ(got.floor.value_or(FloorPlane()).normal, sent.floor.value_or(FloorPlane()).normal);
  EXPECT_EQ(got.floor.value_or(FloorPlane()).height, sent.floor.value_or(FloorPlane()).height);
  ASSERT_EQ(got.bodies().size(), sent.bodies().size());
  for (const Body& body : sent.bodies()) {
    const auto found = std::ranges::find(got.bodies(), body.id, &Body::id);
    ASSERT_NE(found, got.bodies().end());
    EXPECT_EQ(found->hands, body.hands);
    EXPECT_EQ(found->head.has_value(), body.head.has_value());
    EXPECT_TRUE(is_near(found->head.value_or(kNoRotation), body.head.value_or(kNoRotation), 1e-3F));
    EXPECT_TRUE(std::ranges::equal(found->joints, body.joints, [](const auto& a, const auto& b) {
      return a.position == b.position && a.state == b.state;
    }));
  }
}

bool comes_true(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 20'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

// It must come before any test that loads the stand-in, which then stays loaded.
TEST(KinectRuntime, ItsAbsenceIsExplained) {
#ifdef _WIN32
  if (GetModuleHandleW(L"Kinect20.dll") != nullptr) GTEST_SKIP() << "the stand-in is loaded";
#endif
  EXPECT_TRUE(fails_with([] { load_kinect_runtime(); }, {"Kinect", "Windows"}));
}

class Kinect : public ::testing::Test {
 protected:
  void SetUp() override {
    Random random(1);
    for (int index = 0; index < 21; ++index) studio.frames.push_back(crowd(index, random));
    runtime = connect_to(studio);
    device = open_kinect(runtime);
  }

  void TearDown() override {
    device.reset();
    EXPECT_EQ(studio.references, 0);
    EXPECT_EQ(studio.open_sensors, 0);
    EXPECT_EQ(studio.faults, 0);
  }

  // Reads a hundred times a second, on a clock of its own.
  SourceStatus run(double seconds) {
    SourceStatus status = kWaiting;
    for (const double end = now + seconds; now < end; now += 0.01) {
      status = device->read(now, [&](const SourceFrame& frame) { frames.push_back(frame); });
    }
    return status;
  }

  void expect_replay_on_its_thread() {
    LiveSource source(std::move(device));
    SourceFrame frame;
    for (const TrackerFrame& sent : studio.frames) {
      ++studio.captured;
      ASSERT_TRUE(comes_true([&] { return source.poll(0, frame); }));
      expect_same(frame, sent);
    }
    EXPECT_FALSE(source.poll(0, frame));
    EXPECT_GT(studio.references, 0);
  }

  Studio studio;
  KinectRuntime runtime;
  std::unique_ptr<Device> device;
  std::vector<TrackerFrame> frames;
  double now = 0;
};

TEST_F(Kinect, GivesBodiesHeadsAndTheFloor) { expect_replay_on_its_thread(); }

TEST_F(Kinect, ReplaysARealRecording) {
  SKIP_WITHOUT_REAL_DATA();
  Warnings warnings;
  const Recording recording =
      read_recording(real_data("trackers/kinect_reader/Ges01_wavehand.csv"), warnings);
  studio.frames.clear();
  SourceFrame frame;
  for (int index = 0; index < recording.frames(); ++index) {
    recording.get(index, frame);
    studio.frames.push_back(frame);
  }
  expect_replay_on_its_thread();
}

TEST_F(Kinect, WorksWithoutTheFaceLibrary) {
  device = open_kinect({runtime.get_default_sensor});
  studio.captured = 1;
  EXPECT_EQ(run(0.1), kReceiving);
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_FALSE(frames[0].bodies()[0].head);
}

TEST_F(Kinect, AFaceHoldsOnlyForAMoment) {
  studio.frames.resize(3);
  studio.frames[1] = studio.frames[0];
  studio.frames[1].bodies()[0].head.reset();
  studio.frames[2] = studio.frames[1];
  studio.captured = 2;
  run(1);
  studio.captured = 3;
  run(0.1);
  ASSERT_EQ(frames.size(), 3U);
  EXPECT_TRUE(frames[1].bodies()[0].head);
  EXPECT_FALSE(frames[2].bodies()[0].head);
}

TEST_F(Kinect, SaysWhatIsMissingAndStartsWhenItIsThere) {
  studio.has_service = studio.is_plugged_in = false;
  studio.captured = 2;
  EXPECT_EQ(run(3.5), kNoService);
  EXPECT_EQ(studio.references, 0);
  studio.has_service = true;
  EXPECT_EQ(run(1), kWaiting);
  EXPECT_EQ(run(30), kNoSensor);
  studio.is_plugged_in = true;
  EXPECT_EQ(run(0.1), kReceiving);
  EXPECT_EQ(frames.size(), 2U);
}

TEST_F(Kinect, RecoversFromEveryUnplugging) {
  run(3);
  const int references = studio.references;
  for (std::size_t round = 1; round <= 5; ++round) {
    studio.is_plugged_in = false;
    ++studio.connection;
    ++studio.captured;
    EXPECT_EQ(run(1), kNoSensor);
    studio.is_plugged_in = true;
    EXPECT_EQ(run(0.1), kReceiving);
    ASSERT_EQ(frames.size(), round);
    expect_same(frames.back(), studio.frames[round - 1]);
    EXPECT_EQ(studio.references, references);
  }
}

TEST_F(Kinect, ReopensASensorThatFallsSilent) {
  run(1);
  ++studio.connection;
  studio.captured = 1;
  EXPECT_EQ(run(5), kWaiting);
  EXPECT_TRUE(frames.empty());
  run(5);
  EXPECT_EQ(frames.size(), 1U);
}

class Flood final : public Device {
 public:
  void wait() override { std::this_thread::yield(); }
  SourceStatus read(double /*now*/, const FrameSink& deliver) override {
    if (frame_.time == 1000) return kEnded;
    deliver(frame_);
    ++frame_.time;
    return kReceiving;
  }

 private:
  SourceFrame frame_;
};

TEST(LiveSource, AFloodIsWitnessedButNotHeld) {
  std::atomic<int> witnessed = 0;
  LiveSource source(std::make_unique<Flood>(), [&](const SourceFrame&) { ++witnessed; });
  ASSERT_TRUE(comes_true([&] { return source.status() == kEnded; }));
  EXPECT_EQ(witnessed, 1000);
  SourceFrame frame;
  std::size_t polled = 0;
  EXPECT_EQ(count_allocations([&] {
              while (source.poll(0, frame) && frame.time == polled) ++polled;
            }),
            0);
  EXPECT_EQ(polled, LiveSource::kQueued);
}

// What a script of the tutorial has: a handle and three arrays.
class Tutorial {
 public:
  static constexpr int kUntouched = -7;

  /// With no recording it opens the sensor.
  explicit Tutorial(const Path& recording = {}) {
#ifdef _WIN32
    _wputenv_s(L"LIMBER_RECORDING", recording.c_str());
#else
    setenv("LIMBER_RECORDING", recording.c_str(), 1);
#endif
    kinect = getKinect();
  }
  Tutorial(const Tutorial&) = delete;
  Tutorial& operator=(const Tutorial&) = delete;
  ~Tutorial() { stopKinect(kinect); }

  int update() {
    positions.fill(kUntouched);
    states.fill(kUntouched);
    slots.fill(kUntouched);
    return setSkeleton(kinect, positions.data(), states.data(), slots.data());
  }

  /// `people` pairs each slot with its body, and everything after them must be untouched.
  void expect(const std::vector<std::pair<int, Body>>& people) const {
    for (std::size_t person = 0; person < 6; ++person) {
      const bool is_there = person < people.size();
      EXPECT_EQ(slots[person], is_there ? people[person].first : kUntouched);
      for (std::size_t joint = 0; joint < 25; ++joint) {
        const SensedJoint sent = is_there ? people[person].second.joints[joint] : SensedJoint();
        ASSERT_EQ(states[person * 25 + joint], is_there ? int(sent.state) : kUntouched);
        for (int axis = 0; axis < 3; ++axis) {
          ASSERT_EQ(positions[(person * 25 + joint) * 3 + axis],
                    is_there ? sent.position[axis] : kUntouched);
        }
      }
    }
  }

  void* kinect;
  std::array<float, 450> positions{};
  std::array<std::int32_t, 150> states{};
  std::array<std::int32_t, 6> slots{};
};

TEST(NtKinect, ARecordingKeepsPeopleInTheirSlotsAndRepeats) {
  Random random(2);
  const TrackerFrame three = crowd(2, random);
  const std::span<const Body> people = three.bodies();
  const Scratch scratch;
  const Path path = scratch / "踊り é.track";
  {
    // The first of three leaves for a second, and a frame's order means nothing.
    Recorder recorder(path);
    for (int index = 0; index < 60; ++index) {
      SourceFrame frame;
      frame.time = index / 30.0;
      for (const int person : index < 30 ? std::vector{0, 1, 2} : std::vector{2, 1})
        frame.add(people[person]);
      recorder.add(frame);
    }
  }
  Tutorial script(path);
  ASSERT_EQ(script.update(), 3);
  script.expect({{0, people[0]}, {1, people[1]}, {2, people[2]}});
  ASSERT_TRUE(comes_true([&] { return script.update() == 2; }));
  script.expect({{1, people[1]}, {2, people[2]}});
  EXPECT_TRUE(comes_true([&] { return script.update() == 3; }));
  EXPECT_EQ(setSkeleton(script.kinect, nullptr, script.states.data(), script.slots.data()), 0);
}

TEST(NtKinect, AMissingRecordingGivesAnEmptyRoom) {
  const Scratch scratch;
  Tutorial script(scratch / "absent.csv");
  EXPECT_EQ(script.kinect, nullptr);
  EXPECT_EQ(script.update(), 0);
  script.expect({});
}

#ifdef _WIN32
TEST_F(Kinect, NtKinectGivesTheSensorsSlotsInOrder) {
  Tutorial script;
  EXPECT_EQ(script.update(), 0);
  for (const TrackerFrame& sent : studio.frames) {
    // The stand-in seats people from the last slot down.
    std::vector<std::pair<int, Body>> people;
    for (const Body& body : sent.bodies()) people.emplace(people.begin(), 5 - people.size(), body);
    ++studio.captured;
    for (int call = 0; call < 2; ++call) {
      EXPECT_EQ(script.update(), std::ssize(people));
      script.expect(people);
    }
  }
}
#endif

}  // namespace
}  // namespace limber::test
