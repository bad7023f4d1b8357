// For a test that runs a whole program: as the DLL loads, it fills its own studio from the
// recording that LIMBER_STAND_IN_RECORDING names.

#include <cstdlib>

#include "authoring/formats/recordings/recording.h"
#include "tests/kinect/stand_in/stand_in.h"

namespace limber::test {
namespace {

struct Player {
  Player() noexcept {
    const char* name = std::getenv("LIMBER_STAND_IN_RECORDING");
    if (name == nullptr) return;
    Warnings warnings;
    const Recording recording = read_recording(to_path(name), warnings);
    for (SourceFrame frame; studio.captured < recording.frames(); ++studio.captured) {
      recording.get(studio.captured, frame);
      studio.frames.push_back(frame);
    }
    stand_in_connect(&studio);
  }

  Studio studio;
} player;

}  // namespace
}  // namespace limber::test
