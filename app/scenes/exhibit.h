#pragma once

#include "app/scenes/avatar.h"
#include "authoring/assets/posing.h"

namespace limber {

/// The index of the first clip that moves, or else 0. A file's first is often one frame of a
/// T-pose.
inline int first_moving(std::span<const Animation> clips) {
  const auto moving = std::ranges::find_if(
      clips, [](const Animation& clip) { return time_range(clip).duration() > 0.1; });
  return moving == clips.end() ? 0 : static_cast<int>(moving - clips.begin());
}

/// A file's content, made ready to be looked at. A humanoid that has no mesh is brought into metres
/// and onto the floor, and the mannequin stands in for its skin.
class Exhibit {
 public:
  Exhibit(Model model, Warnings& warnings);

  /// Its animations have moved to `clips`.
  [[nodiscard]] const Model& model() const { return puppet_.model(); }
  [[nodiscard]] const std::vector<Animation>& clips() const { return clips_; }

  /// Puts a file's motion, retargeted, before the other clips. Throws, and then nothing has
  /// changed.
  void add_clips(const Model& motion);

  /// A humanoid's, or kNoJoint.
  [[nodiscard]] int hips() const { return rig_ ? rig_->humanoid.bones[Bone::kHips] : kNoJoint; }
  /// The yaw that a humanoid's hips face, or 0.
  [[nodiscard]] float facing(std::span<const Mat4> world) const;

  void draw(Canvas& canvas, const ModelPose& pose, std::span<const Mat4> world,
            PuppetStyle style) const;

 private:
  Model prepare(Model model, Warnings& warnings);

  // `prepare` fills these on the way to the puppet.
  std::vector<Animation> clips_;
  std::optional<Rig> rig_;
  std::string why_no_rig_;
  std::optional<Avatar> stand_in_;

  Puppet puppet_;
};

}  // namespace limber
