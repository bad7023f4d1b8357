#include "app/scenes/scorer.h"

#include "app/cli/console.h"

namespace limber {

Scorer::Scorer(Path trace) : path_(std::move(trace)) {
  if (path_.empty()) return;
  trace_.open(pending_.emplace(path_).temporary(), std::ios::binary);
  trace_ << "run,time,x,z\n";
  if (!trace_) throw Error("{}: cannot be written; check the folder's permissions", to_text(path_));
}

Ending Scorer::play(Trial& trial, Renderer& renderer, std::string_view noun, int run) {
  for (std::optional<Ending> ending;; ending = trial.step(renderer, kTrialStep)) {
    const Vec2 place = trial.place();
    if (pending_)
      trace_ << fmt::format("{},{:.6f},{:.6f},{:.6f}\n", run, trial.time(), place.x, place.y);
    if (!ending) continue;
    tally_.add(*ending);
    tally_.seconds += trial.time();
    if (ending != Ending::kReached) {
      print_status(fmt::format("{} {}: {} at ({:.2f}, {:.2f}) after {:.1f} s; {}", noun, run,
                               ending == Ending::kCollision ? "collision" : "time-out", place.x,
                               place.y, trial.time(),
                               describe(trial.vision().guidance().progress)));
    }
    return *ending;
  }
}

Tally Scorer::finish() {
  if (pending_) {
    trace_.close();
    if (!trace_) throw Error("{}: cannot be written whole; is the disk full?", to_text(path_));
    pending_->commit();
  }
  return tally_;
}

}  // namespace limber
