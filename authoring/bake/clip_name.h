#pragma once

#include <span>
#include <string>
#include <vector>

namespace limber {

/// What a clip's name suggests. Names give no direction, because packs disagree on whose left is
/// meant.
struct ClipName {
  std::vector<std::string> words;  ///< In lower case, without numbers and single letters.
  bool is_idle = false;
  bool is_gait = false;  ///< "walk", "run", "strafe" and so on.
  bool is_turn = false;
  bool is_start = false;
  bool is_stop = false;
  std::string action_word;   ///< A word that denies locomotion, such as "jump"; or empty.
  int style_word_count = 0;  ///< Words outside the vocabulary of locomotion, such as "zombie".
  float turn_angle = 0;      ///< Radians, from "90" or "180"; or 0.

  [[nodiscard]] bool is_locomotion() const {
    return action_word.empty() && (is_idle || is_gait || is_turn || is_start || is_stop);
  }
};

/// Parses the names of one bake together. A word that all of them share names the character or the
/// pack, and is ignored.
std::vector<ClipName> parse_clip_names(std::span<const std::string> names);

}  // namespace limber
