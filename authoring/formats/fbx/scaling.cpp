#include "authoring/formats/fbx/scaling.h"

#include <utility>

#include "authoring/formats/fbx/curves.h"

namespace limber::fbx {
namespace {

/// A scale, as a fraction of the scalings of the file's nodes.
struct Fraction {
  std::vector<int> above{};
  std::vector<int> below{};
};

/// What becomes of one of the file's nodes.
struct Plan {
  int joint = 0;                    ///< Its new number. An added node comes just before it.
  std::optional<Fraction> scale{};  ///< Where it differs from the file's.
  std::optional<Fraction> added{};  ///< The scale of the node above it, which takes its position.
};

enum class Scaled { kNever, kEvenly, kUnevenly };

Scaled kind_of(const Vec3& scaling) {
  constexpr float kExportersNoise = 1e-3F;
  if (scaling == Vec3(1)) return Scaled::kNever;
  const float difference = glm::distance(scaling, Vec3(scaling.x));
  return difference > kExportersNoise * glm::length(scaling) ? Scaled::kUnevenly : Scaled::kEvenly;
}

/// The most that each node is scaled, at rest or in any take.
std::vector<Scaled> survey_scaling(const Model& model) {
  std::vector<Scaled> scaled;
  for (const Transform& rest : model.skeleton.rest_pose()) scaled.push_back(kind_of(rest.scale));
  for (const Animation& animation : model.animations) {
    for (const JointTrack& track : animation.joints) {
      Scaled& most = scaled[track.joint];
      for (const Vec3& key : track.scale.values) most = std::max(most, kind_of(key));
    }
  }
  return scaled;
}

std::vector<Plan> make_plans(const Nodes& nodes, const Model& model, Allowance& allowance) {
  const std::vector<Scaled> scaled = survey_scaling(model);
  const auto is_uneven = [&](int node) { return scaled[node] == Scaled::kUnevenly; };
  std::vector<Plan> plans(scaled.size());
  // The ancestors whose scaling each node applies along its own axes.
  std::vector<std::vector<int>> carried(scaled.size());
  int joints = 0;
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const Inheritance inheritance = nodes.of_joint[node].inheritance();
    Plan& plan = plans[node];
    if (inheritance != Inheritance::kMatrix) {
      const int parent = model.skeleton.parent(node);
      const bool parent_is_scaled = scaled[parent] != Scaled::kNever;
      std::vector<int> on_parent = carried[parent];
      if (parent_is_scaled) on_parent.push_back(parent);
      allowance.spend(on_parent.size(), 3);
      carried[node] = inheritance == Inheritance::kByAxis ? on_parent : carried[parent];
      if (std::ranges::any_of(on_parent, is_uneven)) {
        plan.added = Fraction{.below = on_parent};
        plan.scale = Fraction{.above = carried[node]};
        plan.scale->above.push_back(node);
        ++joints;
      } else if (inheritance == Inheritance::kNotTheParents && parent_is_scaled) {
        plan.scale = Fraction{{node}, {parent}};
      }
    }
    plan.joint = joints++;
  }
  return plans;
}

template <class ScalingOf>
Vec3 evaluate(const Fraction& fraction, ScalingOf scaling_of) {
  Vec3 scale(1);
  for (const int node : fraction.above) scale *= scaling_of(node);
  for (const int node : fraction.below) {
    const Vec3 divisor = scaling_of(node);
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(divisor[axis]) > 1e-6F) scale[axis] /= divisor[axis];
    }
  }
  return scale;
}

/// Empty where none of its nodes is keyed. `tracks` has one for each of the file's nodes.
Curve<Vec3> curve_of(const Fraction& fraction, std::span<const JointTrack> tracks, const Pose& rest,
                     Allowance& allowance) {
  Times times;
  for (const std::vector<int>* side : {&fraction.above, &fraction.below}) {
    for (const int node : *side) {
      merge_into(times, tracks[node].scale.times);
      allowance.spend(times.size() + 1, 4);
    }
  }
  const auto scale_at = [&](float time) {
    allowance.spend(fraction.above.size() + fraction.below.size(), 4);
    return evaluate(fraction, [&](int node) {
      const Curve<Vec3>& scaling = tracks[node].scale;
      return scaling.times.empty() ? rest[node].scale : sample(scaling, time);
    });
  };
  const auto bends = [&](float from, float to) { return scale_at(from) != scale_at(to); };
  return keyed<Vec3>(filled(std::move(times), bends, allowance), scale_at);
}

void rewrite(std::span<const Plan> plans, const Pose& rest, Allowance& allowance,
             Animation& animation) {
  std::vector<JointTrack> tracks(plans.size());
  for (JointTrack& track : animation.joints) tracks[track.joint] = std::move(track);
  animation.joints.clear();
  const auto add = [&](JointTrack track) {
    if (!track.position.times.empty() || !track.rotation.times.empty() ||
        !track.scale.times.empty()) {
      animation.joints.push_back(std::move(track));
    }
  };
  for (std::size_t node = 0; node < plans.size(); ++node) {
    const Plan& plan = plans[node];
    JointTrack& track = tracks[node];
    if (plan.added) {
      add({.joint = plan.joint - 1,
           .position = std::exchange(track.position, {}),
           .scale = curve_of(*plan.added, tracks, rest, allowance)});
    }
    add({plan.joint, std::move(track.position), std::move(track.rotation),
         plan.scale ? curve_of(*plan.scale, tracks, rest, allowance) : track.scale});
  }
}

void rewrite_skeleton(std::span<const Plan> plans, Model& model) {
  const auto at_rest = [&](int node) { return model.skeleton[node].rest.scale; };
  std::vector<Joint> joints;
  std::vector<bool> is_joint;
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const Plan& plan = plans[node];
    Joint joint = model.skeleton[node];
    if (joint.parent != kNoJoint) joint.parent = plans[joint.parent].joint;
    if (plan.scale) joint.rest.scale = evaluate(*plan.scale, at_rest);
    if (plan.added) {
      joints.push_back({joint.name + "_unscale",
                        std::exchange(joint.parent, plan.joint - 1),
                        {.position = std::exchange(joint.rest.position, Vec3(0)),
                         .scale = evaluate(*plan.added, at_rest)}});
      is_joint.push_back(false);
    }
    joints.push_back(std::move(joint));
    is_joint.push_back(model.is_joint[node]);
  }
  model.skeleton = Skeleton(std::move(joints));
  model.is_joint = std::move(is_joint);
}

}  // namespace

void resolve_scaling(const Nodes& nodes, Allowance& allowance, Model& model) {
  const std::vector<Plan> plans = make_plans(nodes, model, allowance);
  if (std::ranges::none_of(plans, [](const Plan& plan) { return plan.scale.has_value(); })) return;
  for (Animation& animation : model.animations) {
    rewrite(plans, model.skeleton.rest_pose(), allowance, animation);
  }
  rewrite_skeleton(plans, model);
  for (Mesh& mesh : model.meshes) {
    mesh.node = plans[mesh.node].joint;
    if (!mesh.skin) continue;
    for (int& joint : mesh.skin->joints) joint = plans[joint].joint;
  }
}

}  // namespace limber::fbx
