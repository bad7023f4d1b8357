#pragma once

#include "authoring/jobs/pool.h"
#include "authoring/learn/examples.h"
#include "authoring/learn/learn.h"

namespace limber {

/// Measures the networks as they are stored, against examples that have their latents.
LearnErrors measure_errors(const Examples& examples, const Networks& networks, JobPool& jobs);

}  // namespace limber
