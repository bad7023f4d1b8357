#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "app/scenes/track_scene.h"
#include "app/window/show.h"
#include "authoring/assets/clip_limits.h"
#include "authoring/formats/recordings/timeline.h"
#include "authoring/formats/text/words.h"
#include "devices/osc/listener.h"
#include "devices/vmc/protocol.h"

namespace limber {
namespace {

struct TrackOptions {
  std::string source;
  std::vector<Path> characters;
  std::vector<Path> maps;
  AvatarSettings all;
  std::vector<std::string> avatars;
  std::string vmc;
  std::string osc;
  Path output;
  Path record;
  bool no_skeletons = false;
  bool json = false;
  ShowOptions show;
};

// "2=mirror,in-place".
void apply_avatar_option(std::string_view option, Troupe::Settings& settings) {
  const int slot = option.size() > 2 && option[1] == '=' ? option[0] - '1' : -1;
  if (slot < 0 || slot >= Troupe::kSize) {
    throw UsageError(
        "--avatar {}: give a number from 1 to {} and settings, as in 2=mirror,in-place",
        quote(option), Troupe::kSize);
  }
  AvatarSettings& avatar = settings[slot];
  const std::vector<std::string> words{"mirror", "in-place", "upper-body"};
  const std::array values{&avatar.mirror, &avatar.in_place, &avatar.upper_body};
  for (std::size_t start = 2, end = 0; start <= option.size(); start = end + 1) {
    end = std::min(option.find(',', start), option.size());
    const std::string_view word = trim(option.substr(start, end - start));
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
      throw UsageError("--avatar: {} is no setting{}", quote(word), suggest(word, words));
    }
    *values[found - words.begin()] = true;
  }
}

void check_files(TrackOptions& options) {
  if (std::ssize(options.characters) > Troupe::kSize) {
    throw UsageError("there are {} avatars, so give at most that many characters", Troupe::kSize);
  }
  if (options.maps.size() > std::max<std::size_t>(options.characters.size(), 1)) {
    throw UsageError("give at most one --map for each --character, in the same order");
  }
  std::vector<Path>& inputs = options.show.inputs = options.characters;
  inputs.insert(inputs.end(), options.maps.begin(), options.maps.end());
  inputs.push_back(to_path(options.source));
  options.show.check();
  std::vector<Path> outputs{options.record, options.show.picture};
  for (int slot = 0; !options.output.empty() && slot < Troupe::kSize; ++slot) {
    check_motion_output(outputs.emplace_back(TroupeTakes::path_of(options.output, slot)), inputs);
  }
  check_distinct(outputs);
}

std::vector<RiggedModel> read_characters(TrackOptions options) {
  options.characters.resize(std::max<std::size_t>(options.characters.size(), 1));
  options.maps.resize(options.characters.size());
  std::vector<RiggedModel> characters;
  Warnings warnings;
  for (std::size_t index = 0; index < options.characters.size(); ++index) {
    characters.push_back(read_character(options.characters[index], options.maps[index], warnings));
    options.show.check_textures(characters.back().model);
  }
  print_warnings(warnings);
  return characters;
}

// Solves every frame as fast as it goes, and writes them on the recording's own timeline.
void solve(const Replay& replay, Troupe& troupe, const Path& output) {
  const Recording& recording = replay.recording();
  const FrameGrid grid = make_frame_grid(replay.get_timeline(), recording.rate());
  for (int slot = 0; !output.empty() && slot < Troupe::kSize; ++slot) {
    // Pauses take no space in the file, so its size does not bound them.
    naming(to_text(output) + ": the recording's pauses", [&] {
      check_generated_clip_size(grid.frame_count - recording.frames(),
                                static_cast<int>(troupe[slot].local.size()));
    });
  }
  TroupeTakes takes(troupe, grid.rate);
  SourceFrame frame;
  for (int index = 0; index < recording.frames(); ++index) {
    recording.get(index, frame);
    frame.time = replay.get_timeline()[index];
    troupe.push(frame);
    troupe.catch_up();
    if (!output.empty()) takes.add_until(frame.time);
  }
  if (output.empty()) return;
  while (takes.frames() < grid.frame_count) takes.add();
  takes.write(output);
}

// In a window, as a picture, or unseen for the sake of what is sent and saved.
void play(const TrackOptions& options, Session& session, bool is_shown) {
  if (!is_shown) return session.run(options.show.seconds.value_or(HUGE_VAL));
  with_window([&] {
    Warnings warnings;
    TrackScene scene(session, options.characters.empty(), warnings);
    scene.shows_skeletons = !options.no_skeletons;
    print_warnings(warnings);
    show(scene, options.show);
  });
}

void write_live_takes(Session& session, const Path& output) {
  std::optional<TroupeTakes>& takes = session.takes();
  if (!takes || takes->frames() == 0) {
    throw Error("{}: is not written, as nobody came on {}", to_text(output), session.feed().name());
  }
  takes->write(output);
}

void track(TrackOptions& options) {
  options.show.name = "track";
  check_files(options);
  Troupe::Settings settings;
  settings.fill(options.all);
  for (const std::string& option : options.avatars) apply_avatar_option(option, settings);
  std::optional<Endpoint> vmc;
  if (!options.vmc.empty()) vmc = endpoint_argument(options.vmc, vmc::kUsualPort);
  std::optional<Endpoint> osc;
  if (!options.osc.empty()) osc = endpoint_argument(options.osc, OscListener::kUsualPort);
  const std::vector<RiggedModel> characters = read_characters(options);

  Feed feed(options.source, options.record);
  Troupe troupe(characters, settings);
  Session session(feed, troupe, vmc);
  if (osc) session.relay_to(*osc);
  const bool sends = vmc || osc;
  const Replay* const replay = feed.replay();
  const bool has_result = !options.output.empty() || options.json;
  const bool is_shown =
      !options.show.picture.empty() ||
      (!has_result && (opens_window(options.show) || (!sends && options.record.empty())));
  const auto report = [&](const Troupe& done) {
    if (options.json) print_json({{"frames", done.frames()}, {"people", done.tracker().people()}});
  };

  if (replay != nullptr) {
    Troupe offline(characters, settings);
    if (has_result) solve(*replay, offline, options.output);
    if (is_shown || sends) play(options, session, is_shown);
    return report(offline);
  }
  if (options.output.empty()) {
    play(options, session, is_shown);
  } else {
    session.keep_takes();
    run_and_save([&] { play(options, session, is_shown); },
                 [&] { write_live_takes(session, options.output); });
  }
  feed.check_recorder();
  report(troupe);
}

void define(Command& command) {
  const auto options = std::make_shared<TrackOptions>();
  command.option("SOURCE", options->source,
                 fmt::format("{}; by default six built-in performers", kSourceHelp));
  command.option("--character", options->characters,
                 "Who is driven; repeat it for the next person. By default the mannequin");
  command.option("--map", options->maps, "A TOML file that corrects bones, for each character");
  command.flag("--mirror", options->all.mirror, "Move as the person's reflection does");
  command.flag("--in-place", options->all.in_place, "Stay on the spot, wherever the person walks");
  command.flag("--upper-body", options->all.upper_body, "Keep the legs still, for someone seated");
  command.option("--avatar", options->avatars, "Those three for one avatar, as 2=mirror,in-place");
  command.option("--vmc", options->vmc,
                 "Send VMC to [HOST:]PORT, and more avatars to the next ports");
  command.option("--osc", options->osc,
                 "Send the source's own joints to [HOST:]PORT, as KinectV2-OSC does");
  command.option("-o,--output", options->output,
                 "Write a .bvh, or a .glb with the mesh; more avatars go to NAME.avatar2.bvh");
  command.option("--record", options->record, "Save a live source as it arrives, to replay later");
  command.flag("--no-skeletons", options->no_skeletons, "Leave out the raw skeletons");
  command.flag("--json", options->json, "Print one JSON object");
  add_show_options(command, options->show);
  command.add_read_options();
  command.run([options] { track(*options); });
}

const CommandEntry kEntry("track", "Drive characters from a Kinect, another tracker or a recording",
                          "limber track kinect --character hero.vrm --vmc 39539", define);

}  // namespace
}  // namespace limber
