#pragma once

// A character that wears a motion file.

#include "authoring/rigging/rigged_model.h"
#include "runtime/match/motion.h"

namespace limber {

struct MatchedCharacter {
  RiggedModel rigged;  ///< Its humanoid map is empty where the motion is no humanoid's.
  /// Its size over the motion's, by which distances and speeds are divided to steer it.
  float scale = 1;
  /// Whether it is resized to the motion, as the mannequin and one of no plausible size are.
  bool is_resized = true;
};

/// Reads a character that `motion` can drive. An empty `file` gives the mannequin.
MatchedCharacter read_matched_character(const Motion& motion, const Path& file, const Path& map,
                                        Warnings& warnings);

/// The character's local poses for the motion's `local` ones. With `replant`, feet that its
/// proportions would let slide are held on a level floor.
Clip retarget_matched(const Motion& motion, Clip local, const MatchedCharacter& character,
                      bool replant);

}  // namespace limber
