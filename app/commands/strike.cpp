#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/percussion/band.h"
#include "app/percussion/mallet.h"
#include "app/percussion/soundboard.h"
#include "app/render/puppet.h"
#include "app/scenes/take_show.h"
#include "app/sources/session.h"
#include "app/window/show.h"
#include "authoring/assets/posing.h"
#include "authoring/formats/hands/hands_file.h"
#include "authoring/formats/kit/kit_file.h"
#include "authoring/samples/percussion.h"

namespace limber {
namespace {

// Seconds. A later first frame is timed by some other clock.
constexpr double kLongestLeadIn = 600;

struct StrikeOptions {
  std::string source;
  Path scene;
  Path output;
  std::string midi;
  std::optional<double> look_ahead;
  bool mute = false;
  bool json = false;
  ShowOptions show;

  [[nodiscard]] bool has_result() const { return json || !output.empty(); }
  [[nodiscard]] bool opens() const { return !has_result() && opens_window(show); }
  [[nodiscard]] bool is_shown() const { return !has_result() || !show.picture.empty(); }
};

Kit kit_or(const StrikeOptions& options, Kit usual) {
  Kit kit = options.scene.empty() ? std::move(usual) : read_kit(options.scene);
  kit.look_ahead = static_cast<float>(options.look_ahead.value_or(kit.look_ahead));
  for (const Piece& piece : kit.pieces) {
    for (const Path& output : {options.output, options.show.picture}) {
      if (!output.empty()) check_output(output, piece.samples);
    }
  }
  if (extension_of(options.output) == ".wav") {
    // An unreadable sample must be reported before a live performance, not after it.
    const Soundboard probe(kit);
  }
  return kit;
}

// Without the digits that a float does not have.
double rounded(double value) { return std::round(value * 1e6) / 1e6; }
Json to_json(const Vec3& v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

void report(const StrikeOptions& options, const Recital& recital, const Stage& stage,
            double origin = 0) {
  if (options.has_result() && recital.strikes().empty()) {
    print_warnings(
        {"nothing was struck; see where the hands are with --picture, or lower the "
         "instrument's least_speed"});
  }
  if (!options.output.empty()) write_strikes(options.output, recital, stage, origin);
  if (!options.json) return;
  Json strikes = Json::array();
  for (const touch::Strike& strike : sorted_strikes(recital)) {
    const Hand& hand = recital.hands()[strike.striker];
    strikes.push_back({{"time", rounded(strike.time)},
                       {"speed", rounded(strike.speed)},
                       {"instrument", recital.kit().pieces[strike.instrument].name},
                       {"point", hand.striker.points[strike.point].name},
                       {"gain", rounded(strike.gain)},
                       {"side", hand.name},
                       {"position", to_json(strike.position)},
                       {"normal", to_json(strike.normal)},
                       {"edge", rounded(strike.edge)}});
  }
  print_json({{"strikes", strikes}});
}

void play_take(const StrikeOptions& options) {
  Warnings warnings;
  const HandTake take = options.source.empty() ? sample_tambourine_take()
                                               : read_hands(to_path(options.source), warnings);
  print_warnings(warnings);
  const Kit kit = kit_or(options, tambourine_for(take));
  const Stage stage = stage_of(kit, take.points);
  const double start = take.sightings.front().time;
  Recital whole(kit, take.hands);
  TakePlayer(take).play_to(HUGE_VAL, whole);
  report(options, whole, stage, start >= 0 && start < kLongestLeadIn ? 0 : start);
  if (!options.is_shown()) return;

  TakeShow shown(take, kit, {options.opens(), options.opens() && !options.mute, options.midi});
  show(shown.scene(), options.show);
}

void play_mouse(const StrikeOptions& options) {
  if (options.has_result() && !opens_window(options.show)) {
    throw UsageError("the mouse needs a window; name a hands file, a recording or a tracker");
  }
  const Kit kit = kit_or(options, sample_drums());
  const Stage stage = stage_of(kit, {});
  Recital recital(kit, {Mallet::hand()});
  LiveOutput output(kit, stage, opens_window(options.show) && !options.mute, options.midi);
  Mallet mallet;
  float speed = 3;
  const auto play = [&](const Input& input, float dt) {
    const std::size_t digit = input.keys.find_first_of("123456789");
    if (digit != std::string::npos) speed = 0.6F * static_cast<float>(input.keys[digit] - '0');
    const bool swings = input.clicked || digit != std::string::npos;
    mallet.play(input.pointer.origin, input.pointer.direction,
                swings ? std::optional(speed) : std::nullopt, dt, recital);
    output.update(recital, recital.time(), dt);
    return recital.time();
  };
  StrikeScene scene(recital, stage,
                    {.play = play, .hints = {{"Click", "strike"}, {"1 to 9", "softly to hard"}}});
  run_and_save([&] { show(scene, options.show); }, [&] { report(options, recital, stage); });
}

/// Tracked people at a kit.
struct Rehearsal {
  Rehearsal(const RiggedModel& figure, const Kit& kit)
      : troupe({&figure, 1}), band(troupe), recital(kit, band.hands()) {}

  // The people are faint, for it is their blocked hands that play.
  void draw(Canvas& canvas, const Puppet& puppet) const {
    for (int slot = 0; slot < Troupe::kSize; ++slot) {
      if (!troupe.is_present(slot)) continue;
      puppet.draw(canvas, world_matrices(puppet.model().skeleton, troupe[slot].local),
                  {.tint = Vec4(1, 1, 1, 0.45F * troupe.tracker()[slot].opacity)});
    }
  }

  Troupe troupe;
  Band band;
  Recital recital;
};

void play_bodies(const StrikeOptions& options) {
  const Kit kit = kit_or(options, sample_drums());
  const Stage stage = stage_of(kit, std::array{Vec3(0), 1.8F * kUp});
  Warnings warnings;
  const RiggedModel figure = read_character({}, {}, warnings);
  Feed feed(options.source);
  Act act;
  if (const Replay* replay = feed.replay()) {
    Rehearsal whole(figure, kit);
    SourceFrame frame;
    for (int index = 0; index < replay->recording().frames(); ++index) {
      replay->recording().get(index, frame);
      frame.time = replay->get_timeline()[index];
      whole.troupe.push(frame);
      whole.band.play(frame, whole.recital);
    }
    report(options, whole.recital, stage);
    if (!options.is_shown()) return;
    act.duration = replay->duration();
    act.best_time = loudest_time(whole.recital, 0);
  }

  const bool is_live = feed.replay() == nullptr;
  const bool is_unseen = is_live && options.show.picture.empty() && !options.opens();
  Rehearsal now(figure, kit);
  LiveOutput output(kit, stage, (is_unseen || options.opens()) && !options.mute, options.midi);
  Session session(feed, now.troupe);
  double frame_came = 0;
  session.on_frame = [&](const SourceFrame& frame) {
    now.band.play(frame, now.recital);
    frame_came = session.time();
  };
  const auto present = [&] { return now.recital.time() + (session.time() - frame_came); };
  session.on_update = [&](float dt) { output.update(now.recital, present(), dt); };
  const auto perform = [&] {
    if (is_unseen) return session.run(options.show.seconds.value_or(HUGE_VAL));
    const Puppet puppet(figure.model, warnings);
    act.draw = [&](Canvas& canvas) { now.draw(canvas, puppet); };
    act.play = [&](const Input& /*input*/, float dt) {
      session.update(dt);
      return present();
    };
    StrikeScene scene(now.recital, stage, std::move(act));
    show(scene, options.show);
  };
  if (!is_live) return perform();
  run_and_save(perform, [&] { report(options, now.recital, stage); });
}

void strike(StrikeOptions& options) {
  const Path source = to_path(options.source);
  options.show.name = "strike";
  options.show.inputs = {source, options.scene};
  options.show.check();
  if (!options.output.empty()) {
    check_output_as(options.output, {".wav", ".mid", ".midi"}, options.show.inputs);
  }
  const bool is_live = is_live_source(options.source);
  if (options.source == "mouse") return play_mouse(options);
  if (!options.midi.empty() && !is_live && !options.opens()) {
    throw UsageError("--midi needs a window or a live tracker; -o OUT.mid writes a file");
  }
  if (options.source.empty() || (!is_live && is_hands_file(source))) return play_take(options);
  play_bodies(options);
}

void define(Command& command) {
  const auto options = std::make_shared<StrikeOptions>();
  command.option("SOURCE", options->source,
                 fmt::format("A hands file (.csv), or mouse, or whole bodies. {}. By default a "
                             "built-in performer",
                             kSourceHelp));
  command.option("--scene", options->scene, "Instruments, as TOML; by default built-in ones");
  command.option("-o,--output", options->output, "Write the sound as .wav, or the notes as .mid");
  command.option("--midi", options->midi,
                 "Send notes to the port with this in its name, or virtual");
  command
      .option("--look-ahead", options->look_ahead,
              "Seconds by which to foresee strikes, to hide a tracker's delay; try 0.03")
      .range(0, 0.1);
  command.flag("--mute", options->mute, "Play no sound");
  command.flag("--json", options->json, "Print one JSON object");
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { strike(*options); });
}

const CommandEntry kEntry("strike",
                          "Play instruments with tracked hands, a tracked body or the mouse",
                          "limber strike hands.csv --scene drums.toml -o take.wav", define);

}  // namespace
}  // namespace limber
