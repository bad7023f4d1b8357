#include "authoring/conversion/conversion.h"

#include <array>

#include "authoring/bake/staging.h"
#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/formats.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

double sum_bone_lengths(const Skeleton& skeleton) {
  double sum = 0;
  for (const Joint& joint : skeleton.joints()) sum += glm::length(joint.rest.position);
  return sum;
}

/// The scale that retargeting and baking would apply, or nothing for a take that is no humanoid.
std::optional<double> infer_unit(const Take& take) {
  try {
    const double unit =
        sum_bone_lengths(stage(take).rig.skeleton) / sum_bone_lengths(take.skeleton);
    // Five digits remove the rounding error of the sums, so that centimetres are exactly 0.01.
    return parse_number(fmt::format("{:.5g}", unit));
  } catch (const Error&) {
    return std::nullopt;
  }
}

Model read_input(const Path& input, const ConversionSettings& settings, ConversionReport& report,
                 Warnings& warnings) {
  if (!is_bvh_file(input)) return read_model(input, warnings);
  const Take take = read_bvh(input, warnings);
  if (!settings.bvh_unit) report.inferred_unit = infer_unit(take);
  return to_bvh_model(take, input, settings.bvh_unit ? settings.bvh_unit : report.inferred_unit);
}

/// The one clip that a BVH can hold.
Animation choose_animation(const Model& model, const std::string& name, Warnings& warnings) {
  if (!name.empty()) return clip_named(model, name);
  if (model.animations.empty()) {
    warnings.push_back(fmt::format("{}: has no clip, so its rest pose is written", model.name));
    return {};
  }
  if (model.animations.size() > 1) {
    warnings.push_back(fmt::format("{}: has {} clips, and {} is written; choose with --clip",
                                   model.name, model.animations.size(),
                                   quote(model.animations[0].name)));
  }
  return model.animations[0];
}

/// A hierarchy of plain nodes is a result only where nothing was dropped from it.
void check_result_has_content(const Model& model, bool has_kept_content,
                              ContentCounts dropped_content) {
  dropped_content.add(model.unread_content);
  const bool has_joints = std::ranges::count(model.is_joint, true) > 0;
  if (has_kept_content || has_joints || (dropped_content.empty() && model.skeleton.size() > 0))
    return;
  throw Error(
      "{}: the result would be empty, as it has no joint, clip or mesh that the output can hold{}",
      model.name, dropped_content.empty() ? "" : "; it has only " + dropped_content.describe());
}

Warnings write_as_bvh(const Model& model, const Animation& animation, const Path& output) {
  ContentCounts dropped_content = model.ancillary_content;
  dropped_content.add("mesh", model.meshes.size());
  dropped_content.add("morph target track", animation.morphs.size());
  check_result_has_content(model, !animation.joints.empty(), dropped_content);
  write_motion(output, model,
               naming(model.name, [&] { return to_clip(animation, model.skeleton); }));
  return warn_of_dropped_content(output, dropped_content);
}

Warnings write_as_glb(const Model& model, const Path& output) {
  const bool has_mesh =
      std::ranges::any_of(model.meshes, [](const Mesh& mesh) { return !mesh.indices.empty(); });
  const bool keeps_ancillary_content = model.source && !model.ancillary_content.empty();
  check_result_has_content(model, has_mesh || !model.animations.empty() || keeps_ancillary_content,
                           model.ancillary_content);
  return write_model(output, model);
}

}  // namespace

ConversionReport convert_file(const Path& input, const Path& output,
                              const ConversionSettings& settings, Warnings& warnings) {
  check_output(output, std::array{input});
  ConversionReport report;
  const Model model = read_input(input, settings, report, warnings);
  const Warnings output_warnings =
      extension_of(output) == ".bvh"
          ? write_as_bvh(model, choose_animation(model, settings.clip, warnings), output)
          : write_as_glb(model, output);
  warnings.insert(warnings.end(), output_warnings.begin(), output_warnings.end());
  return report;
}

}  // namespace limber
