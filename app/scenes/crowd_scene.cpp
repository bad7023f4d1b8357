#include "app/scenes/crowd_scene.h"

#include <imgui.h>

#include <chrono>
#include <numeric>

#include "app/render/shapes.h"
#include "app/window/panels.h"

namespace limber {
namespace {

constexpr int kMostSkinned = 2000;

Vec4 tint_of(int character) {
  const float hue = 2 * kPi * static_cast<float>(glm::fract(character * std::numbers::phi));
  return {0.68F + 0.32F * glm::cos(hue + Vec3(0, 2.1F, 4.2F)), 1};
}

}  // namespace

CrowdScene::CrowdScene(Wanderers& wanderers, RiggedModel character, Warnings& warnings)
    : wanderers_(&wanderers) {
  const Motion& motion = wanderers.crowd()[0].motion();
  const float size = motion.legs.legs.empty() ? 1 : motion.legs.legs[0].size();
  if (Avatar::can_drive(motion, character)) avatar_.emplace(std::move(character), motion, warnings);
  if (!motion.is_humanoid()) {
    for (int joint = motion.legs.body + 1; joint < motion.rig.skeleton.size(); ++joint) {
      if (motion.rig.skeleton.is_within(joint, motion.legs.body))
        sticks_.push_back({motion.rig.skeleton.parent(joint), joint, 0.05F * size});
    }
    return;
  }
  const BoneMap& bones = motion.rig.humanoid.bones;
  sticks_.push_back({bones[Bone::kHead], bones[Bone::kHips], 0.2F * size});
  for (int side = 0; side < 2; ++side) {
    for (const Limb& limb : {bones.leg(side), bones.arm(side)}) {
      const float radius = (limb.end == bones.leg(side).end ? 0.11F : 0.07F) * size;
      sticks_.insert(sticks_.end(),
                     {{limb.upper, limb.middle, radius}, {limb.middle, limb.end, 0.8F * radius}});
    }
  }
}

void CrowdScene::update(const Input& /*input*/, float dt) {
  const auto start = std::chrono::steady_clock::now();
  wanderers_->update(dt, Place(0));
  const std::chrono::duration<float, std::milli> spent = std::chrono::steady_clock::now() - start;
  milliseconds_ = glm::mix(milliseconds_, spent.count(), 0.1F);
}

void CrowdScene::draw(Canvas& canvas) const {
  const Crowd& crowd = wanderers_->crowd();
  canvas.surroundings.haze = std::max(canvas.surroundings.haze, 2 * wanderers_->reach());
  std::vector<int> order(crowd.size());
  std::iota(order.begin(), order.end(), 0);
  const int skinned = avatar_ ? std::min(skinned_, crowd.size()) : 0;
  // The camera starts on the side of +Z.
  const Place front(0, 0, std::min(0.5F * wanderers_->reach(), 8.F));
  std::ranges::nth_element(
      order, order.begin() + std::min(skinned, crowd.size() - 1), {},
      [&](int character) { return glm::distance(crowd[character].root().place, front); });
  for (int rank = 0; rank < crowd.size(); ++rank) {
    const int character = order[rank];
    if (crowd[character].detail() == Detail::kRootOnly) continue;
    const PoseView pose = crowd.pose(character);
    if (avatar_ && rank < skinned) {
      avatar_->draw(canvas, pose, {.tint = tint_of(character)});
      continue;
    }
    const Paint paint{tint_of(character) * Vec4(0.7F, 0.7F, 0.7F, 1)};
    for (const auto& [from, to, radius] : sticks_)
      add_bone(canvas, pose[from].position, pose[to].position, radius, paint);
  }
}

Shot CrowdScene::shot() const {
  const float size = std::min(wanderers_->reach(), 14.F);
  return {.target = kUp,
          .half_height = 0.42F * size,
          .half_width = 0.7F * size,
          .yaw = 0,
          .pitch = 0.3F};
}

void CrowdScene::panel() {
  begin_panel("Crowd", {0, 0}, 290);
  ImGui::Text("%d characters", wanderers_->crowd().size());
  ImGui::Text("%.2f ms a frame to animate", milliseconds_);
  if (avatar_)
    ImGui::SliderInt("skinned", &skinned_, 0, std::min(kMostSkinned, wanderers_->crowd().size()));
  ImGui::End();
}

}  // namespace limber
