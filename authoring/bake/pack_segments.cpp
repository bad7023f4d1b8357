#include "authoring/bake/pack_segments.h"

#include <map>

#include "authoring/bake/blend_space.h"
#include "authoring/bake/facing.h"
#include "authoring/bake/root_motion.h"

namespace limber {
namespace {

constexpr float kMinStanceYaw = 0.4F;
constexpr float kChestYawTolerance = 0.05F;
// More than any difference of stance costs, so a turn plays only for its yaw.
constexpr float kTurnBias = 4;
constexpr int kOnsetFrameCount = 20;
constexpr int kBackward = kTravelDirections / 2;
constexpr int kStandingFrameCount = 60;

Capture make_capture(const AnalyzedClip& clip, Loop loop) {
  const int frame_count = loop.world.frames();
  Capture capture{{.take = clip.report.take,
                   .take_frame = clip.span.first,
                   .frames = frame_count,
                   .entries = frame_count - 1,
                   .tags = clip.tags,
                   .bias = clip.use->bias,
                   .loops = true}};
  for (int frame = 0; frame < frame_count; ++frame) {
    const Vec3 position = loop.velocity * (static_cast<float>(frame) / kFrameRate);
    transform_pose({position}, loop.world[frame]);
    capture.roots.push_back({position});
  }
  capture.velocities.assign(frame_count, {loop.velocity.x, loop.velocity.z, 0});
  capture.edited = std::move(loop.world);
  return capture;
}

// The runtime steers toward the middle of a sector, so a cycle is turned to travel exactly there.
// Then its chest is twisted to the facing, which many strafes and idles leave.
void square_loop(const Rig& rig, const Legs& legs, bool is_side_on, Loop& loop) {
  const float direction = yaw_of(loop.velocity);
  const float snap =
      loop.velocity == Vec3(0) ? 0 : wrap_angle(get_sector_yaw(find_sector(direction)) - direction);
  rotate_loop(snap, loop);
  const float chest_yaw = is_side_on ? snap : measure_chest_yaw(rig, legs, loop);
  const float excess = chest_yaw - std::clamp(chest_yaw, -kChestYawTolerance, kChestYawTolerance);
  if (excess != 0) twist_chest(rig, -excess, loop);
}

// Of a loop of several strides, the first from one mid-stance to the next.
std::optional<GaitCycle> extract_cycle(const Rig& rig, const Legs& legs, const AnalyzedClip& clip,
                                       int source) {
  if (!clip.loop || !clip.stride) return {};
  const Loop& loop = *clip.loop;
  const Stride& stride = *clip.stride;
  if (stride.stride_count == 1) return make_gait_cycle(rig, legs, loop, stride, source);
  const auto first = static_cast<int>(stride.stances[0].middle * static_cast<float>(loop.period()));
  Clip local(loop.world.joints(), 0, kFrameRate);
  for (int frame = 0; frame <= loop.period() / stride.stride_count; ++frame)
    local.append(to_local(rig.skeleton, loop.world[(first + frame) % loop.period()]));
  std::optional<Loop> single = close_loop(rig, legs, std::move(local), true);
  if (!single) return {};
  single->velocity = loop.velocity;
  const std::optional<Stride> single_stride = measure_stride(legs, *single);
  if (!single_stride || single_stride->stride_count != 1) return {};
  return make_gait_cycle(rig, legs, *single, *single_stride, source);
}

bool lacks_opposite_turn(const AnalyzedClip& clip, std::span<AnalyzedClip* const> clips) {
  return std::abs(clip.report.yaw) > kMinTurnYaw &&
         std::ranges::none_of(clips, [&](const AnalyzedClip* other) {
           return other->is_used() && other->report.clip_class == clip.report.clip_class &&
                  std::abs(other->report.yaw + clip.report.yaw) < kPi / 4;
         });
}

class PackBuilder {
 public:
  PackBuilder(const Rig& rig, const Legs& legs) : rig_(rig), legs_(legs) {}

  void add_clip(const AnalyzedClip& clip, const Loop& loop) {
    const bool is_idle = loop.velocity == Vec3(0);
    const std::optional<GaitCycle> cycle =
        is_idle ? std::nullopt
                : extract_cycle(rig_, legs_, clip, static_cast<int>(sources_.size()));
    if (is_idle) standing_.assign(loop.world[0].begin(), loop.world[0].end());
    if (cycle) {
      cycles_[find_sector(yaw_of(loop.velocity))].push_back(*cycle);
      sources_.push_back(&clip);
    }
    // Several strides differ from each other, which a blend space of one would lose.
    if (!cycle || clip.stride->stride_count > 1) {
      captures_.push_back(make_loop_capture(legs_, clip));
      captures_.back().segment.mirrors = false;
    }
  }

  std::vector<Capture> finish(bool has_idle) {
    if (cycles_.empty()) return std::move(captures_);
    const auto get_slowest = [](const std::vector<GaitCycle>& cycles) -> const GaitCycle& {
      return *std::ranges::min_element(cycles, {}, &GaitCycle::get_speed);
    };
    const GaitCycle& slowest = get_slowest(cycles_.begin()->second);
    if (standing_.empty()) standing_ = make_standing_pose(rig_, legs_, slowest);
    if (!has_idle) add_standing_loop(*sources_[slowest.source]);
    for (const auto& [sector, cycles] : cycles_)
      add_blend_space(sector, cycles, SegmentOrigin::kBlended);
    const auto is_backward = [](const auto& entry) {
      return std::abs(entry.first - kBackward) <= 1;
    };
    if (cycles_.contains(0) && legs_.legs.size() == 2 && std::ranges::none_of(cycles_, is_backward))
      add_blend_space(kBackward, {reverse_cycle(slowest)}, SegmentOrigin::kReversed);
    return std::move(captures_);
  }

 private:
  void add_standing_loop(const AnalyzedClip& source) {
    Loop loop{Clip(rig_.skeleton.size(), 0, kFrameRate)};
    for (int frame = 0; frame <= kStandingFrameCount; ++frame) loop.world.append(standing_);
    Capture& capture = captures_.emplace_back(make_capture(source, std::move(loop)));
    capture.segment.origin = SegmentOrigin::kBlended;
    find_contacts(legs_, capture);
  }

  // Mirroring would move a weapon to the other hand, so it only supplies a missing direction.
  [[nodiscard]] bool needs_mirroring(int sector) const {
    return sector % kBackward != 0 && rig_.humanoid.bones.has(Bone::kHips) &&
           std::ranges::none_of(cycles_, [&](const auto& entry) {
             return std::abs(entry.first - (kTravelDirections - sector)) <= 1;
           });
  }

  void add_blend_space(int sector, const std::vector<GaitCycle>& cycles, SegmentOrigin origin) {
    for (BlendSample& sample : sample_blend_space(rig_, legs_, cycles, standing_)) {
      const AnalyzedClip& source = *sources_[sample.source];
      const bool is_own_speed =
          origin == SegmentOrigin::kBlended &&
          std::ranges::any_of(cycles, [&](const GaitCycle& cycle) {
            return std::abs(glm::length(sample.cycle.loop.velocity) - cycle.get_speed()) < 1e-3F;
          });
      if (is_own_speed && source.stride->stride_count > 1) continue;
      Capture& capture = captures_.emplace_back(make_capture(source, std::move(sample.cycle.loop)));
      capture.contacts = std::move(sample.cycle.contacts);
      capture.segment.mirrors = source.use->mirror && needs_mirroring(sector);
      capture.segment.origin = is_own_speed ? SegmentOrigin::kTake : origin;
    }
  }

  const Rig& rig_;
  const Legs& legs_;
  std::map<int, std::vector<GaitCycle>> cycles_;  // By sector.
  std::vector<const AnalyzedClip*> sources_;
  Pose standing_;
  std::vector<Capture> captures_;
};

}  // namespace

Capture make_loop_capture(const Legs& legs, const AnalyzedClip& clip) {
  Capture capture = make_capture(clip, clip.loop.value_or(Loop()));
  find_contacts(legs, capture);
  return capture;
}

float measure_stance_yaw(const Rig& rig, const Legs& legs, std::span<AnalyzedClip* const> clips) {
  float yaw = 0;
  float min_speed = std::numeric_limits<float>::max();
  for (const AnalyzedClip* clip : clips) {
    const ClipReport& report = clip->report;
    if (!clip->is_used() || !clip->loop || !clip->stride || find_sector(report.direction) != 0 ||
        report.speed >= min_speed)
      continue;
    min_speed = report.speed;
    yaw = measure_chest_yaw(rig, legs, *clip->loop);
  }
  return std::abs(yaw) > kMinStanceYaw ? yaw : 0;
}

void adapt_transition(const Legs& legs, const AnalyzedClip& clip,
                      std::span<AnalyzedClip* const> clips, Capture& capture) {
  Segment& segment = capture.segment;
  segment.mirrors = segment.mirrors && lacks_opposite_turn(clip, clips);
  if (clip.report.clip_class == ClipClass::kIdle || segment.loops) return;
  if (clip.report.clip_class == ClipClass::kTurn) segment.bias += kTurnBias;
  const auto is_still_between = [&](int from, int to, float tolerance) {
    return std::abs(capture.roots[to].yaw - capture.roots[from].yaw) < tolerance * kMinTurnYaw &&
           glm::distance(capture.roots[to].position, capture.roots[from].position) <
               tolerance * 0.2F * get_rig_size(legs);
  };
  while (segment.entries > 1 && is_still_between(segment.entries - 1, segment.frames - 1, 1))
    --segment.entries;
  int onset = 0;
  while (onset + 1 < segment.entries && onset + kOnsetFrameCount < segment.frames &&
         is_still_between(onset, onset + kOnsetFrameCount, 0.3F)) {
    ++onset;
  }
  segment.take_frame += onset;
  segment.frames -= onset;
  segment.entries -= onset;
  const auto drop_onset = [&](auto& values) {
    values.erase(values.begin(), values.begin() + onset);
  };
  drop_onset(capture.roots);
  drop_onset(capture.velocities);
  drop_onset(capture.contacts);
}

std::vector<Capture> make_pack_captures(const Rig& rig, const Legs& legs,
                                        std::span<AnalyzedClip* const> clips, float stance_yaw) {
  PackBuilder builder(rig, legs);
  bool has_idle = false;
  for (AnalyzedClip* clip : clips) {
    if (!clip->is_used()) continue;
    has_idle = has_idle || clip->report.clip_class == ClipClass::kIdle;
    if (!clip->loop) continue;
    square_loop(rig, legs, stance_yaw != 0, *clip->loop);
    builder.add_clip(*clip, *clip->loop);
  }
  return builder.finish(has_idle);
}

}  // namespace limber
