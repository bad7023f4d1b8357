#include "app/scenes/walk_scene.h"

#include <imgui.h>

#include <utility>

#include "app/render/shapes.h"
#include "app/window/panels.h"
#include "runtime/core/spring.h"

namespace limber {
namespace {

constexpr float kCameraHalfLife = 0.18F;
constexpr float kCameraLead = 0.33F;  // Seconds: the spring's lag, and a little to see ahead.
constexpr float kFootprintSeconds = 4;
constexpr Vec4 kWanted{1, 0.33F, 0.02F, 1};
constexpr Vec4 kMatched{0.01F, 0.2F, 0.85F, 1};
constexpr Vec4 kPath{0.12F, 0.12F, 0.14F, 1};
constexpr Vec4 kContact{0.03F, 0.75F, 0.2F, 1};

/// The next second as a line, with a ring and an arrow for the facing at each third.
void draw_trajectory(Canvas& canvas, const std::function<TrajectoryPoint(float)>& at,
                     const Pen& pen, float ring) {
  constexpr int kSteps = 24;
  Vec3 before(at(0).place);
  for (int step = 1; step <= kSteps; ++step) {
    const TrajectoryPoint point = at(static_cast<float>(step) / kSteps);
    const Vec3 place(point.place);
    canvas.add_line(std::exchange(before, place), place, pen);
    if (step % (kSteps / 3) != 0) continue;
    canvas.add_circle(place, ring, pen);
    canvas.add_arrow(place, place + 4 * ring * yaw_direction(point.yaw), pen);
  }
}

void draw_path(Canvas& canvas, const GroundPath& path) {
  const int steps = std::min(static_cast<int>(path.duration() * 10) + 1, 20'000);
  const auto place = [&](int step) {
    return Vec3(path.start()) + path.at(static_cast<double>(path.duration()) * step / steps).offset;
  };
  for (int step = 0; step < steps; ++step)
    canvas.add_line(place(step), place(step + 1), {kPath, 2});
}

// A slab under each stretch of the profile, and the wall.
void draw_terraces(Canvas& canvas, const Terraces& terraces, float middle) {
  constexpr float kWidth = 3;
  constexpr float kDepth = 2;
  const Paint stone{{0.5F, 0.47F, 0.42F, 1}};
  const std::vector<Vec2>& profile = terraces.profile();
  for (std::size_t point = 1; point < profile.size(); ++point) {
    const Vec3 from(middle, profile[point - 1].y, profile[point - 1].x);
    const Vec3 span = Vec3(middle, profile[point].y, profile[point].x) - from;
    if (span.z == 0 || std::max(from.y, from.y + span.y) < 1e-3F) continue;
    const Quat tilt = rotation_between(kForward, span);
    add_box(
        canvas,
        {from + span / 2.F - tilt * kUp * (kDepth / 2), tilt, {kWidth, kDepth, glm::length(span)}},
        stone);
  }
  add_box(canvas, {{middle, 1, profile.back().x + 0.1F}, kNoRotation, {kWidth, 2, 0.2F}}, stone);
}

void legend(const char* label, const Vec4& colour) {
  const Vec3 shown = glm::sqrt(Vec3(colour));
  ImGui::SameLine();
  ImGui::TextColored({shown.r, shown.g, shown.b, 1}, "%s", label);
}

bool edit_half_life(const char* label, float& seconds) {
  ImGui::SetNextItemWidth(130);
  return ImGui::SliderFloat(label, &seconds, 0.02F, 1, "%.2f s", ImGuiSliderFlags_AlwaysClamp);
}

void checkbox_against(const char* label, bool& is_off) {
  bool is_on = !is_off;
  if (ImGui::Checkbox(label, &is_on)) is_off = !is_on;
}

}  // namespace

void add_walk_options(Command& command, WalkLook& look) {
  command.flag("--bones", look.bones, "Draw the motion's own skeleton over the character");
  command.flag("--no-trajectory", look.no_trajectory,
               "Leave out the wanted and matched trajectories");
  command.flag("--debugger", look.debugger, "Open the debugger, as the G key does");
  command.flag("--no-contacts", look.no_contacts, "Leave out the marks of the feet");
}

WalkScene::WalkScene(Controller controller, RiggedModel character, Pilot pilot, Warnings& warnings)
    : controller_(std::move(controller)),
      pilot_(std::move(pilot)),
      bones_(controller_.motion().rig.skeleton) {
  const Rig& rig = controller_.motion().rig;
  if (Avatar::can_drive(controller_.motion(), character))
    avatar_.emplace(std::move(character), controller_.motion(), warnings);
  world_ = to_world(rig.skeleton, rig.humanoid.reference);
  // Skeletons end anywhere from the neck to the crown, but legs are always about half a body.
  for (const Leg& leg : controller_.motion().legs.legs)
    height_ = std::max(height_, 2.1F * leg.length);
  // A cartoon with a person's legs is a giant. Anything taller still is scenery in its file.
  if (avatar_) height_ = std::clamp(avatar_->height(), height_, 5 * height_);
  focus_ = controller_.root().place;
}

void WalkScene::steer(const Input& input, float dt) {
  is_users_ |= input.move != Vec3(0) || input.strafe;
  if (is_users_) {
    controller_.steer(input.move * (input.run ? kRunSpeed : kWalkSpeed),
                      input.strafe ? std::optional(input.view_yaw) : std::nullopt);
  } else if (pilot_.steer) {
    pilot_.steer(controller_, time_ + dt / 2, dt);
  }
}

void WalkScene::enable_debugger(Motion& motion) {
  if (!motion.is_learned()) controller_.record_searches(debugger_.emplace(motion).record());
}

void WalkScene::read_keys(const Input& input) {
  look.bones ^= input.pressed('b');
  look.no_trajectory ^= input.pressed('t');
  look.no_contacts ^= input.pressed('c');
  if (input.pressed(' ')) controller_.start_action(0);
  if (!debugger_) return;
  look.debugger ^= input.pressed('g');
  debugger_->paused ^= input.pressed('p');
  if (input.pressed(',')) debugger_->step(-1);
  if (input.pressed('.')) debugger_->step(1);
}

void WalkScene::update(const Input& input, float dt) {
  read_keys(input);
  if (const MatchDebugger::Moment* moment = debugger_ ? debugger_->shown() : nullptr) {
    controller_ = moment->controller;
    world_ = moment->world;
    time_ = moment->time;
    std::erase_if(footprints_, [&](const Footprint& footprint) { return footprint.time > time_; });
  } else {
    steer(input, dt);
    const Contacts before = controller_.contacts();
    controller_.update(dt, world_);
    time_ += dt;
    leave_footprints(before);
    if (debugger_) debugger_->keep(controller_, world_, time_);
  }
  const TrajectoryPoint& root = controller_.root();
  Spring(kCameraHalfLife, dt)
      .follow(
          focus_, focus_velocity_,
          Vec3(root.place) + (debugger_ && debugger_->paused ? 0 : kCameraLead) * root.velocity);
}

std::vector<Vec3> WalkScene::sole_points(Contacts contacts) const {
  std::vector<Vec3> points;
  const std::vector<Leg>& legs = controller_.motion().legs.legs;
  for (int index = 0; index < std::ssize(legs); ++index) {
    const Leg& leg = legs[index];
    const Transform& ankle = world_[leg.limb.end];
    if ((contacts & heel_bit(index)) != 0) points.push_back(heel_of(leg, ankle));
    if ((contacts & ball_bit(index)) != 0)
      points.push_back(ball_of(leg, ankle) - leg.ball_height * kUp);
  }
  return points;
}

void WalkScene::leave_footprints(Contacts before) {
  for (const Vec3& place : sole_points(controller_.contacts() & ~before)) {
    footprints_.push_back({place, time_});
  }
  while (!footprints_.empty() && time_ - footprints_.front().time > kFootprintSeconds) {
    footprints_.pop_front();
  }
}

void WalkScene::draw_trajectories(Canvas& canvas) const {
  draw_trajectory(
      canvas, [&](float seconds) { return controller_.wanted(seconds); }, {kWanted, 3.5F},
      0.036F * height_);
  draw_trajectory(
      canvas, [&](float seconds) { return controller_.matched(seconds); }, {kMatched, 2.5F},
      0.026F * height_);
}

void WalkScene::draw_contacts(Canvas& canvas) const {
  for (const auto& [place, time] : footprints_) {
    const float freshness = 1 - static_cast<float>(time_ - time) / kFootprintSeconds;
    canvas.add_circle(place, 0.02F * height_, {Vec4(Vec3(kContact), freshness), 2});
  }
  for (const Vec3& place : sole_points(controller_.contacts())) {
    canvas.add_circle(place, 0.042F * height_, {kContact, 3.5F});
  }
}

void WalkScene::draw(Canvas& canvas) const {
  const bool has_body = avatar_ && avatar_->has_mesh();
  if (has_body) avatar_->draw(canvas, world_, style);
  if (look.bones || !has_body) {
    std::vector<Mat4> world(world_.size());
    std::ranges::transform(world_, world.begin(), to_matrix);
    bones_.draw(canvas, world, height_, has_body ? Layer::kOverlay : Layer::kSolid);
  }
  if (terraces != nullptr)
    draw_terraces(canvas, *terraces, static_cast<float>(controller_.position().x));
  if (pilot_.path) draw_path(canvas, *pilot_.path);
  if (!look.no_trajectory) draw_trajectories(canvas);
  if (!look.no_contacts) draw_contacts(canvas);
}

Shot WalkScene::shot() const {
  // One who steers wants to see where to go; one who watches, the character's face.
  const bool is_watched = static_cast<bool>(pilot_.steer);
  const float room = 1 + 0.07F * glm::length(focus_velocity_);
  return {.target = focus_ + 0.46F * height_ * kUp,
          .half_height = (is_watched ? 0.68F : 0.85F) * room * height_,
          .half_width = 0.5F * height_,
          .front = controller_.root().yaw,
          .yaw = is_watched ? 1.15F : kPi,
          .pitch = 0.24F};
}

double WalkScene::best_time() const {
  constexpr double kLongestStride = 0.7;
  const std::vector<Leg>& legs = controller_.motion().legs.legs;
  if (!pilot_.steer || legs.empty()) return pilot_.best_time;
  Controller rehearsal = controller_;
  rehearsal.record_searches(nullptr);
  Pose world = world_;
  double best = time_;
  float widest = 0;
  for (int step = 0; time_ + step * kPictureStep < pilot_.best_time; ++step) {
    const double time = time_ + (step + 1) * kPictureStep;
    pilot_.steer(rehearsal, time - kPictureStep / 2, kPictureStep);
    rehearsal.update(kPictureStep, world);
    const float stride =
        glm::distance(world[legs.front().limb.end].position, world[legs.back().limb.end].position);
    if (stride <= widest || time < pilot_.best_time - kLongestStride) continue;
    widest = stride;
    best = time;
  }
  return best;
}

void WalkScene::panel() {
  begin_panel("Motion matching", {0, 0}, 290);
  ImGui::Text("%.1f m/s", glm::length(controller_.root().velocity) * character_scale);
  ImGui::TextWrapped("%s", describe(controller_.motion(), controller_.frame()).c_str());
  ImGui::Separator();
  ControllerSettings settings = controller_.get_settings();
  const bool is_velocity_changed =
      edit_half_life("Velocity half-life", settings.velocity_half_life);
  if (edit_half_life("Turn half-life", settings.turn_half_life) || is_velocity_changed)
    controller_.set_response(settings.velocity_half_life, settings.turn_half_life);
  checkbox_against("Trajectory:", look.no_trajectory);
  legend("wanted", kWanted);
  legend("matched", kMatched);
  checkbox_against("Contacts", look.no_contacts);
  ImGui::Checkbox("Bones", &look.bones);
  if (debugger_) ImGui::Checkbox("Debugger", &look.debugger);
  ImGui::End();
  if (debugger_ && look.debugger) debugger_->panel();
}

std::vector<Hint> WalkScene::hints() const {
  std::vector<Hint> hints{{"W A S D, left stick", "walk"},
                          {"Shift, right trigger", "run"},
                          {"Ctrl, left trigger", "strafe"},
                          {"T, C, B", "overlays"}};
  if (controller_.motion().has_frames({kActionTag})) hints.push_back({"Space", "action"});
  if (debugger_) hints.insert(hints.end(), {{"G", "debugger"}, {"P , .", "pause, step"}});
  return hints;
}

}  // namespace limber
