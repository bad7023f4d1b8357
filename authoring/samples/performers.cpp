#include "authoring/samples/performers.h"

#include "authoring/assets/random.h"
#include "authoring/samples/gestures.h"
#include "authoring/samples/locomotion.h"
#include "authoring/samples/mannequin.h"

namespace limber {
namespace {

using samples::Gesture;

constexpr std::array<float, SamplePerformers::kPeople> kSizes{0.84F, 1, 0.92F, 1.08F, 0.76F, 1.16F};
constexpr std::array<float, SamplePerformers::kPeople> kFirstSpots{-0.4F, 1.1F, -1.5F,
                                                                   0.3F,  1.9F, -0.9F};
constexpr std::uint64_t kFirstId = (std::uint64_t{1} << 56) + 307;  // Too large for a double.
constexpr float kStep = 1.F / SimulatedSensor::kRate;

constexpr float kFrontLane = 1.9F;
constexpr float kLaneWidth = 0.65F;
constexpr float kStageEdge = 2;
constexpr float kViewEdge = 2.6F;
constexpr float kWings = 3.3F;

}  // namespace

struct SamplePerformers::Person {
  SimulatedSensor sensor;
  float size;
  int lane;
  Vec3 start;
  // The present visit, which begins at `start` and ends in the wings.
  Clip clip{};
  std::vector<Gesture> gestures{};
  float time = 0;

  Vec3 place{0};
  std::optional<std::uint64_t> id{};
  float lost_until = 0;
  bool was_behind = false;
};

SamplePerformers::SamplePerformers(unsigned seed, float stray)
    : rig_(mannequin_rig()), random_(seed), stray_(stray) {
  for (int index = 0; index < kPeople; ++index) {
    const Vec3 start(kFirstSpots[index], 0, kFrontLane - kLaneWidth * static_cast<float>(index));
    people_.push_back({{rig_, seed * kPeople + index}, kSizes[index], index, start});
  }
  for (Person& person : people_) plan_visit(person);
}

SamplePerformers::~SamplePerformers() = default;

float SamplePerformers::uniform(float least, float most) {
  return random_between(random_, least, most);
}

void SamplePerformers::plan_visit(Person& person) {
  const auto wings = [&] { return uniform(-1, 1) < 0 ? -kWings : kWings; };
  const bool is_first = person.clip.frames() == 0;
  if (!is_first) {
    // Nobody can be known by where they come in.
    int lane = 0;
    while (std::ranges::count(people_, lane, &Person::lane) > 0) ++lane;
    person.lane = lane;
    person.start = {wings(), 0, kFrontLane - kLaneWidth * static_cast<float>(person.lane)};
  }
  std::vector<Cue> cues{{}};
  Vec3 place = person.start;
  float time = 0;
  person.gestures.clear();
  const auto walk_to = [&](float x) {
    const Vec3 goal(x, 0, std::min(person.start.z + uniform(-stray_, stray_), kFrontLane + 0.1F));
    const float seconds = glm::distance(goal, place) / (uniform(0.9F, 1.4F) * person.size);
    cues.push_back({time, (goal - place) / (seconds * person.size)});
    time += seconds;
    place = goal;
  };
  const auto gesture = [&] {
    const float seconds = uniform(3, 5);
    cues.push_back({time + 0.01F, Vec3(0), uniform(-0.4F, 0.4F)});
    person.gestures.push_back({static_cast<int>(random_() % Gesture::kKinds),
                               static_cast<int>(random_() % 2), time + 0.4F, time + seconds});
    time += seconds;
  };
  const auto turn_round = [&] {
    for (const float yaw : {1.6F, 3.1F, -1.6F, 0.F}) {
      cues.push_back({time, Vec3(0), yaw});
      time += 0.9F;
    }
  };

  if (is_first) gesture();
  time += is_first ? 0 : uniform(0.5F, 6);
  for (auto stops = 2 + random_() % 3; stops > 0; --stops) {
    walk_to(-std::copysign(uniform(0.5F, kStageEdge), place.x));
    gesture();
    if (random_() % 3 == 0) turn_round();
  }
  walk_to(wings());
  cues.push_back({time + 0.5F});
  person.clip = generate_locomotion("performer", cues).clip;
  person.time = person.lost_until = 0;
}

bool SamplePerformers::is_behind_somebody(const Person& person) const {
  const Vec3 sensor = SensorSettings().position;
  const auto bearing = [&](const Person& of) {
    return (of.place.x - sensor.x) / (sensor.z - of.place.z);
  };
  return std::ranges::any_of(people_, [&](const Person& other) {
    return other.place.z > person.place.z && std::abs(bearing(other) - bearing(person)) < 0.04F;
  });
}

void SamplePerformers::next(TrackerFrame& frame) {
  frame = {};
  frame.time = static_cast<double>(frames_++) / SimulatedSensor::kRate;
  Pose pose(rig_.skeleton.size());
  for (int index = 0; index < kPeople; ++index) {
    Person& person = people_[index];
    if (person.time > person.clip.duration()) plan_visit(person);
    person.clip.sample(person.time, pose);
    std::array<HandState, 2> hands{};
    for (const Gesture& gesture : person.gestures)
      add_gesture(gesture, person.time, rig_.humanoid.bones, pose, hands);
    to_world(rig_.skeleton, pose, pose);
    for (Transform& joint : pose) joint.position = person.start + joint.position * person.size;
    person.place = pose[0].position;
    person.time += kStep;

    const bool is_behind = is_behind_somebody(person);
    if (is_behind && !person.was_behind && person.time > 2 && random_() % 4 == 0) {
      person.lost_until = person.time + uniform(0.1F, 0.7F);
    }
    person.was_behind = is_behind;
    if (std::abs(person.place.x) > kViewEdge || person.time < person.lost_until) {
      person.id.reset();
      continue;
    }
    if (!person.id) {
      person.id = kFirstId + owners_.size();
      owners_.push_back(index);
    }
    Body body = person.sensor.see(pose);
    body.id = *person.id;
    body.hands = hands;
    frame.add(body);
  }
}

int SamplePerformers::person_with(std::uint64_t id) const { return owners_.at(id - kFirstId); }

}  // namespace limber
