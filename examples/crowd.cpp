// The C++ interface: a thousand characters fan out on two threads. crowd FILE.limber

#include "runtime/match/crowd.h"

#include <cstdio>
#include <fstream>
#include <sstream>
#include <thread>

#include "runtime/match/motion_file.h"

int main(int argc, char** argv) try {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) return std::fputs("give a motion file, as `limber bake` writes\n", stderr), 2;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  const limber::Motion motion = limber::load_motion(bytes.str(), argv[1]);

  limber::Crowd crowd(motion, 1000);
  for (int index = 0; index < crowd.size(); ++index) {
    crowd[index].steer(1.3F * limber::yaw_direction(static_cast<float>(index)));
  }
  // A game would hand ranges to its own job system in each frame.
  const auto walk = [&](int first, int end) {
    for (int frame = 0; frame < 60; ++frame) crowd.update(first, end, 1.F / 30);
  };
  std::thread second(walk, 500, 1000);
  walk(0, 500);
  second.join();

  double sum = 0;
  for (const limber::Controller& each : crowd.characters()) sum += glm::length(each.position());
  std::printf("After 2 s they have come %.1f m\n", sum / crowd.size());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
