#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "authoring/learn/learn.h"
#include "authoring/learn/lesson.h"

namespace limber {

/// How far a run has come. It stands at the start of a round.
struct Bookmark {
  std::int32_t lesson = 0;
  std::int32_t step = 0;
  float done = 0;  ///< Of the lesson.
  std::int32_t hurried = 0;
  double seconds = 0;  ///< Of the budget, that have been used.
};

/// Writes and reads the checkpoints of one run: a hash, a bookmark, then every weight and all that
/// the optimiser remembers. The hash also covers what the run was started with.
class Checkpoints {
 public:
  Checkpoints(const Motion& searched, const LearnSettings& settings);

  /// `lessons` are those up to the bookmark's.
  [[nodiscard]] std::string write(const Bookmark& bookmark,
                                  std::span<const std::unique_ptr<Lesson>> lessons) const;

  /// Takes up a checkpoint, which must outlive the reading, if it is whole and of this run.
  [[nodiscard]] std::optional<Bookmark> open(std::string_view bytes);
  /// Reads the next lesson of the open checkpoint.
  void restore(Lesson& lesson);

 private:
  std::uint64_t run_;
  std::string_view unread_;
};

}  // namespace limber
