#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/crowd_scene.h"
#include "app/scenes/twin_scene.h"
#include "app/window/show.h"
#include "authoring/assets/clip_limits.h"
#include "authoring/bake/bake.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/steering/play_log.h"
#include "authoring/formats/steering/steering_files.h"
#include "authoring/formats/text/words.h"
#include "authoring/jobs/ranges.h"
#include "authoring/rigging/matched_character.h"
#include "authoring/samples/takes.h"
#include "runtime/match/motion_file.h"

namespace limber {
namespace {

using Microseconds = std::chrono::duration<double, std::micro>;

constexpr float kRandomCourseSeconds = 20;
constexpr double kCrowdSeconds = 5;
constexpr double kMostFramesWritten = 1e6;

struct Options {
  Path motion;
  Path beside;
  Path character;
  Path map;
  Path course;
  Path path;
  Path output;
  Path log;
  float velocity_half_life = ControllerSettings().velocity_half_life;
  float turn_half_life = ControllerSettings().turn_half_life;
  bool smooth = false;
  bool terrain = false;
  std::string drive = "code";
  std::vector<std::string> tags;
  std::vector<std::string> without;
  std::vector<std::string> actions;
  int crowd = 1;
  int threads = core_count();
  double rate = 60;
  bool json = false;
  WalkLook look;
  ShowOptions show;

  [[nodiscard]] bool has_result() const { return !output.empty() || !log.empty() || json; }
  [[nodiscard]] bool is_shown() const { return !has_result() || !show.picture.empty(); }
  [[nodiscard]] ControllerSettings settings() const {
    return {.velocity_half_life = velocity_half_life,
            .turn_half_life = turn_half_life,
            .drive = drive == "code" ? Drive::kCode : Drive::kAnimation};
  }
};

TagSet tags_named(const Motion& motion, const std::vector<std::string>& names) {
  TagSet tags = 0;
  for (const std::string& name : names) {
    if (motion.tag(name) == 0) {
      throw Error("the motion has no tag {}{}", quote(name),
                  motion.tags.empty() ? "; tags come from a recipe" : suggest(name, motion.tags));
    }
    tags |= motion.tag(name);
  }
  return tags;
}

// TAG@SECONDS, or TAG@SECONDS:X,Z with a spot to land on.
ActionCue read_action(const Motion& motion, std::string_view text) {
  const auto number = [&](std::size_t first, std::size_t end) {
    const std::optional<double> value =
        first < text.size() ? parse_number(text.substr(first + 1, end - first - 1)) : std::nullopt;
    if (!value)
      throw UsageError(
          "--action {}: write it like jump@2.5, or jump@2.5:0,6 to land at x = 0, z = 6",
          quote(text));
    return *value;
  };
  const std::size_t at = text.rfind('@');
  const std::size_t colon = text.find(':', at);
  ActionCue cue{number(at, colon), tags_named(motion, {std::string(text.substr(0, at))})};
  if (const std::size_t comma = text.find(',', colon); colon != std::string_view::npos) {
    cue.spot = Place(number(colon, comma), 0, number(comma, std::string_view::npos));
  }
  if (motion.is_learned())
    throw Error("--action {}: a learned motion has no actions; play the baked file", quote(text));
  if (!motion.has_frames({cue.tags | kActionTag}))
    throw Error("--action {}: no take with that tag has action = true in its recipe", quote(text));
  return cue;
}

// The controller works at the motion's size, and the user's files are in the character's metres.
Course scale_course(Course course, float character_scale) {
  for (Cue& cue : course) cue.velocity /= character_scale;
  return course;
}

Pilot choose_pilot(const Options& options, const Motion& motion, float character_scale,
                   const Terraces& terraces, Warnings& warnings) {
  Pilot pilot;
  if (!options.course.empty()) {
    pilot = course_pilot(scale_course(read_course(options.course, warnings), character_scale));
  } else if (!options.path.empty()) {
    std::vector<Waypoint> waypoints = read_waypoints(options.path, warnings);
    for (Waypoint& waypoint : waypoints) {
      waypoint.place /= character_scale;
      waypoint.speed /= character_scale;
    }
    pilot = naming(to_text(options.path),
                   [&] { return path_pilot(waypoints, {.smooth = options.smooth}); });
  } else if (options.has_result() || !opens_window(options.show)) {
    pilot = course_pilot(options.terrain
                             ? Course{{0, kForward}, {terraces.profile().back().x + 2, kForward}}
                             : random_course(1, kRandomCourseSeconds));
  }
  std::vector<ActionCue> actions;
  actions.reserve(options.actions.size());
  for (const std::string& text : options.actions) {
    ActionCue& cue = actions.emplace_back(read_action(motion, text));
    if (cue.spot) *cue.spot /= character_scale;
  }
  return with_actions(std::move(pilot), std::move(actions));
}

void apply_tags(const Options& options, std::span<Controller> characters) {
  const Motion& motion = characters[0].motion();
  const TagFilter filter{tags_named(motion, options.tags), tags_named(motion, options.without)};
  bool met = true;
  for (Controller& character : characters) met = character.use_tags(filter);
  if (!met)
    print_warnings(
        {"no frame of locomotion has those tags, so the character moves as if none were asked "
         "for"});
}

bool needs_retargeting(const Options& options, const Motion& motion) {
  return !options.character.empty() ||
         (extension_of(options.output) != ".bvh" && motion.is_humanoid());
}

void write_take(const Options& options, const Motion& motion, const MatchedCharacter& character,
                Clip clip) {
  for (int frame = 0; frame < clip.frames(); ++frame)
    to_local(motion.rig.skeleton, clip[frame], clip[frame]);
  if (needs_retargeting(options, motion)) {
    // Planting anew is for level floors.
    print_warnings(
        write_motion(options.output, character.rigged.model,
                     retarget_matched(motion, std::move(clip), character, !options.terrain)));
  } else {
    Model model;
    model.skeleton = motion.rig.skeleton;
    model.is_joint.assign(model.skeleton.size(), true);
    write_motion(options.output, model, clip);
  }
}

// Steps from time 0 to `seconds`, then writes and reports. `time` is the middle of the step,
// which moves `controller`.
void simulate(const Options& options, const Motion& motion, const MatchedCharacter& character,
              const Controller& controller, double seconds,
              const std::function<void(double time, float dt, PoseSpan world)>& step) {
  if (seconds * options.rate > kMostFramesWritten) {
    throw Error("{:.0f} s at {} frames a second is more than the limit of {:.0f} frames", seconds,
                options.rate, kMostFramesWritten);
  }
  const int frames = static_cast<int>(std::lround(seconds * options.rate)) + 1;
  if (!options.output.empty()) {
    const int target_joint_count =
        needs_retargeting(options, motion) ? character.rigged.rig.skeleton.size() : 0;
    naming(to_text(options.output), [&] {
      check_generated_clip_size(frames, motion.rig.skeleton.size() + target_joint_count);
    });
  }
  Clip clip(motion.rig.skeleton.size(), options.output.empty() ? 1 : frames, options.rate);
  PlayLog log;
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < frames; ++frame) {
    step((frame - 0.5) / options.rate, frame == 0 ? 0 : static_cast<float>(1 / options.rate),
         clip[frame % clip.frames()]);
    if (!options.log.empty()) log.add_row(frame / options.rate, controller);
  }
  const double each = Microseconds(std::chrono::steady_clock::now() - start).count() / frames;
  if (!options.output.empty()) {
    write_take(options, motion, character, std::move(clip));
    print_status(fmt::format("Wrote {} frames to {}", frames, to_text(options.output)));
  }
  if (!options.log.empty()) write_file(options.log, log.get_text());
  if (!options.json) return;
  print_json({{"frames", frames},
              {"microseconds_per_character_frame", each / options.crowd},
              {"characters", options.crowd},
              {"threads", options.crowd > 1 ? options.threads : 1},
              {"milliseconds_per_frame", each / 1000}});
}

void play_crowd(const Options& options, const Motion& motion, const MatchedCharacter& character) {
  Warnings warnings;
  const Course course = options.course.empty()
                            ? Course()
                            : scale_course(read_course(options.course, warnings), character.scale);
  print_warnings(std::exchange(warnings, {}));
  const auto gather = [&] {
    Wanderers wanderers(motion, options.crowd, options.settings(), options.threads);
    if (!course.empty()) wanderers.lead(course);
    apply_tags(options, wanderers.crowd().characters());
    return wanderers;
  };
  if (options.is_shown()) {
    with_window([&] {
      Wanderers wanderers = gather();
      CrowdScene scene(wanderers, character.rigged, warnings);
      print_warnings(warnings);
      show(scene, options.show);
    });
  }
  if (!options.has_result()) return;
  Wanderers wanderers = gather();
  simulate(options, motion, character, wanderers.crowd()[0],
           options.show.seconds.value_or(course.empty() ? kCrowdSeconds : course.back().time),
           [&](double /*time*/, float dt, PoseSpan world) {
             wanderers.update(dt);
             std::ranges::copy(wanderers.crowd().pose(0), world.begin());
           });
}

Motion read_motion(const Path& path) { return load_motion(read_file(path), to_text(path)); }

void play_one(const Options& options, Motion& motion, const MatchedCharacter& character) {
  Warnings warnings;
  const Terraces terraces;
  const Pilot pilot = choose_pilot(options, motion, character.scale, terraces, warnings);
  const auto start = [&](const Motion& of) {
    Controller controller(of, options.settings());
    if (options.terrain) controller.set_ground(&terraces);
    apply_tags(options, {&controller, 1});
    return controller;
  };
  const Controller controller = start(motion);
  print_warnings(std::exchange(warnings, {}));
  if (options.has_result()) {
    Controller walker = controller;
    simulate(options, motion, character, walker, pilot.duration,
             [&](double time, float dt, PoseSpan world) {
               if (dt > 0) pilot.steer(walker, time, dt);
               walker.update(dt, world);
             });
  }
  if (!options.is_shown()) return;
  with_window([&] {
    const auto walker = [&](const Controller& walking) {
      WalkScene scene(walking, character.rigged, pilot, warnings);
      scene.character_scale = character.scale;
      scene.look = options.look;
      scene.terraces = options.terrain ? &terraces : nullptr;
      return scene;
    };
    WalkScene scene = walker(controller);
    print_warnings(warnings);
    if (options.beside.empty()) {
      scene.enable_debugger(motion);
      return show(scene, options.show);
    }
    const Motion other = read_motion(options.beside);
    TwinScene twins(std::move(scene), walker(start(other)));
    show(twins, options.show);
  });
}

void check(Options& options) {
  if (!options.course.empty() && !options.path.empty())
    throw UsageError("give --course or --path, not both");
  if (options.crowd > 1 && (options.terrain || !options.path.empty() || !options.actions.empty())) {
    throw UsageError(
        "a crowd roams a level floor by itself; leave out --path, --terrain and --action");
  }
  if (!options.beside.empty() && (options.crowd > 1 || options.terrain || !options.is_shown()))
    throw UsageError(
        "--beside shows two characters on a level floor; use it in a window or with --picture");
  options.show.name = "play";
  options.show.inputs = {options.motion, options.beside, options.character,
                         options.map,    options.course, options.path};
  options.show.check();
  if (!options.output.empty()) check_motion_output(options.output, options.show.inputs);
  if (!options.log.empty()) check_output_as(options.log, {".csv"}, options.show.inputs);
}

void run(Options& options) {
  check(options);
  Motion motion =
      options.motion.empty() ? bake(sample_takes()).motion : read_motion(options.motion);
  Warnings warnings;
  const MatchedCharacter character =
      read_matched_character(motion, options.character, options.map, warnings);
  options.show.check_textures(character.rigged.model);
  print_warnings(warnings);
  if (options.crowd > 1) {
    play_crowd(options, motion, character);
  } else {
    play_one(options, motion, character);
  }
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("MOTION", options->motion,
                 "A motion file from `limber bake` or `limber learn`; by default the built-in one");
  if constexpr (kHasWindow)
    command.option("--beside", options->beside,
                   "Show a second motion file next to it, steered alike");
  command.option("--character", options->character,
                 "The character, at its own size; by default the mannequin");
  command.option("--map", options->map, "A TOML file that corrects the character's bones");
  command.option("--course", options->course, "Steer by a CSV of time,vx,vz and optionally facing");
  command.option("--path", options->path, "Follow a CSV of x,z and optionally speed and facing");
  command.flag("--smooth", options->smooth, "Pass through the path's points on a curve");
  command.option("--tag", options->tags, "Play only frames with this tag");
  command.option("--without", options->without, "Play no frames with this tag");
  command.option("--action", options->actions,
                 "TAG@SECONDS[:X,Z]: perform an action, and land there");
  command.flag("--terrain", options->terrain, "Walk over ramps and stairs, up to a wall");
  command.option("--drive", options->drive, "What decides where the character goes")
      .choices({"code", "animation"});
  command
      .option("--velocity-half-life", options->velocity_half_life,
              "Seconds for the velocity to follow the input")
      .range(0.01, 5);
  command
      .option("--turn-half-life", options->turn_half_life,
              "Seconds for the facing to follow the input")
      .range(0.01, 5);
  command
      .option("--crowd", options->crowd,
              "How many characters roam; the first follows --course and is written")
      .range(1, 200'000);
  command.option("--threads", options->threads, "How many cores a crowd uses").range(1, 256);
  command.option("-o,--output", options->output, "Write the motion, as .bvh or .glb");
  command.option("--log", options->log, "Write a CSV of time,take,frame,mirrored,cost");
  command.option("--rate", options->rate, "Frames a second to write").range(1, 1000);
  command.flag("--json", options->json, "Print one JSON object");
  if constexpr (kHasWindow) add_walk_options(command, options->look);
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { run(*options); });
}

const CommandEntry kEntry("play", "Move a character by motion matching",
                          "limber play walk.limber --course roam.csv -o take.bvh", define);

}  // namespace
}  // namespace limber
