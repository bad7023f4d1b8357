#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_names.h"
#include "authoring/assets/posing.h"
#include "authoring/formats/bone_map/bone_map.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/words.h"
#include "authoring/rigging/rigged_model.h"

namespace limber {
namespace {

constexpr int kDeepestIndent = 24;
constexpr std::size_t kWidestName = 64;

struct Options {
  Path file;
  std::optional<double> time;
  std::string clip;
  Path map;
  Path write_map;
  bool json = false;
};

struct ListedJoint {
  int node = 0;
  int parent = kNoJoint;  ///< In the list, which leaves out nodes that are no part of the rig.
  int depth = 0;
  Vec3 local{0};
  Vec3 world{0};
};

struct Inspection {
  Model model;
  const Animation* clip = nullptr;  ///< Null for the rest pose.
  double time = 0;
  std::vector<ListedJoint> joints{};
  std::optional<Bounds> bounds{};
  std::optional<BoneMap> bones{};
  std::string why_no_bones{};
};

/// The first clip or, where clips follow each other on one timeline, the one that holds `time`.
const Animation& clip_at(const Model& model, double time) {
  const double first_end = time_range(model.animations[0]).end;
  for (const Animation& animation : model.animations) {
    const TimeRange range = time_range(animation);
    if (time > first_end && range.start >= first_end && range.start <= time && time <= range.end) {
      return animation;
    }
  }
  return model.animations[0];
}

/// Depth first, so that the list reads as a tree.
std::vector<ListedJoint> list_joints(const Model& model, PoseView local) {
  const Skeleton& skeleton = model.skeleton;
  const std::vector<Mat4> world = world_matrices(skeleton, local);
  const std::vector<int> nodes = rig_nodes(model);
  std::vector<ListedJoint> pending;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (skeleton.parent(nodes[i]) == kNoJoint) pending.push_back({nodes[i]});
  }
  std::vector<ListedJoint> joints;
  while (!pending.empty()) {
    ListedJoint joint = pending.back();
    pending.pop_back();
    joint.local = local[joint.node].position;
    joint.world = world[joint.node][3];
    if (!is_finite(joint.world)) {
      throw Error("{}: the scales above joint {} put it beyond the range of numbers; correct them",
                  model.name, quote(skeleton[joint.node].name));
    }
    const std::span<const int> children = skeleton.children(joint.node);
    for (std::size_t i = children.size(); i-- > 0;) {
      if (!std::ranges::binary_search(nodes, children[i])) continue;
      pending.push_back({children[i], static_cast<int>(joints.size()), joint.depth + 1});
    }
    joints.push_back(joint);
  }
  return joints;
}

void pose_model(Inspection& seen, const Options& options, Warnings& warnings) {
  const Model& model = seen.model;
  const Animation* const named = options.clip.empty() ? nullptr : &clip_named(model, options.clip);
  ModelPose pose = rest_pose(model);
  if (options.time && !model.animations.empty()) {
    seen.time = *options.time;
    seen.clip = named != nullptr ? named : &clip_at(model, seen.time);
    sample(*seen.clip, seen.time, pose);
  } else if (options.time) {
    warnings.push_back(fmt::format("{}: has no clip, so its rest pose is shown", model.name));
  } else if (named != nullptr) {
    warnings.emplace_back("the rest pose is shown; add --time to see a pose of the clip");
  }
  seen.joints = list_joints(model, pose.local);
  seen.bounds = posed_bounds(model, pose, Meshes::kSkinned);
}

void map_bones(Inspection& seen, const Options& options) {
  const Model& model = seen.model;
  // A fault in the user's own map is an error, where a rig that is no humanoid is only a finding.
  BoneMap named = model.known_bones;
  if (!options.map.empty()) named.impose(read_bone_map(options.map, model.skeleton).named);
  try {
    seen.bones = rig_of(model, options.map).humanoid.bones;
  } catch (const Error& error) {
    seen.why_no_bones = error.what();
  }
  if (options.write_map.empty()) return;
  write_file(options.write_map, format_bone_map(model.skeleton, seen.bones.value_or(named)));
  print_status(fmt::format("Wrote {}; edit it and pass it with --map", to_text(options.write_map)));
}

/// Each mapped bone's name, with its joint's.
std::vector<std::pair<std::string, std::string>> bone_names(const Inspection& seen) {
  std::vector<std::pair<std::string, std::string>> names;
  for (int index = 0; seen.bones && index < kBoneCount; ++index) {
    const auto bone = static_cast<Bone>(index);
    if (!seen.bones->has(bone)) continue;
    names.emplace_back(name_of(bone), seen.model.skeleton[(*seen.bones)[bone]].name);
  }
  return names;
}

std::size_t triangles_of(const Mesh& mesh) {
  return mesh.topology == Topology::kTriangles ? mesh.indices.size() / 3 : 0;
}

/// The shortest decimal that gives the same float, so that 0.1 is not printed as 0.10000000149.
double shortest(double value) {
  return parse_number(fmt::format("{}", static_cast<float>(value))).value_or(value);
}

Json to_json(const Vec3& v) { return {shortest(v.x), shortest(v.y), shortest(v.z)}; }

Json to_json(const Inspection& seen) {
  const Model& model = seen.model;
  Json report{{"joints", Json::array()},
              {"bounds", nullptr},
              {"meshes", Json::array()},
              {"clips", Json::array()},
              {"humanoid", nullptr}};
  for (const ListedJoint& joint : seen.joints) {
    report["joints"].push_back({{"name", model.skeleton[joint.node].name},
                                {"parent", joint.parent},
                                {"position", to_json(joint.world)},
                                {"local_position", to_json(joint.local)}});
  }
  if (seen.bounds) {
    report["bounds"] = {{"min", to_json(seen.bounds->min)}, {"max", to_json(seen.bounds->max)}};
  }
  for (const Mesh& mesh : model.meshes) {
    report["meshes"].push_back({{"name", mesh.name},
                                {"vertices", mesh.positions.size()},
                                {"triangles", triangles_of(mesh)},
                                {"skinned", mesh.skin.has_value()},
                                {"morph_targets", mesh.morphs.size()}});
  }
  for (const Animation& animation : model.animations) {
    const TimeRange range = time_range(animation);
    report["clips"].push_back({{"name", animation.name},
                               {"start", shortest(range.start)},
                               {"end", shortest(range.end)},
                               {"duration", shortest(range.duration())}});
  }
  for (const auto& [bone, joint] : bone_names(seen)) report["humanoid"][bone] = joint;
  if (!seen.bones) report["humanoid_refusal"] = seen.why_no_bones;
  return report;
}

/// A name from the file, kept to one line.
std::string shown(std::string name) {
  std::ranges::replace(name, '\n', ' ');
  return name;
}

std::string to_columns(const Vec3& v) {
  const Vec3 rounded = glm::round(v * 1000.F) / 1000.F + 0.F;  // Adding 0 drops a zero's sign.
  return fmt::format("{:8.3f} {:8.3f} {:8.3f}", rounded.x, rounded.y, rounded.z);
}

void print_joints(const Inspection& seen) {
  std::vector<std::string> labels;
  std::size_t width = 12;
  for (const ListedJoint& joint : seen.joints) {
    labels.push_back(std::string(2 + std::min(joint.depth, kDeepestIndent), ' ') +
                     shown(seen.model.skeleton[joint.node].name));
    width = std::max(width, std::min(labels.back().size(), kWidestName));
  }
  print_result(fmt::format("{:{}} {:>26}   {:>26}", fmt::format("Joints: {}", labels.size()), width,
                           "local x y z", "world x y z, metres"));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const ListedJoint& joint = seen.joints[i];
    print_result(fmt::format("{:{}} {}   {}", labels[i], width, to_columns(joint.local),
                             to_columns(joint.world)));
  }
}

void print_meshes(const Inspection& seen) {
  const Model& model = seen.model;
  print_result(fmt::format("\nMeshes: {}", model.meshes.size()));
  for (const Mesh& mesh : model.meshes) {
    std::string line = fmt::format("  {}: {} vertices, {} triangles", mesh.name,
                                   mesh.positions.size(), triangles_of(mesh));
    if (mesh.skin) {
      line += fmt::format(", skinned to {} joints, up to {} a vertex", mesh.skin->joints.size(),
                          mesh.skin->influences_per_vertex);
    }
    if (!mesh.morphs.empty()) line += fmt::format(", {} morph targets", mesh.morphs.size());
    if (mesh.material >= 0) {
      const Material& material = model.materials[mesh.material];
      line += ", material " + material.name;
      if (material.image >= 0) line += ", texture " + model.images[material.image].name;
    }
    print_result(shown(line));
  }
  if (seen.bounds) {
    const Vec3 size = seen.bounds->max - seen.bounds->min;
    print_result(fmt::format("  The skinned meshes span {:.3f} x {:.3f} x {:.3f} m", size.x, size.y,
                             size.z));
  }
}

void print_clips(const Model& model) {
  print_result(fmt::format("\nClips: {}", model.animations.size()));
  for (const Animation& animation : model.animations) {
    const TimeRange range = time_range(animation);
    print_result(fmt::format("  {}: {:.3f} to {:.3f} s, {} nodes animated", shown(animation.name),
                             range.start, range.end, animation.joints.size()));
  }
}

void print_humanoid(const Inspection& seen) {
  if (!seen.bones) return print_result("\nHumanoid: none\n  " + shown(seen.why_no_bones));
  const auto names = bone_names(seen);
  print_result(fmt::format("\nHumanoid: {} bones", names.size()));
  for (const auto& [bone, joint] : names)
    print_result(fmt::format("  {:24}{}", bone, shown(joint)));
}

void print_text(const Inspection& seen) {
  print_result(seen.clip == nullptr ? fmt::format("{}, at rest\n", seen.model.name)
                                    : fmt::format("{}, at {} s of clip {}\n", seen.model.name,
                                                  seen.time, quote(seen.clip->name)));
  print_joints(seen);
  print_meshes(seen);
  print_clips(seen.model);
  print_humanoid(seen);
}

void inspect(const Options& options) {
  if (options.time && !std::isfinite(*options.time)) {
    throw UsageError("--time must be a finite number of seconds");
  }
  if (!options.write_map.empty())
    check_output_as(options.write_map, {".toml"}, std::array{options.file, options.map});
  Warnings warnings;
  Inspection seen{read_model(options.file, warnings)};
  pose_model(seen, options, warnings);
  print_warnings(warnings);
  map_bones(seen, options);
  if (options.json) {
    print_json(to_json(seen));
  } else {
    print_text(seen);
  }
}

void define(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("FILE", options->file, "A COLLADA, glTF, VRM, FBX or BVH file").required();
  command.option("--time", options->time, "Pose at this second of the file's clock, not at rest");
  command.option("--clip", options->clip, "The clip that --time is in; by default the first");
  command.option("--map", options->map, "A TOML file that corrects the character's bones");
  command.option("--write-map", options->write_map,
                 "Write the humanoid map as a TOML file to edit");
  command.flag("--json", options->json, "Print one JSON object");
  command.add_read_options();
  command.run([options] { inspect(*options); });
}

const CommandEntry kEntry("inspect", "List a file's joints, meshes, clips and humanoid map",
                          "limber inspect hero.dae --time 0.5", define);

}  // namespace
}  // namespace limber
