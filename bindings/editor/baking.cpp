#include "authoring/bake/bake.h"
#include "authoring/bake/coverage.h"
#include "authoring/bake/creature.h"
#include "authoring/bake/report.h"
#include "authoring/bake/staging.h"
#include "authoring/samples/takes.h"
#include "bindings/border/values.h"
#include "bindings/editor/output.h"
#include "runtime/match/motion_file.h"

using namespace limber;
using namespace limber::border;

namespace {

// Shares of the whole bake at which its stages begin.
constexpr float kPacking = 0.3F;
constexpr float kIndexing = 0.6F;
constexpr float kTrying = 0.8F;

LimberTake default_take() {
  LimberTake take{};
  take.frames_per_second = kFrameRate;
  take.last_frame = -1;
  take.mirror = TakeUse().mirror;
  return take;
}

LimberBakeSettings default_settings() {
  LimberBakeSettings settings{};
  settings.unit = Creature().unit;
  return settings;
}

Take read_take(const LimberTake& given, const std::string& name) {
  HostSkeleton host = read_joints(given.joints, given.joint_count);
  require(given.poses != nullptr, "poses is null");
  require(is_between(given.frames_per_second, 1, 10'000),
          "frames_per_second is {}, and must be from 1 to 10000", given.frames_per_second);
  require(given.frame_count > 0 && given.frame_count <= Motion::kMostFrames,
          "frame_count is {}, and must be from 1 to {}", given.frame_count, Motion::kMostFrames);
  Clip clip(given.joint_count, given.frame_count, given.frames_per_second);
  const LimberTransform* next = given.poses;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    for (int joint = 0; joint < clip.joints(); ++joint) {
      Transform& local = clip[frame][joint] = from_c(*next++);
      require(is_sound(local),
              "frame {} of '{}' needs finite numbers, and a rotation of unit length", frame,
              host.skeleton[joint].name);
      local.rotation = tidied(local.rotation);
    }
  }
  return {name, std::move(host.skeleton), std::move(clip), host.known};
}

TakeUse read_use(const LimberTake& given) {
  require(given.loop >= 0 && given.loop <= LIMBER_LOOP_YES, "{} is no LimberLoop", given.loop);
  require(is_between(given.bias, -100, 100), "bias is {}, and must be within 100 of 0", given.bias);
  require(given.tag_count == 0 || (given.tag_count > 0 && given.tags != nullptr),
          "tags is null, or tag_count is negative");
  require(!given.is_action || given.tag_count > 0, "an action needs a tag to be asked for by");
  const int last = given.last_frame == -1 ? given.frame_count - 1 : given.last_frame;
  require(given.first_frame >= 0 && given.first_frame <= last && last < given.frame_count,
          "it has frames 0 to {}, so it has no frames {} to {}", given.frame_count - 1,
          given.first_frame, last);
  TakeUse use{.frames = FrameSpan{given.first_frame, last + 1},
              .mirror = given.mirror != 0,
              .action = given.is_action != 0,
              .bias = given.bias};
  if (given.loop != LIMBER_LOOP_DETECT) use.loop = given.loop == LIMBER_LOOP_YES;
  for (const char* tag : std::span(given.tags, given.tag_count)) {
    require(tag != nullptr && *tag != '\0', "a tag is null or empty");
    use.tags.emplace_back(tag);
  }
  return use;
}

Creature read_creature(const LimberBakeSettings& given, int joints) {
  require(given.feet != nullptr && given.foot_count > 0 && given.foot_count <= Legs::kMost,
          "feet must list from 1 to {} joints", Legs::kMost);
  require(given.unit > 0 && std::isfinite(given.unit) && std::isfinite(given.facing),
          "unit must be above 0, and facing finite");
  Creature creature{
      given.trunk, {given.feet, given.feet + given.foot_count}, given.unit, given.facing};
  const auto exists = [&](int joint) { return joint >= 0 && joint < joints; };
  require(exists(creature.root) && std::ranges::all_of(creature.feet, exists),
          "the trunk and the feet must be joints from 0 to {}", joints - 1);
  return creature;
}

BakeInput read_input(const LimberTake& given, const std::string& name,
                     const LimberBakeSettings& settings, std::optional<Legs>& first_legs) {
  Take take;
  TakeUse use;
  try {
    take = read_take(given, name);
    use = read_use(given);
  } catch (const BadArgument& error) {
    throw BadArgument("{}: {}", name, error.what());
  } catch (const Error& error) {
    throw Error("{}: {}", name, error.what());
  }
  if (settings.foot_count == 0) return {stage(std::move(take)), {use}};
  Legs legs;
  BakeInput input{stage_creature(std::move(take), read_creature(settings, given.joint_count), legs),
                  {use}};
  if (!first_legs) first_legs = legs;
  return input;
}

Feature read_feature(const LimberFeature& given, const Rig& rig) {
  static_assert(LIMBER_FEATURE_GAIT == static_cast<int>(FeatureKind::kGait));
  require(given.kind >= 0 && given.kind <= LIMBER_FEATURE_GAIT, "{} is no LimberFeatureKind",
          given.kind);
  require(std::abs(given.time) <= FeatureSpace::kFarthestTime && is_between(given.weight, 0, 1000),
          "a feature's time must be from -5 to 5, and its weight from 0 to 1000");
  Feature feature{static_cast<FeatureKind>(given.kind), kNoJoint, given.time, given.weight};
  if (feature.is_trajectory()) return feature;
  require(given.joint != nullptr || is_bone(given.bone), "a feature needs a joint or a bone");
  feature.joint = given.joint != nullptr ? rig.skeleton.find(given.joint)
                                         : rig.humanoid.bones[bone_of(given.bone)];
  if (feature.joint != kNoJoint) return feature;
  throw Error("a feature is of '{}', which the skeleton lacks",
              given.joint != nullptr ? given.joint : name_of(bone_of(given.bone)));
}

std::string report_on(const Baked& baked, std::size_t bytes) {
  const Motion& motion = baked.motion;
  std::string report = fmt::format("{:.2f} MB, {} takes, {} joints, none more than {:.2f} mm off\n",
                                   static_cast<double>(bytes) / 1e6, motion.takes.size(),
                                   motion.rig.skeleton.size(), 1000 * baked.largest_error);
  for (const std::string& note : baked.notes) report += note + "\n";
  return report + describe_clips(baked) + describe(measure_coverage(motion), motion);
}

LimberOutput* finish(std::vector<BakeInput> inputs, const LimberBakeSettings& given,
                     const std::optional<Legs>& legs) {
  require(given.feature_count == 0 || (given.feature_count > 0 && given.features != nullptr),
          "features is null, or feature_count is negative");
  const Watcher watcher{given.progress, given.user};
  const auto choose_features = [&](const Rig& rig, std::vector<Feature> defaults) {
    watcher.tell(kIndexing, "Indexing the frames");
    if (given.feature_count == 0) return defaults;
    std::vector<Feature> features;
    for (const LimberFeature& feature : std::span(given.features, given.feature_count)) {
      features.push_back(read_feature(feature, rig));
    }
    return features;
  };
  watcher.tell(kPacking, "Packing the poses");
  const Baked baked = bake(std::move(inputs), {choose_features, legs});
  watcher.tell(kTrying, "Trying the motion out");
  std::string bytes = save_motion(baked.motion);
  std::string report = report_on(baked, bytes.size());
  watcher.tell(1, "Done");
  return new LimberOutput{std::move(bytes), std::move(report)};
}

}  // namespace

LimberResult limber_editor_take_defaults(LimberTake* take, size_t size) {
  return give_defaults(__func__, take, size, default_take());
}

LimberResult limber_editor_bake_defaults(LimberBakeSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, default_settings());
}

LimberResult limber_editor_bake(const LimberTake* takes, int32_t count,
                                const LimberBakeSettings* settings, LimberOutput** output) {
  LIMBER_MAKES(output);
  LIMBER_NEEDS(takes);
  LIMBER_REQUIRE(count > 0, "count is {}, and must be 1 or more", count);
  return guard(__func__, [&] {
    const LimberBakeSettings given = settings_or(settings, default_settings());
    const Watcher watcher{given.progress, given.user};
    std::vector<BakeInput> inputs;
    std::optional<Legs> legs;
    for (int index = 0; index < count; ++index) {
      const LimberTake& take = sized(takes[index]);
      const std::string name = take.name != nullptr ? take.name : fmt::format("take {}", index);
      watcher.tell(kPacking * static_cast<float>(index) / static_cast<float>(count),
                   "Reading " + name);
      inputs.push_back(read_input(take, name, given, legs));
    }
    *output = finish(std::move(inputs), given, legs);
  });
}

LimberResult limber_editor_bake_samples(const LimberBakeSettings* settings, LimberOutput** output) {
  LIMBER_MAKES(output);
  return guard(__func__, [&] {
    const LimberBakeSettings given = settings_or(settings, default_settings());
    Watcher{given.progress, given.user}.tell(0, "Making the built-in takes");
    std::vector<BakeInput> inputs;
    for (Performance& take : sample_takes()) inputs.push_back({std::move(take)});
    *output = finish(std::move(inputs), given, std::nullopt);
  });
}
