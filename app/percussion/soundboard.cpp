#include "app/percussion/soundboard.h"

#include <map>

#include "devices/audio/sound_files.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr int kLayers = 6;
constexpr int kZones = 3;
constexpr std::size_t kMostSamples = std::size_t{1} << 28;

int step_of(float share, int steps) { return std::min(static_cast<int>(share * steps), steps - 1); }

}  // namespace

Soundboard::Soundboard(const Kit& kit) {
  std::map<std::tuple<Timbre, float, std::vector<Path>>, Bank> made;
  std::size_t samples = 0;
  for (const Piece& piece : kit.pieces) {
    const auto [entry, is_new] = made.try_emplace({piece.timbre, piece.pitch, piece.samples});
    if (is_new) {
      entry->second = make_bank(piece);
      for (const audio::Sound& sound : sounds().subspan(entry->second.first)) {
        samples += sound.samples.size();
      }
    }
    if (samples > kMostSamples) {
      throw Error("{}: the scene's sounds fill over 1 GB; use fewer or shorter ones",
                  piece.samples_place);
    }
    banks_.push_back(entry->second);
  }
}

Soundboard::Bank Soundboard::make_bank(const Piece& piece) {
  Bank bank{static_cast<int>(sounds_.size()), kLayers, kZones};
  if (piece.samples.empty()) {
    for (int zone = 0; zone < kZones; ++zone) {
      for (int layer = 0; layer < kLayers; ++layer) {
        sounds_.push_back({synthesize(piece.timbre, layer / (kLayers - 1.F), zone / (kZones - 1.F)),
                           kSynthesisRate});
      }
    }
  } else {
    bank = {bank.first, static_cast<int>(piece.samples.size()), 1};
    naming(piece.samples_place, [&] {
      for (const Path& path : piece.samples) sounds_.push_back(audio::read_sound(path));
    });
  }
  for (audio::Sound& sound : std::span(sounds_).subspan(bank.first)) {
    sound.rate = std::max(1, static_cast<int>(sound.rate * std::exp2(piece.pitch / 12.0)));
  }
  return bank;
}

audio::Note Soundboard::note(const touch::Strike& strike, double time) const noexcept {
  const Bank& bank = banks_[strike.instrument];
  // The square gives each zone the same area.
  const int zone = step_of(strike.edge * strike.edge, bank.zones);
  return {time, bank.first + zone * bank.layers + step_of(strike.gain, bank.layers), strike.gain,
          strike.position};
}

midi::Note midi_note(const Kit& kit, const touch::Strike& strike, double time) noexcept {
  const Piece& piece = kit.pieces[strike.instrument];
  return {time, piece.channel, piece.note.value_or(kTimbres[static_cast<int>(piece.timbre)].note),
          strike.gain};
}

}  // namespace limber
