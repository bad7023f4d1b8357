#include "app/scenes/take_show.h"

namespace limber {
namespace {

constexpr double kAfterBlow = 0.07;
constexpr double kRestBeforeRepeat = 1;

}  // namespace

double loudest_time(const Recital& recital, double start) {
  const std::vector<touch::Strike>& strikes = recital.strikes();
  if (strikes.empty()) return (recital.time() - start) / 2;
  return std::ranges::max(strikes, {}, &touch::Strike::speed).time - start + kAfterBlow;
}

TakeShow::TakeShow(HandTake take, Kit kit, const Settings& settings)
    : take_(std::move(take)),
      kit_(std::move(kit)),
      stage_(stage_of(kit_, take_.points)),
      repeats_(settings.repeats),
      start_(take_.sightings.front().time),
      now_(start_),
      output_(kit_, stage_, settings.sounds, settings.midi),
      recital_(kit_, take_.hands),
      player_(take_),
      scene_(recital_, stage_, act()) {}

Act TakeShow::act() {
  Recital whole(kit_, take_.hands);
  TakePlayer(take_).play_to(HUGE_VAL, whole);
  end_ = whole.time();
  return {.play = [this](const Input& /*input*/, float dt) { return play(dt); },
          .duration = end_ - start_,
          .best_time = loudest_time(whole, start_)};
}

double TakeShow::play(float dt) {
  now_ += dt;
  if (repeats_ && now_ > end_ + kRestBeforeRepeat) {
    recital_ = Recital(kit_, take_.hands);
    player_.rewind();
    output_.rewind();
    now_ = start_;
  }
  player_.play_to(now_, recital_);
  output_.update(recital_, now_, dt);
  return now_;
}

}  // namespace limber
