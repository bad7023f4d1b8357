// This pass of GCC's keeps two copies of each sum, and a batch's then overflow the registers.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-pre")
#endif

#include "runtime/match/network.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/match/network.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Network::kBlock / 2> kFloats;
constexpr hn::Rebind<std::int32_t, decltype(kFloats)> kSums;
constexpr hn::Repartition<std::int16_t, decltype(kSums)> kPairs;
constexpr int kLanes = hn::MaxLanes(kFloats);
using Sums = hn::Vec<decltype(kSums)>;

// The widest layer's sum of products then fits in 32 bits.
constexpr float kLevels = 32'000;

struct Activations {
  HWY_ALIGN std::int16_t levels[Network::kMostInputs];
  float step;
};

HWY_INLINE void round_to_levels(const float* values, int count, Activations& rounded) {
  constexpr hn::Rebind<std::int16_t, decltype(kFloats)> kShorts;
  auto largest = hn::Set(kFloats, 1e-6F);
  for (int i = 0; i < count; i += kLanes)
    largest = hn::Max(largest, hn::Abs(hn::LoadU(kFloats, values + i)));
  largest = hn::MaxOfLanes(kFloats, largest);
  rounded.step = hn::GetLane(largest) * (1 / kLevels);
  const auto scale = hn::Set(kFloats, kLevels) / largest;
  for (int i = 0; i < count; i += kLanes) {
    hn::Store(hn::DemoteTo(kShorts, hn::NearestInt(hn::LoadU(kFloats, values + i) * scale)),
              kShorts, rounded.levels + i);
  }
}

// Two vectors of outputs, from `first` on, for each of `kCount` runs.
template <int kCount>
HWY_INLINE void sum_products(const std::int8_t* weights, const Activations* inputs, int count,
                             Sums (&sums)[kCount][2]) {
  constexpr hn::Rebind<std::int8_t, decltype(kPairs)> kBytes;
  // A lone run would wait on its own additions, so it keeps two sums that take turns.
  constexpr int kTurns = kCount == 1 ? 2 : 1;
  constexpr int kChains = kTurns * kCount;
  Sums evens[kChains][2];
  Sums odds[kChains][2];
#pragma GCC unroll 8
  for (int i = 0; i < 2 * kChains; ++i) evens[i / 2][i % 2] = odds[i / 2][i % 2] = hn::Zero(kSums);
#pragma GCC unroll 4
  for (int input = 0; input < count; input += 2 * kTurns) {
#pragma GCC unroll 4
    for (int chain = 0; chain < kChains; ++chain) {
      const int at = input + chain / kCount * 2;
      const std::int8_t* const row = weights + at * Network::kBlock;
      const auto low = hn::PromoteTo(kPairs, hn::Load(kBytes, row));
      const auto high = hn::PromoteTo(kPairs, hn::Load(kBytes, row + 2 * kLanes));
      // As a float, a broadcast is only a load.
      float both = 0;
      std::memcpy(&both, inputs[chain % kCount].levels + at, sizeof both);
      const auto pair = hn::BitCast(kPairs, hn::Set(kFloats, both));
      evens[chain][0] =
          hn::ReorderWidenMulAccumulate(kSums, low, pair, evens[chain][0], odds[chain][0]);
      evens[chain][1] =
          hn::ReorderWidenMulAccumulate(kSums, high, pair, evens[chain][1], odds[chain][1]);
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < 2 * kChains; ++i) {
    const Sums chain = hn::RearrangeToOddPlusEven(evens[i / 2][i % 2], odds[i / 2][i % 2]);
    Sums& sum = sums[i / 2 % kCount][i % 2];
    sum = i < 2 * kCount ? chain : sum + chain;
  }
}

template <int kCount>
HWY_NOINLINE void run_together(const Network& network, const Network::Run* runs) {
  Activations rounded[kCount];
  HWY_ALIGN float hidden[kCount][Network::kMostInputs];
  for (const Network::Layer& layer : network.layers) {
    const bool is_first = &layer == &network.layers.front();
    const bool is_last = &layer == &network.layers.back();
    const int inputs = layer.inputs();
    float* results[kCount];
    for (int run = 0; run < kCount; ++run) {
      round_to_levels(is_first ? runs[run].input : hidden[run], inputs, rounded[run]);
      results[run] = is_last ? runs[run].output : hidden[run];
    }
    const auto least = hn::Set(kFloats, is_last ? -Network::kLargest : 0);
    const auto most = hn::Set(kFloats, is_last ? Network::kLargest : 1e6F);
    const std::int8_t* weights = layer.weights.data();
    for (int first = 0, outputs = layer.outputs(); first < outputs; first += 2 * kLanes) {
      const int within = first % Network::kBlock;
      Sums sums[kCount][2];
      sum_products<kCount>(weights + (first - within) * inputs + 2 * within, rounded, inputs, sums);
#pragma GCC unroll 8
      for (int i = 0; i < 2 * kCount; ++i) {
        const int at = first + i % 2 * kLanes;
        const auto scale =
            hn::LoadU(kFloats, &layer.scales[at]) * hn::Set(kFloats, rounded[i / 2].step);
        const auto value = hn::MulAdd(hn::ConvertTo(kFloats, sums[i / 2][i % 2]), scale,
                                      hn::LoadU(kFloats, &layer.biases[at]));
        hn::StoreU(hn::Min(hn::Max(value, least), most), kFloats, results[i / 2] + at);
      }
    }
  }
}

}  // namespace

void run_network(const Network& network, std::span<const Network::Run> runs) {
  static_assert(Network::kBatch == 4);
  for (; runs.size() >= 4; runs = runs.subspan(4)) run_together<4>(network, runs.data());
  if (runs.size() >= 2) run_together<2>(network, runs.data());
  if (runs.size() % 2 == 1) run_together<1>(network, &runs.back());
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {

void Network::run(std::span<const Run> runs) const noexcept {
  LIMBER_KERNEL(run_network)(*this, runs);
}

std::size_t Network::bytes() const noexcept {
  std::size_t sum = 0;
  for (const Layer& layer : layers)
    sum += layer.weights.size() + 2 * sizeof(float) * layer.biases.size();
  return sum;
}

}  // namespace limber
#endif
