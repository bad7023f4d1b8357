#include "authoring/assets/animation.h"

#include <algorithm>

#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr double kSameKey = 2e-4;  // Seconds. Closer keys are one instant, or a jump.
constexpr double kSlowestKeyRate = 23;
constexpr double kRateForSparseKeys = 30;
constexpr double kMostTransforms = 50e6;

template <class T>
T between(const T& from, const T& to, float amount) {
  return from + (to - from) * amount;
}

Quat between(const Quat& from, const Quat& to, float amount) {
  return glm::slerp(from, to, amount);
}

// Keys are mostly evenly spaced, so a guess spares the search.
std::size_t key_after(const std::vector<float>& times, float time) {
  if (time >= times.front() && time < times.back()) {
    const double share = (double{time} - times.front()) / (double{times.back()} - times.front());
    const auto nearest =
        static_cast<std::size_t>(share * static_cast<double>(times.size() - 1) + 0.01);
    if (nearest + 1 < times.size() && times[nearest] <= time && time < times[nearest + 1])
      return nearest + 1;
  }
  return std::ranges::upper_bound(times, time) - times.begin();
}

template <class T>
T evaluate(const Curve<T>& curve, double time) {
  const bool cubic = curve.interpolation == Interpolation::kCubic;
  const auto value = [&](std::size_t key) { return curve.values[cubic ? 3 * key + 1 : key]; };
  // Keys are floats, so a time that names a key must be rounded as the key was.
  const std::size_t next = key_after(curve.times, static_cast<float>(time));
  if (next == 0) return value(0);
  const std::size_t key = next - 1;
  if (next == curve.times.size() || curve.interpolation == Interpolation::kStep) return value(key);

  const float span = curve.times[next] - curve.times[key];
  const float t = std::clamp(static_cast<float>((time - curve.times[key]) / span), 0.F, 1.F);
  if (!cubic) return between(value(key), value(next), t);
  const float arrived = t * t * (3 - 2 * t);
  return value(key) * (1 - arrived) + value(next) * arrived +
         curve.values[3 * key + 2] * (span * t * (1 - t) * (1 - t)) +
         curve.values[3 * next] * (span * t * t * (t - 1));
}

template <class Visit>
void for_each_timeline(const Animation& animation, Visit visit) {
  for (const JointTrack& track : animation.joints) {
    visit(track.position.times);
    visit(track.rotation.times);
    visit(track.scale.times);
  }
  for (const MorphTrack& track : animation.morphs) visit(track.weight.times);
}

/// The distances between neighbouring instants at which anything has a key.
std::vector<double> key_gaps(const Animation& animation) {
  std::vector<float> times;
  const std::vector<float>* previous = nullptr;
  for_each_timeline(animation, [&](const std::vector<float>& timeline) {
    if (timeline.empty() || (previous != nullptr && timeline == *previous)) return;
    times.insert(times.end(), timeline.begin(), timeline.end());
    previous = &timeline;
  });
  std::ranges::sort(times);
  std::vector<double> gaps;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const double gap = static_cast<double>(times[key]) - times[key - 1];
    if (gap > kSameKey) gaps.push_back(gap);
  }
  return gaps;
}

template <class T>
T continued(const T& value, const T& /*previous*/) {
  return value;
}

Quat continued(const Quat& value, const Quat& previous) {
  return glm::dot(value, previous) < 0 ? -value : value;
}

template <class T>
Curve<T> to_curve(const Clip& clip, int joint, T Transform::*property, const Transform& rest) {
  Curve<T> curve;
  T previous = rest.*property;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    previous = continued(clip[frame][joint].*property, previous);
    curve.times.push_back(static_cast<float>(frame / clip.rate()));
    curve.values.push_back(previous);
  }
  const auto stays_at = [&](const T& held) {
    const float noise = 1e-6F * glm::length(held);
    return std::ranges::all_of(curve.values,
                               [&](const T& value) { return glm::length(value - held) <= noise; });
  };
  if (stays_at(rest.*property)) return {};
  if (stays_at(curve.values[0])) return {Interpolation::kLinear, {0}, {curve.values[0]}};
  return curve;
}

}  // namespace

float sample(const Curve<float>& curve, double time) noexcept { return evaluate(curve, time); }

Vec3 sample(const Curve<Vec3>& curve, double time) noexcept { return evaluate(curve, time); }

Quat sample(const Curve<Quat>& curve, double time) noexcept {
  return glm::normalize(evaluate(curve, time));
}

void sample(const Animation& animation, double time, PoseSpan local) noexcept {
  for (const JointTrack& track : animation.joints) {
    Transform& transform = local[track.joint];
    if (!track.position.times.empty()) transform.position = sample(track.position, time);
    if (!track.rotation.times.empty()) transform.rotation = sample(track.rotation, time);
    if (!track.scale.times.empty()) transform.scale = sample(track.scale, time);
  }
}

TimeRange time_range(const Animation& animation) {
  std::optional<TimeRange> range;
  for_each_timeline(animation, [&](const std::vector<float>& times) {
    if (times.empty()) return;
    const TimeRange own{times.front(), times.back()};
    range =
        range ? TimeRange{std::min(range->start, own.start), std::max(range->end, own.end)} : own;
  });
  return range.value_or(TimeRange{});
}

double key_rate(const Animation& animation) {
  std::vector<double> gaps = key_gaps(animation);
  if (gaps.empty()) return 0;
  const auto median = gaps.begin() + (std::ssize(gaps) - 1) / 2;
  std::ranges::nth_element(gaps, median);

  // Times are rounded, but over a run of typical gaps the rounding cancels.
  double seconds = 0;
  double keys = 0;
  for (const double gap : gaps) {
    if (std::abs(gap / *median - 1) > 0.2) continue;
    seconds += gap;
    ++keys;
  }
  const double whole = std::round(keys / seconds);
  return whole > 0 && std::abs(whole * seconds - keys) < 0.05 ? whole : keys / seconds;
}

Clip to_clip(const Animation& animation, const Skeleton& skeleton) {
  const TimeRange range = time_range(animation);
  double rate = key_rate(animation);
  if (rate == 0) rate = kRateForSparseKeys;
  if (rate < kSlowestKeyRate) rate *= std::ceil(kRateForSparseKeys / rate - 1e-3);
  const double frames = std::ceil(range.duration() * rate - 0.1) + 1;
  if (frames * std::max(skeleton.size(), 1) > kMostTransforms) {
    throw Error(
        "clip '{}' lasts {:.0f} s at {:.0f} frames a second on {} joints, and the limit is {:.0f} "
        "million joint poses; split it",
        animation.name, range.duration(), rate, skeleton.size(), kMostTransforms / 1e6);
  }
  Clip clip(skeleton.size(), 0, rate);
  clip.reserve(static_cast<int>(frames));
  Pose pose = skeleton.rest_pose();
  for (int frame = 0; frame < frames; ++frame) {
    sample(animation, range.start + frame / rate, pose);
    clip.append(pose);
  }
  return clip;
}

Animation to_animation(const Clip& clip, const Skeleton& skeleton, std::string name) {
  Animation animation{std::move(name)};
  for (int joint = 0; joint < clip.joints(); ++joint) {
    const Transform& rest = skeleton[joint].rest;
    JointTrack track{joint, to_curve(clip, joint, &Transform::position, rest),
                     to_curve(clip, joint, &Transform::rotation, rest),
                     to_curve(clip, joint, &Transform::scale, rest)};
    if (track.position.times.size() + track.rotation.times.size() + track.scale.times.size() > 0) {
      animation.joints.push_back(std::move(track));
    }
  }
  // A clip in which nothing moves still has its length.
  if (time_range(animation).end == 0 && clip.frames() > 1 && clip.joints() > 0) {
    if (animation.joints.empty()) animation.joints.push_back({0});
    JointTrack& track = animation.joints[0];
    const Vec3 held = clip[0][track.joint].position;
    track.position = {
        Interpolation::kLinear, {0, static_cast<float>(clip.duration())}, {held, held}};
  }
  return animation;
}

}  // namespace limber
