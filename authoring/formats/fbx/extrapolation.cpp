#include "authoring/formats/fbx/extrapolation.h"

namespace limber::fbx {
namespace {

// A rule's Type is a letter. Any other holds the outermost key.
constexpr char kKeepsSlope = 'K';
constexpr char kRepeats = 'R';
constexpr char kRepeatsWithOffset = 'A';
constexpr char kOscillates = 'M';

Curve<float> reversed(Curve<float> curve) {
  std::ranges::reverse(curve.times);
  std::ranges::reverse(curve.values);
  for (float& time : curve.times) time = -time;
  return curve;
}

/// Adds a key, or returns false after ending the curve at `until` on the way to that key.
bool add_key(float time, float value, float until, Curve<float>& curve) {
  const float last = curve.times.back();
  if (time <= last && value == curve.values.back()) return true;
  time = std::max(time, std::nextafter(last, until));  // A jump, between two cycles.
  const float share = time > until ? (until - last) / (time - last) : 1;
  curve.times.push_back(std::min(time, until));
  curve.values.push_back(std::lerp(curve.values.back(), value, share));
  return time < until;
}

/// Continues `curve`, which ends with the authored `keys`.
void carry_on(const Curve<float>& keys, float slope, const Record& rule, float until,
              Allowance& allowance, Curve<float>& curve) {
  const std::vector<Value>& types = rule["Type"].values;
  const float end = keys.times.back();
  const float period = end - keys.times.front();
  if (types.empty() || types[0].bytes.empty() || until <= end || period <= 0) return;
  const char type = types[0].bytes[0];
  if (type == kKeepsSlope) add_key(until, keys.values.back() + slope * (until - end), until, curve);
  if (type != kRepeats && type != kRepeatsWithOffset && type != kOscillates) return;

  const double cycles = rule["Repetition"].number_or(-1);
  const float rise = type == kRepeatsWithOffset ? keys.values.back() - keys.values.front() : 0;
  const Curve<float> backwards = reversed(keys);
  for (int cycle = 1; cycles < 0 || cycle <= cycles; ++cycle) {
    const Curve<float>& copy = type == kOscillates && cycle % 2 == 1 ? backwards : keys;
    allowance.spend(copy.times.size(), 16);
    const float start = end + static_cast<float>(cycle - 1) * period;
    for (std::size_t key = 0; key < copy.times.size(); ++key) {
      const float value = copy.values[key] + static_cast<float>(cycle) * rise;
      const bool joins_up = key == 0 && type != kRepeats;
      if (!joins_up && !add_key(start + (copy.times[key] - copy.times[0]), value, until, curve))
        return;
    }
  }
}

}  // namespace

Curve<float> extrapolated(Curve<float> curve, const Vec2& slopes, const Record& record,
                          const TimeRange& take, Allowance& allowance) {
  const Record& before = record["Pre-Extrapolation"];
  const Record& after = record["Post-Extrapolation"];
  if (take.duration() <= 0 || (before.children.empty() && after.children.empty())) return curve;
  const Curve<float> keys = curve;
  carry_on(keys, slopes[1], after, static_cast<float>(take.end), allowance, curve);
  curve = reversed(std::move(curve));
  carry_on(reversed(keys), -slopes[0], before, static_cast<float>(-take.start), allowance, curve);
  return reversed(std::move(curve));
}

}  // namespace limber::fbx
