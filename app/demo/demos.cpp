#include "app/demo/demos.h"

#include "app/cli/console.h"
#include "app/scenes/crowd_scene.h"
#include "app/scenes/rig_scene.h"
#include "app/scenes/sight_scenes.h"
#include "app/scenes/take_show.h"
#include "app/scenes/track_scene.h"
#include "app/scenes/twin_scene.h"
#include "authoring/jobs/ranges.h"
#include "authoring/learn/learn.h"
#include "authoring/samples/percussion.h"

namespace limber {
namespace {

constexpr double kLearningMinutes = 0.1;
constexpr int kCrowdSize = 1000;

// The character's warnings are printed once, when it is read.
WalkScene walker(const Motion& motion, const DemoProps& props) {
  Warnings known;
  WalkScene scene(Controller(motion), props.character, tour_pilot(), known);
  scene.look = props.look;
  return scene;
}

std::shared_ptr<Scene> walk(DemoProps& props) {
  struct Walk {
    explicit Walk(const DemoProps& props) : motion(props.motion), scene(walker(motion, props)) {
      scene.enable_debugger(motion);
    }
    Motion motion;  // Its own, for the debugger changes the weights.
    WalkScene scene;
  };
  const auto owner = std::make_shared<Walk>(props);
  return {owner, &owner->scene};
}

std::shared_ptr<Scene> learned(DemoProps& props) {
  if (!props.learned) {
    print_status("Learning the built-in takes, for a few seconds");
    std::optional<Learned> result =
        learn(props.motion,
              {.minutes = kLearningMinutes, .on_progress = [&](const LearnProgress& progress) {
                 props.progress = progress.done;
                 return !props.is_abandoned;
               }});
    if (!result) return nullptr;
    props.learned = std::move(result->motion);
  }
  return std::make_shared<TwinScene>(walker(props.motion, props), walker(*props.learned, props));
}

std::shared_ptr<Scene> crowd(DemoProps& props) {
  struct Square {
    explicit Square(const DemoProps& props)
        : wanderers(props.motion, kCrowdSize, {}, core_count()),
          scene(wanderers, props.character, known) {}
    Warnings known;
    Wanderers wanderers;
    CrowdScene scene;
  };
  const auto square = std::make_shared<Square>(props);
  return {square, &square->scene};
}

std::shared_ptr<Scene> rig(DemoProps& props) {
  Warnings known;
  const auto scene = std::make_shared<RigScene>(props.character.model, known);
  scene->pick(props.character.rig.humanoid.bones[Bone::kLeftUpperArm]);
  return scene;
}

std::shared_ptr<Scene> performers(DemoProps& props) {
  struct Studio {
    explicit Studio(const DemoProps& props)
        : troupe({&props.character, 1}),
          session(feed, troupe),
          scene(session, props.is_mannequin, known) {}
    Warnings known;
    Feed feed{""};
    Troupe troupe;
    Session session;
    TrackScene scene;
  };
  const auto studio = std::make_shared<Studio>(props);
  return {studio, &studio->scene};
}

std::shared_ptr<Scene> tambourine(DemoProps& props) {
  const HandTake take = sample_tambourine_take();
  const auto show = std::make_shared<TakeShow>(take, tambourine_for(take),
                                               TakeShow::Settings{props.is_live, props.is_live});
  return {show, &show->scene()};
}

std::shared_ptr<Scene> snake(DemoProps& /*props*/) {
  return std::make_shared<SnakeScene>(SnakeRules{});
}

std::shared_ptr<Scene> sight(DemoProps& props) {
  Warnings known;
  return std::make_shared<StrollScene>(props.motion, props.character, known);
}

constexpr std::array kDemos{
    Demo{"walk", "Steer a character by motion matching", walk},
    Demo{"learned", "Three small networks, in blue, beside the takes that they learned", learned,
         true},
    Demo{"crowd", "A thousand characters, each on its own way", crowd},
    Demo{"rig", "Joints, skin and weights; drop a file on the window", rig},
    Demo{"performers", "Six people before a simulated Kinect", performers},
    Demo{"tambourine", "A tracked hand's strikes become sound", tambourine},
    Demo{"snake", "It finds apples by two eyes", snake},
    Demo{"sight", "A character that sees its way past obstacles", sight}};

}  // namespace

std::span<const Demo> demos() { return kDemos; }

}  // namespace limber
