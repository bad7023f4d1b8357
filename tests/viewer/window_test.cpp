#include <SDL.h>

#include <csignal>
#include <cstdio>

#include "app/demo/menu_scene.h"
#include "app/scenes/rig_scene.h"
#include "app/scenes/walk_scene.h"
#include "app/window/orbit.h"
#include "app/window/show.h"
#include "authoring/bake/bake.h"
#include "authoring/samples/mannequin.h"
#include "authoring/samples/takes.h"
#include "tests/support/testing.h"

namespace limber {
namespace {

/// Something that a user does, and what must come of it.
struct Step {
  std::string expectation;
  std::function<void()> act;
  std::function<bool(const Input&)> is_done;
};

std::function<void()> xdotool(const std::string& words) {
  return [words] { EXPECT_EQ(std::system(("xdotool " + words).c_str()), 0); };
}

/// Runs a scene while it takes the steps, and presses Escape after the last.
class Script : public Scene {
 public:
  Script(Scene& scene, std::vector<Step> steps) : scene_(scene), steps_(std::move(steps)) {
    const auto at_once = [](const Input&) { return true; };
    steps_.insert(steps_.begin(),
                  {"a window", xdotool("search --sync --name Limber windowfocus"), at_once});
    steps_.push_back({"the end", xdotool("key Escape"), [](const Input&) { return false; }});
  }

  void observe(Renderer& renderer) override { scene_.observe(renderer); }
  void update(const Input& input, float dt) override {
    scene_.update(input, dt);
    seconds += dt;
    if (has_acted_ && steps_[next_].is_done(input)) {
      ++next_;
      has_acted_ = false;
    } else if (!has_acted_ && dt > 0) {
      steps_[next_].act();
      has_acted_ = true;
    }
  }
  void draw(Canvas& canvas) const override { scene_.draw(canvas); }
  [[nodiscard]] Shot shot() const override { return scene_.shot(); }
  void panel() override { scene_.panel(); }
  [[nodiscard]] const std::string& awaited() const { return steps_[next_].expectation; }

  double seconds = 0;

 private:
  Scene& scene_;
  std::vector<Step> steps_;
  std::size_t next_ = 0;
  bool has_acted_ = false;
};

/// Each test has an X server of its own, which the window fills.
class Window : public ::testing::Test {
 protected:
  void SetUp() override {
    server_ =
        popen("echo $$; exec timeout 120 Xvfb -displayfd 1 -noreset -screen 0 640x400x24", "r");
    int display = 0;
    ASSERT_EQ(std::fscanf(server_, "%d %d", &process_, &display), 2) << "Xvfb did not start";
    setenv("DISPLAY", fmt::format(":{}", display).c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
  }

  void TearDown() override {
    if (process_ > 0) kill(process_, SIGTERM);
    pclose(server_);
    unsetenv("DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
  }

  static void perform(Scene& scene, std::vector<Step> steps) {
    Script script(scene, std::move(steps));
    ShowOptions options;
    options.size = "640x400";
    options.seconds = 40;
    ASSERT_TRUE(opens_window(options));
    show(script, options);
    EXPECT_EQ(script.awaited(), "the end");
    EXPECT_LT(script.seconds, 39);
  }

 private:
  std::FILE* server_ = nullptr;
  int process_ = 0;
};

/// The wanted movement as the user sees it: +Z leads away, +X to the left.
Vec3 on_screen(const Input& input) { return yaw_rotation(-input.view_yaw) * input.move; }

TEST_F(Window, KeysMouseAndDropsReachTheRigScene) {
  Warnings warnings;
  RigScene scene(mannequin(), warnings);
  const int knee = scene.model().skeleton.find("leftLowerLeg");
  const Vec4 clip = Orbit().camera(scene.shot(), 1.6F).to_clip(1.6F) *
                    Vec4(to_world(scene.model().skeleton, scene.pose().local)[knee].position, 1);
  const std::string click_knee = fmt::format(
      "mousemove {:.0f} {:.0f} click 1", 320 * (1 + clip.x / clip.w), 200 * (1 - clip.y / clip.w));
  const auto drop = [] {
    SDL_Event event{};
    event.drop = {SDL_DROPFILE, 0, SDL_strdup("missing.bvh"), 0};
    SDL_PushEvent(&event);
  };
  float yaw = 0;
  perform(
      scene,
      {{"M", xdotool("key m"), [&](auto&) { return scene.look.mesh == MeshLook::kSeeThrough; }},
       {"K", xdotool("key k"), [&](auto&) { return scene.look.skinning != Skinning::kLinear; }},
       {"the panel's Solid", xdotool("mousemove 33 71 sleep 0.1 click 1"),
        [&](auto&) { return scene.look.mesh == MeshLook::kSolid; }},
       {"no panels", xdotool("key h mousemove 320 20"),
        [](auto& input) { return input.pressed('h'); }},
       {"a few frames", [] {},
        [&](auto& input) {
          yaw = input.view_yaw;
          return true;
        }},
       {"a picked knee", xdotool(click_knee), [&](auto&) { return scene.picked() == knee; }},
       {"an orbit", xdotool("mousemove 300 20 mousedown 1 mousemove 400 20 mouseup 1"),
        [&](auto& input) { return std::abs(wrap_angle(input.view_yaw - yaw + kPi / 4)) < 0.01F; }},
       {"F", xdotool("key f"), [&](auto& input) { return input.view_yaw == yaw; }},
       {"the panels", xdotool("key h"), [](auto& input) { return input.pressed('h'); }},
       {"an error", drop, [&](auto&) { return !scene.message().empty(); }}});
  EXPECT_EQ(scene.picked(), knee);
  EXPECT_TRUE(test::mentions(scene.message(), {"missing.bvh"}));
}

const Motion& sample_motion() {
  static const Motion motion = bake(sample_takes()).motion;
  return motion;
}

WalkScene walk_scene(Pilot pilot) {
  Warnings warnings;
  return {Controller(sample_motion()), read_character({}, {}, warnings), std::move(pilot),
          warnings};
}

TEST(WalkScene, FollowsItsCourseInViewAndStopsAtTheEnd) {
  WalkScene scene = walk_scene(course_pilot({{0, 3.0F * kLeft}, {4, 3.0F * kLeft}}));
  for (int frame = 0; frame < 7 * 60; ++frame) {
    scene.update({}, 1.0F / 60);
    const Shot shot = scene.shot();
    ASSERT_LT(glm::distance(flat(shot.target), Vec3(scene.controller().root().place)),
              shot.half_width);
  }
  EXPECT_TRUE(test::is_near(scene.controller().root().place, 12.0F * kLeft, 0.2F));

  const auto lines = [&] {
    Canvas canvas;
    scene.draw(canvas);
    return canvas.lines().size();
  };
  const std::size_t all = lines();
  scene.look.no_trajectory = true;
  EXPECT_LT(lines(), all);
  EXPECT_GT(lines(), 0U);
  scene.look.no_contacts = true;
  EXPECT_EQ(lines(), 0U);
}

TEST_F(Window, KeysTakeOverFromThePilotToWalkRunStrafeAndStop) {
  WalkScene scene = walk_scene(tour_pilot());
  // The velocity and the facing are as seen on the screen.
  const auto goes = [&](const Vec3& velocity, float facing) {
    return [&scene, velocity, facing](const Input& input) {
      const TrajectoryPoint& root = scene.controller().root();
      return glm::distance(yaw_rotation(-input.view_yaw) * root.velocity, velocity) < 0.2F &&
             std::abs(wrap_angle(root.yaw - input.view_yaw - facing)) < 0.25F;
    };
  };
  perform(scene, {{"a walk", xdotool("keydown w"), goes(1.4F * kForward, 0)},
                  {"a run", xdotool("keydown Shift_L"), goes(3.8F * kForward, 0)},
                  {"a strafe", xdotool("keyup Shift_L keyup w keydown Control_L keydown Left"),
                   goes(1.4F * kLeft, 0)},
                  {"a turn", xdotool("keyup Control_L"), goes(1.4F * kLeft, kPi / 2)},
                  {"a stop", xdotool("keyup Left"), goes(Vec3(0), kPi / 2)},
                  {"bones", xdotool("key b"), [&](auto&) { return scene.look.bones; }}});
}

TEST_F(Window, AGamepadMayComeAndGo) {
  WalkScene scene = walk_scene({});
  SDL_Joystick* pad = nullptr;
  int device = 0;
  const auto plug_in = [&] {
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(device);
  };
  const auto tilt = [&](SDL_GameControllerAxis axis, float amount) {
    return [&pad, axis, amount] {
      SDL_JoystickSetVirtualAxis(pad, axis, static_cast<Sint16>(amount * 32767));
    };
  };
  const auto moves = [](const Vec3& way) {
    return [way](const Input& input) { return glm::distance(on_screen(input), way) < 0.01F; };
  };
  float yaw = 0;
  perform(scene,
          {{"a gamepad", plug_in,
            [&](auto& input) {
              yaw = input.view_yaw;
              return !input.run;
            }},
           {"ahead", tilt(SDL_CONTROLLER_AXIS_LEFTY, -1), moves(kForward)},
           {"the dead zone", tilt(SDL_CONTROLLER_AXIS_LEFTY, 0.15F), moves(Vec3(0))},
           {"the centre", tilt(SDL_CONTROLLER_AXIS_LEFTY, 0), moves(Vec3(0))},
           {"half to the right", tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.6F), moves(-0.5F * kLeft)},
           {"a run", tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1),
            [&](auto&) { return scene.controller().root().velocity.x < -1.7F; }},
           {"a strafe",
            [&] { SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1); },
            [](auto& input) { return input.strafe; }},
           {"a look to the right", tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1),
            [&](auto& input) {
              const float turn = wrap_angle(yaw - input.view_yaw);
              return turn > 0.2F && turn < 1.5F;
            }},
           {"rest", [&] { SDL_JoystickDetachVirtual(device); },
            [](auto& input) { return input.move == Vec3(0) && !input.run && !input.strafe; }}});
}

TEST_F(Window, TheDemosMenuChangesTheScene) {
  Warnings warnings;
  DemoProps props{read_character({}, {}, warnings)};
  props.motion = bake(sample_takes()).motion;
  MenuScene menu(props, 0);
  const auto shows = [&](std::string_view name) {
    return [&menu, name](const Input&) { return demos()[menu.shown()].name == name; };
  };
  // The second press leaves the learned scene before it is ready.
  perform(menu, {{"a choice", xdotool("key Tab"), [&](const Input&) { return props.progress > 0; }},
                 {"the crowd", xdotool("key Tab"), shows("crowd")},
                 {"the rig", xdotool("key Tab"), shows("rig")},
                 {"the performers", xdotool("key Tab"), shows("performers")}});
}

}  // namespace
}  // namespace limber
