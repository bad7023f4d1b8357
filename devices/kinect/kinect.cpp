#include "devices/kinect/kinect.h"

#include <chrono>

#include "devices/kinect/interfaces.h"
#include "runtime/track/landmarks.h"

namespace limber {
namespace {

using namespace kinect;

constexpr std::uint32_t kSlots = 6;
// Seconds.
constexpr double kRetry = 1;
constexpr double kStartUp = 2;  // A sensor that is there takes a moment to say so.
constexpr double kSilence = 0.5;
constexpr double kStall = 8;  // Longer than a sensor takes to boot.
constexpr double kFaceMemory = 0.2;

/// Follows the face of the person in one of the sensor's slots.
class Face {
 public:
  Face() = default;
  Face(const KinectRuntime& runtime, void* sensor) {
    void* source = nullptr;
    if (runtime.create_face_source(sensor, 0, kFaceRotationFeature, &source) < 0) return;
    source_ = Reference<FaceSourceSlot>(source);
    reader_ = source_.take<FaceReaderSlot>(FaceSourceSlot::kOpenReader);
  }

  /// Faces come at their own pace, so the last one holds for a moment.
  std::optional<Quat> rotation(std::uint64_t id, double now) {
    if (std::exchange(id_, id) != id) seen_ = -HUGE_VAL;
    // The runtime forgets the id of a person whom it has lost.
    if (now - seen_ > kFaceMemory && source_.get<std::uint64_t>(FaceSourceSlot::kId) != id) {
      source_.call(FaceSourceSlot::kPutId, id);
    }
    const auto frame = reader_.take<FaceFrameSlot>(FaceReaderSlot::kAcquireLatestFrame);
    const auto result = frame.take<FaceResultSlot>(FaceFrameSlot::kResult);
    const auto q = result.get<Vec4>(FaceResultSlot::kRotation);
    if (result.get<std::uint64_t>(FaceResultSlot::kId) == id &&
        std::abs(glm::length(q) - 1) < 0.1F) {
      rotation_ = glm::normalize(Quat(q.w, q.x, q.y, q.z));
      seen_ = now;
    }
    return now - seen_ <= kFaceMemory ? std::optional(rotation_) : std::nullopt;
  }

 private:
  Reference<FaceSourceSlot> source_;
  Reference<FaceReaderSlot> reader_;
  std::uint64_t id_ = 0;
  Quat rotation_ = kNoRotation;
  double seen_ = -HUGE_VAL;
};

std::optional<Body> read_body(const Reference<BodySlot>& source) {
  std::array<kinect::Joint, kBodyJointCount> joints;
  if (source.get<Boolean>(BodySlot::kIsTracked) == 0 ||
      !source.call(BodySlot::kJoints, std::uint32_t{kBodyJointCount}, joints.data())) {
    return std::nullopt;
  }
  Body body{.id = source.get<std::uint64_t>(BodySlot::kId),
            .hands = {to_hand_state(source.get<std::int32_t>(BodySlot::kLeftHand)),
                      to_hand_state(source.get<std::int32_t>(BodySlot::kRightHand))}};
  for (int joint = 0; joint < kBodyJointCount; ++joint) {
    body.joints[joint] = {joints[joint].position, to_tracking_state(joints[joint].state)};
  }
  return body;
}

class Kinect final : public Device {
 public:
  Kinect(const KinectRuntime& runtime, KinectIds ids) : runtime_(runtime), ids_(ids) {}
  ~Kinect() override { close(); }

  void wait() override { std::this_thread::sleep_for(std::chrono::milliseconds(reader_ ? 2 : 20)); }

  SourceStatus read(double now, const FrameSink& deliver) override {
    if (!sensor_ && !open(now)) return SourceStatus::kNoService;
    if (sensor_.get<Boolean>(SensorSlot::kIsAvailable) == 0) {
      close_readers();
      active_ = now;
      return now - opened_ < kStartUp ? SourceStatus::kWaiting : SourceStatus::kNoSensor;
    }
    if (!reader_) open_readers();
    if (read_frame(now)) {
      delivered_ = active_ = now;
      deliver(frame_);
    } else if (now - active_ > kStall) {
      close();
    }
    return now - delivered_ < kSilence ? SourceStatus::kReceiving : SourceStatus::kWaiting;
  }

 private:
  bool open(double now) {
    if (now - opened_ < kRetry) return false;
    opened_ = active_ = now;
    void* object = nullptr;
    if (runtime_.get_default_sensor(&object) < 0) return false;
    Reference<SensorSlot> sensor(object);
    if (!sensor.call(SensorSlot::kOpen)) return false;
    sensor_ = std::move(sensor);
    return true;
  }

  void close() {
    close_readers();
    sensor_.call(SensorSlot::kClose);
    sensor_ = Reference<SensorSlot>();
  }

  void open_readers() {
    reader_ = sensor_.take<BodySourceSlot>(SensorSlot::kBodyFrameSource)
                  .take<BodyReaderSlot>(BodySourceSlot::kOpenReader);
    if (!reader_ || runtime_.create_face_source == nullptr) return;
    for (Face& face : faces_) face = Face(runtime_, sensor_.object());
  }

  void close_readers() {
    for (Face& face : faces_) face = Face();
    reader_ = Reference<BodyReaderSlot>();
  }

  // Between frames, acquiring one fails. That is routine.
  bool read_frame(double now) {
    const auto frame = reader_.take<BodyFrameSlot>(BodyReaderSlot::kAcquireLatestFrame);
    std::array<void*, kSlots> objects{};
    const bool has_bodies = frame.call(BodyFrameSlot::kBodyData, kSlots, objects.data());
    frame_.clear();
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      std::optional<Body> body = read_body(Reference<BodySlot>(objects[slot]));
      if (!body) continue;
      body->head = faces_[slot].rotation(body->id, now);
      if (ids_ == KinectIds::kSlots) body->id = slot;
      frame_.add(*body);
    }
    if (!has_bodies) return false;
    frame_.time = frame.get<std::int64_t>(BodyFrameSlot::kRelativeTime) / kTicksPerSecond;
    const auto plane = frame.get<Vec4>(BodyFrameSlot::kFloorClipPlane);
    frame_.floor.reset();
    if (length_squared(Vec3(plane)) > 0.5F) frame_.floor = FloorPlane{Vec3(plane), plane.w};
    return true;
  }

  KinectRuntime runtime_;
  KinectIds ids_;
  Reference<SensorSlot> sensor_;
  Reference<BodyReaderSlot> reader_;
  std::array<Face, kSlots> faces_;
  SourceFrame frame_;
  double opened_ = -HUGE_VAL;  // The last try.
  double active_ = 0;          // From when the sensor has owed a frame.
  double delivered_ = -HUGE_VAL;
};

}  // namespace

std::unique_ptr<Device> open_kinect(const KinectRuntime& runtime, KinectIds ids) {
  return std::make_unique<Kinect>(runtime, ids);
}

}  // namespace limber
