#include "app/sources/troupe.h"

namespace limber {

Troupe::Troupe(std::span<const RiggedModel> characters, const Settings& settings) {
  for (int slot = 0; slot < kSize; ++slot) {
    const RiggedModel& character = characters[slot % characters.size()];
    const PerformerAvatar avatar = slot < std::ssize(characters)
                                       ? PerformerAvatar(character.rig)
                                       : members_[slot % characters.size()].avatar;
    members_.push_back({&character, avatar, Pose(character.rig.skeleton.size())});
  }
  for (int slot = 0; slot < kSize; ++slot) {
    Member& member = members_[slot];
    member.avatar.settings = settings[slot];
    member.avatar.pose(tracker()[slot], member.local);
  }
}

void Troupe::push(const SourceFrame& frame) noexcept {
  tracker_->push(frame);
  expressions_ = frame.expressions;
  ++frames_;
}

void Troupe::advance(float dt) noexcept {
  tracker_->advance(dt);
  pose();
}

void Troupe::catch_up() noexcept {
  tracker_->catch_up();
  pose();
}

void Troupe::pose() noexcept {
  for (int slot = 0; slot < kSize; ++slot) {
    if (is_present(slot)) members_[slot].avatar.pose(tracker()[slot], members_[slot].local);
  }
}

}  // namespace limber
