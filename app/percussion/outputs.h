#pragma once

// Where strikes go: to a file, or to the loudspeakers and a MIDI port as they happen.

#include "app/percussion/soundboard.h"
#include "authoring/formats/text/files.h"
#include "authoring/percussion/recital.h"
#include "devices/audio/speaker.h"
#include "devices/midi/port.h"

namespace limber {

/// Where the playing happens.
struct Stage {
  Vec3 center{0};
  float radius = 0;

  /// Before it, as the camera first is.
  [[nodiscard]] Vec3 listener() const { return center + kForward * (0.6F + radius); }
};

/// A ball round a kit's fixed pieces and `places`.
Stage stage_of(const Kit& kit, std::span<const Vec3> places);

/// A recital's strikes in order of time.
std::vector<touch::Strike> sorted_strikes(const Recital& recital);

/// Writes a WAV or a MIDI file that begins at `origin` on the recital's clock.
void write_strikes(const Path& path, const Recital& recital, const Stage& stage, double origin);

class LiveOutput {
 public:
  /// Throws if `midi_port` is not empty and cannot be opened.
  LiveOutput(const Kit& kit, const Stage& stage, bool is_audible, const std::string& midi_port);

  /// Plays the recital's new strikes. `now` is on its clock, and `dt` is the time between calls.
  /// With no audio device the first call says so, and all goes on in silence.
  void update(const Recital& recital, double now, float dt);
  /// For a recital that has begun again.
  void rewind() { played_ = 0; }

 private:
  std::optional<Soundboard> board_;
  std::optional<audio::Mixer> mixer_;
  std::optional<audio::Speaker> speaker_;
  std::optional<midi::Port> port_;
  std::size_t played_ = 0;
  double clock_ = 0;
  float usual_dt_ = 1.F / 60;
};

}  // namespace limber
