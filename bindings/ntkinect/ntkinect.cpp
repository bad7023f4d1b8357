#include "bindings/ntkinect/ntkinect.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "devices/kinect/kinect.h"
#include "devices/replay/replay.h"

namespace limber {
namespace {

using Slots = std::array<std::optional<Body>, TrackerFrame::kMostBodies>;

void say(const char* message) noexcept { std::fprintf(stderr, "NtKinectDll: %s\n", message); }

Path named_recording() {
#ifdef _WIN32
  const wchar_t* name = _wgetenv(L"LIMBER_RECORDING");
#else
  const char* name = std::getenv("LIMBER_RECORDING");
#endif
  return name == nullptr ? Path() : Path(name);
}

/// The sensor's six slots, and who is in each.
class Room {
 public:
  virtual ~Room() = default;

  const Slots& latest() {
    const auto now = std::chrono::steady_clock::now();
    if (!start_) start_ = now;
    update(std::chrono::duration<double>(now - *start_).count());
    return slots;
  }

 protected:
  virtual void update(double now) = 0;

  Slots slots;

 private:
  std::optional<std::chrono::steady_clock::time_point> start_;
};

// It has no thread, for the tutorial never calls stopKinect, and one would outlive the DLL.
class SensedRoom final : public Room {
  void update(double now) override {
    sensor_->read(now, [this](const SourceFrame& frame) {
      slots.fill(std::nullopt);
      for (const Body& body : frame.bodies()) slots[body.id] = body;
    });
  }

  std::unique_ptr<Device> sensor_ =
      open_kinect({load_kinect_runtime().get_default_sensor}, KinectIds::kSlots);
};

// Plays over and over. As with a sensor, a person keeps one slot for as long as they stay.
class RecordedRoom final : public Room {
 public:
  explicit RecordedRoom(Recording recording) : replay_(std::move(recording)) {}

 private:
  void update(double now) override {
    if (replay_.status() == SourceStatus::kEnded) {
      replay_.rewind(now + 1 / replay_.recording().rate());
    }
    while (replay_.poll(now, frame_)) seat(frame_.bodies());
  }

  void seat(std::span<const Body> bodies) {
    for (std::optional<Body>& slot : slots) {
      if (slot && std::ranges::find(bodies, slot->id, &Body::id) == bodies.end()) slot.reset();
    }
    for (const Body& body : bodies) {
      if (body.pose) continue;  // VMC has no joints to give.
      auto slot = std::ranges::find_if(slots, [&](auto& it) { return it && it->id == body.id; });
      if (slot == slots.end()) slot = std::ranges::find_if(slots, std::logical_not());
      *slot = body;
    }
  }

  Replay replay_;
  SourceFrame frame_;
};

std::unique_ptr<Room> open_room() {
  const Path path = named_recording();
  if (path.empty()) return std::make_unique<SensedRoom>();
  Warnings warnings;
  Recording recording = read_recording(path, warnings);
  for (const std::string& warning : warnings) say(warning.c_str());
  return std::make_unique<RecordedRoom>(std::move(recording));
}

}  // namespace
}  // namespace limber

void* getKinect() noexcept {
  try {
    return limber::open_room().release();
  } catch (const std::exception& error) {
    limber::say(error.what());
    return nullptr;
  }
}

std::int32_t setSkeleton(void* kinect, float* positions, std::int32_t* states,
                         std::int32_t* slots) noexcept {
  if (kinect == nullptr || positions == nullptr || states == nullptr || slots == nullptr) return 0;
  const limber::Slots& bodies = static_cast<limber::Room*>(kinect)->latest();
  std::int32_t people = 0;
  for (std::int32_t slot = 0; slot < std::ssize(bodies); ++slot) {
    const std::optional<limber::Body>& body = bodies[slot];
    if (!body) continue;
    slots[people++] = slot;
    for (const auto& [position, state] : body->joints) {
      for (int axis = 0; axis < 3; ++axis) *positions++ = position[axis];
      *states++ = static_cast<std::int32_t>(state);
    }
  }
  return people;
}

void stopKinect(void* kinect) noexcept { delete static_cast<limber::Room*>(kinect); }
