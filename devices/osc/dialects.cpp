#include "devices/osc/dialects.h"

#include <charconv>
#include <utility>

#include "devices/vmc/protocol.h"
#include "runtime/rig/humanoid.h"
#include "runtime/track/landmarks.h"

namespace limber::osc {
namespace {

constexpr float kFarthest = 1e4F;  // Metres.

bool consume(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

int index_in(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

std::optional<Transform> read_unity_transform(const Message& message) {
  std::array<float, 7> v{};
  if (!message.numbers(1, v)) return std::nullopt;
  const Vec3 position(v[0], v[1], v[2]);
  const Quat rotation(v[6], v[3], v[4], v[5]);
  const float size = glm::length(rotation);
  const bool is_sound = glm::length(position) < kFarthest && size > 0.1F && size < 10;
  if (!is_sound) return std::nullopt;
  return Transform{mirrored(position), mirrored(rotation / size)};
}

}  // namespace

KinectDialect::Person* KinectDialect::find_or_add(std::uint64_t id) {
  for (Person& person : std::span(people_).first(count_)) {
    if (person.body.id == id) return &person;
  }
  return count_ == people_.size() ? nullptr : &(people_[count_++] = {{.id = id}});
}

Reading KinectDialect::read(const Message& message) {
  std::string_view rest = message.address();
  std::uint64_t id = 0;
  if (!consume(rest, "/bodies/")) return Reading::kForeign;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), id);
  if (error != std::errc()) return Reading::kForeign;
  rest.remove_prefix(end - rest.data());

  if (const auto state = message.text(0);
      state && (rest == "/hands/Left" || rest == "/hands/Right")) {
    // Hands come after the joints. Taken alone, they would fill the list with nobodies.
    for (Person& person : std::span(people_).first(count_)) {
      if (person.body.id != id) continue;
      person.body.hands[rest.ends_with("Left") ? 0 : 1] =
          to_hand_state(index_in(kHandStates, *state));
    }
    return Reading::kTaken;
  }
  const auto joint = consume(rest, "/joints/") ? body_joint_named(rest) : std::nullopt;
  const std::optional<std::string_view> state = message.text(3);
  std::array<float, 3> at{};
  if (!joint || !state || !message.numbers(0, at)) return Reading::kForeign;
  Person* const person = find_or_add(id);
  if (person == nullptr) return Reading::kTaken;
  if (std::exchange(person->has[*joint], true)) return Reading::kStartsNextFrame;
  ++joints_;
  if (const Vec3 position(at[0], at[1], at[2]); is_finite(position)) {
    person->body.joints[*joint] = {position, to_tracking_state(index_in(kTrackingStates, *state))};
  }
  return Reading::kTaken;
}

void KinectDialect::finish(TrackerFrame& frame) {
  frame.traits = {};
  for (const Person& person : std::span(people_).first(count_)) frame.add(person.body);
  count_ = 0;
  joints_before_ = std::max(std::exchange(joints_, 0), kBodyJointCount);
}

Reading MediaPipeDialect::read(const Message& message) {
  constexpr int kValues = 4;
  std::array<float, kValues * kMediaPipeLandmarks> values{};
  const double number = message.number(0).value_or(-1);
  if (message.address() != "/mediapipe/pose" || !(number >= 0 && number < 1e15) ||
      !message.numbers(1, values)) {
    return Reading::kForeign;
  }
  const auto id = static_cast<std::uint64_t>(number);
  if (std::ranges::count(people_.bodies(), id, &Body::id) > 0) return Reading::kStartsNextFrame;
  std::array<PoseLandmark, kMediaPipeLandmarks> landmarks;
  for (int index = 0; index < kMediaPipeLandmarks; ++index) {
    const float* const v = &values[kValues * index];
    landmarks[index] = {{v[0], v[1], v[2]}, v[3]};
  }
  people_.add(from_mediapipe(id, landmarks));
  return Reading::kTaken;
}

void MediaPipeDialect::finish(TrackerFrame& frame) {
  frame.traits = kMediaPipeTraits;
  for (const Body& body : people_.bodies()) frame.add(body);
  before_ = people_.bodies().size();
  people_.clear();
}

Reading VmcDialect::read(const Message& message) {
  const bool is_root = message.address() == vmc::kRoot;
  if (!is_root && message.address() != vmc::kBone) return Reading::kForeign;
  const std::optional<Transform> transform = read_unity_transform(message);
  const std::optional<Bone> bone = vmc::unity_bone(message.text(0).value_or(""));
  if (!transform) return Reading::kForeign;
  if (is_root) {
    if (std::exchange(is_root_fresh_, true) && has_news()) return Reading::kStartsNextFrame;
    root_ = *transform;
  } else if (bone) {
    const int index = static_cast<int>(*bone);
    if (fresh_[index]) return Reading::kStartsNextFrame;
    fresh_[index] = true;
    bones_[index] = *transform;
  }
  return Reading::kTaken;
}

// Nothing for a sender that gives rotations alone.
std::optional<float> VmcDialect::standing_height() const {
  // A person's ankle and the ball of the foot lie about these shares of the leg above the sole.
  constexpr float kAnkle = 0.095F;
  constexpr float kBall = 0.024F;
  const float leg = glm::length((*this)[Bone::kLeftLowerLeg].position) +
                    glm::length((*this)[Bone::kLeftFoot].position);
  if (leg < 0.01F) return std::nullopt;
  const float drop = -(*this)[Bone::kLeftToes].position.y;
  return leg + (drop > 0 ? drop + kBall * leg : kAnkle * leg);
}

void VmcDialect::finish(TrackerFrame& frame) {
  HumanoidPose pose;
  for (const Bone bone : kAllBones) pose[bone] = (*this)[bone].rotation;
  const Transform hips = root_ * (*this)[Bone::kHips];
  pose[Bone::kHips] = hips.rotation;
  pose.pelvis =
      hips *
      (((*this)[Bone::kLeftUpperLeg].position + (*this)[Bone::kRightUpperLeg].position) / 2.F);
  pose.pelvis_height = standing_height().value_or(pose.pelvis_height);
  if ((*this)[Bone::kHips].position == Vec3(0))
    pose.pelvis.y = root_.position.y + pose.pelvis_height;
  frame.add({.id = 1, .pose = pose});
  before_ = fresh_.count();
  fresh_.reset();
  is_root_fresh_ = false;
}

}  // namespace limber::osc
