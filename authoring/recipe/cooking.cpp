#include "authoring/recipe/cooking.h"

#include <map>
#include <set>

#include "authoring/bake/creature.h"
#include "authoring/bake/staging.h"
#include "authoring/formats/bone_map/bone_map.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/words.h"
#include "runtime/rig/mapping.h"

namespace limber {
namespace {

namespace fs = std::filesystem;

std::vector<Path> takes_in(const Path& folder) {
  std::vector<Path> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    // Copies from a Mac leave hidden files with the takes' names.
    if (to_text(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && is_motion_file(entry->path())) {
      files.push_back(entry->path());
    }
  }
  if (files.empty())
    throw Error("{}: the folder holds no takes, such as .bvh, .fbx, .glb or .dae files",
                to_text(folder));
  std::ranges::sort(files);
  return files;
}

int find_joint(const Rig& rig, const std::string& name, const std::string& place) {
  const std::optional<Bone> bone = bone_named(name);
  if (bone && rig.humanoid.bones.has(*bone)) return rig.humanoid.bones[*bone];
  if (const int joint = rig.skeleton.find(name); joint != kNoJoint) return joint;
  std::vector<std::string> names;
  for (const Joint& joint : rig.skeleton.joints()) names.push_back(joint.name);
  for (const Bone each : kAllBones) {
    if (rig.humanoid.bones.has(each)) names.emplace_back(name_of(each));
  }
  throw Error("{}: the skeleton has no bone {}{}", place, quote(name), suggest(name, names));
}

std::string bone_name(const Rig& rig, int joint) {
  for (const Bone bone : kAllBones) {
    if (rig.humanoid.bones[bone] == joint) return std::string(name_of(bone));
  }
  return rig.skeleton[joint].name;
}

struct NamedTake {
  std::string clip;
  Take take;
};

std::vector<NamedTake> read_clips(const RecipeTake& entry, Warnings& warnings) {
  std::vector<NamedTake> clips;
  if (is_bvh_file(entry.file)) {
    clips.push_back({"", std::move(read_takes(entry.file, warnings).front())});
    return clips;
  }
  const Model model = read_model(entry.file, warnings);
  if (!entry.clip.empty()) return {{entry.clip, to_take(model, clip_named(model, entry.clip))}};
  if (model.animations.empty())
    warnings.push_back(model.name + ": has no animation, and is left out");
  for (const Animation& animation : model.animations) {
    const bool is_distinct =
        std::ranges::count(model.animations, animation.name, &Animation::name) == 1;
    clips.push_back({model.animations.size() > 1 && is_distinct ? animation.name : "",
                     to_take(model, animation)});
  }
  return clips;
}

// The motion is left out of this, since a rearing or galloping animal can pass for a person.
bool is_humanoid_at_rest(const Take& take) {
  try {
    map_humanoid(take.skeleton, {.known = take.known_bones, .absent = take.absent_bones});
    return true;
  } catch (const Error&) {
    return false;
  }
}

Performance stage_humanoid(Take take) {
  try {
    return stage(std::move(take));
  } catch (const Error& error) {
    throw Error("{}. To bake a rig that is no humanoid, name its root and feet in a recipe",
                error.what());
  }
}

Performance stage_as_told(Take take, const RecipeTake& entry, const std::optional<RecipeRig>& rig,
                          BakeSettings& settings) {
  apply_bone_map(entry.map, take);
  const float default_unit = is_bvh_file(entry.file) ? 0.01F : 1;
  std::optional<Creature> creature;
  if (rig) {
    const Rig unmapped{take.skeleton, {}};
    creature = {find_joint(unmapped, rig->root, rig->place), {}, 1, rig->facing};
    for (const std::string& foot : rig->feet)
      creature->feet.push_back(find_joint(unmapped, foot, rig->place));
  } else {
    creature = infer_creature(take.skeleton);
    if (!creature || is_humanoid_at_rest(take)) return stage_humanoid(std::move(take));
  }
  creature->unit = rig ? rig->unit.value_or(default_unit) : default_unit;
  Legs legs;
  Performance performance = stage_creature(std::move(take), *creature, legs);
  if (!settings.legs) settings.legs = legs;
  return performance;
}

}  // namespace

void gather_takes(std::span<const Path> inputs, Recipe& recipe) {
  std::set<Path> named;
  const auto add_name = [&](const Path& file, const std::string& place) {
    if (!fs::exists(file)) {
      throw Error("{}{}: there is no such file or folder", place.empty() ? "" : place + ": ",
                  to_text(file));
    }
    return named.insert(fs::canonical(file)).second;
  };
  std::vector<RecipeTake> listed = recipe.takes;
  for (const RecipeTake& take : listed) add_name(take.file, take.place);
  for (const Path& input : inputs) {
    if (add_name(input, "")) listed.push_back({input});
  }
  recipe.takes.clear();
  for (const RecipeTake& take : listed) {
    if (!fs::is_directory(take.file)) {
      recipe.takes.push_back(take);
      continue;
    }
    for (const Path& file : takes_in(take.file)) {
      if (!add_name(file, take.place)) continue;
      recipe.takes.push_back(take);
      recipe.takes.back().file = file;
    }
  }
}

Baked bake_recipe(Recipe& recipe, std::vector<Performance> built_in, Warnings& warnings,
                  const std::function<void(const std::string&)>& progress) {
  std::vector<BakeInput> inputs;
  inputs.reserve(built_in.size() + recipe.takes.size());
  for (Performance& performance : built_in) inputs.push_back({std::move(performance)});

  BakeSettings settings;
  std::vector<RecipeTake> used;
  struct Read {
    std::size_t input;
    Path map;
  };
  std::map<std::pair<Path, std::string>, Read> read;
  for (const RecipeTake& entry : recipe.takes) {
    const auto known = read.find({entry.file, entry.clip});
    if (known != read.end() && (entry.map.empty() || entry.map == known->second.map)) {
      inputs[known->second.input].uses.push_back(entry.use);
      used.push_back(entry);
      continue;
    }
    progress(fmt::format("[{}/{}] {}", &entry - recipe.takes.data() + 1, recipe.takes.size(),
                         to_text(entry.file)));
    std::vector<NamedTake> clips = read_clips(entry, warnings);
    if (clips.size() == 1) read[{entry.file, entry.clip}] = {inputs.size(), entry.map};
    const bool is_listable = std::ranges::count(clips, "", &NamedTake::clip) == 0;
    if (!is_listable) used.push_back(entry);
    for (auto& [clip, take] : clips) {
      if (is_listable) used.push_back({entry.file, clip, entry.map, entry.use});
      inputs.push_back({stage_as_told(std::move(take), entry, recipe.rig, settings), {entry.use}});
      // The motion file ships with a game, so it keeps no folder names.
      inputs.back().performance.name =
          to_text(entry.file.filename()) + (clip.empty() ? "" : " (" + clip + ")");
    }
  }
  if (inputs.empty())
    throw Error("{}: has no animation, so there is nothing to bake",
                to_text(recipe.takes.front().file));
  if (!recipe.features.empty()) {
    settings.features = [&](const Rig& rig, const std::vector<Feature>& /*defaults*/) {
      std::vector<Feature> features;
      for (const auto& [feature, bone, place] : recipe.features) {
        features.push_back(feature);
        if (!feature.is_trajectory()) features.back().joint = find_joint(rig, bone, place);
      }
      return features;
    };
  }

  progress("Baking");
  Baked baked = bake(std::move(inputs), settings);
  recipe.takes = std::move(used);
  recipe.features.clear();
  for (const Feature& feature : baked.motion.space.features) {
    recipe.features.push_back(
        {feature, feature.is_trajectory() ? "" : bone_name(baked.motion.rig, feature.joint)});
  }
  return baked;
}

}  // namespace limber
