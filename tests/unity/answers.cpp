// answers FOLDER: writes what the C++ interface gives, for the checks of the Unity package to meet.

#include <cstdio>

#include "authoring/formats/text/files.h"
#include "authoring/samples/performers.h"
#include "runtime/match/crowd.h"
#include "runtime/match/motion_file.h"
#include "runtime/track/performer_avatar.h"
#include "runtime/track/tracker.h"
#include "tests/c/host/host.h"

namespace limber::test {
namespace {

struct Numbers {
  void add(float number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); }
  void add(const Vec3& v) {
    for (const float number : {v.x, v.y, v.z}) add(number);
  }
  void add(const Skeleton& skeleton, PoseView local) {
    for (const Transform& joint : to_world(skeleton, local)) add(joint.position);
  }

  std::string bytes;
};

// For each frame, the wanted velocity and every joint's place.
std::string matching(const Motion& motion, const Rig& host) {
  const Retargeter retargeter(motion.rig, host);
  Crowd crowd(motion, 1);
  crowd[0].teleport(Place(0), 0);
  Pose local(host.skeleton.size());
  Numbers numbers;
  for (int frame = 0; frame < 300; ++frame) {
    const Vec3 velocity = frame < 150 ? Vec3(1, 0, 0.8F) : Vec3(-1.2F, 0, 0.3F);
    crowd[0].steer(velocity / retargeter.scale());
    crowd.update(0, 1, 1.F / 60);
    retargeter.apply(crowd.pose(0), local);
    numbers.add(velocity);
    numbers.add(host.skeleton, local);
  }
  return numbers.bytes;
}

// For each frame, the bodies, and every joint's place on two avatars: the second is mirrored and in
// place.
std::string tracking(const Rig& host) {
  const auto tracker = std::make_unique<Tracker>();
  std::array avatars{PerformerAvatar(host), PerformerAvatar(host)};
  avatars[1].settings = {.mirror = true, .in_place = true};
  SamplePerformers people;
  TrackerFrame frame;
  Pose local(host.skeleton.size());
  Numbers numbers;
  for (int tick = 0; tick < 300; ++tick) {
    people.next(frame);
    frame.time = tick / 30.0;
    frame.floor.reset();
    numbers.add(static_cast<float>(frame.bodies().size()));
    for (Body& body : frame.bodies()) {
      body.head.reset();
      body.id %= 1 << 20;  // So that a float holds it.
      numbers.add(Vec3(body.id, static_cast<int>(body.hands[0]), static_cast<int>(body.hands[1])));
      for (const SensedJoint& joint : body.joints) {
        numbers.add(joint.position);
        numbers.add(static_cast<float>(joint.state));
      }
    }
    tracker->push(frame);
    tracker->advance(1.F / 30);
    for (int slot = 0; slot < 2; ++slot) {
      avatars[slot].pose((*tracker)[slot], local);
      numbers.add(host.skeleton, local);
    }
  }
  return numbers.bytes;
}

}  // namespace
}  // namespace limber::test

int main(int /*argc*/, char** argv) try {
  using namespace limber;
  const Path folder = argv[1];
  const Motion motion = load_motion(test::motion_file(), "walk");
  const Rig host = test::host_rig(motion.rig);
  write_file(folder / "walk.limber", test::motion_file());
  write_file(folder / "matching.floats", test::matching(motion, host));
  write_file(folder / "tracking.floats", test::tracking(host));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
