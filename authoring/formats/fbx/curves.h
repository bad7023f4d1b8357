#pragma once

#include "authoring/assets/allowance.h"
#include "authoring/assets/animation.h"
#include "authoring/formats/fbx/document.h"

namespace limber::fbx {

using Times = std::vector<float>;

/// Both are ascending.
void merge_into(Times& times, const Times& more);

/// The frames at which to sample between two keys. There are none between keys so close that they
/// are frames themselves, as those of baked or captured motion are.
Times frames_between(float from, float to, Allowance& allowance);

/// Adds keys within each sparse gap over which a straight line would not do.
template <class Bends>
Times filled(Times times, Bends bends, Allowance& allowance) {
  Times added;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const Times frames = frames_between(times[key - 1], times[key], allowance);
    if (!frames.empty() && bends(times[key - 1], times[key]))
      added.insert(added.end(), frames.begin(), frames.end());
  }
  merge_into(times, added);
  return times;
}

template <class T, class Evaluate>
Curve<T> keyed(Times times, Evaluate evaluate) {
  Curve<T> curve{Interpolation::kLinear, std::move(times), {}};
  curve.values.reserve(curve.times.size());
  for (const float time : curve.times) curve.values.push_back(evaluate(time));
  return curve;
}

/// An AnimationCurve as straight lines, with keys added where the artist's curve bends or steps,
/// and where it goes on beyond its keys in `take`.
Curve<float> read_curve(const Object& keys, double ticks_per_second, const TimeRange& take,
                        Allowance& allowance);

}  // namespace limber::fbx
