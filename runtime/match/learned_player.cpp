#include "runtime/match/learned_player.h"

#include <limits>
#include <utility>

namespace limber {
namespace {

constexpr float kStandingSpeed = 0.05F;  // Metres a second.
constexpr float kStandingTurn = 0.05F;   // Radians a second.

using Runs = std::array<Network::Run, LearnedPlayer::kMostTogether>;
using Players = std::array<LearnedPlayer*, LearnedPlayer::kMostTogether>;

}  // namespace

LearnedPlayer::LearnedPlayer(const Motion& motion, float blend_half_life)
    : motion_(&motion),
      networks_(&*motion.networks),
      vector_(motion.poses.layout, motion.legs),
      size_(networks_->state_size()),
      values_(kStates * size_ + 2 * vector_.size()),
      inertializer_(motion.poses.layout, blend_half_life),
      stride_guard_(motion) {
  const auto gaits = std::span(networks_->standing).subspan(networks_->first_gait());
  gait_ = static_cast<int>(std::ranges::max_element(gaits) - gaits.begin());
  networks_->project(networks_->standing.data(), state(kNow));
  networks_->step(state(kNow), state(kNext));
  networks_->decompressor.run(
      std::array{Network::Run{state(kNow), pose(kNow)}, Network::Run{state(kNext), pose(kNext)}});
}

float LearnedPlayer::cost_of(const float* features) const noexcept {
  const float* query = state(kQuery);
  float cost = 0;
  for (int i = 0, count = motion_->space.dimensions(); i < count; ++i)
    cost += (features[i] - query[i]) * (features[i] - query[i]);
  return cost;
}

void LearnedPlayer::search(std::span<const Vec2> wanted, const TagFilter& tags, float margin,
                           float travel_speed, SearchRecord& record) noexcept {
  stride_guard_.set_travel_speed(travel_speed);
  const FeatureSpace& space = motion_->space;
  const int dimensions = space.dimensions();
  Networks::State present;
  SearchPoint playing{};
  for (int i = 0; i < dimensions; ++i) {
    present[i] = glm::mix(state(kNow)[i], state(kNext)[i], phase_);
    playing[i] = static_cast<std::int16_t>(
        std::clamp(present[i] * space.unit, -kLongestQuery, kLongestQuery));
  }
  space.make_query(playing, wanted, record.query);
  record.tags = tags;
  for (int i = 0; i < dimensions; ++i) {
    state(kQuery)[i] = std::clamp(static_cast<float>(record.query[i]) / space.unit,
                                  -Network::kLargest, Network::kLargest);
  }
  const bool may_stay = tags.accepts(motion_->repertoire.gaits[gait_].tags);
  last_cost_ = cost_of(present.data());
  search_ = {tags,
             may_stay ? last_cost_ - std::max(margin, 0.F) : std::numeric_limits<float>::infinity(),
             !may_stay};
}

void LearnedPlayer::advance(float dt, float speed) noexcept {
  seconds_due_ = dt;
  frames_due_ = dt * speed * kFrameRate;
}

void LearnedPlayer::project(std::span<LearnedPlayer* const> players, int gait) noexcept {
  const Networks& networks = *players[0]->networks_;
  const TagSet tags = players[0]->motion_->repertoire.gaits[gait].tags;
  std::array<Networks::State, Network::kBatch> answers;
  std::array<Network::Run, Network::kBatch> runs;
  std::array<LearnedPlayer*, Network::kBatch> askers;
  std::size_t count = 0;
  const auto answer = [&] {
    networks.projector.run(std::span(runs).first(count));
    for (; count > 0; --count) {
      LearnedPlayer& asker = *askers[count - 1];
      float* found = answers[count - 1].data();
      networks.complete(asker.state(kQuery), found);
      asker.state(kQuery)[networks.first_gait() + gait] = 0;
      const float cost = asker.cost_of(found);
      if (cost >= asker.search_->to_beat) continue;
      asker.search_->to_beat = cost;
      asker.search_->found = gait;
      std::copy_n(found, asker.size_, asker.state(kFound));
    }
  };
  for (LearnedPlayer* player : players) {
    // No frame costs less than nothing, so playing on well needs no projector.
    if (!player->search_ || player->search_->to_beat <= 0 || !player->search_->tags.accepts(tags))
      continue;
    player->state(kQuery)[networks.first_gait() + gait] = 1;
    runs[count] = {player->state(kQuery), answers[count].data()};
    askers[count++] = player;
    if (count == runs.size()) answer();
  }
  if (count > 0) answer();
}

void LearnedPlayer::cut() noexcept {
  Networks::State next_state;
  std::array<std::array<float, PoseVector::kLongest>, 2> poses;
  networks_->step(state(kFound), next_state.data());
  networks_->decompressor.run(std::array{Network::Run{state(kFound), poses[0].data()},
                                         Network::Run{next_state.data(), poses[1].data()}});
  Inertializer::Moment from;
  Inertializer::Moment to;
  vector_.unpack(pose(kNow), pose(kNext), phase_, from.now);
  vector_.unpack(pose(kNow), pose(kNext), phase_ + 1, from.next);
  vector_.unpack(poses[0].data(), poses[1].data(), 0, to.now);
  vector_.unpack(poses[0].data(), poses[1].data(), 1, to.next);
  const float jump = stride_guard_.measure_jump(from, to);
  if (!search_->is_forced && (!stride_guard_.allows(jump) || stride_guard_.loses_pace(from, to)))
    return;

  stride_guard_.charge(jump);
  gait_ = search_->found;
  last_cost_ = search_->to_beat;
  std::copy_n(state(kFound), size_, state(kNow));
  std::copy_n(next_state.data(), size_, state(kNext));
  std::copy_n(poses[0].data(), vector_.size(), pose(kNow));
  std::copy_n(poses[1].data(), vector_.size(), pose(kNext));
  phase_ = 0;
  inertializer_.cut(from, to);
}

// Moves those that are a whole frame behind on by one. Returns whether there were any.
bool LearnedPlayer::step(std::span<LearnedPlayer* const> players) noexcept {
  const Networks& networks = *players[0]->networks_;
  Players behind;
  Runs runs;
  std::size_t count = 0;
  for (LearnedPlayer* player : players) {
    if (!(player->phase_ >= 1)) continue;
    player->phase_ -= 1;
    player->swapped_ ^= 1;
    runs[count] = {player->state(kNow), player->state(kNext)};
    behind[count++] = player;
  }
  if (count == 0) return false;
  networks.stepper.run(std::span(runs).first(count));
  for (std::size_t i = 0; i < count; ++i) {
    networks.complete(runs[i].input, runs[i].output);
    runs[i] = {runs[i].output, behind[i]->pose(kNext)};
  }
  networks.decompressor.run(std::span(runs).first(count));
  return true;
}

void LearnedPlayer::run_networks(std::span<LearnedPlayer* const> players) noexcept {
  if (players.empty()) return;
  for (int gait = 0; gait < std::ssize(players[0]->motion_->repertoire.gaits); ++gait)
    project(players, gait);
  for (LearnedPlayer* player : players) {
    if (player->search_ && player->search_->found >= 0) player->cut();
    player->search_.reset();
    player->stride_guard_.advance(std::min(player->seconds_due_, player->frames_due_ / kFrameRate));
    player->phase_ += std::exchange(player->frames_due_, 0);
    player->inertializer_.advance(std::exchange(player->seconds_due_, 0));
  }
  while (step(players)) {
  }
}

void LearnedPlayer::sample(PackedPose& packed) const noexcept {
  vector_.unpack(pose(kNow), pose(kNext), phase_, packed);
  // Beside a walk the networks' error is nothing, but it would make a standing character creep.
  if (packed.contacts == (1U << (vector_.landings - vector_.contacts)) - 1) {
    const float kept = glm::smoothstep(kStandingSpeed, 3 * kStandingSpeed,
                                       glm::length(Vec2(packed.root.x, packed.root.z)));
    packed.root = {kept * packed.root.x, kept * packed.root.z,
                   packed.root.yaw * glm::smoothstep(kStandingTurn, 3 * kStandingTurn,
                                                     std::abs(packed.root.yaw))};
  }
  inertializer_.apply(packed);
}

RootTravel LearnedPlayer::travel(float frames) const noexcept {
  const auto velocity_of = [&](const float* values) {
    return RootVelocity{values[vector_.root], values[vector_.root + 1], values[vector_.root + 2]};
  };
  std::array<Networks::State, 2> states;
  std::array<float, PoseVector::kLongest> coming;
  std::copy_n(state(kNext), size_, states[0].data());
  RootTravel travel;
  RootVelocity from = velocity_of(pose(kNow));
  RootVelocity to = velocity_of(pose(kNext));
  for (float part = 1 - phase_; frames > 0; frames -= part, part = 1) {
    travel.add(from, to, std::min(part, frames));
    networks_->step(states[0].data(), states[1].data());
    states[0] = states[1];
    networks_->decompressor.run(states[0].data(), coming.data());
    from = std::exchange(to, velocity_of(coming.data()));
  }
  return travel;
}

Vec3 LearnedPlayer::travel_to_landing(int leg, PoseSpan /*scratch*/) const noexcept {
  const int at = vector_.landings + 2 * leg;
  return glm::mix(Vec3(pose(kNow)[at], 0, pose(kNow)[at + 1]),
                  Vec3(pose(kNext)[at], 0, pose(kNext)[at + 1]), phase_);
}

}  // namespace limber
