#include "authoring/bake/clip_analysis.h"

#include <fmt/core.h>

#include <numeric>

#include "authoring/bake/facing.h"
#include "authoring/bake/in_place.h"
#include "authoring/bake/root_motion.h"

namespace limber {
namespace {

// Lengths and speeds are for an ordinary leg.
constexpr float kMaxNamedCycleSeconds = 1.6F;
constexpr float kMaxLoopSeconds = 60;
constexpr float kMaxDirectionSnap = 0.23F;
constexpr float kMaxIdleFootExtent = 0.08F;
constexpr float kMaxIdleGestureSpeed = 0.25F;
constexpr float kMaxFlawedFraction = 0.25F;
constexpr int kEndFrameCount = 10;

class ClipAnalyzer {
 public:
  ClipAnalyzer(const Rig& rig, const Legs& legs, AnalyzedClip& clip)
      : rig_(rig),
        legs_(legs),
        size_(get_rig_size(legs)),
        clip_(clip),
        use_(*clip.use),
        report_(clip.report),
        span_(clip.span) {}

  void analyze(const Clip& take_local) {
    find_flaws();
    report_.is_action = use_.action;
    if (span_.size() < Motion::kShortestSegment) {
      if (!use_.action) exclude("too short");
      return;
    }
    measure_posture();
    if (!use_.action && use_.loop != false) find_loop(take_local);
    if (clip_.loop) classify_loop();
    if (!clip_.loop) {
      restore_ground_motion(rig_, legs_, span_, clip_);
      classify_open_clip();
    }
    report_.loops =
        clip_.loop || (use_.loop == true && !use_.action && !has_flaw(clip_.span, false));
    if (use_.clip_class) report_.clip_class = *use_.clip_class;
    if (use_.action) {
      report_.clip_class = ClipClass::kOther;
    } else if (use_.clip_class == ClipClass::kOther) {
      exclude("its class is set to other");
    } else if (!clip_.is_requested() && use_.tags.empty()) {
      exclude_if_not_locomotion();
    }
  }

 private:
  [[nodiscard]] const Clip& get_world() const { return clip_.get_world(); }
  [[nodiscard]] float get_duration() const {
    return static_cast<float>(span_.size() - 1) / kFrameRate;
  }
  [[nodiscard]] Vec3 get_position(int frame, int joint) const {
    return flat(get_world()[frame][joint].position);
  }
  [[nodiscard]] float measure_extent(int joint) const {
    return limber::measure_extent(get_world(), span_, joint) / size_;
  }

  [[nodiscard]] bool has_flaw(FrameSpan span, bool is_glitch_only) const {
    return std::any_of(
        clip_.flaws.begin() + span.first, clip_.flaws.begin() + span.end,
        [&](Flaw flaw) { return is_glitch_only ? flaw == Flaw::kGlitch : flaw != Flaw::kNone; });
  }

  void exclude(std::string reason) {
    report_.clip_class = ClipClass::kOther;
    report_.exclusion_reason = std::move(reason);
  }

  // Also moves the span's ends past any calibration pose, which would hide a loop.
  void find_flaws() {
    clip_.flaws = use_.screen ? screen(rig_, legs_, get_world(), use_.action || !use_.tags.empty())
                              : std::vector<Flaw>(get_world().frames());
    // An action in pieces is no action: the user's choice of frames stands.
    if (use_.action)
      std::fill(clip_.flaws.begin() + span_.first, clip_.flaws.begin() + span_.end, Flaw::kNone);
    FrameSpan trimmed = span_;
    while (trimmed.size() > 0 && clip_.flaws[trimmed.first] == Flaw::kTPose) ++trimmed.first;
    while (trimmed.size() > 0 && clip_.flaws[trimmed.end - 1] == Flaw::kTPose) --trimmed.end;
    if (trimmed.size() >= Motion::kShortestSegment) span_ = trimmed;
  }

  void measure_posture() {
    const float standing_height =
        to_world(rig_.skeleton, rig_.humanoid.reference)[legs_.body].position.y;
    const auto frame_count = static_cast<float>(span_.size() - 1);
    for (int frame = span_.first + 1; frame < span_.end; ++frame) {
      const PoseView from = get_world()[frame - 1];
      const PoseView to = get_world()[frame];
      clip_.crouch_depth += (standing_height - to[legs_.body].position.y) / size_ / frame_count;
      float step = 0;
      for (const Bone bone : {Bone::kHead, Bone::kLeftHand, Bone::kRightHand}) {
        const int joint = rig_.humanoid.bones[bone];
        if (joint == kNoJoint) continue;
        step = std::max(step, glm::distance(relative_to(from[legs_.body], from[joint]).position,
                                            relative_to(to[legs_.body], to[joint]).position));
      }
      clip_.gesture_speed += step * kFrameRate / size_ / frame_count;
    }
  }

  void find_loop(const Clip& take_local) {
    if (get_duration() > kMaxLoopSeconds) return;
    const double step = take_local.rate() / kFrameRate;
    FrameSpan frames = report_.frames;
    if (span_.first > clip_.span.first)
      frames.first = static_cast<int>((span_.first - 2) * step) + 1;
    if (span_.end < clip_.span.end)
      frames.end = static_cast<int>(std::ceil((span_.end + 1) * step));
    frames = {std::max(frames.first, report_.frames.first),
              std::min(frames.end, report_.frames.end)};
    // A short gait on the spot is a cycle, even where its author left the seam to the engine.
    const ClipName& name = clip_.name;
    const bool is_named_cycle =
        name.is_gait && name.is_locomotion() && !name.is_turn && !name.is_start && !name.is_stop &&
        get_duration() < kMaxNamedCycleSeconds && measure_extent(legs_.body) < kMaxInPlaceExtent;
    const bool is_forced =
        use_.loop == true || use_.clip_class == ClipClass::kCycle || is_named_cycle;
    // A loop is used whole, so a flawed clip stays open to be screened. In a short one only a
    // glitch counts.
    if (!is_forced && has_flaw(span_, get_duration() < 2 * kMaxNamedCycleSeconds)) return;
    if (frames.size() > 0)
      clip_.loop = close_loop(rig_, legs_, slice_clip(take_local, frames), is_forced);
  }

  [[nodiscard]] bool are_feet_still() const {
    return std::ranges::all_of(legs_.legs, [&](const Leg& leg) {
      return measure_extent(leg.limb.end) < kMaxIdleFootExtent;
    });
  }

  // Leaves the loop set only for an idle or a cycle.
  void classify_loop() {
    Loop& loop = *clip_.loop;
    const bool travels = glm::length(loop.velocity) > kMinTravelSpeed * size_;
    const bool is_idle =
        use_.clip_class ? use_.clip_class == ClipClass::kIdle
                        : !travels && !use_.speed &&
                              (are_feet_still() ||
                               (clip_.name.is_idle && !clip_.name.is_turn && !clip_.name.is_gait &&
                                measure_extent(legs_.body) < kMaxInPlaceExtent));
    if (is_idle) {
      loop.velocity = Vec3(0);
      align_loop(rig_, legs_, loop);
      report_.clip_class = ClipClass::kIdle;
      return;
    }
    const std::optional<Stride> stride = measure_stride(legs_, loop);
    const bool is_transition = std::abs(use_.yaw.value_or(0)) > kMinTurnYaw ||
                               (clip_.name.is_turn && !travels) || clip_.name.is_start ||
                               clip_.name.is_stop;
    const bool is_cycle = use_.clip_class ? use_.clip_class == ClipClass::kCycle
                                          : (use_.speed && use_.loop == true) ||
                                                (stride && !is_transition && is_gait(*stride));
    if (!is_cycle) return clip_.loop.reset();

    report_.is_in_place = !travels;
    if (!travels) loop.velocity = stride ? stride->velocity : Vec3(0);
    align_loop(rig_, legs_, loop);
    clip_.stride = stride;
    if (stride) {
      for (int frame = 0; frame <= loop.period(); ++frame)
        transform_pose({-kUp * stride->floor_height}, loop.world[frame]);
    }
    report_.clip_class = ClipClass::kCycle;
    report_.speed = use_.speed.value_or(glm::length(loop.velocity));
    // Keyframed feet wander, but an author aims at one of eight directions.
    const float deviation = std::remainder(yaw_of(loop.velocity), kPi / 4);
    const bool snaps = !travels && std::abs(deviation) < kMaxDirectionSnap;
    report_.direction = use_.direction.value_or(yaw_of(loop.velocity) - (snaps ? deviation : 0));
    loop.velocity = yaw_direction(report_.direction) * report_.speed;
  }

  // A lunge or a dodge also ends in the pose that it began with, but does not keep its speed.
  [[nodiscard]] bool is_gait(const Stride& stride) const {
    const Loop& loop = *clip_.loop;
    const float stride_seconds = loop.duration() / static_cast<float>(stride.stride_count);
    if (glm::length(stride.velocity) < kMinTravelSpeed * size_ || stride_seconds > 4) return false;
    float body_extent = 0;
    for (int frame = 0; frame < loop.period(); ++frame) {
      body_extent = std::max(body_extent, glm::length(flat(loop.world[frame][legs_.body].position -
                                                           loop.world[0][legs_.body].position)));
    }
    if (body_extent > kMaxInPlaceExtent * size_) return false;
    if (clip_.name.is_gait || stride.stances.size() != 2) return true;
    const float phase_offset = glm::fract((stride.stances[1].middle - stride.stances[0].middle) *
                                          static_cast<float>(stride.stride_count));
    return std::abs(phase_offset - 0.5F) < 0.15F;
  }

  void classify_open_clip() {
    const std::vector<float> yaws = measure_trunk_yaws(rig_, legs_, get_world(), span_);
    std::vector<float> speeds;
    Vec3 local_travel(0);
    for (int frame = span_.first; frame + kEndFrameCount < span_.end; ++frame) {
      const Vec3 step =
          get_position(frame + kEndFrameCount, legs_.body) - get_position(frame, legs_.body);
      speeds.push_back(glm::length(step) * kFrameRate / kEndFrameCount);
      local_travel += yaw_rotation(-yaws[frame - span_.first + kEndFrameCount / 2]) * step;
    }
    const float max_speed = std::ranges::max(speeds);
    const bool travels = report_.is_in_place ? glm::length(local_travel) >
                                                   kEndFrameCount * kMinRestoredTravel * size_
                                             : measure_extent(legs_.body) >= kMaxInPlaceExtent;
    report_.yaw = yaws.back() - yaws.front();
    if (travels) {
      report_.speed =
          std::accumulate(speeds.begin(), speeds.end(), 0.F) / static_cast<float>(speeds.size());
      report_.direction = yaw_of(local_travel);
    }
    const bool is_short = get_duration() <= kMaxGameClipSeconds;
    const bool starts_still = speeds.front() < 0.35F * max_speed;
    const bool ends_still = speeds.back() < 0.35F * max_speed;
    const auto classify = [&] {
      if (!travels && are_feet_still() && std::abs(report_.yaw) < kMinTurnYaw)
        return ClipClass::kIdle;
      if (!is_short) return ClipClass::kCapture;
      if (clip_.name.is_turn && !clip_.name.is_start && !clip_.name.is_stop)
        return ClipClass::kTurn;
      if (travels && starts_still != ends_still)
        return starts_still ? ClipClass::kStart : ClipClass::kStop;
      if (clip_.name.is_start || clip_.name.is_stop)
        return clip_.name.is_stop ? ClipClass::kStop : ClipClass::kStart;
      if (std::abs(report_.yaw) > kMinTurnYaw) return ClipClass::kTurn;
      if (travels) return ClipClass::kCapture;
      return clip_.name.is_idle ? ClipClass::kIdle : ClipClass::kOther;
    };
    report_.clip_class = classify();
  }

  void exclude_if_not_locomotion() {
    const bool is_long_take =
        get_duration() > kMaxGameClipSeconds && report_.speed > 0 && !clip_.loop;
    if (is_long_take) return;
    if (!clip_.name.action_word.empty())
      return exclude(fmt::format("its name says \"{}\"", clip_.name.action_word));
    for (const Flaw flaw : {Flaw::kTPose, Flaw::kNotUpright, Flaw::kAboveFloor}) {
      // The floor of a cycle is where its feet are.
      if (flaw == Flaw::kAboveFloor && clip_.stride) continue;
      const auto count =
          std::count(clip_.flaws.begin() + span_.first, clip_.flaws.begin() + span_.end, flaw);
      if (static_cast<float>(count) > kMaxFlawedFraction * static_cast<float>(span_.size()))
        return exclude(std::string(name_of(flaw)));
    }
    if (report_.clip_class == ClipClass::kOther) return exclude("it steps without going anywhere");
    if (report_.clip_class == ClipClass::kIdle && !clip_.name.is_idle &&
        clip_.gesture_speed > kMaxIdleGestureSpeed)
      exclude("it gestures on the spot");
  }

  const Rig& rig_;
  const Legs& legs_;
  float size_;
  AnalyzedClip& clip_;
  const TakeUse& use_;
  ClipReport& report_;
  FrameSpan span_;
};

}  // namespace

void analyze_clip(const Rig& rig, const Legs& legs, const Clip& take_local, AnalyzedClip& clip) {
  ClipAnalyzer(rig, legs, clip).analyze(take_local);
}

}  // namespace limber
