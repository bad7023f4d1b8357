#include "authoring/formats/fbx/curves.h"

#include <bit>

#include "authoring/formats/fbx/extrapolation.h"

namespace limber::fbx {
namespace {

constexpr float kSparseGap = 0.05F;  // seconds
constexpr double kFrameRate = 60;
constexpr int kMostFramesInAGap = 2000;
constexpr float kLatestTime = 1e6F;

// A key's flags, which describe the span that follows it.
constexpr std::uint32_t kConstant = 0x2;
constexpr std::uint32_t kCubic = 0x8;
constexpr std::uint32_t kTakesNextValue = 0x100;
constexpr std::uint32_t kUserSlopes = 0x400;
constexpr std::uint32_t kNeverOvershoots = 0x4000;
constexpr std::uint32_t kWeightedStart = 0x1000000;
constexpr std::uint32_t kWeightedEnd = 0x2000000;

struct Span {
  std::uint32_t flags = 0;
  Vec2 slopes{0};         ///< At its start and its end, in units a second.
  Vec2 weights{1.F / 3};  ///< The handles' lengths, as shares of its duration.
};

/// Runs of keys share one description of four words: two slopes, and the weights packed in one.
std::vector<Span> read_spans(const Record& record, std::size_t keys) {
  const std::vector<std::uint32_t> flags = record["KeyAttrFlags"].words();
  const std::vector<std::uint32_t> runs = record["KeyAttrRefCount"].words();
  const std::vector<std::uint32_t> data = record["KeyAttrDataFloat"].words();
  std::vector<Span> spans;
  for (std::size_t run = 0; run < std::min({flags.size(), runs.size(), data.size() / 4}); ++run) {
    const std::uint32_t* const words = &data[4 * run];
    Span span{flags[run], {std::bit_cast<float>(words[0]), std::bit_cast<float>(words[1])}};
    const Vec2 weights = glm::min(Vec2(words[2] & 0xFFFF, words[2] >> 16) / 9999.F, 1.F);
    if ((span.flags & kWeightedStart) != 0) span.weights[0] = weights[0];
    if ((span.flags & kWeightedEnd) != 0) span.weights[1] = weights[1];
    spans.resize(std::min(spans.size() + runs[run], keys), span);
  }
  spans.resize(keys);
  return spans;
}

float secant(const Curve<float>& keys, std::size_t from, std::size_t to) {
  return (keys.values[to] - keys.values[from]) / std::max(keys.times[to] - keys.times[from], 1e-6F);
}

/// The slope at a key whose tangents the artist left to the program.
float automatic_slope(const Curve<float>& keys, std::size_t key, std::uint32_t flags) {
  const std::size_t before = key == 0 ? key : key - 1;
  const std::size_t after = std::min(key + 1, keys.times.size() - 1);
  const float slope = secant(keys, before, after);
  if ((flags & kNeverOvershoots) == 0) return slope;
  const float arriving = secant(keys, before, key);
  const float leaving = secant(keys, key, after);
  const float steepest =
      arriving * leaving <= 0 ? 0 : 3 * std::min(std::abs(arriving), std::abs(leaving));
  return std::clamp(slope, -steepest, steepest);
}

/// At the start and the end of the span that follows `key`.
Vec2 slopes_of(const Curve<float>& keys, std::size_t key, const Span& span) {
  if ((span.flags & kCubic) == 0)
    return Vec2((span.flags & kConstant) != 0 ? 0 : secant(keys, key, key + 1));
  if ((span.flags & kUserSlopes) != 0) return span.slopes;
  return {automatic_slope(keys, key, span.flags), automatic_slope(keys, key + 1, span.flags)};
}

float bezier(const Vec4& points, float t) {
  const float s = 1 - t;
  return glm::dot(points, Vec4(s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t));
}

void add_bend(const Curve<float>& keys, std::size_t key, const Span& span, Allowance& allowance,
              Curve<float>& curve) {
  const float start = keys.times[key];
  const float duration = keys.times[key + 1] - start;
  const Times frames = frames_between(start, keys.times[key + 1], allowance);
  if (frames.empty()) return;
  const Vec2 rises = slopes_of(keys, key, span) * span.weights * duration;
  const Vec4 values(keys.values[key], keys.values[key] + rises[0], keys.values[key + 1] - rises[1],
                    keys.values[key + 1]);
  if (values == Vec4(values[0])) return;
  const Vec4 shares(0, span.weights[0], 1 - span.weights[1], 1);
  for (const float time : frames) {
    float t = 0.5F;
    for (int halving = 2; halving < 22; ++halving) {
      t += std::ldexp(bezier(shares, t) * duration < time - start ? 1.F : -1.F, -halving);
    }
    curve.times.push_back(time);
    curve.values.push_back(bezier(values, t));
  }
}

void add_step(const Curve<float>& keys, std::size_t key, const Span& span, Curve<float>& curve) {
  const float from = keys.times[key];
  const float to = keys.times[key + 1];
  if (to - from < kSparseGap || keys.values[key] == keys.values[key + 1]) return;
  const bool early = (span.flags & kTakesNextValue) != 0;
  curve.times.push_back(early ? std::nextafter(from, to) : std::nextafter(to, from));
  curve.values.push_back(keys.values[early ? key + 1 : key]);
}

}  // namespace

void merge_into(Times& times, const Times& more) {
  if (more.empty() || times == more) return;
  Times merged;
  std::ranges::set_union(times, more, std::back_inserter(merged));
  times = std::move(merged);
}

Times frames_between(float from, float to, Allowance& allowance) {
  Times frames;
  if (to - from < kSparseGap || std::max(-from, to) > kLatestTime) return frames;
  const auto first = static_cast<int>(std::ceil(from * kFrameRate + 0.25));
  const auto last = static_cast<int>(std::floor(to * kFrameRate - 0.25));
  const int stride = (last - first) / kMostFramesInAGap + 1;
  allowance.spend((last - first) / stride + 1, 16);
  for (int frame = first; frame <= last; frame += stride)
    frames.push_back(static_cast<float>(frame / kFrameRate));
  return frames;
}

Curve<float> read_curve(const Object& keys, double ticks_per_second, const TimeRange& take,
                        Allowance& allowance) {
  const std::vector<double> ticks = (*keys.record)["KeyTime"].numbers();
  const std::vector<double> values = (*keys.record)["KeyValueFloat"].numbers();
  allowance.spend(ticks.size() + 8, 2);
  if (values.size() != ticks.size() || !std::ranges::is_sorted(ticks)) {
    throw Error("a curve's {} key times run backwards or do not fit its {} values; export it again",
                ticks.size(), values.size());
  }
  Curve<float> authored{
      Interpolation::kLinear, std::vector<float>(ticks.size()), {values.begin(), values.end()}};
  std::ranges::transform(ticks, authored.times.begin(),
                         [&](double tick) { return static_cast<float>(tick / ticks_per_second); });
  const auto is_sparse = [](float from, float to) { return to - from >= kSparseGap; };
  if (ticks.size() < 2) return authored;
  const std::size_t last_span = ticks.size() - 2;
  if (std::ranges::adjacent_find(authored.times, is_sparse) == authored.times.end()) {
    const Vec2 slopes(secant(authored, 0, 1), secant(authored, last_span, last_span + 1));
    return extrapolated(std::move(authored), slopes, *keys.record, take, allowance);
  }

  const std::vector<Span> spans = read_spans(*keys.record, ticks.size());
  Curve<float> curve;
  for (std::size_t key = 0; key < ticks.size(); ++key) {
    curve.times.push_back(authored.times[key]);
    curve.values.push_back(authored.values[key]);
    if (key + 1 == ticks.size()) break;
    if ((spans[key].flags & kCubic) != 0) {
      add_bend(authored, key, spans[key], allowance, curve);
    } else if ((spans[key].flags & kConstant) != 0) {
      add_step(authored, key, spans[key], curve);
    }
  }
  const Vec2 slopes(slopes_of(authored, 0, spans[0])[0],
                    slopes_of(authored, last_span, spans[last_span])[1]);
  return extrapolated(std::move(curve), slopes, *keys.record, take, allowance);
}

}  // namespace limber::fbx
