#pragma once

#include <string>

#include "runtime/match/controller.h"

namespace limber {

/// A CSV of what a character plays: `time,take,frame,mirrored,cost`. A learned motion has no
/// frames, and leaves the three middle cells empty.
class PlayLog {
 public:
  void add_row(double time, const Controller& controller);
  [[nodiscard]] const std::string& get_text() const { return text_; }

 private:
  std::string text_ = "time,take,frame,mirrored,cost\n";
};

}  // namespace limber
