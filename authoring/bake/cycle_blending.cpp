#include "authoring/bake/cycle_blending.h"

#include <functional>

#include "runtime/core/smoothing.h"

namespace limber {
namespace {

constexpr float kMinStrideScale = 0.35F;
constexpr float kMaxStrideScale = 1.25F;
constexpr float kMaxSidewaysStrideScale = 1.1F;  // A longer side-step would cross the legs.
constexpr float kMaxStanceLength = 1.02F;        // In legs; a longer one needs a crouch.
constexpr float kSlipFadeFrames = 3;

float get_mean_duty_factor(const GaitCycle& cycle) {
  float sum = 0;
  for (const StancePhase& stance : cycle.stances) sum += stance.duty_factor;
  return sum / static_cast<float>(cycle.stances.size());
}

// Maps a phase from mid-stance so that a stance of `duty_factor` becomes one of
// `source_duty_factor`. The swing is a cubic, so that the foot's velocity stays continuous.
float warp_phase(float phase, float duty_factor, float source_duty_factor) {
  const float slope = source_duty_factor / duty_factor;
  if (std::abs(phase) <= duty_factor / 2) return phase * slope;
  const float t = glm::fract(phase - duty_factor / 2) / (1 - duty_factor);
  const float tangent = std::min(slope * (1 - duty_factor) / (1 - source_duty_factor), 2.5F);
  const float progress = t * t * (3 - 2 * t) + tangent * t * (1 - t) * (1 - 2 * t);
  return source_duty_factor / 2 + progress * (1 - source_duty_factor);
}

void sample_phase(const Clip& clip, float phase, PoseSpan pose) {
  clip.sample(glm::fract(phase) * clip.duration(), pose);
}

// How far the body must come down for the leg to reach `target`, up to `max_drop`.
float measure_drop(const Leg& leg, PoseView world, const Vec3& target, float max_drop) {
  const Vec3 hip = world[leg.limb.upper].position;
  const float max_span =
      std::max(glm::distance(hip, world[leg.limb.end].position), kMaxLegExtension * leg.length);
  const float height_squared = max_span * max_span - length_squared(flat(target - hip));
  return std::clamp(hip.y - target.y - std::sqrt(std::max(height_squared, 0.F)), 0.F, max_drop);
}

class CycleBlender {
 public:
  CycleBlender(const Rig& rig, const Legs& legs, const GaitCycle& from, const GaitCycle& to,
               float weight, float speed)
      : rig_(rig), legs_(legs), sources_{&from, &to}, weight_(weight) {
    velocity_ = direction_or(from.velocity, kForward) * speed;
    for (int leg = 0; leg < get_leg_count(); ++leg) {
      const float offset = get_phase_offset(from, leg);
      stances_.push_back(
          {offset + weight * wrap_phase(get_phase_offset(to, leg) - offset),
           std::min(glm::mix(from.stances[leg].duty_factor, to.stances[leg].duty_factor, weight),
                    0.9F)});
    }
    choose_stride(speed);
  }

  BlendedCycle blend() {
    world_ = Clip(rig_.skeleton.size(), period_ + 1, kFrameRate);
    ankles_ = Clip(get_leg_count(), period_, kFrameRate);
    for (int frame = 0; frame < period_; ++frame) blend_frame(frame);
    std::vector<Contacts> contacts(period_ + 1);
    for (int leg = 0; leg < get_leg_count(); ++leg) {
      scale_stride(leg);
      plant_foot(leg);
      for (int frame = 0; frame <= period_; ++frame) {
        if (is_planted(leg, static_cast<float>(frame)))
          contacts[frame] |= get_sole_contacts(legs_.legs[leg], leg, ankles_[frame % period_][leg]);
      }
    }
    solve_legs();
    std::ranges::copy(world_[0], world_[period_].begin());
    return {{std::move(world_), velocity_}, std::move(contacts)};
  }

 private:
  [[nodiscard]] int get_leg_count() const { return static_cast<int>(legs_.legs.size()); }
  [[nodiscard]] float get_leg_phase(int leg, float frame) const {
    return wrap_phase(frame / static_cast<float>(period_) - stances_[leg].middle);
  }
  [[nodiscard]] bool is_planted(int leg, float frame) const {
    return std::abs(get_leg_phase(leg, frame)) <= stances_[leg].duty_factor / 2;
  }
  template <class Measure>
  [[nodiscard]] float mix_sources(const Measure& measure) const {
    return glm::mix(measure(*sources_[0]), measure(*sources_[1]), weight_);
  }

  // People share a change of speed about equally between stride length and cadence.
  void choose_stride(float speed) {
    const float stance_length = mix_sources([](const GaitCycle& cycle) {
      return cycle.get_speed() * cycle.get_duration() * get_mean_duty_factor(cycle);
    });
    const float stride_length = stance_length / mix_sources(get_mean_duty_factor);
    const float duration = mix_sources(std::mem_fn(&GaitCycle::get_duration));
    const bool is_sideways = std::abs(velocity_.x) > 0.8F * speed;
    const float max_scale = std::clamp(kMaxStanceLength * legs_.legs[0].length / stance_length, 1.F,
                                       is_sideways ? kMaxSidewaysStrideScale : kMaxStrideScale);
    const float speed_ratio = speed * duration / stride_length;
    // A slow cycle gets no slower; its steps get shorter.
    const float exponent = speed_ratio < 1 && duration > 1.2F ? 0.85F : 0.5F;
    const float scale = std::clamp(std::pow(speed_ratio, exponent), kMinStrideScale, max_scale);
    period_ = std::max(Motion::kShortestSegment,
                       static_cast<int>(std::lround(stride_length * scale / speed * kFrameRate)));
    stride_scale_ = speed * static_cast<float>(period_) / kFrameRate / stride_length;
  }

  void blend_frame(int frame) {
    const Skeleton& skeleton = rig_.skeleton;
    std::array<Pose, 2> poses;
    std::array<Pose, 2> ankles;
    Pose leg_pose(skeleton.size());
    Pose leg_ankles(get_leg_count());
    for (int index = 0; index < 2; ++index) {
      const GaitCycle& source = *sources_[index];
      poses[index].resize(skeleton.size());
      sample_phase(
          source.local,
          static_cast<float>(frame) / static_cast<float>(period_) + source.stances[0].middle,
          poses[index]);
      for (int leg = 0; leg < get_leg_count(); ++leg) {
        const float phase =
            source.stances[leg].middle +
            warp_phase(get_leg_phase(leg, static_cast<float>(frame)), stances_[leg].duty_factor,
                       std::min(source.stances[leg].duty_factor, 0.9F));
        sample_phase(source.local, phase, leg_pose);
        const int upper = legs_.legs[leg].limb.upper;
        for (int joint = upper; joint < skeleton.size(); ++joint) {
          if (skeleton.is_within(joint, upper)) poses[index][joint] = leg_pose[joint];
        }
        sample_phase(source.ankles, phase, leg_ankles);
        ankles[index].push_back(leg_ankles[leg]);
      }
    }
    limber::blend(poses[0], poses[1], weight_, poses[0]);
    to_world(skeleton, poses[0], world_[frame]);
    limber::blend(ankles[0], ankles[1], weight_, ankles_[frame]);
  }

  // Scales the foot's path about its mid-stance. A shorter step is also a lower and flatter one.
  void scale_stride(int leg_index) {
    const Leg& leg = legs_.legs[leg_index];
    const int middle =
        static_cast<int>(glm::fract(stances_[leg_index].middle) * static_cast<float>(period_)) %
        period_;
    const Transform center = ankles_[middle][leg_index];
    const Vec3 direction = glm::normalize(velocity_);
    const float lift_scale = std::min(1.F, 0.3F + 0.7F * stride_scale_);
    for (int frame = 0; frame < period_; ++frame) {
      Transform& ankle = ankles_[frame][leg_index];
      const float sole_height = std::max(get_sole_height(leg, ankle), 0.F) * lift_scale;
      ankle.position +=
          direction * (glm::dot(ankle.position - center.position, direction) * (stride_scale_ - 1));
      ankle.rotation = nlerp(center.rotation, ankle.rotation, lift_scale);
      ankle.position.y += sole_height - get_sole_height(leg, ankle);
    }
  }

  // Cancels the contact point's slip during the stance, and makes up for that during the swing.
  void plant_foot(int leg_index) {
    const Leg& leg = legs_.legs[leg_index];
    const float duty_factor = stances_[leg_index].duty_factor;
    const float swing_frames = (1 - duty_factor) * static_cast<float>(period_);
    std::vector<Vec3> steps(period_);
    std::vector<float> swing_weights(period_);
    Vec3 drift(0);
    float weight_sum = 0;
    for (int frame = 0; frame < period_; ++frame) {
      const Vec3 slip =
          velocity_ / kFrameRate + get_contact_slip(leg, ankles_[frame][leg_index],
                                                    ankles_[(frame + 1) % period_][leg_index]);
      const float frames_from_stance =
          (std::abs(get_leg_phase(leg_index, static_cast<float>(frame) + 0.5F)) - duty_factor / 2) *
          static_cast<float>(period_);
      const float lock_weight =
          1 - glm::smoothstep(0.F, std::min(kSlipFadeFrames, swing_frames / 4), frames_from_stance);
      steps[frame] = -slip * lock_weight;
      swing_weights[frame] = glm::smoothstep(0.F, swing_frames / 2, frames_from_stance);
      drift += steps[frame];
      weight_sum += swing_weights[frame];
    }
    std::vector<Vec3> offsets(period_, Vec3(0));
    for (int frame = 1; frame < period_; ++frame) {
      offsets[frame] = offsets[frame - 1] + steps[frame - 1] -
                       drift * (swing_weights[frame - 1] / std::max(weight_sum, 1e-6F));
    }
    Vec3 mean(0);
    float planted_count = 0;
    for (int frame = 0; frame < period_; ++frame) {
      if (!is_planted(leg_index, static_cast<float>(frame))) continue;
      ++planted_count;
      mean += (offsets[frame] - mean) / planted_count;
    }
    for (int frame = 0; frame < period_; ++frame)
      ankles_[frame][leg_index].position += offsets[frame] - mean;
  }

  void solve_legs() {
    std::vector<float> drops(period_ + 1);
    for (int frame = 0; frame < period_; ++frame) {
      for (int index = 0; index < get_leg_count(); ++index) {
        if (!is_planted(index, static_cast<float>(frame))) continue;
        const Leg& leg = legs_.legs[index];
        drops[frame] = std::max(
            drops[frame],
            measure_drop(leg, world_[frame], ankles_[frame][index].position, 0.15F * leg.length));
      }
    }
    // Dilating before smoothing keeps the smooth curve below the need.
    const int radius = std::max(2, period_ / 12);
    std::vector<float> dilated(period_ + 1);
    for (int frame = 0; frame <= period_; ++frame) {
      for (int offset = -radius; offset <= radius; ++offset)
        dilated[frame] = std::max(dilated[frame], drops[(frame + offset + period_) % period_]);
    }
    drops = smoothed(dilated, radius + radius / 2, Ends::kLooped);
    for (int frame = 0; frame < period_; ++frame) {
      transform_pose({-kUp * drops[frame]}, world_[frame]);
      for (int index = 0; index < get_leg_count(); ++index)
        solve_leg(rig_, legs_.legs[index], ankles_[frame][index], world_[frame]);
    }
  }

  const Rig& rig_;
  const Legs& legs_;
  std::array<const GaitCycle*, 2> sources_;
  float weight_;
  Vec3 velocity_{0};
  std::vector<StancePhase> stances_;  // The first leg's mid-stance is at phase 0.
  int period_ = 0;
  float stride_scale_ = 1;
  Clip world_;
  Clip ankles_;
};

}  // namespace

BlendedCycle blend_cycles(const Rig& rig, const Legs& legs, const GaitCycle& from,
                          const GaitCycle& to, float weight, float speed) {
  return CycleBlender(rig, legs, from, to, weight, speed).blend();
}

}  // namespace limber
