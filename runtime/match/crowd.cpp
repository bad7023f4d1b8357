#include "runtime/match/crowd.h"

#include "runtime/core/aligned.h"

namespace limber {

Crowd::Crowd(const Motion& motion, int size, const ControllerSettings& settings)
    : joints_(motion.rig.skeleton.size()),
      characters_(size, Controller(motion, settings)),
      poses_(size * joints_) {
  // Steps of the golden ratio spread any range of characters evenly.
  for (int character = 0; character < size; ++character) {
    characters_[character].stagger(static_cast<float>(glm::fract(character * std::numbers::phi)));
  }
  update(0, size, 0);
}

void Crowd::choose_detail(int first, int end, const Place& viewer,
                          const DetailDistances& distances) noexcept {
  for (int index = first; index < end; ++index) {
    Controller& character = characters_[index];
    // A margin keeps a character on the border from flickering between two levels.
    const double margin = character.detail() == Detail::kFull ? 1 : 1.1;
    const double distance = glm::distance(character.root().place, viewer);
    character.set_detail(distance > distances.root_only          ? Detail::kRootOnly
                         : distance * margin > distances.reduced ? Detail::kReduced
                                                                 : Detail::kFull);
  }
}

void Crowd::update(int first, int end, float dt) noexcept {
  if (first < end && characters_[first].motion().is_learned()) {
    for (int count = 0; first < end; first += count) {
      count = std::min(end - first, LearnedPlayer::kMostTogether);
      Controller::update_together(characters().subspan(first, count), dt,
                                  PoseSpan(poses_).subspan(first * joints_, count * joints_));
    }
    return;
  }
  for (int index = first; index < end; ++index) {
    if (index + 2 < end) prefetch(&characters_[index + 2], sizeof(Controller));
    if (index + 1 < end) {
      characters_[index + 1].prefetch();
      prefetch(pose(index + 1).data(), pose(index + 1).size_bytes());
    }
    characters_[index].update(dt, PoseSpan(poses_).subspan(index * joints_, joints_));
  }
}

}  // namespace limber
