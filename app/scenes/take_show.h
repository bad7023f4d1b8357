#pragma once

#include "app/scenes/strike_scene.h"

namespace limber {

/// A take of hands at a kit, with the scene that shows it.
class TakeShow {
 public:
  struct Settings {
    bool repeats = false;
    bool sounds = false;
    std::string midi{};  ///< A port, as for LiveOutput.
  };

  TakeShow(HandTake take, Kit kit, const Settings& settings);
  TakeShow(const TakeShow&) = delete;
  TakeShow& operator=(const TakeShow&) = delete;

  [[nodiscard]] Scene& scene() { return scene_; }

 private:
  [[nodiscard]] Act act();
  double play(float dt);

  HandTake take_;
  Kit kit_;
  Stage stage_;
  bool repeats_;
  double start_;
  double now_;
  double end_ = 0;
  LiveOutput output_;
  Recital recital_;
  TakePlayer player_;
  StrikeScene scene_;
};

/// Seconds after `start` at which the hardest strike looks its best.
double loudest_time(const Recital& recital, double start);

}  // namespace limber
