#pragma once

// Small COLLADA documents, put together from parts or edited from the fixture arm.dae.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "authoring/assets/posing.h"
#include "authoring/formats/collada/collada.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {

using Edits = std::vector<std::pair<std::string, std::string>>;

inline std::string arm(const Edits& edits = {}) {
  std::string text = read_file(fixture("collada/arm.dae"));
  for (const auto& [from, to] : edits) text = replaced(text, from, to);
  return text;
}

inline std::string document(std::string_view nodes, std::string_view libraries = "") {
  return fmt::format(
      R"(<COLLADA>{}<library_visual_scenes><visual_scene id="s">{}</visual_scene>
         </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
      libraries, nodes);
}

inline std::string source(std::string_view id, std::string_view numbers, int stride = 1) {
  return fmt::format(R"(<source id="{}"><float_array>{}</float_array>
                        <technique_common><accessor stride="{}"/></technique_common></source>)",
                     id, numbers, stride);
}

inline Model load(std::string_view text, Warnings& warnings) {
  const Scratch scratch;
  return read_collada(scratch.write("test.dae", text), warnings);
}

/// Fails the test on a warning.
inline Model load(std::string_view text) {
  Warnings warnings;
  Model model = load(text, warnings);
  EXPECT_EQ(warnings, Warnings());
  return model;
}

/// Fails the test unless there is one warning, which mentions `cause`.
inline Model load_with_warning(std::string_view text, std::string_view cause) {
  Warnings warnings;
  Model model = load(text, warnings);
  EXPECT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings.at(0), {"test.dae", cause}));
  return model;
}

inline ::testing::AssertionResult is_refused(std::string_view text, std::string_view place,
                                             std::string_view cause) {
  return fails_with([&] { load(text); }, {"test.dae", place, cause});
}

inline ModelPose pose_at(const Model& model, double time, int clip = 0) {
  ModelPose pose = rest_pose(model);
  if (!model.animations.empty()) sample(model.animations.at(clip), time, pose);
  return pose;
}

/// Where a point in the space of the node of that name is.
inline Vec3 point_at(const Model& model, std::string_view node, double time = 0,
                     const Vec3& point = Vec3(0)) {
  const std::vector<Mat4> world = world_matrices(model.skeleton, pose_at(model, time).local);
  return world.at(model.skeleton.find(node)) * Vec4(point, 1);
}

inline std::vector<Vec3> vertices_at(const Model& model, double time, int mesh = 0) {
  const ModelPose pose = pose_at(model, time);
  return posed_vertices(model.meshes.at(mesh), world_matrices(model.skeleton, pose.local),
                        pose.morph_weights.at(mesh))
      .positions;
}

}  // namespace limber::test
