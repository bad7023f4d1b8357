#include "authoring/bake/reversal.h"

namespace limber {
namespace {

constexpr int kPassageFrameCount = 200;
constexpr int kMinBackwardFrameCount = 90;
constexpr int kScanStep = 10;
constexpr float kMaxDeviation = 0.35F;  // Of the speed.
constexpr std::array kSpeeds{0.6F, 0.85F, 1.2F, 1.7F, 2.4F};

bool has_backward_travel(const Capture& capture, float min_speed) {
  int frame_count = 0;
  return std::ranges::any_of(capture.velocities, [&](const RootVelocity& velocity) {
    frame_count = -velocity.z > std::max(min_speed, std::abs(velocity.x)) ? frame_count + 1 : 0;
    return frame_count >=
           (capture.segment.loops ? capture.segment.entries : kMinBackwardFrameCount);
  });
}

// The root mean square difference from straight travel at `speed`, as a fraction of it.
float measure_deviation(std::span<const RootVelocity> velocities, float speed) {
  float sum = 0;
  for (const RootVelocity& velocity : velocities)
    sum += length_squared({velocity.x / speed, velocity.z / speed - 1, velocity.yaw / 2});
  return std::sqrt(sum / static_cast<float>(velocities.size()));
}

Capture reverse_passage(const Capture& source, int first) {
  Capture reversed{source.segment};
  reversed.segment.take_frame += first;
  reversed.segment.frames = kPassageFrameCount;
  reversed.segment.entries = kPassageFrameCount - kUnsearchedEndFrameCount;
  reversed.segment.loops = false;
  reversed.segment.origin = SegmentOrigin::kReversed;
  reversed.edited = Clip(source.world->joints(), 0, kFrameRate);
  for (int frame = first + kPassageFrameCount - 1; frame >= first; --frame) {
    const RootVelocity& velocity = source.velocities[frame];
    reversed.edited.append(source.pose(frame));
    reversed.roots.push_back(source.roots[frame]);
    reversed.velocities.push_back({-velocity.x, -velocity.z, -velocity.yaw});
    reversed.contacts.push_back(source.contacts[frame]);
  }
  return reversed;
}

}  // namespace

std::vector<Capture> make_backward_captures(const Legs& legs,
                                            std::span<const Capture* const> captures) {
  const float speed_scale = std::sqrt(get_rig_size(legs));
  std::vector<Capture> reversed;
  if (std::ranges::any_of(captures, [&](const Capture* capture) {
        return has_backward_travel(*capture, 0.3F * speed_scale);
      })) {
    return reversed;
  }
  std::vector<std::pair<const Capture*, int>> passages;
  for (const float speed : kSpeeds) {
    std::pair<const Capture*, int> best{};
    float min_deviation = kMaxDeviation;
    for (const Capture* capture : captures) {
      for (int first = 0; first + kPassageFrameCount <= capture->segment.frames;
           first += kScanStep) {
        const float deviation = measure_deviation(
            std::span(capture->velocities).subspan(first, kPassageFrameCount), speed * speed_scale);
        if (deviation >= min_deviation || capture->world == nullptr) continue;
        min_deviation = deviation;
        best = {capture, first};
      }
    }
    const auto overlaps = [&](const auto& passage) {
      return passage.first == best.first &&
             std::abs(passage.second - best.second) < kPassageFrameCount / 2;
    };
    if (best.first == nullptr || std::ranges::any_of(passages, overlaps)) continue;
    passages.push_back(best);
    reversed.push_back(reverse_passage(*best.first, best.second));
  }
  return reversed;
}

}  // namespace limber
