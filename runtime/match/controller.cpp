#include "runtime/match/controller.h"

#include <utility>

namespace limber {
namespace {

constexpr float kLongestStep = 1.F / 45;
constexpr float kWarpLead = 0.5F;    // Seconds ahead that a warp is planned for.
constexpr float kSweepStep = 0.25F;  // Seconds of trajectory for each test against walls.
constexpr float kWallMemory = 0.25F;
constexpr float kMinCycleSpeed = 0.15F;
constexpr float kMaxWalkSpeed = 1.65F;  // For an ordinary leg.
constexpr float kMinRunSpeed = 2.1F;
constexpr float kMinStartSpeed = 0.5F;  // A start looks for a cycle this fast at once.
constexpr float kSteeredWarpLead = 0.2F;
constexpr float kRunnerClearance = 0.03F;
constexpr float kReducedSearches = 3;

float seconds_of_past(const FeatureSpace& space) {
  return -std::ranges::min(space.features, {}, &Feature::time).time;
}

// The planter scales its limit with the rig. But at the same speed short legs take quicker steps,
// so their accelerations are no smaller.
PlanterSettings scale_planter_settings(PlanterSettings settings, float size) {
  settings.sharpest_change /= std::min(size, 1.F);
  return settings;
}

// Unlike std::visit, it cannot throw.
template <class AnyPlayer, class Use>
decltype(auto) with(AnyPlayer& player, const Use& use) noexcept {
  auto* searched = std::get_if<Player>(&player);
  return searched != nullptr ? use(*searched) : use(*std::get_if<LearnedPlayer>(&player));
}

}  // namespace

Controller::Controller(const Motion& motion, const ControllerSettings& settings)
    : motion_(&motion),
      settings_(settings),
      size_(motion.legs.legs.empty() ? 1 : motion.legs.legs[0].size()),
      player_(motion.is_learned() ? AnyPlayer(LearnedPlayer(motion, settings.blend_half_life))
                                  : AnyPlayer(Player(motion, settings.blend_half_life))),
      steering_(settings.velocity_half_life, settings.turn_half_life),
      planter_(motion.rig.skeleton, motion.legs, scale_planter_settings(settings.planter, size_)),
      warper_(motion),
      history_(seconds_of_past(motion.space)) {
  settings_.leash = std::max(settings_.leash, 0.001F);
  use_tags({});
}

void Controller::steer(const Vec3& velocity, std::optional<float> facing) noexcept {
  search_now_ |= steering_.steer(velocity, facing);
}

void Controller::go_to(const Place& spot, std::optional<float> facing, float speed) noexcept {
  search_now_ |= !steering_.is_under_way();
  steering_.go_to(spot, facing, speed);
}

void Controller::follow(const GroundPath& path) noexcept {
  search_now_ = true;
  steering_.follow(path);
}

bool Controller::use_tags(const TagFilter& tags) noexcept {
  TagFilter filter{tags.required, tags.forbidden | kActionTag};
  const TagFilter untagged{0, ~TagSet{0}};
  if (tags == TagFilter{} && motion_->has_frames(untagged)) filter = untagged;
  if (filter == tags_) return true;
  if (!motion_->has_frames(filter)) return false;
  tags_ = filter;
  warper_.use_tags(filter);
  root_.set_steered(warper_.is_blend_space());
  search_now_ = true;
  return true;
}

bool Controller::start_action(TagSet tags, const std::optional<Place>& spot) noexcept {
  Player* player = std::get_if<Player>(&player_);
  if (player == nullptr || action_ || (spot && !is_finite(Vec3(*spot)))) return false;
  Trajectory trajectory;
  describe_trajectory(trajectory);
  SearchPoint query;
  player->make_query(trajectory, query);
  std::optional<Vec3> travel;
  if (spot) travel = glm::conjugate(root_.heading()) * flat(Vec3(*spot - root().place));
  const FrameId entry = choose_action(*motion_, tags, query, travel);
  if (!entry.exists()) return false;
  player->cut_to(entry);
  warper_.plan(Vec3(0), false);
  action_.emplace(*motion_, entry, spot);
  return true;
}

void Controller::correct(const Place& position) noexcept {
  const Place step = position - this->position();
  if (!is_finite(Vec3(step))) return;
  steering_.push_back(step);
  // An intended position leads the root on its leash, but for a height that only the host knows.
  const bool moves_root = settings_.drive == Drive::kAnimation || action_;
  const Place root_step(moves_root ? step.x : 0, ground_ == nullptr ? step.y : 0,
                        moves_root ? step.z : 0);
  root_.shift(root_step, 0);
  planter_.move_origin(root_step);
  if (length_squared(flat(step)) < 1e-10F) return;
  wall_normal_ = glm::normalize(flat(step));
  wall_seconds_ = kWallMemory;
}

void Controller::teleport(const Place& place, float facing) noexcept {
  if (!is_finite(Vec3(place)) || !std::isfinite(facing)) return;
  const TrajectoryPoint point{place,
                              yaw_rotation(facing - steering_.now().yaw) * steering_.now().velocity,
                              wrap_angle(facing)};
  steering_.teleport(point);
  root_.reset({place, point.velocity, wrap_angle(facing + warper_.turn())});
  history_.reset(root());
  planter_.reset();
  action_.reset();
  wall_seconds_ = 0;
  search_now_ = true;
}

void Controller::set_response(float velocity_half_life, float turn_half_life) noexcept {
  if (!std::isfinite(velocity_half_life + turn_half_life)) return;
  settings_.velocity_half_life = velocity_half_life;
  settings_.turn_half_life = turn_half_life;
  steering_.set_half_lives(velocity_half_life, turn_half_life);
}

void Controller::set_detail(Detail detail) noexcept {
  if (detail == detail_) return;
  planter_.reset();
  search_now_ |= detail_ == Detail::kRootOnly;
  detail_ = detail;
}

TrajectoryPoint Controller::wanted(float seconds) const noexcept {
  TrajectoryPoint point = steering_.predict(seconds);
  if (ground_ != nullptr && seconds > 0) {
    const int steps =
        1 + static_cast<int>(std::min(seconds, FeatureSpace::kFarthestTime) / kSweepStep);
    const float dt = seconds / static_cast<float>(steps);
    Place free = position();
    Place reached = free;
    for (int step = 1; step <= steps; ++step) {
      const Place next =
          step == steps ? point.place : steering_.predict(dt * static_cast<float>(step)).place;
      const Place tried = reached + (next - std::exchange(free, next));
      const Place allowed = ground_->slide(reached, tried);
      const bool blocked = allowed != tried && is_finite(Vec3(allowed));
      if (blocked) point.velocity = flat(Vec3(allowed - reached)) / dt;
      reached = blocked ? allowed : tried;
    }
    point.place = reached;
  }
  if (wall_seconds_ > 0) {
    point.place -=
        wall_normal_ * std::min(0.F, glm::dot(Vec3(point.place - position()), wall_normal_));
    point.velocity -= wall_normal_ * std::min(0.F, glm::dot(point.velocity, wall_normal_));
  }
  return point;
}

FrameId Controller::frame() const noexcept {
  const Player* player = std::get_if<Player>(&player_);
  return player != nullptr ? player->frame() : FrameId{};
}

float Controller::get_last_cost() const noexcept {
  return with(player_, [](const auto& player) { return player.get_last_cost(); });
}

TrajectoryPoint Controller::matched(float seconds) const noexcept {
  const float frames = std::min(seconds, FeatureSpace::kFarthestTime) * kFrameRate * root_.tempo();
  const RootTravel travel =
      with(player_, [&](const auto& player) { return player.travel(frames); });
  return {root().place + Place(root_.heading() * travel.position * root_.stretch()),
          root().velocity, root().yaw + travel.yaw};
}

void Controller::describe_trajectory(Trajectory& values) const noexcept {
  constexpr float kFarthest = 1000;
  Vec2* value = values.data();
  const Quat to_root = glm::conjugate(root_.heading());
  // Positions, directions and the gait mostly ask for the same few times.
  std::array<std::pair<float, TrajectoryPoint>, 3> predictions;
  std::size_t prediction_count = 0;
  const auto predict = [&](float time) -> const TrajectoryPoint& {
    for (std::size_t index = 0; index < std::min(prediction_count, predictions.size()); ++index) {
      if (predictions[index].first == time) return predictions[index].second;
    }
    return (predictions[prediction_count++ % predictions.size()] = {time, wanted(time)}).second;
  };
  for (const Feature& feature : motion_->space.features) {
    if (!feature.is_trajectory()) continue;
    if (feature.kind == FeatureKind::kGait) {
      *value++ = get_desired_gait(predict(1).velocity);
      continue;
    }
    const bool past = feature.time < 0;
    const bool is_position = feature.kind == FeatureKind::kTrajectoryPosition;
    const TrajectoryPoint point = past ? history_.ago(-feature.time) : predict(feature.time);
    const Vec3 local =
        is_position
            ? to_root * clamp_length(point.place - root().place, kFarthest) / warper_.overspeed()
            : yaw_direction(point.yaw + (past ? 0 : warper_.planned_turn()) - root().yaw);
    *value++ = {local.x, local.z};
  }
}

// People change from a walk to a run at a Froude number of about a half.
Vec2 Controller::get_desired_gait(const Vec3& final_velocity) const noexcept {
  const float speed = glm::length(wanted(kStrideLead).velocity) / std::sqrt(size_);
  const float peak_speed = std::max(speed, glm::length(final_velocity) / std::sqrt(size_));
  return {get_walk_weight(speed), glm::smoothstep(kMaxWalkSpeed, kMinRunSpeed, peak_speed)};
}

// A blend space has only straight cycles, so the trajectory is straightened along one of them.
// At a stand only the facing counts, or the root's small errors would start a walk.
void Controller::straighten_trajectory(float coming_speed, Trajectory& values) const noexcept {
  const float future_speed = glm::length(wanted(1).velocity);
  const bool travels = std::max(coming_speed, future_speed) > kMinCycleSpeed * std::sqrt(size_);
  const Vec2 direction(warper_.get_cycle_direction().x, warper_.get_cycle_direction().z);
  Vec2* value = values.data();
  for (const Feature& feature : motion_->space.features) {
    if (!feature.is_trajectory()) continue;
    if (feature.kind == FeatureKind::kTrajectoryDirection && travels) *value = {0, 1};
    if (feature.kind == FeatureKind::kTrajectoryPosition) {
      // A reversal covers ground in both directions, and does not stop in between.
      const Vec2 speeds(glm::length(wanted(0).velocity),
                        glm::length(wanted(std::abs(feature.time)).velocity));
      const float min_speed =
          std::max(glm::dot(speeds, speeds) / (2 * (speeds.x + speeds.y) + 1e-6F),
                   std::min(future_speed, kMinStartSpeed * std::sqrt(size_)));
      const float distance = std::max(glm::length(*value), min_speed * std::abs(feature.time));
      *value = direction * (travels ? std::copysign(distance, feature.time) : 0);
    }
    ++value;
  }
}

void Controller::search_if_due(float dt) noexcept {
  const bool regular = until_search_ < dt / 2;
  const float interval =
      settings_.search_interval * (detail_ == Detail::kFull ? 1 : kReducedSearches);
  until_search_ = std::max(until_search_ + (regular ? interval : 0) - dt, -dt);
  const bool running_out =
      with(player_, [](const auto& player) { return player.is_running_out(); });
  if (action_ && running_out) action_.reset();
  if (action_ || !(regular || search_now_ || running_out)) return;
  search_now_ = false;

  with(player_, [](const auto& player) { player.prefetch_features(); });
  const TrajectoryPoint coming = wanted(warper_.is_blend_space() ? kSteeredWarpLead : kWarpLead);
  const bool holds_facing = steering_.holds_facing() || wall_seconds_ > 0;
  warper_.plan(holds_facing || warper_.is_blend_space()
                   ? yaw_rotation(-coming.yaw) * coming.velocity
                   : coming.velocity,
               holds_facing);
  Trajectory trajectory;
  describe_trajectory(trajectory);
  if (warper_.is_blend_space()) straighten_trajectory(glm::length(coming.velocity), trajectory);
  const float travel_speed =
      std::min(glm::length(root().velocity), glm::length(coming.velocity)) / warper_.overspeed();
  SearchRecord unrecorded;
  with(player_, [&](auto& player) {
    player.search(trajectory, tags_, settings_.switch_margin, travel_speed,
                  record_ != nullptr ? *record_ : unrecorded);
  });
}

void Controller::advance_steering(float dt) noexcept {
  wall_seconds_ = std::max(0.F, wall_seconds_ - dt);
  const TrajectoryPoint intended = steering_.now();
  if (playing_ && !action_ && !warper_.is_blend_space())
    warper_.urge(glm::length(intended.velocity), root_.pace(), contacts_, dt);
  warper_.advance(wrap_angle(root().yaw - intended.yaw - warper_.turn()), dt);
  steering_.advance(dt);
}

void Controller::move_root(const RootVelocity& animated, float dt) noexcept {
  TrajectoryPoint intended = steering_.now();
  const bool leads = action_ || settings_.drive == Drive::kAnimation;
  root_.move(animated, dt);
  if (action_) {
    action_->warp(frame(), std::get_if<Player>(&player_)->phase(), root_);
    steering_.adopt({root().place, flat(root_.step()) / dt, root().yaw});
  } else if (leads) {
    root_.turn_toward(intended.yaw + warper_.turn(), dt);
    steering_.shift(root().place - intended.place);
  }
  if (ground_ != nullptr) {
    const Place tried = position();
    if (const Place allowed = ground_->slide(intended_before_, tried); allowed != tried)
      correct({allowed.x, tried.y, allowed.z});
    intended = steering_.now();
  }
  intended.yaw += warper_.turn();
  if (!leads) root_.pull(intended_before_, intended, settings_.leash, dt);
  if (ground_ != nullptr && !(action_ && action_->is_airborne(frame()))) {
    root_.climb(*ground_, motion_->legs.legs.empty() ? 1 : motion_->legs.legs[0].length, dt);
    steering_.shift({0, root().place.y - position().y, 0});
  }
  root_.finish_step(action_ ? 0 : warper_.overspeed(), dt);
  planter_.move_origin(root_.step());
  history_.record(root(), dt);
}

void Controller::write_pose(PackedPose& pose, float dt, PoseSpan world) noexcept {
  const bool plants = settings_.plant_feet && detail_ == Detail::kFull;
  std::array<Vec3, Legs::kMost> to_landings;
  Footing footing{direction_or(root_.natural_velocity(), kForward), root_.stretch(), ground_,
                  root().place};
  // A walker's nearly straight knee would jerk if its foot were lifted.
  footing.swing_clearance =
      kRunnerClearance * size_ *
      glm::smoothstep(kMaxWalkSpeed * kMaxWalkSpeed, kMinRunSpeed * kMinRunSpeed,
                      length_squared(root().velocity) / size_);
  if (plants && ground_ != nullptr) {
    footing.to_landings = std::span(to_landings).first(motion_->legs.legs.size());
    footing.airborne = action_ && action_->is_airborne(frame());
    for (int leg = 0; leg < std::ssize(footing.to_landings); ++leg) {
      if ((pose.contacts & foot_bits(leg)) != 0) continue;
      const Vec3 travel =
          with(player_, [&](const auto& player) { return player.travel_to_landing(leg, world); });
      to_landings[leg] = root_.heading() * travel * root_.stretch();
    }
  }
  warper_.bend_trunk(root_.climb_lean(), pose);
  motion_->poses.layout.unpack(pose, root_.heading(), world);
  if (plants) planter_.apply(world, pose.contacts, dt, footing);
}

void Controller::prefetch() const noexcept {
  with(player_, [](const auto& player) { player.prefetch(); });
  planter_.prefetch();
}

void Controller::begin_step(float dt) noexcept {
  playing_ = detail_ != Detail::kRootOnly || action_ || settings_.drive == Drive::kAnimation;
  if (dt > 0 && playing_) search_if_due(dt);
  intended_before_ = position();
  if (dt > 0) advance_steering(dt);
  if (playing_) with(player_, [&](auto& player) { player.advance(dt, root_.tempo()); });
}

void Controller::end_step(float dt, PoseSpan world) noexcept {
  PackedPose pose;
  if (playing_) {
    with(player_, [&](const auto& player) { player.sample(pose); });
    contacts_ = pose.contacts;
  }
  if (dt > 0)
    move_root(playing_ ? pose.root : RootVelocity{0, glm::length(steering_.now().velocity), 0}, dt);
  if (detail_ != Detail::kRootOnly) write_pose(pose, dt, world);
}

void Controller::update(float dt, PoseSpan world) noexcept {
  update_together({this, 1}, dt, world);
}

void Controller::update_together(std::span<Controller> characters, float dt,
                                 PoseSpan worlds) noexcept {
  if (characters.empty()) return;
  dt = dt > 1e-6F ? std::min(dt, kLongestUpdate) : 0;
  const int steps = 1 + static_cast<int>(dt * 1 / kLongestStep);
  const std::size_t joints = worlds.size() / characters.size();
  for (int done = 0; done < steps; ++done) {
    std::array<LearnedPlayer*, LearnedPlayer::kMostTogether> learned;
    std::size_t count = 0;
    for (Controller& character : characters) {
      character.begin_step(dt / static_cast<float>(steps));
      if (auto* player = std::get_if<LearnedPlayer>(&character.player_)) learned[count++] = player;
    }
    if (count > 0) LearnedPlayer::run_networks(std::span(learned).first(count));
    for (std::size_t index = 0; index < characters.size(); ++index)
      characters[index].end_step(dt / static_cast<float>(steps),
                                 worlds.subspan(index * joints, joints));
  }
  // A pose is made about the root, so it is as precise far from the origin as near it.
  for (std::size_t index = 0; index < characters.size(); ++index) {
    if (characters[index].detail_ == Detail::kRootOnly) continue;
    const Vec3 origin(characters[index].root().place);
    for (Transform& joint : worlds.subspan(index * joints, joints)) joint.position += origin;
  }
}

}  // namespace limber
