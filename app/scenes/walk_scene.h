#pragma once

#include <deque>

#include "app/cli/command.h"
#include "app/scenes/avatar.h"
#include "app/scenes/bones.h"
#include "app/scenes/match_debugger.h"
#include "app/scenes/pilot.h"
#include "app/window/scene.h"
#include "authoring/samples/terraces.h"

namespace limber {

struct WalkLook {
  bool bones = false;
  bool no_trajectory = false;
  bool no_contacts = false;
  bool debugger = false;
};

void add_walk_options(Command& command, WalkLook& look);

/// A motion-matched character, with a camera that follows it.
class WalkScene : public Scene {
 public:
  static constexpr float kWalkSpeed = 1.4F;  ///< Metres a second, at full tilt.
  static constexpr float kRunSpeed = 3.8F;

  /// The controller's motion must outlive the scene. A motion that cannot drive `character` is
  /// drawn as bones.
  WalkScene(Controller controller, RiggedModel character, Pilot pilot, Warnings& warnings);

  [[nodiscard]] const Controller& controller() const { return controller_; }

  /// `motion` is the controller's own; a learned one has no search to debug. The scene must not
  /// move afterwards.
  void enable_debugger(Motion& motion);

  void update(const Input& input, float dt) override;
  void draw(Canvas& canvas) const override;
  [[nodiscard]] Shot shot() const override;
  void panel() override;
  [[nodiscard]] std::vector<Hint> hints() const override;
  [[nodiscard]] double duration() const override { return pilot_.duration; }
  /// The widest stride shortly before the pilot's own best time.
  [[nodiscard]] double best_time() const override;

  WalkLook look;
  PuppetStyle style;
  float character_scale = 1;           ///< Its own size over the motion's, at which it is drawn.
  const Terraces* terraces = nullptr;  ///< The controller's ground, to be drawn.

 private:
  /// A heel or the ball of a foot, where it last touched the ground.
  struct Footprint {
    Vec3 place;
    double time;
  };

  void steer(const Input& input, float dt);
  void read_keys(const Input& input);
  void leave_footprints(Contacts before);
  void draw_trajectories(Canvas& canvas) const;
  void draw_contacts(Canvas& canvas) const;
  [[nodiscard]] std::vector<Vec3> sole_points(Contacts contacts) const;

  Controller controller_;
  Pilot pilot_;
  std::optional<Avatar> avatar_;
  std::optional<MatchDebugger> debugger_;
  Bones bones_;
  Pose world_;
  float height_ = 0;
  bool is_users_ = false;  ///< Whether the user has taken over from the pilot.
  double time_ = 0;
  Vec3 focus_{0};
  Vec3 focus_velocity_{0};
  std::deque<Footprint> footprints_;
};

}  // namespace limber
