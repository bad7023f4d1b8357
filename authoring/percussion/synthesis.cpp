// Modal synthesis: a skin is a few falling sine waves, and metal is many resonators at odd pitches.

#include "authoring/percussion/synthesis.h"

#include <numeric>
#include <random>
#include <span>

#include "runtime/core/math.h"

namespace limber {
namespace {

constexpr float kStep = 1.F / kSynthesisRate;
constexpr float kFadesToSilence = 7;  // Time constants, which make 60 dB.

class Blow {
 public:
  Blow(float strength, float edge) : strength_(strength), edge_(edge) {}

  /// A round membrane. The middle excites its lowest mode, and the edge the others. A hard blow
  /// stretches it, so that the pitch starts higher by the share `glide`.
  void skin(float level, float pitch, float fade, float glide) {
    constexpr std::array kRatios{1.F,    1.593F, 2.136F, 2.295F, 2.653F, 2.917F,
                                 3.155F, 3.5F,   3.598F, 4.06F,  4.832F, 5.412F};
    const float cutoff = pitch * (1.6F + 5 * strength_);
    for (const float ratio : kRatios) {
      const float excited = ratio == 1 ? 1 - 0.65F * edge_ : (0.18F + 0.6F * edge_) / ratio;
      const float frequency = pitch * ratio;
      const float own_fade = fade / std::pow(ratio, 0.8F);
      const float fall = std::exp(-kStep / own_fade);
      const float relaxing = std::exp(-kStep / 0.025F);
      float size = level * excited / (1 + frequency * frequency / (cutoff * cutoff));
      float stretch = glide * (0.3F + 0.7F * strength_);
      // Modes that all set out the same way would pile up into a click.
      float phase = ratio == 1 || noise() > 0 ? 0 : kPi;
      for (float& sample : first(own_fade * kFadesToSilence)) {
        phase = wrap_angle(phase + 2 * kPi * frequency * (1 + stretch) * kStep);
        sample += size * std::sin(phase);
        size *= fall;
        stretch *= relaxing;
      }
    }
  }

  /// Noise between two frequencies: the slap of the hand, or a snare's wires.
  void hiss(float level, float low, float high, float fade) {
    const auto share = [](float frequency) { return 1 - std::exp(-2 * kPi * frequency * kStep); };
    const float top = share(glm::mix(low, high, 0.25F + 0.75F * strength_));
    const float bottom = share(low);
    const float fall = std::exp(-kStep / fade);
    float size = level;
    float once = 0;
    float twice = 0;
    float rumble = 0;
    for (float& sample : first(fade * kFadesToSilence)) {
      once += top * (noise() * size - once);
      twice += top * (once - twice);
      rumble += bottom * (twice - rumble);
      sample += twice - rumble;
      size *= fall;
    }
  }

  /// Partials between two frequencies. They are struck once, and then by a `rattle` of ever weaker
  /// knocks over that many seconds.
  void metal(float level, int partials, float low, float high, float fade, float rattle) {
    // Eight to a block, which the compiler runs side by side.
    constexpr int kBlock = 8;
    struct Resonators {
      std::array<float, kBlock> feedback, damping, input, last, before;
    };
    std::vector<Resonators> bank((partials + kBlock - 1) / kBlock);
    for (int index = 0; index < partials; ++index) {
      const float place = (static_cast<float>(index) + 0.5F + 0.5F * noise()) / partials;
      const float angle = 2 * kPi * kStep * low * std::pow(high / low, std::pow(place, 0.75F));
      const float radius = std::exp(-kStep / (fade * (0.8F - 0.45F * place + 0.2F * noise())));
      const float tilt = std::exp((2 * strength_ + edge_ - 2) * 1.2F * (place - 0.5F));
      const float size = level * tilt * (0.65F + 0.35F * noise()) / std::sqrt(partials);
      Resonators& block = bank[index / kBlock];
      block.feedback[index % kBlock] = 2 * radius * std::cos(angle);
      block.damping[index % kBlock] = radius * radius;
      block.input[index % kBlock] = std::copysign(size, noise()) * std::sin(angle);
    }
    const float fall = std::exp(-kStep / rattle);
    float size = 0.22F;
    float knock = 1;
    for (float& sample : first(std::max(fade, rattle) * kFadesToSilence * 0.8F)) {
      std::array<float, kBlock> sums{};
      for (auto& [feedback, damping, input, last, before] : bank) {
        for (int i = 0; i < kBlock; ++i) {
          const float next = feedback[i] * last[i] - damping[i] * before[i] + input[i] * knock;
          before[i] = last[i];
          last[i] = next;
          sums[i] += next;
        }
      }
      sample += std::reduce(sums.begin(), sums.end());
      size = std::max(size * fall, 1e-6F);
      knock = noise() > 0.985F ? size * noise() : 0;
    }
  }

  std::vector<float> finish() {
    float peak = 0;
    for (const float sample : samples_) peak = std::max(peak, std::abs(sample));
    const auto count = static_cast<float>(samples_.size());
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      samples_[i] *= std::min(1.F, 10 * (1 - static_cast<float>(i) / count)) / peak;
    }
    return std::move(samples_);
  }

 private:
  std::span<float> first(float seconds) {
    const auto count = static_cast<std::size_t>(seconds * kSynthesisRate);
    samples_.resize(std::max(samples_.size(), count));
    return {samples_.data(), count};
  }

  // From -1 to 1, and the same with every standard library.
  float noise() {
    return static_cast<float>(random_()) * static_cast<float>(2.0 / std::minstd_rand::max()) - 1;
  }

  float strength_;
  float edge_;
  std::minstd_rand random_{12345};
  std::vector<float> samples_;
};

}  // namespace

std::vector<float> synthesize(Timbre timbre, float strength, float edge) {
  Blow blow(strength, edge);
  const float ring = 0.75F + 0.5F * strength;
  const float slap = 0.4F + strength;
  // Metal comes first, so that its partials are the same at every strength.
  switch (timbre) {
    case Timbre::kTambourine:
      blow.metal(0.35F + 0.25F * strength + 0.3F * edge, 96, 3600, 15'000, 0.085F * ring,
                 0.04F + 0.07F * strength);
      blow.hiss(0.4F + 0.6F * strength, 5000, 14'000, 0.05F * ring);
      blow.skin(0.7F - 0.3F * edge, 270, 0.045F * ring, 0.1F);
      blow.hiss(slap, 700, 7000, 0.004F);
      break;
    case Timbre::kKick:
      blow.skin(1, 52, 0.1F * ring, 1.4F);
      blow.hiss(0.9F * slap, 900, 5000, 0.003F);
      break;
    case Timbre::kSnare:
      blow.skin(1, 190, 0.055F * ring, 0.15F);
      blow.hiss(1.2F + strength, 1400, 11'000, 0.055F * ring);
      break;
    case Timbre::kTom:
      blow.skin(1, 118, 0.16F * ring, 0.3F);
      blow.hiss(slap, 500, 6000, 0.006F);
      break;
    case Timbre::kHihat:
      blow.metal(0.6F, 64, 3000, 17'000, (0.025F + 0.03F * edge) * ring, 0.012F);
      blow.hiss(2, 6000, 18'000, 0.015F * ring);
      break;
    case Timbre::kCymbal:
      blow.metal(0.6F, 110, 340, 16'000, 0.55F * ring, 0.01F + 0.1F * strength * edge);
      blow.hiss(0.25F + 0.9F * strength * edge, 4000, 16'000, 0.25F * ring);
      blow.hiss(2.5F, 2000, 12'000, 0.002F);
      break;
    case Timbre::kBlock:
      blow.skin(1, 880, 0.016F * ring, 0);
      blow.hiss(slap, 1500, 9000, 0.0015F);
      break;
  }
  return blow.finish();
}

}  // namespace limber
