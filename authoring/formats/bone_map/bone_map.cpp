#include "authoring/formats/bone_map/bone_map.h"

#include <map>
#include <sstream>

#include "authoring/formats/text/words.h"
#include "authoring/formats/toml/settings.h"

namespace limber {
namespace {

// What the file calls each joint. Where joints share a name, the second is "name#2".
std::vector<std::string> labels_of(const Skeleton& skeleton) {
  std::map<std::string_view, int> counts;
  std::vector<std::string> labels;
  for (const Joint& joint : skeleton.joints()) {
    const int count = ++counts[joint.name];
    const bool is_plain = count == 1 && !joint.name.empty();
    labels.push_back(is_plain ? joint.name : fmt::format("{}#{}", joint.name, count));
  }
  return labels;
}

Bone bone_of(std::string_view key, const std::string& place) {
  if (const std::optional<Bone> bone = bone_named(key)) return *bone;
  std::vector<std::string> names(kBoneCount);
  std::ranges::transform(kAllBones, names.begin(), name_of);
  throw Error("{}: {} is no humanoid bone{}", place, quote(key), suggest(key, names));
}

}  // namespace

BoneOverrides read_bone_map(const Path& path, const Skeleton& skeleton) {
  const std::vector<std::string> labels = labels_of(skeleton);
  BoneOverrides overrides;
  const Settings settings(path);
  for (const std::string& key : settings.keys()) {
    const std::string place = settings.place(key);
    const Bone bone = bone_of(key, place);
    const std::string label = settings.text(key).value_or("");
    if (label.empty()) {
      if (is_required(bone)) throw Error("{}: {} is required; name a joint", place, name_of(bone));
      overrides.absent.push_back(bone);
      continue;
    }
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end()) {
      throw Error("{}: there is no joint {}{}", place, quote(label), suggest(label, labels));
    }
    overrides.named[bone] = static_cast<int>(found - labels.begin());
  }
  return overrides;
}

void apply_bone_map(const Path& path, Take& take) {
  if (path.empty()) return;
  const BoneOverrides overrides = read_bone_map(path, take.skeleton);
  take.known_bones.impose(overrides.named);
  take.absent_bones = overrides.absent;
}

std::string format_bone_map(const Skeleton& skeleton, const BoneMap& bones) {
  const std::vector<std::string> labels = labels_of(skeleton);
  std::ostringstream text;
  text << "# Which joint plays each humanoid bone. Give this file to a command with --map.\n"
          "# Set an optional bone to \"\" to leave it out.\n\n";
  for (const Bone bone : kAllBones) {
    text << (bones.has(bone) ? "" : "# ") << name_of(bone) << " = "
         << toml_string(bones.has(bone) ? labels[bones[bone]] : "")
         << (is_required(bone) && !bones.has(bone) ? "  # required\n" : "\n");
  }
  return text.str();
}

}  // namespace limber
