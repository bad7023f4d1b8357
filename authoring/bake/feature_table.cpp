#include "authoring/bake/feature_table.h"

#include "authoring/bake/screening.h"
#include "runtime/core/smoothing.h"
#include "runtime/rig/ground.h"

namespace limber {
namespace {

// The root's path over a segment and a margin either side of it.
class Trail {
 public:
  Trail(const PoseStore& poses, const Segment& segment, bool mirrored, int margin)
      : margin_(margin) {
    const int period = segment.frames - 1;
    const auto velocity_at = [&](int frame) {
      const int within =
          segment.loops ? (frame % period + period) % period : std::clamp(frame, 0, period);
      RootVelocity velocity = poses.root_velocity(FrameId::of(segment.first + within, mirrored));
      if (within != frame && !segment.loops) velocity.yaw = 0;
      return velocity;
    };
    Place place(0);
    float yaw = 0;
    for (int frame = -margin; frame <= segment.frames + margin; ++frame) {
      places_.push_back(place);
      headings_.push_back(yaw_rotation(yaw));
      const RootVelocity a = velocity_at(frame);
      const RootVelocity b = velocity_at(frame + 1);
      const float turn = (a.yaw + b.yaw) / (2 * kFrameRate);
      place += yaw_rotation(yaw + turn / 2) * Vec3(a.x + b.x, 0, a.z + b.z) / (2 * kFrameRate);
      yaw = wrap_angle(yaw + turn);
    }
  }

  /// The root at frame `other`, seen from the root at `frame`.
  [[nodiscard]] Transform relative(int frame, int other) const {
    const Quat undo = glm::conjugate(headings_[frame + margin_]);
    return {undo * Vec3(places_[other + margin_] - places_[frame + margin_]),
            undo * headings_[other + margin_]};
  }

 private:
  int margin_;
  std::vector<Place> places_;
  std::vector<Quat> headings_;
};

int frames_in(float seconds) { return static_cast<int>(std::lround(seconds * kFrameRate)); }

// A run has flights. The mark starts ahead of them, so that a sprinter's start is no walker's.
std::vector<Vec2> measure_gait(const Motion& motion, const Segment& segment) {
  constexpr int kMinFlightFrameCount = 2;
  constexpr int kLeadFrameCount = 70;
  constexpr int kMaxDoubleSupportFrameCount = 18;
  constexpr int kTrailFrameCount = 20;
  constexpr float kMinRunSpeed = 1.2F;
  std::vector<float> speeds(segment.frames);
  std::vector<char> is_flying(segment.frames);
  for (int frame = 0; frame < segment.frames; ++frame) {
    const FrameId id = FrameId::of(segment.first + frame, false);
    const RootVelocity velocity = motion.poses.root_velocity(id);
    speeds[frame] = std::hypot(velocity.x, velocity.z) / std::sqrt(get_rig_size(motion.legs));
    is_flying[frame] = static_cast<char>(
        speeds[frame] > kMinRunSpeed * (motion.poses.contacts(id) == 0 ? 1.F : 2.F));
  }
  std::vector<float> gaits(segment.frames);
  for (const FrameSpan& run : runs_of(is_flying)) {
    if (is_flying[run.first] == 0 || run.size() < kMinFlightFrameCount) continue;
    const int margin = segment.loops ? 2 * kLeadFrameCount : 0;
    std::fill(gaits.begin() + std::max(0, run.first - kLeadFrameCount - margin),
              gaits.begin() + std::min(segment.frames, run.end + kTrailFrameCount + margin), 1.F);
  }
  const std::vector<float> run_weights = smoothed(gaits, kTrailFrameCount);
  // The smoothed root also moves while the feet stand, before a start and after a stop.
  const auto has_foot_up = [&](int frame) {
    const Contacts contacts = motion.poses.contacts(FrameId::of(segment.first + frame, false));
    for (int leg = 0; leg < std::ssize(motion.legs.legs); ++leg) {
      if ((contacts & foot_bits(leg)) == 0) return true;
    }
    return false;
  };
  std::vector<float> stride_weights(segment.frames);
  int next_swing = segment.frames;
  for (int frame = segment.frames - 1; frame >= 0; --frame) {
    if (has_foot_up(frame)) next_swing = frame;
    const int ahead = std::min(frame + frames_in(kStrideLead), segment.frames - 1);
    if (next_swing <= frame + kMaxDoubleSupportFrameCount)
      stride_weights[frame] = get_walk_weight(speeds[ahead]);
  }
  std::vector<Vec2> values;
  for (const float weight : smoothed(stride_weights, kTrailFrameCount / 3))
    values.emplace_back(weight, run_weights[values.size()]);
  return values;
}

}  // namespace

std::vector<Feature> default_features(const Legs& legs) {
  std::vector<Feature> features;
  for (const Leg& leg : legs.legs)
    features.push_back({FeatureKind::kJointPosition, leg.limb.end, 0, 0.75F});
  for (const Leg& leg : legs.legs)
    features.push_back({FeatureKind::kJointVelocity, leg.limb.end, 0, 1});
  features.push_back({FeatureKind::kJointVelocity, legs.body, 0, 1});
  for (const FeatureKind kind :
       {FeatureKind::kTrajectoryPosition, FeatureKind::kTrajectoryDirection}) {
    for (const float time : {1.F / 3, 2.F / 3, 1.F}) {
      features.push_back(
          {kind, kNoJoint, time, kind == FeatureKind::kTrajectoryPosition ? 1.F : 1.5F});
    }
  }
  features.push_back({FeatureKind::kGait, kNoJoint, 0, 0.85F});
  return features;
}

std::vector<Feature> make_pack_features(const Legs& legs) {
  std::vector<Feature> features = default_features(legs);
  std::erase_if(features,
                [](const Feature& feature) { return feature.kind == FeatureKind::kGait; });
  for (Feature& feature : features) {
    if (feature.kind == FeatureKind::kJointPosition) feature.weight = 0.5F;
    if (feature.kind == FeatureKind::kTrajectoryDirection) feature.weight = 1.2F;
    if (feature.kind == FeatureKind::kTrajectoryPosition)
      feature.weight = feature.time < 0.5F ? 5.F : 0.5F;
  }
  return features;
}

std::vector<float> measure_features(const Motion& motion, std::span<const Feature> features,
                                    const Segment& segment, bool mirrored) {
  int margin = 1;
  for (const Feature& feature : features)
    margin = std::max(margin, std::abs(frames_in(feature.time)));
  const Trail trail(motion.poses, segment, mirrored, margin);

  // The frame before, this one and the next.
  std::array<Pose, 3> poses;
  const auto unpack = [&](int frame, Pose& world) {
    PackedPose pose;
    motion.poses.sample(FrameId::of(segment.first + frame, mirrored), 0, pose);
    world.resize(motion.rig.skeleton.size());
    motion.poses.layout.unpack(pose, kNoRotation, world);
  };
  unpack(0, poses[1]);
  unpack(0, poses[2]);

  const std::vector<Vec2> gaits = measure_gait(motion, segment);
  std::vector<float> rows;
  for (int frame = 0; frame < segment.frames; ++frame) {
    const int before = std::max(frame - 1, 0);
    const int after = std::min(frame + 1, segment.frames - 1);
    std::rotate(poses.begin(), poses.begin() + 1, poses.end());
    unpack(after, poses[2]);
    const Transform root_before = trail.relative(frame, before);
    const Transform root_after = trail.relative(frame, after);
    for (const Feature& feature : features) {
      if (feature.kind == FeatureKind::kGait) {
        rows.insert(rows.end(), {gaits[frame].x, gaits[frame].y});
        continue;
      }
      if (feature.is_trajectory()) {
        const Transform root = trail.relative(frame, frame + frames_in(feature.time));
        const Vec3 value = feature.kind == FeatureKind::kTrajectoryPosition
                               ? root.position
                               : root.rotation * kForward;
        rows.insert(rows.end(), {value.x, value.z});
        continue;
      }
      Vec3 value = poses[1][feature.joint].position;
      if (feature.kind == FeatureKind::kJointVelocity) {
        value = (root_after * poses[2][feature.joint].position -
                 root_before * poses[0][feature.joint].position) *
                (kFrameRate / static_cast<float>(after - before));
      }
      rows.insert(rows.end(), {value.x, value.y, value.z});
    }
  }
  return rows;
}

}  // namespace limber
