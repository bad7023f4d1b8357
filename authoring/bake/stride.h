#pragma once

#include <optional>

#include "authoring/bake/looping.h"

namespace limber {

/// When one foot is planted, in fractions of a stride.
struct StancePhase {
  float middle = 0;
  float duty_factor = 0;
};

/// How the feet move in a loop.
struct Stride {
  Vec3 velocity{0};                  ///< The travel that keeps the planted feet still.
  int stride_count = 1;              ///< In the loop.
  std::vector<StancePhase> stances;  ///< For each leg, in fractions of the whole loop.
  float floor_height = 0;            ///< Of the planted soles, where they are clearly off y = 0.
  bool is_run = false;
};

/// Returns nothing unless every leg takes the same number of steps.
std::optional<Stride> measure_stride(const Legs& legs, const Loop& loop);

}  // namespace limber
