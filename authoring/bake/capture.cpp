#include "authoring/bake/capture.h"

namespace limber {

Clip slice_clip(const Clip& clip, FrameSpan span) {
  Clip slice(clip.joints(), 0, clip.rate());
  slice.reserve(span.size());
  for (int frame = span.first; frame < span.end; ++frame) slice.append(clip[frame]);
  return slice;
}

Clip reverse_clip(const Clip& clip) {
  Clip reversed(clip.joints(), 0, clip.rate());
  reversed.reserve(clip.frames());
  for (int frame = clip.frames() - 1; frame >= 0; --frame) reversed.append(clip[frame]);
  return reversed;
}

void transform_pose(const Transform& transform, PoseSpan world) {
  for (Transform& joint : world) joint = transform * joint;
}

}  // namespace limber
