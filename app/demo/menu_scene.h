#pragma once

#include <future>

#include "app/demo/demos.h"

namespace limber {

/// One of the demo's scenes, under a row of buttons for the others.
class MenuScene : public Scene {
 public:
  MenuScene(DemoProps& props, int first);
  MenuScene(const MenuScene&) = delete;
  MenuScene& operator=(const MenuScene&) = delete;
  ~MenuScene() override;

  void observe(Renderer& renderer) override;
  void update(const Input& input, float dt) override;
  void draw(Canvas& canvas) const override { scene_->draw(canvas); }
  [[nodiscard]] Shot shot() const override;
  void panel() override;
  [[nodiscard]] std::vector<Hint> hints() const override;
  [[nodiscard]] double duration() const override { return scene_->duration(); }
  [[nodiscard]] double best_time() const override { return scene_->best_time(); }

  /// The index of the demo that is shown.
  [[nodiscard]] int shown() const { return shown_; }

 private:
  DemoProps& props_;
  std::shared_ptr<Scene> scene_;
  int shown_;
  int wanted_;
  int making_ = 0;
  int changes_ = 0;
  bool is_new_ = false;
  std::future<std::shared_ptr<Scene>> coming_;  // The present scene plays on until this is ready.
};

}  // namespace limber
