#include "app/sources/session.h"

#include <thread>
#include <utility>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/signals.h"
#include "authoring/formats/gltf/gltf.h"
#include "devices/source/live_source.h"

namespace limber {
namespace {

constexpr double kRate = 60;
constexpr double kSettling = 0.1;  // Seconds in which the avatars reach a recording's last frame.
constexpr std::size_t kLargestTakes = std::size_t{1} << 30;

}  // namespace

Session::Session(Feed& feed, Troupe& troupe, const std::optional<Endpoint>& vmc)
    : feed_(feed), troupe_(troupe) {
  for (int slot = 0; vmc && slot < Troupe::kSize; ++slot) {
    if (vmc->port + slot > UINT16_MAX) {
      throw UsageError("--vmc takes {} ports, one an avatar; start lower", Troupe::kSize);
    }
    const Endpoint to{vmc->address, static_cast<std::uint16_t>(vmc->port + slot)};
    if (listens_at(to)) {
      throw UsageError(
          "--vmc would send avatar {} to {}, where Limber itself listens; choose another port",
          slot + 1, to_text(to));
    }
    const RiggedModel& character = *troupe[slot].character;
    senders_.emplace_back(to, character.rig, is_vrm(character.model));
  }
}

bool Session::listens_at(const Endpoint& place) const {
  const std::optional<Endpoint>& own = feed_.endpoint();
  return own == place || (own == Endpoint{0, place.port} && place.address == Endpoint::kLoopback);
}

void Session::relay_to(const Endpoint& to) {
  if (listens_at(to)) {
    throw UsageError("--osc would send to {}, where Limber itself listens; choose another port",
                     to_text(to));
  }
  relay_.emplace(to);
  print_status(fmt::format("Sending joints to {}", to_text(to)));
}

void Session::keep_pace() {
  if (!start_) start_ = std::chrono::steady_clock::now();
  std::this_thread::sleep_until(*start_ + std::chrono::duration<double>(time_));
}

void Session::update(float dt) {
  time_ += dt;
  if (feed_.replay() == nullptr || !senders_.empty() || relay_) keep_pace();
  // A flood can refill the queue as fast as it is emptied.
  for (std::size_t left = LiveSource::kQueued; left > 0 && feed_.poll(time_, frame_); --left) {
    troupe_.push(frame_);
    if (relay_) relay_frame();
    if (on_frame) on_frame(frame_);
  }
  troupe_.advance(dt);
  send_vmc();
  add_to_takes();
  if (on_update) on_update(dt);
}

void Session::relay_frame() {
  if (KinectOscSender::can_send(frame_)) return check_sent(relay_->send(frame_));
  if (std::exchange(has_warned_of_relay_, true)) return;
  print_warnings({"--osc leaves out bodies from MediaPipe and VMC; send those with --vmc"});
}

void Session::check_sent(bool is_sent) {
  if (is_sent || std::exchange(has_warned_of_network_, true)) return;
  print_warnings({"some packets cannot be sent; check the network and the address"});
}

void Session::send_vmc() {
  static constexpr Expressions kNoFace;
  for (int slot = 0; slot < std::ssize(senders_); ++slot) {
    const Expressions& face = slot == 0 ? troupe_.expressions() : kNoFace;
    const Performer& performer = troupe_.tracker()[slot];
    if (performer.appearances == 0 && face.entries().empty()) continue;
    const Troupe::Member& member = troupe_[slot];
    world_.resize(member.local.size());
    to_world(member.character->rig.skeleton, member.local, world_);
    check_sent(
        senders_[slot].send(time_, world_, performer.status == PerformerStatus::kLive, face));
  }
}

void Session::keep_takes() { takes_.emplace(troupe_, kRate); }

void Session::add_to_takes() {
  if (!takes_ || troupe_.tracker().people() == 0) return;
  if (!first_seen_) first_seen_ = time_;
  while (takes_->frames() <= std::round((time_ - *first_seen_) * kRate)) takes_->add();
}

void Session::run(double seconds) {
  defer_termination();
  if (const Replay* replay = feed_.replay()) {
    seconds = std::min(seconds, replay->duration() + kSettling);
  } else if (std::isinf(seconds)) {
    print_status("Press Ctrl+C to stop");
  }
  for (update(0); time_ < seconds && !is_termination_requested();) {
    update(static_cast<float>(1 / kRate));
    if (takes_ && takes_->bytes() > kLargestTakes) {
      print_warnings({"stopped, as the motion has filled 1 GB; for longer, use --record"});
      break;
    }
  }
}

void run_and_save(const std::function<void()>& perform, const std::function<void()>& save) {
  defer_termination();
  try {
    perform();
  } catch (...) {
    try {
      save();
    } catch (const Error& error) {
      print_error(error.what());
    }
    throw;
  }
  save();
}

}  // namespace limber
