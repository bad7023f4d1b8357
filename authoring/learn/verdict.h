#pragma once

#include <string>
#include <vector>

#include "authoring/bake/score.h"
#include "authoring/learn/learn.h"

namespace limber {

/// A learned motion beside the one that it was learned from, on a course that training never saw.
struct Verdict {
  Verdict(const Motion& source, const Learned& result);

  MotionScore searched;
  MotionScore learned;
  /// Where the learned motion is clearly the worse, a clause each. None means that it is good.
  std::vector<std::string> faults;
};

}  // namespace limber
