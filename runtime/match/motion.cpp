#include "runtime/match/motion.h"

#include <algorithm>

namespace limber {
namespace {

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return (... + (vectors.capacity() * sizeof(typename Vectors::value_type)));
}

}  // namespace

TopSpeeds Repertoire::top_speeds(const TagFilter& filter) const noexcept {
  TopSpeeds speeds{};
  for (const Gait& gait : gaits) {
    if (filter.accepts(gait.tags))
      std::ranges::transform(speeds, gait.top_speeds, speeds.begin(), std::ranges::max);
  }
  return speeds;
}

bool Repertoire::is_blend_space(const TagFilter& filter) const noexcept {
  return std::ranges::all_of(
      gaits, [&](const Gait& gait) { return gait.is_blend_space || !filter.accepts(gait.tags); });
}

bool Motion::has_frames(const TagFilter& filter) const noexcept {
  const auto passes = [&](const auto& group) { return filter.accepts(group.tags); };
  return is_learned() ? std::ranges::any_of(repertoire.gaits, passes)
                      : std::ranges::any_of(index.trees, passes);
}

const Segment& Motion::segment_of(FrameId frame) const noexcept {
  return *(std::ranges::upper_bound(segments, frame.frame(), {}, &Segment::first) - 1);
}

TagSet Motion::tag(std::string_view name) const noexcept {
  const auto found = std::ranges::find(tags, name);
  return found == tags.end() ? 0 : TagSet{1} << (found - tags.begin());
}

std::size_t Motion::size_in_memory() const noexcept {
  const std::size_t learned = networks ? networks->decompressor.bytes() +
                                             networks->stepper.bytes() + networks->projector.bytes()
                                       : 0;
  return sizeof *this + learned +
         bytes_of(rig.skeleton.joints(), rig.skeleton.rest_pose(), rig.humanoid.reference, takes,
                  tags, segments, poses.layout.joints, poses.records, space.axes, index.trees,
                  index.children, index.boxes, index.leaves, index.entries, index.places);
}

}  // namespace limber
