#include "app/demo/menu_scene.h"

#include <imgui.h>

#include <utility>

#include "app/window/panels.h"

namespace limber {

MenuScene::MenuScene(DemoProps& props, int first)
    : props_(props), scene_(demos()[first].make(props)), shown_(first), wanted_(first) {}

MenuScene::~MenuScene() { props_.is_abandoned = coming_.valid(); }

// Scenes change here, so that a new one has looked before its first update.
void MenuScene::observe(Renderer& renderer) {
  if (!coming_.valid() && wanted_ != shown_) {
    const Demo& demo = demos()[making_ = wanted_];
    props_.is_abandoned = false;
    coming_ = std::async(demo.is_slow ? std::launch::async : std::launch::deferred, demo.make,
                         std::ref(props_));
  }
  if (coming_.valid() && making_ != wanted_) props_.is_abandoned = true;
  if (coming_.valid() && coming_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
    if (std::shared_ptr<Scene> made = coming_.get()) {
      scene_ = std::move(made);
      shown_ = making_;
      is_new_ = true;
      ++changes_;
    }
  }
  scene_->observe(renderer);
}

void MenuScene::update(const Input& input, float dt) {
  if (input.pressed('\t')) wanted_ = (wanted_ + 1) % static_cast<int>(demos().size());
  scene_->update(input, std::exchange(is_new_, false) ? 0 : dt);
}

Shot MenuScene::shot() const {
  constexpr int kCutsInAScene = 10'000;
  Shot shot = scene_->shot();
  shot.cut += changes_ * kCutsInAScene;
  return shot;
}

void MenuScene::panel() {
  begin_panel("Scenes", {0.5F, 0}, 560);
  for (int index = 0; index < std::ssize(demos()); ++index) {
    if (index > 0) ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Button,
        ImGui::GetStyleColorVec4(index == wanted_ ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    if (ImGui::Button(demos()[index].name)) wanted_ = index;
    ImGui::PopStyleColor();
  }
  if (coming_.valid()) {
    ImGui::ProgressBar(props_.progress, {-1, 0}, "Learning");
  } else {
    ImGui::TextDisabled("%s", demos()[shown_].summary);
  }
  ImGui::End();
  scene_->panel();
}

std::vector<Hint> MenuScene::hints() const {
  std::vector<Hint> hints = scene_->hints();
  hints.push_back({"Tab", "next scene"});
  return hints;
}

}  // namespace limber
