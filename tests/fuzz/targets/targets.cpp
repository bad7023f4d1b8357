#include "tests/fuzz/targets/targets.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <fstream>

#include "authoring/assets/posing.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/gltf/gltf.h"
#include "authoring/formats/hands/hands_file.h"
#include "authoring/formats/recordings/recording.h"
#include "authoring/formats/steering/steering_files.h"
#include "authoring/formats/text/words.h"
#include "authoring/percussion/recital.h"
#include "authoring/samples/mannequin.h"
#include "authoring/samples/percussion.h"
#include "devices/osc/decoder.h"
#include "runtime/match/controller.h"
#include "runtime/match/motion_file.h"
#include "runtime/track/performer_avatar.h"
#include "runtime/track/tracker.h"
#include "tests/fuzz/targets/seeds.h"
#include "tests/support/testing.h"

namespace limber::fuzz {
namespace {

constexpr int kFramesPlayed = 8;
constexpr double kLongestConverted = 5;  // Seconds. A longer clip is only slower.

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void require_finite(PoseView pose) {
  for (const Transform& joint : pose) {
    require(is_finite(joint.position) && std::isfinite(glm::dot(joint.rotation, joint.rotation)),
            "a pose is not finite");
  }
}

Path as_file(std::string_view bytes, std::string_view name) {
  static const test::Scratch scratch;
  std::ofstream(scratch / name, std::ios::binary) << bytes;
  return scratch / name;
}

template <class T>
void put_at(std::string& bytes, std::size_t at, T value) {
  std::memcpy(&bytes[at], &value, sizeof value);
}

void use_model(std::string_view bytes, std::string_view name) {
  Warnings warnings;
  const Model model = read_model(as_file(bytes, name), warnings);
  ModelPose pose = rest_pose(model);
  require_finite(pose.local);
  posed_bounds(model, pose, Meshes::kAll);
  for (const Animation& animation : model.animations) {
    const TimeRange range = time_range(animation);
    sample(animation, range.start + 0.4 * range.duration(), pose);
    if (range.duration() > kLongestConverted) continue;
    const Take take = to_take(model, animation);
    format_bvh(take.skeleton, take.clip);
  }
  format_glb(model);
}

void use_bvh(std::string_view bytes) {
  Warnings warnings;
  const Take take = parse_bvh(bytes, "input.bvh", warnings);
  for (int frame = 0; frame < take.clip.frames(); ++frame) require_finite(take.clip[frame]);
  to_model(take);
  const std::string written = format_bvh(take.skeleton, take.clip);
  require(parse_bvh(written, "output.bvh", warnings).clip.frames() == take.clip.frames(),
          "writing loses frames");
}

void use_collada(std::string_view bytes) {
  use_model(bytes, bytes.starts_with("PK") ? "input.zae" : "input.dae");
}

void use_fbx(std::string_view bytes) { use_model(bytes, "input.fbx"); }

void use_gltf(std::string_view bytes) {
  use_model(bytes, bytes.starts_with("glTF") ? "input.glb" : "input.gltf");
}

// Gives the header the size and checksum of what follows it, so that a change gets past them.
std::string sealed_motion(std::string bytes) {
  constexpr std::size_t kHeader = 24;
  if (bytes.size() < kHeader) return bytes;
  put_at<std::uint32_t>(bytes, 12, bytes.size() - kHeader);
  put_at(bytes, 16, XXH3_64bits(&bytes[kHeader], bytes.size() - kHeader));
  return bytes;
}

void use_motion(std::string_view bytes) {
  const Motion motion = load_motion(sealed_motion(std::string(bytes)), "input.limber");
  Controller controller(motion);
  Pose world(motion.rig.skeleton.size());
  for (int frame = 0; frame < kFramesPlayed; ++frame) {
    controller.steer({frame % 3, 0, frame % 4 - 1});
    if (frame == kFramesPlayed / 2) controller.start_action(1);
    controller.update(0.07F, world);
    require_finite(world);
  }
}

class Stage {
 public:
  void show(const TrackerFrame& frame) {
    if (++frames_ > kFramesPlayed) return;
    tracker_.push(frame);
    tracker_.advance(1.F / 30);
    avatar_.pose(tracker_[0], local_);
    require_finite(local_);
  }

 private:
  static inline const Rig rig = mannequin_rig();
  static inline const PerformerAvatar fresh{rig};

  Tracker tracker_;
  PerformerAvatar avatar_ = fresh;
  Pose local_ = Pose(rig.skeleton.size());
  int frames_ = 0;
};

// The same for each record of Limber's own recordings.
std::string sealed_recording(std::string bytes) {
  constexpr std::size_t kHeader = 12;
  for (std::size_t at = 0; (at = bytes.find("FRAM", at + 1)) != bytes.npos;) {
    if (at + kHeader > bytes.size()) break;
    const std::size_t end = std::min(bytes.find("FRAM", at + kHeader), bytes.size());
    put_at<std::uint32_t>(bytes, at + 4, end - at - kHeader);
    put_at(bytes, at + 8, XXH32(&bytes[at + kHeader], end - at - kHeader, 0));
  }
  return bytes;
}

void use_recording(std::string_view bytes) {
  const char* const name = bytes.find_first_of("[{") != bytes.npos     ? "input.json"
                           : bytes.find_first_of(",;\t") != bytes.npos ? "input.csv"
                                                                       : "input.skeleton";
  Warnings warnings;
  const Recording recording =
      read_recording(as_file(sealed_recording(std::string(bytes)), name), warnings);
  require(std::isfinite(recording.rate()) && recording.rate() > 0, "the rate is no rate");
  Stage stage;
  SourceFrame frame;
  for (int index = 0; index < recording.frames(); ++index) {
    recording.get(index, frame);
    stage.show(frame);
  }
}

void use_hands(const Path& file) {
  Warnings warnings;
  const HandTake take = read_hands(file, warnings);
  Recital recital(tambourine_for(take), take.hands);
  TakePlayer(take).play_to(take.sightings.back().time, recital);
  for (const touch::Strike& strike : recital.strikes()) {
    require(std::isfinite(strike.speed), "a strike's speed is not finite");
  }
}

void use_csv(std::string_view bytes) {
  const Path file = as_file(bytes, "input.csv");
  Warnings warnings;
  if (is_hands_file(file)) return use_hands(file);
  if (lower_case(bytes).find("vx") != bytes.npos) {
    require(is_finite(cue_at(read_course(file, warnings), 1).velocity), "a cue is not finite");
    return;
  }
  const GroundPath path(read_waypoints(file, warnings), {.smooth = bytes.size() % 2 == 0});
  require(is_finite(path.at(path.duration() / 2).offset), "a path is not finite");
}

void use_osc(std::string_view bytes) {
  Stage stage;
  const FrameSink show = [&](const SourceFrame& frame) { stage.show(frame); };
  osc::Decoder decoder;
  double now = 0;
  while (!bytes.empty()) {
    const std::string_view next = bytes.substr(0, bytes.find(kBetweenPackets));
    bytes.remove_prefix(std::min(bytes.size(), next.size() + kBetweenPackets.size()));
    // In memory of its own, so that a read past its end is seen.
    std::vector<char> packet(next.begin(), next.end());
    decoder.read(packet, now, show);
    decoder.pause(now += 0.01, show);
  }
  decoder.pause(now + 1, show);
}

}  // namespace

std::span<const Target> targets() {
  static const std::vector<Target> all{
      {"bvh", use_bvh, bvh_seeds, {".bvh"}},
      {"collada", use_collada, collada_seeds, {".dae", ".zae"}},
      {"fbx", use_fbx, fbx_seeds, {".fbx"}},
      {"gltf", use_gltf, gltf_seeds, {".gltf", ".glb", ".vrm", ".vrma"}},
      {"motion", use_motion, motion_seeds, {}, true},
      {"recording", use_recording, recording_seeds, {".json", ".jsonl", ".skeleton", ".csv"}},
      {"csv", use_csv, csv_seeds, {".csv"}},
      {"osc", use_osc, osc_seeds}};
  return all;
}

const Target& target_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Target& target : targets()) {
    if (target.name == name) return target;
    names.emplace_back(target.name);
  }
  throw Error("there is no fuzz target {}{}", quote(name), suggest(name, names));
}

}  // namespace limber::fuzz
