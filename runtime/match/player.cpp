#include "runtime/match/player.h"

namespace limber {
namespace {

constexpr int kFramesToLeaveIn = 4;
constexpr int kMaxRealignment = 60;  // Frames: half of the longest stride.
constexpr int kRealignmentStep = 2;
constexpr float kInStepJump = 0.25F;  // Radians of gait phase.

}  // namespace

Player::Player(const Motion& motion, float blend_half_life)
    : motion_(&motion),
      frame_(motion.repertoire.stillest),
      segment_(&motion.segment_of(frame_)),
      inertializer_(motion.poses.layout, blend_half_life),
      stride_guard_(motion) {}

void Player::prefetch() const noexcept {
  motion_->poses.prefetch(frame_, segment_->last() + 1 - frame_.frame());
  inertializer_.prefetch();
}

void Player::make_query(std::span<const Vec2> wanted, SearchPoint& query) const noexcept {
  SearchPoint playing;
  motion_->index.read(frame_, playing);
  motion_->space.make_query(playing, wanted, query);
}

bool Player::is_running_out() const noexcept {
  return !segment_->loops && frame_.frame() + kFramesToLeaveIn >= segment_->last();
}

void Player::search(std::span<const Vec2> wanted, const TagFilter& tags, float margin,
                    float travel_speed, SearchRecord& record) noexcept {
  stride_guard_.set_travel_speed(travel_speed);
  const SearchIndex& index = motion_->index;
  SearchPoint playing;
  index.read(frame_, playing);
  motion_->space.make_query(playing, wanted, record.query);

  const bool must_leave = is_running_out() || !tags.accepts(segment_->tags);
  const float margin_cost =
      std::clamp(margin * motion_->space.unit * motion_->space.unit, 0.F, 1e9F);
  const int before = std::min(kSurroundings, frame_.frame() - segment_->first);
  const int after = std::min(kSurroundings, segment_->last() - frame_.frame());
  record.excluded = {frame_ + -before, frame_ + after};
  record.playing = frame_;
  record.tags = tags;
  Cost cost = index.cost(playing, record.query);
  record.to_beat = must_leave ? kAnyCost : cost - static_cast<Cost>(margin_cost);
  record.match = find_nearest(index, record.query, {record.to_beat, tags, {&record.excluded, 1}});
  // A motion may be so short that it has nothing but the surroundings.
  if (must_leave && !record.match.frame.exists())
    record.match = find_nearest(index, record.query, {kAnyCost, tags});
  if (record.match.frame.exists()) {
    if (transition_in_step(record.match.frame, must_leave).exists()) cost = record.match.cost;
  }
  last_cost_ = static_cast<float>(cost) / (motion_->space.unit * motion_->space.unit);
}

void Player::sample_moment(const Segment& segment, FrameId frame,
                           Inertializer::Moment& moment) const noexcept {
  const auto sample_at = [&](FrameId at, PackedPose& pose) {
    const int beyond = std::max(0, at.frame() - segment.last());
    if (beyond == 0 && segment.loops && at.frame() == segment.last())
      at = at + (1 - segment.frames);
    motion_->poses.sample(at + -beyond, at.frame() < segment.last() ? phase_ : 0, pose);
  };
  sample_at(frame, moment.now);
  sample_at(frame + 1, moment.next);
}

FrameId Player::transition_in_step(FrameId frame, bool is_forced) noexcept {
  motion_->poses.prefetch(frame, 2);
  const Segment& segment = motion_->segment_of(frame);
  Inertializer::Moment from;
  Inertializer::Moment to;
  sample_moment(*segment_, frame_, from);
  const auto measure_jump = [&](FrameId candidate) {
    sample_moment(segment, candidate, to);
    return stride_guard_.measure_jump(from, to);
  };
  float jump = measure_jump(frame);
  if (!is_forced && stride_guard_.loses_pace(from, to)) return {};
  if (!stride_guard_.allows(jump)) {
    // Every frame of a loop has the same trajectory, so its phase can be chosen freely.
    if (!segment.loops && !is_forced) return {};
    const int matched = frame.frame() - segment.first;
    for (int distance = kRealignmentStep; distance <= kMaxRealignment && jump > kInStepJump;
         distance += kRealignmentStep) {
      for (int index : {matched + distance, matched - distance}) {
        if (segment.loops) index = (index % segment.entries + segment.entries) % segment.entries;
        if (index < 0 || index >= segment.entries) continue;
        const FrameId candidate = FrameId::of(segment.first + index, frame.mirrored());
        const float candidate_jump = measure_jump(candidate);
        if (candidate_jump >= jump) continue;
        jump = candidate_jump;
        frame = candidate;
      }
    }
    if (!is_forced && (&segment == segment_ || !stride_guard_.allows(jump))) return {};
    sample_moment(segment, frame, to);
  }
  stride_guard_.charge(jump);
  frame_ = frame;
  segment_ = &segment;
  inertializer_.cut(from, to);
  return frame;
}

void Player::cut_to(FrameId frame) noexcept {
  Inertializer::Moment from;
  Inertializer::Moment to;
  sample_moment(*segment_, frame_, from);
  frame_ = frame;
  segment_ = &motion_->segment_of(frame);
  sample_moment(*segment_, frame_, to);
  inertializer_.cut(from, to);
}

// A loop's ends seldom meet exactly, so the gap in pose is blended away. They share a velocity.
void Player::wrap_loop() noexcept {
  Inertializer::Moment from;
  Inertializer::Moment to;
  for (PackedPose* pose : {&from.now, &from.next}) motion_->poses.sample(frame_, 0, *pose);
  frame_ = frame_ + (1 - segment_->frames);
  for (PackedPose* pose : {&to.now, &to.next}) motion_->poses.sample(frame_, 0, *pose);
  inertializer_.cut(from, to);
}

void Player::advance(float dt, float speed) noexcept {
  float frames = phase_ + dt * speed * kFrameRate;
  while (frames >= 1 && frame_.frame() < segment_->last()) {
    frames -= 1;
    frame_ = frame_ + 1;
    if (segment_->loops && frame_.frame() == segment_->last()) {
      wrap_loop();
    }
  }
  phase_ = frame_.frame() < segment_->last() ? frames : 0;
  inertializer_.advance(dt);
  stride_guard_.advance(dt * std::min(speed, 1.F));
}

void Player::sample(PackedPose& pose) const noexcept {
  motion_->poses.sample(frame_, phase_, pose);
  inertializer_.apply(pose);
}

}  // namespace limber
