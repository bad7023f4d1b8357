#pragma once

#include "app/sources/troupe.h"

namespace limber {

/// The motion of each avatar that appears. All are equally long, so they play in step: before its
/// person comes an avatar holds its first pose.
class TroupeTakes {
 public:
  TroupeTakes(const Troupe& troupe, double frames_per_second);

  /// Adds the troupe's poses as the next frame.
  void add();
  /// Takes the troupe's poses to be those at `time`, in seconds, and adds the frames up to then.
  /// They are interpolated from the poses of the previous call, which hold through a pause.
  void add_until(double time);

  [[nodiscard]] int frames() const { return frames_; }
  [[nodiscard]] std::size_t bytes() const;

  /// The first avatar goes to `path`, and the others to numbered files beside it.
  void write(const Path& path);
  static Path path_of(const Path& path, int slot);

 private:
  [[nodiscard]] bool has_appeared(int slot) const;
  void fill(int slot);

  const Troupe& troupe_;
  std::vector<Clip> clips_;
  int frames_ = 0;
  std::array<Pose, Troupe::kSize> previous_poses_;
  double previous_time_ = 0;
};

}  // namespace limber
