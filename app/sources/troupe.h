#pragma once

#include "authoring/rigging/rigged_model.h"
#include "runtime/track/performer_avatar.h"
#include "runtime/track/source_frame.h"
#include "runtime/track/tracker.h"

namespace limber {

/// A tracker with a character in each of its slots.
class Troupe {
 public:
  static constexpr int kSize = Tracker::kSlots;
  using Settings = std::array<AvatarSettings, kSize>;

  struct Member {
    const RiggedModel* character;
    PerformerAvatar avatar;
    Pose local;  ///< Up to date while the performer is not absent.
  };

  /// The slots take the characters in turn. Those must outlive this.
  explicit Troupe(std::span<const RiggedModel> characters, const Settings& settings = {});

  void push(const SourceFrame& frame) noexcept;
  /// These do as the tracker's, and then pose the characters.
  void advance(float dt) noexcept;
  void catch_up() noexcept;

  [[nodiscard]] const Tracker& tracker() const { return *tracker_; }
  [[nodiscard]] bool is_present(int slot) const {
    return tracker()[slot].status != PerformerStatus::kAbsent;
  }
  [[nodiscard]] Member& operator[](int slot) { return members_[slot]; }
  [[nodiscard]] const Member& operator[](int slot) const { return members_[slot]; }

  [[nodiscard]] int frames() const { return frames_; }
  /// The latest. They belong to the first slot, as a source has only one face.
  [[nodiscard]] const Expressions& expressions() const { return expressions_; }

 private:
  void pose() noexcept;

  std::unique_ptr<Tracker> tracker_ = std::make_unique<Tracker>();
  std::vector<Member> members_;
  Expressions expressions_;
  int frames_ = 0;
};

}  // namespace limber
