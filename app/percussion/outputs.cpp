#include "app/percussion/outputs.h"

#include "app/cli/console.h"
#include "devices/audio/sound_files.h"

namespace limber {
namespace {

constexpr float kHeldReach = 0.07F;  // Metres of room for what a hand holds.

}  // namespace

Stage stage_of(const Kit& kit, std::span<const Vec3> places) {
  Vec3 low(HUGE_VALF);
  Vec3 high(-HUGE_VALF);
  const auto add = [&](const Vec3& center, const Vec3& reach) {
    low = glm::min(low, center - reach);
    high = glm::max(high, center + reach);
  };
  for (const Piece& piece : kit.pieces) {
    if (piece.held_by) continue;
    for (const touch::Shape& shape : piece.instrument.shapes) {
      add(piece.instrument.placement * shape.center, glm::abs(piece.swing) + shape.reach());
    }
  }
  for (const Vec3& place : places) {
    if (is_finite(place)) add(place, Vec3(kHeldReach));
  }
  if (!is_finite(low)) return {kUp, 0.5F};
  const Vec3 half = (high - low) / 2.F;
  return {low + half, std::max({half.x, half.y, half.z})};
}

std::vector<touch::Strike> sorted_strikes(const Recital& recital) {
  std::vector<touch::Strike> strikes = recital.strikes();
  std::ranges::stable_sort(strikes, {}, &touch::Strike::time);
  return strikes;
}

void write_strikes(const Path& path, const Recital& recital, const Stage& stage, double origin) {
  const std::vector<touch::Strike> strikes = sorted_strikes(recital);
  if (extension_of(path) == ".wav") {
    const Soundboard board(recital.kit());
    audio::Mixer mixer(board.sounds(), stage.listener());
    std::vector<audio::Note> notes(strikes.size());
    std::ranges::transform(strikes, notes.begin(), [&](const touch::Strike& strike) {
      return board.note(strike, strike.time - origin);
    });
    audio::write_wav(path, mixer, notes, recital.time() - origin);
  } else {
    std::vector<midi::Note> notes(strikes.size());
    std::ranges::transform(strikes, notes.begin(), [&](const touch::Strike& strike) {
      return midi_note(recital.kit(), strike, strike.time - origin);
    });
    write_file(path, midi::encode_file(notes));
  }
  print_status(fmt::format("Wrote {} strikes to {}", strikes.size(), to_text(path)));
}

LiveOutput::LiveOutput(const Kit& kit, const Stage& stage, bool is_audible,
                       const std::string& midi_port) {
  if (!midi_port.empty()) port_.emplace(midi_port);
  if (is_audible) mixer_.emplace(board_.emplace(kit).sounds(), stage.listener());
}

void LiveOutput::update(const Recital& recital, double now, float dt) {
  // Not sooner, for looking for a display and opening a window both restart SDL.
  if (mixer_ && !speaker_) {
    try {
      speaker_.emplace(*mixer_);
    } catch (const Error& error) {
      print_warnings({fmt::format("{}, so this is silent; -o OUT.wav writes it", error.what())});
      mixer_.reset();
    }
  }
  clock_ += dt;
  usual_dt_ = std::lerp(usual_dt_, dt, 0.05F);
  // A strike is known up to a frame after it happened. Putting each off until a whole frame has
  // passed keeps the rhythm exact, and a look-ahead takes that time back.
  const double wait = recital.interval() + (now > recital.time() ? usual_dt_ : 0);
  for (; played_ < recital.strikes().size(); ++played_) {
    const touch::Strike& strike = recital.strikes()[played_];
    const double delay = std::max(strike.time + wait - recital.kit().look_ahead - now, 0.0);
    if (speaker_ && board_) speaker_->play(board_->note(strike, delay));
    if (port_) port_->play(midi_note(recital.kit(), strike, clock_));
  }
  if (port_) port_->update(clock_);
}

}  // namespace limber
