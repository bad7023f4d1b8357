#include "app/scenes/twin_scene.h"

#include <imgui.h>

#include "app/window/panels.h"

namespace limber {

TwinScene::TwinScene(WalkScene first, WalkScene second)
    : twins_{std::move(first), std::move(second)} {
  twins_[1].style.tint = {0.35F, 0.65F, 1.3F, 1};
}

void TwinScene::update(const Input& input, float dt) {
  for (WalkScene& twin : twins_) twin.update(input, dt);
}

void TwinScene::draw(Canvas& canvas) const {
  canvas.origin = canvas.camera_left * twins_[0].shot().half_width;
  twins_[0].draw(canvas);
  canvas.origin = -canvas.origin;
  twins_[1].draw(canvas);
  canvas.origin = Vec3(0);
}

Shot TwinScene::shot() const {
  Shot shot = twins_[0].shot();
  shot.half_width *= 2;
  return shot;
}

void TwinScene::panel() {
  begin_panel("Side by side", {0, 0}, 290);
  for (const WalkScene& twin : twins_) {
    const Motion& motion = twin.controller().motion();
    ImGui::Text("%s: %s, %.2f MB", &twin == twins_.data() ? "Plain" : "Blue",
                motion.is_learned() ? "learned" : "searched",
                static_cast<double>(motion.size_in_memory()) / 1e6);
  }
  ImGui::End();
}

}  // namespace limber
