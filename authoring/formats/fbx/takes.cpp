#include "authoring/formats/fbx/takes.h"

#include <array>

#include "authoring/formats/fbx/curves.h"
#include "authoring/formats/text/words.h"

namespace limber::fbx {
namespace {

using Axes = std::array<Curve<float>, 3>;

struct NodeCurves {
  Axes translation;
  Axes rotation;
  Axes scaling;
};

Times times_of(const Axes& axes) {
  Times times;
  for (const Curve<float>& curve : axes) merge_into(times, curve.times);
  return times;
}

Vec3 value_at(const Axes& axes, float time, Vec3 value) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!axes[axis].times.empty()) value[axis] = sample(axes[axis], time);
  }
  return value;
}

/// A quaternion takes the short way round, and about one axis where Euler angles use several.
bool strays_from_slerp(const Vec3& degrees) {
  std::array sizes{std::abs(degrees.x), std::abs(degrees.y), std::abs(degrees.z)};
  std::ranges::sort(sizes);
  return sizes[2] > 170 || sizes[1] > 20;
}

class TakeReader {
 public:
  /// Takes that share a timeline are told apart by their ranges.
  TakeReader(const Scene& scene, const Object& take, bool trimmed, Allowance& allowance)
      : scene_(scene),
        allowance_(allowance),
        start_(seconds(take.number("LocalStart", 0))),
        stop_(seconds(take.number("LocalStop", 0))),
        trimmed_(trimmed && stop_ > start_) {}

  /// Returns whether the layer keys something that an earlier one did. That is left out.
  bool read_layer(const Object& layer) {
    bool overlaps = false;
    for (const Object* group : layer.parts_of("AnimationCurveNode")) {
      allowance_.spend(group->owners.size() + 1, group->parts.size() + 1);
      for (const auto& [target, property] : group->owners) {
        for (const auto& [keys, axis] : group->parts) {
          Curve<float>* const curve =
              keys->is("AnimationCurve") ? curve_for(*target, property, axis) : nullptr;
          if (curve == nullptr) continue;
          overlaps = overlaps || !curve->times.empty();
          if (curve->times.empty())
            *curve =
                read_curve(*keys, scene_.document.ticks_per_second(), {start_, stop_}, allowance_);
        }
      }
    }
    return overlaps;
  }

  void add_joint_tracks(const Skeleton& skeleton, Animation& animation) {
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      allowance_.spend(1);
      const Node& node = scene_.nodes.of_joint[joint];
      const auto curves = nodes_.find(&node.object());
      if (curves != nodes_.end())
        animation.joints.push_back(joint_track(joint, node, curves->second));
    }
  }

  void add_morph_tracks(const DrivenTargets& driven, Animation& animation) {
    for (const auto& keyed_channel : percents_) {
      const Curve<float>& percent = keyed_channel.second;
      const auto [first, end] = driven.equal_range(keyed_channel.first);
      for (auto entry = first; entry != end; ++entry) {
        const DrivenTarget& shape = entry->second;
        const auto bends = [&](float /*from*/, float /*to*/) { return shape.is_one_of_several; };
        const auto weight_at = [&](float time) {
          return sample(shape.weight_by_percent, sample(percent, time));
        };
        animation.morphs.push_back(
            {shape.mesh, shape.target,
             keyed<float>(within_take(filled(percent.times, bends, allowance_)), weight_at)});
      }
    }
    std::ranges::sort(animation.morphs, {},
                      [](const MorphTrack& track) { return std::pair(track.mesh, track.target); });
  }

 private:
  [[nodiscard]] float seconds(double ticks) const {
    return static_cast<float>(ticks / scene_.document.ticks_per_second());
  }

  Curve<float>* curve_for(const Object& target, std::string_view property, std::string_view axis) {
    if (property == "DeformPercent") return &percents_[&target];
    if (!target.is("Model") || (axis != "d|X" && axis != "d|Y" && axis != "d|Z")) return nullptr;
    const int index = axis.back() - 'X';
    if (property == "Lcl Translation") return &nodes_[&target].translation[index];
    if (property == "Lcl Rotation") return &nodes_[&target].rotation[index];
    return property == "Lcl Scaling" ? &nodes_[&target].scaling[index] : nullptr;
  }

  Times within_take(Times times) {
    if (trimmed_ && !times.empty() && (times.front() < start_ || times.back() > stop_)) {
      std::erase_if(times, [&](float time) { return time <= start_ || time >= stop_; });
      merge_into(times, {start_, stop_});
    }
    allowance_.spend(times.size(), 5);
    return times;
  }

  JointTrack joint_track(int joint, const Node& node, const NodeCurves& curves) {
    const Channels& rest = node.rest();
    const auto degrees_at = [&](float time) {
      return value_at(curves.rotation, time, rest.rotation);
    };
    const auto scaling_at = [&](float time) {
      return value_at(curves.scaling, time, rest.scaling);
    };

    Times moves = times_of(curves.translation);
    Times scales = times_of(curves.scaling);
    const Times turns = filled(
        times_of(curves.rotation),
        [&](float from, float to) {
          const Vec3 turn = degrees_at(to) - degrees_at(from);
          return node.has_pivots() ? turn != Vec3(0) : strays_from_slerp(turn);
        },
        allowance_);
    if (node.has_pivots()) {
      merge_into(moves, turns);
      merge_into(moves, scales);
    }

    const auto position_at = [&](float time) {
      const Vec3 translation = value_at(curves.translation, time, rest.translation);
      return node.has_pivots() ? node.position({translation, degrees_at(time), scaling_at(time)})
                               : node.position({translation});
    };
    return {joint, keyed<Vec3>(within_take(std::move(moves)), position_at),
            keyed<Quat>(within_take(turns),
                        [&](float time) { return node.rotation(degrees_at(time)); }),
            keyed<Vec3>(within_take(std::move(scales)), scaling_at)};
  }

  const Scene& scene_;
  Allowance& allowance_;
  float start_;
  float stop_;
  bool trimmed_;
  std::map<const Object*, NodeCurves> nodes_;
  std::map<const Object*, Curve<float>> percents_;
};

}  // namespace

void read_takes(const Scene& scene, const DrivenTargets& driven, Allowance& allowance, Model& model,
                Warnings& warnings) {
  const auto is_take = [](const Object& object) { return object.is("AnimationStack"); };
  const bool several = std::ranges::count_if(scene.document.objects(), is_take) > 1;
  for (const Object& take : scene.document.objects()) {
    if (!is_take(take)) continue;
    TakeReader reader(scene, take, several, allowance);
    for (const Object* layer : take.parts_of("AnimationLayer")) {
      if (!reader.read_layer(*layer)) continue;
      warnings.push_back(
          fmt::format("{}: layer {} of take {} is not blended in; bake the layers when exporting",
                      model.name, quote(layer->name), quote(take.name)));
    }
    Animation animation{std::string(take.name)};
    reader.add_joint_tracks(model.skeleton, animation);
    reader.add_morph_tracks(driven, animation);
    if (!animation.joints.empty() || !animation.morphs.empty())
      model.animations.push_back(std::move(animation));
  }
}

}  // namespace limber::fbx
