#include <algorithm>

#include "runtime/core/error.h"
#include "runtime/match/motion.h"

namespace limber {
namespace {

void require(bool condition, const char* part) {
  if (!condition) throw Error("there is a fault in its {}", part);
}

template <class Count>
bool is_index(std::int64_t index, Count count, int least = 0) {
  return index >= least && index < static_cast<std::int64_t>(count);
}

// False for a NaN too.
bool is_sane(float value) { return std::abs(value) < 1e9F; }
bool is_sane(const Vec3& v) { return length_squared(v) < 1e8F; }
bool is_sane(const Quat& q) { return std::abs(glm::dot(q, q) - 1) < 0.01F; }
bool is_sane(const Transform& t) { return is_sane(t.position) && is_sane(t.rotation); }
template <class T>
bool is_sane(const std::vector<T>& values) {
  return std::ranges::all_of(values, [](const T& value) { return is_sane(value); });
}

void check_rig(const Motion& motion) {
  const int joints = motion.rig.skeleton.size();
  const Humanoid& humanoid = motion.rig.humanoid;
  require(std::ssize(humanoid.reference) == joints && is_sane(humanoid.reference),
          "reference pose");
  for (int bone = 0; bone < kBoneCount; ++bone) {
    const int joint = humanoid.bones[static_cast<Bone>(bone)];
    const bool needed = motion.is_humanoid() && is_required(static_cast<Bone>(bone));
    require(is_index(joint, joints, needed ? 0 : kNoJoint), "humanoid map");
  }
  require(is_index(motion.legs.body, joints) && motion.legs.legs.size() <= Legs::kMost, "legs");
  for (const Leg& leg : motion.legs.legs) {
    require(is_index(leg.limb.upper, joints) && is_index(leg.limb.middle, joints) &&
                is_index(leg.limb.end, joints) && is_index(leg.toes, joints, kNoJoint) &&
                is_sane(std::vector{leg.heel, leg.ball, leg.across, leg.toe_tip, leg.knee_way}) &&
                is_sane(leg.ball_height) && is_sane(leg.length) && leg.length > 1e-4F &&
                (leg.toes == kNoJoint || glm::length(leg.toe_tip) > 1e-6F),
            "legs");
  }
}

void check_layout(const PoseStore& poses, int joints) {
  constexpr int kLimit = PackedPose::kMostMovingJoints + 1;
  const PoseLayout& layout = poses.layout;
  require(is_index(layout.sided, kLimit) && is_index(layout.central, kLimit) &&
              layout.rotations() < kLimit && layout.shifts() < kLimit &&
              std::ssize(layout.joints) == joints &&
              std::ssize(poses.shift_steps) == layout.shifts() && is_sane(poses.shift_steps),
          "pose layout");
  for (int index = 0; index < joints; ++index) {
    const JointSource& joint = layout.joints[index];
    require(is_index(joint.anchor, index, kNoJoint) && is_index(joint.lane, layout.lanes(), -1) &&
                is_index(joint.shift, layout.shifts(), -1) && is_sane(joint.basis) &&
                is_sane(joint.offset),
            "pose layout");
  }
  for (const int shift : layout.opposite_shifts)
    require(is_index(shift, layout.shifts()), "pose layout");
}

void check_records(const PoseStore& poses) {
  require(poses.records.size() > PoseStore::kPadding &&
              (poses.records.size() - PoseStore::kPadding) % poses.record_size() == 0 &&
              poses.frames() <= Motion::kMostFrames,
          "poses");
}

void check_segments(const Motion& motion) {
  int next = 0;
  for (const Segment& segment : motion.segments) {
    require(
        segment.first == next && is_index(segment.take, motion.takes.size()) &&
            is_index(segment.take_frame, Motion::kMostFrames) &&
            is_index(segment.frames, motion.poses.frames() - next + 1, Motion::kShortestSegment) &&
            is_index(segment.entries, segment.frames, 1) && is_sane(segment.bias) &&
            segment.origin <= SegmentOrigin::kReversed,
        "segments");
    next += segment.frames;
  }
  require(next == motion.poses.frames(), "segments");
}

void check_features(const FeatureSpace& space, int joints) {
  int values = 0;
  for (const Feature& feature : space.features) {
    require(feature.kind <= FeatureKind::kGait && is_sane(feature.weight) &&
                is_index(feature.joint, joints, feature.is_trajectory() ? kNoJoint : 0) &&
                std::abs(feature.time) <= FeatureSpace::kFarthestTime,
            "features");
    values += feature.size();
  }
  require(is_index(values, kMostDimensions, 1) && space.values() == values &&
              std::ssize(space.scales) == values &&
              std::ssize(space.axes) == values * space.row_size() && is_sane(space.means) &&
              is_sane(space.scales) && is_sane(space.axes) && is_sane(space.unit) && space.unit > 0,
          "features");
}

// Each node has one parent and comes after it, so a search ends, and soon.
void check_trees(const SearchIndex& index, std::size_t nodes, std::size_t leaves) {
  std::vector<int> depths(nodes);
  const auto enter = [&](std::int32_t node, int depth) {
    require(is_index(node, nodes) && depths[node] == 0 && depth <= SearchIndex::kDeepest,
            "search tree");
    depths[node] = depth;
  };
  for (const SearchTree& tree : index.trees) enter(tree.root, 1);
  for (std::size_t slot = 0; slot < index.children.size(); ++slot) {
    const std::int32_t child = index.children[slot];
    const int depth = depths[slot / SearchIndex::kFanOut];
    require(depth > 0 && (child >= 0 || child == SearchIndex::kNoChild || is_index(~child, leaves)),
            "search tree");
    if (child >= 0) enter(child, depth + 1);
  }
}

void check_index(const Motion& motion) {
  const SearchIndex& index = motion.index;
  const std::size_t nodes = index.children.size() / SearchIndex::kFanOut;
  const std::size_t leaves = index.entries.size() / SearchIndex::kLeafSize;
  const int codes = 2 * motion.poses.frames();
  require(index.dimensions == motion.space.dimensions() &&
              std::ssize(index.mirror_signs) == index.dimensions &&
              index.children.size() % SearchIndex::kFanOut == 0 &&
              index.entries.size() % SearchIndex::kLeafSize == 0 &&
              index.boxes.size() == nodes * index.node_size() &&
              index.leaves.size() == leaves * index.leaf_size() &&
              std::ssize(index.places) == codes && !index.trees.empty(),
          "search index");
  require(
      std::ranges::all_of(index.entries, [&](int code) { return is_index(code, codes); }) &&
          std::ranges::all_of(index.places,
                              [&](int place) { return is_index(place, 2 * index.entries.size()); }),
      "search index");
  check_trees(index, nodes, leaves);
}

bool all_within(const std::vector<float>& values, float limit) {
  return std::ranges::all_of(values, [&](float value) { return std::abs(value) <= limit; });
}

void check_network(const Network& network, int inputs, int outputs, const char* name) {
  require(is_index(std::ssize(network.layers), Network::kMostLayers + 1, 1), name);
  for (const Network::Layer& layer : network.layers) {
    require(inputs <= Network::kMostInputs &&
                is_index(std::ssize(layer.biases), PoseVector::kLongest + 1, 1) &&
                layer.outputs() % Network::kBlock == 0 &&
                std::ssize(layer.weights) == inputs * layer.outputs() &&
                layer.scales.size() == layer.biases.size() && is_sane(layer.scales) &&
                is_sane(layer.biases),
            name);
    inputs = layer.outputs();
  }
  require(inputs == outputs, name);
}

void check_networks(const Motion& motion, const Networks& networks) {
  const auto size = std::ssize(networks.standing);
  require(is_index(size, Networks::kLongestState + 1, 1) && size % Network::kBlock == 0 &&
              networks.highest.size() == networks.lowest.size() &&
              std::ssize(networks.lowest) >= motion.space.dimensions() &&
              std::ssize(networks.lowest) + std::ssize(motion.repertoire.gaits) == size &&
              all_within(networks.standing, Network::kLargest) &&
              all_within(networks.lowest, Network::kLargest) &&
              all_within(networks.highest, Network::kLargest) &&
              std::ranges::equal(networks.lowest, networks.highest, std::less_equal()),
          "learned state");
  const auto state = static_cast<int>(size);
  check_network(networks.decompressor, state, PoseVector(motion.poses.layout, motion.legs).size(),
                "decompressor");
  check_network(networks.stepper, state, state, "stepper");
  check_network(networks.projector, state, state, "projector");
}

}  // namespace

void validate(const Motion& motion) {
  check_rig(motion);
  check_layout(motion.poses, motion.rig.skeleton.size());
  check_features(motion.space, motion.rig.skeleton.size());
  require(motion.tags.size() <= kMostTags, "tags");
  if (motion.networks) {
    check_networks(motion, *motion.networks);
  } else {
    check_records(motion.poses);
    check_segments(motion);
    check_index(motion);
    require(is_index(motion.repertoire.stillest.frame(), motion.poses.frames()), "repertoire");
  }
  require(motion.has_frames({0, kActionTag}), "repertoire");
  for (const Repertoire::Gait& gait : motion.repertoire.gaits) {
    require(std::ranges::all_of(gait.top_speeds, [](float speed) { return is_sane(speed); }),
            "repertoire");
  }
}

}  // namespace limber
