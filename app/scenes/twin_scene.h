#pragma once

#include "app/scenes/walk_scene.h"

namespace limber {

/// Two motions side by side, under the same steering: for one, a searched and a learned one.
class TwinScene : public Scene {
 public:
  /// `second` stands to the right of `first`, and is tinted blue.
  TwinScene(WalkScene first, WalkScene second);

  void update(const Input& input, float dt) override;
  void draw(Canvas& canvas) const override;
  [[nodiscard]] Shot shot() const override;
  void panel() override;
  [[nodiscard]] std::vector<Hint> hints() const override { return twins_[0].hints(); }
  [[nodiscard]] double duration() const override { return twins_[0].duration(); }
  [[nodiscard]] double best_time() const override { return twins_[0].best_time(); }

 private:
  std::array<WalkScene, 2> twins_;
};

}  // namespace limber
