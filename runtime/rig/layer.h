#pragma once

#include <vector>

#include "runtime/rig/humanoid.h"

namespace limber {

/// For each joint, how much of a layer it takes: from 0 to 1.
using BoneMask = std::vector<float>;

/// `joint` and all below it.
BoneMask mask_below(const Skeleton& skeleton, int joint);

/// The spine, more and more toward the chest, and the arms and head whole.
BoneMask upper_body_mask(const Rig& rig);

/// Lays a clip's pose, or a tracked one, over `base`. Both are local poses of one skeleton.
/// `weight` fades the whole layer in and out.
void apply_layer(PoseView layer, std::span<const float> mask, float weight, PoseSpan base) noexcept;

}  // namespace limber
