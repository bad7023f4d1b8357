#pragma once

#include <optional>
#include <variant>

#include "runtime/match/action.h"
#include "runtime/match/history.h"
#include "runtime/match/learned_player.h"
#include "runtime/match/root.h"
#include "runtime/match/steering.h"
#include "runtime/match/warper.h"
#include "runtime/rig/foot_planter.h"

namespace limber {

/// What decides where the character goes.
enum class Drive {
  kCode,  ///< The wanted velocity does, and the animation is kept on a leash. It is responsive.
  kAnimation,  ///< The takes' own root motion does. It slides less, and answers later.
};

/// How much work a character is worth.
enum class Detail {
  kFull,
  kReduced,   ///< A third of the searches, and no foot planting: for the distance.
  kRootOnly,  ///< It moves, but no pose is written: for what is out of sight.
};

struct ControllerSettings {
  float velocity_half_life =
      0.27F;                     ///< Seconds for the intended velocity to follow the wanted one.
  float turn_half_life = 0.27F;  ///< The same for the facing.
  float search_interval = 0.1F;  ///< Seconds. A sharp change of input searches at once.
  float blend_half_life = 0.1F;  ///< Seconds for a cut to fade. Shorter pops; longer slides.
  /// How much less than playing on a frame must cost, in squared standard deviations. Larger cuts
  /// less often and answers later.
  float switch_margin = 0.15F;
  /// Metres that the root may stray from the intended position before it is pulled back hard.
  float leash = 0.13F;
  Drive drive = Drive::kCode;
  bool plant_feet = true;
  PlanterSettings planter{};
};

/// One motion-matched character: wanted velocity and facing in, pose out. It starts at the origin,
/// standing, and facing +Z. Only making or copying one allocates. A facing is a yaw.
class Controller {
 public:
  /// Seconds. A longer update, as after a breakpoint, counts as this long.
  static constexpr float kLongestUpdate = 10;

  /// The motion must outlive it.
  explicit Controller(const Motion& motion, const ControllerSettings& settings = {});

  /// Moves on by `dt` seconds, and writes the world pose of the motion's skeleton.
  void update(float dt, PoseSpan world) noexcept;

  // Each of these three holds until one of them is called again. Without a facing, the character
  // turns the way that it goes.

  /// Sets the wanted ground velocity, in metres a second.
  void steer(const Vec3& velocity, std::optional<float> facing = {}) noexcept;
  /// Goes straight to a spot and stops there.
  void go_to(const Place& spot, std::optional<float> facing = {}, float speed = 1.4F) noexcept;
  /// Goes to the path's start, then along it. The path must outlive the walk.
  void follow(const GroundPath& path) noexcept;
  /// Whether it has yet to come to the spot or to the path's end.
  [[nodiscard]] bool is_under_way() const noexcept { return steering_.is_under_way(); }

  /// Plays only frames that pass `tags`. An empty filter stands for the untagged frames, where
  /// there are any. Returns false, and goes on as it was, if no frame passes.
  bool use_tags(const TagFilter& tags) noexcept;
  /// Enters an action that has all of `tags`, plays it through and returns to locomotion. It is
  /// warped to land on `spot`, where that is given. Returns false if there is no such action, or
  /// one is playing. A learned motion has no actions.
  bool start_action(TagSet tags, const std::optional<Place>& spot = {}) noexcept;
  [[nodiscard]] bool is_in_action() const { return action_.has_value(); }

  /// The host's ground and walls, which must outlive their use. Null is a level floor.
  void set_ground(const Ground* ground) noexcept { ground_ = ground; }
  /// The place for the host's collision shape, and the host's answer if it had to move that.
  [[nodiscard]] Place position() const noexcept { return steering_.now().place; }
  void correct(const Place& position) noexcept;
  /// Puts it elsewhere at once, in mid-stride. Any spot, path or action is given up.
  void teleport(const Place& place, float facing) noexcept;

  /// Changes how quickly the intended velocity and facing follow the wanted ones, in seconds.
  void set_response(float velocity_half_life, float turn_half_life) noexcept;
  [[nodiscard]] const ControllerSettings& get_settings() const { return settings_; }

  void set_detail(Detail detail) noexcept;
  [[nodiscard]] Detail detail() const { return detail_; }
  /// Asks the processor for the memory that the next update will read.
  void prefetch() const noexcept;
  /// Moves its regular searches by a `share` of their interval, to spread a crowd's over the
  /// frames.
  void stagger(float share) noexcept { until_search_ = share * settings_.search_interval; }

  /// The point on the ground under the character, and the way that its legs face.
  [[nodiscard]] const TrajectoryPoint& root() const { return root_.point(); }
  /// Where it is meant to be in `seconds`, walls considered.
  [[nodiscard]] TrajectoryPoint wanted(float seconds) const noexcept;
  /// Where the playing take would bring it in `seconds`.
  [[nodiscard]] TrajectoryPoint matched(float seconds) const noexcept;
  /// The parts of the feet that the take has on the ground, and the feet that are held there.
  [[nodiscard]] Contacts contacts() const { return contacts_; }
  [[nodiscard]] Contacts planted() const { return planter_.planted(); }
  [[nodiscard]] const Motion& motion() const { return *motion_; }
  /// The frame that is playing; none in a learned motion.
  [[nodiscard]] FrameId frame() const noexcept;

  /// What the playing frame cost at the last search, in squared standard deviations.
  [[nodiscard]] float get_last_cost() const noexcept;

  /// Writes each search into `record` from now on; null stops that.
  void record_searches(SearchRecord* record) noexcept { record_ = record; }

 private:
  friend class Crowd;

  using Trajectory = std::array<Vec2, kMostDimensions / 2>;

  using AnyPlayer = std::variant<Player, LearnedPlayer>;

  // Updates up to LearnedPlayer::kMostTogether characters of one motion, with their poses side by
  // side.
  static void update_together(std::span<Controller> characters, float dt, PoseSpan worlds) noexcept;
  // A learned motion's networks run between these two.
  void begin_step(float dt) noexcept;
  void end_step(float dt, PoseSpan world) noexcept;
  void search_if_due(float dt) noexcept;
  void describe_trajectory(Trajectory& values) const noexcept;
  void straighten_trajectory(float coming_speed, Trajectory& values) const noexcept;
  [[nodiscard]] Vec2 get_desired_gait(const Vec3& final_velocity) const noexcept;
  void advance_steering(float dt) noexcept;
  void move_root(const RootVelocity& animated, float dt) noexcept;
  void write_pose(PackedPose& pose, float dt, PoseSpan world) noexcept;

  const Motion* motion_;
  const Ground* ground_ = nullptr;
  SearchRecord* record_ = nullptr;
  ControllerSettings settings_;
  float size_;  // Its legs over ordinary ones.
  AnyPlayer player_;
  Steering steering_;
  Root root_;
  FootPlanter planter_;
  Warper warper_;
  History history_;
  TagFilter tags_;
  Detail detail_ = Detail::kFull;
  Contacts contacts_ = 0;
  bool search_now_ = true;
  bool playing_ = true;       // In this step.
  Place intended_before_{0};  // As this step began.
  float until_search_ = 0;
  float wall_seconds_ =
      0;  // For this long, a wall that the host has reported stops the trajectory.
  Vec3 wall_normal_{0};
  std::optional<ActionRun> action_;
};

}  // namespace limber
