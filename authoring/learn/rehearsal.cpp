#include "authoring/learn/rehearsal.h"

#include "authoring/assets/course.h"
#include "runtime/match/controller.h"

namespace limber {
namespace {

constexpr float kTakeSeconds = 20;
constexpr int kSearchesInATake = 210;
constexpr float kStep = 1.F / 50;

// A stick that is also released for long, pushed lightly, and used with a facing of its own.
Course wander(const Repertoire::Gait& gait, Dice& dice) {
  const float top_speed = std::max(std::ranges::max(gait.top_speeds), 1.F);
  const std::uint32_t seed = dice.bits();
  Course course = random_course(seed, kTakeSeconds, top_speed * dice.between(0.3F, 1.2F));
  const bool strafes = dice.below(4) == 0;
  const float rest = dice.between(0, 2 * kTakeSeconds);
  float facing = 0;
  float until = 0;
  for (Cue& cue : course) {
    if (cue.time > rest && cue.time < rest + 4) cue.velocity = Vec3(0);
    if (cue.time >= until) {
      facing = dice.between(-kPi, kPi);
      until = cue.time + dice.between(1, 5);
    }
    if (strafes) cue.facing = facing;
  }
  return course;
}

std::vector<Rehearsal::Question> play_take(const Motion& motion, const Repertoire::Gait& gait,
                                           int index, Dice dice) {
  ControllerSettings settings{.plant_feet = false};
  if (dice.below(3) == 0) {
    settings.velocity_half_life = dice.between(0.1F, 0.5F);
    settings.turn_half_life = dice.between(0.1F, 0.5F);
    settings.drive = dice.below(3) == 0 ? Drive::kAnimation : Drive::kCode;
  }
  Controller character(motion, settings);
  character.use_tags({gait.tags, ~gait.tags});
  SearchRecord record{};
  character.record_searches(&record);
  const Course course = wander(gait, dice);
  Pose world(motion.rig.skeleton.size());
  std::vector<Rehearsal::Question> questions;
  for (int step = 0; static_cast<float>(step) * kStep < kTakeSeconds; ++step) {
    const Cue cue = cue_at(course, static_cast<float>(step) * kStep);
    character.steer(cue.velocity, cue.facing);
    record.tags = {};
    character.update(kStep, world);
    if (record.tags != TagFilter{}) questions.push_back({record.query, index, record.playing});
  }
  return questions;
}

}  // namespace

Rehearsal::Rehearsal(const Motion& motion, std::span<const Repertoire::Gait> gaits, int searches,
                     Dice& dice, JobPool& jobs) {
  const auto kinds = static_cast<int>(gaits.size());
  std::vector<std::vector<Question>> takes(std::max(kinds, searches / kSearchesInATake));
  const std::uint32_t key = dice.bits();
  jobs.run(static_cast<int>(takes.size()), [&](int take) {
    takes[take] = play_take(motion, gaits[take % kinds], take % kinds,
                            {key, static_cast<std::uint32_t>(take)});
  });
  for (const std::vector<Question>& take : takes)
    questions.insert(questions.end(), take.begin(), take.end());
}

}  // namespace limber
