#include "app/sources/troupe_takes.h"

#include "app/cli/console.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/recordings/timeline.h"

namespace limber {

TroupeTakes::TroupeTakes(const Troupe& troupe, double frames_per_second) : troupe_(troupe) {
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    clips_.emplace_back(static_cast<int>(troupe[slot].local.size()), 0, frames_per_second);
  }
}

void TroupeTakes::add() {
  ++frames_;
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    if (has_appeared(slot)) fill(slot);
  }
}

void TroupeTakes::add_until(double time) {
  // Within this fraction of a frame, a difference in time is the clock's rounding.
  constexpr double kTolerance = 0.05;
  const double rate = clips_[0].rate();
  const double blend_seconds = std::min(time - previous_time_, std::max(kMinPause, 1 / rate));
  frames_ = std::max(frames_, static_cast<int>(time * rate + kTolerance) + 1);
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    if (!has_appeared(slot)) continue;
    const Pose& current = troupe_[slot].local;
    Clip& clip = clips_[slot];
    const int first_frame = clip.frames();
    fill(slot);
    for (int frame = first_frame; first_frame > 0 && frame < time * rate - kTolerance; ++frame) {
      const double weight = std::max(0.0, 1 - (time - frame / rate) / blend_seconds);
      blend(previous_poses_[slot], current, static_cast<float>(weight), clip[frame]);
    }
    previous_poses_[slot] = current;
  }
  previous_time_ = time;
}

bool TroupeTakes::has_appeared(int slot) const {
  return troupe_.is_present(slot) || clips_[slot].frames() > 0;
}

void TroupeTakes::fill(int slot) {
  while (clips_[slot].frames() < frames_) clips_[slot].append(troupe_[slot].local);
}

std::size_t TroupeTakes::bytes() const {
  std::size_t total = 0;
  for (const Clip& clip : clips_) total += sizeof(Transform) * clip.joints() * clip.frames();
  return total;
}

Path TroupeTakes::path_of(const Path& path, int slot) {
  if (slot == 0) return path;
  return path.parent_path() / to_path(fmt::format("{}.avatar{}{}", to_text(path.stem()), slot + 1,
                                                  to_text(path.extension())));
}

void TroupeTakes::write(const Path& path) {
  fill(0);
  // One file that cannot be written must not cost the other avatars theirs.
  std::string errors;
  for (int slot = 0; slot < Troupe::kSize; ++slot) {
    if (clips_[slot].frames() == 0) continue;
    try {
      print_warnings(
          write_motion(path_of(path, slot), troupe_[slot].character->model, clips_[slot]));
      print_status(fmt::format("Wrote {} frames to {}", frames_, to_text(path_of(path, slot))));
    } catch (const Error& error) {
      errors.append(errors.empty() ? "" : "\n").append(error.what());
    }
  }
  if (!errors.empty()) throw Error("{}", errors);
}

}  // namespace limber
