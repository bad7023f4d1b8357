#pragma once

#include "authoring/assets/allowance.h"
#include "authoring/assets/animation.h"
#include "authoring/formats/fbx/records.h"

namespace limber::fbx {

/// Carries a curve on to both ends of its take, where its `record` says that it cycles or keeps its
/// slope. It has two keys or more, and `slopes` at its first and last, in units a second.
Curve<float> extrapolated(Curve<float> curve, const Vec2& slopes, const Record& record,
                          const TimeRange& take, Allowance& allowance);

}  // namespace limber::fbx
