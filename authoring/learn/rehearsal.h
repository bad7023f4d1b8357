#pragma once

#include <vector>

#include "authoring/jobs/pool.h"
#include "authoring/learn/dice.h"
#include "runtime/match/player.h"

namespace limber {

/// What characters ask for in play, which is a small part of all that could be asked.
struct Rehearsal {
  struct Question {
    SearchPoint query;
    int gait = 0;
    FrameId playing;  ///< None in a learned motion.
  };

  /// Steers characters at random through each of `gaits`, for about `searches` searches.
  Rehearsal(const Motion& motion, std::span<const Repertoire::Gait> gaits, int searches, Dice& dice,
            JobPool& jobs);

  std::vector<Question> questions;
};

}  // namespace limber
