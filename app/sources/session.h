#pragma once

#include <chrono>
#include <deque>
#include <functional>

#include "app/sources/feed.h"
#include "app/sources/troupe_takes.h"
#include "devices/osc/kinect_sender.h"
#include "devices/vmc/sender.h"

namespace limber {

/// A feed that drives a troupe as time passes, and where the poses go. A window, a picture and a
/// run without either all step the same one.
class Session {
 public:
  /// With `vmc`, each avatar is sent to its own port, counting up from that one.
  Session(Feed& feed, Troupe& troupe, const std::optional<Endpoint>& vmc = {});

  /// From now on, passes the feed's own joints on as KinectV2-OSC.
  void relay_to(const Endpoint& to);

  /// With a live source, or anything to send, it also waits, so as never to run ahead of the clock.
  void update(float dt);
  /// Updates until a recording ends, `seconds` have passed or the user interrupts.
  void run(double seconds);

  /// From now on, keeps the poses at a steady rate from when the first person comes.
  void keep_takes();
  [[nodiscard]] std::optional<TroupeTakes>& takes() { return takes_; }

  [[nodiscard]] Feed& feed() const { return feed_; }
  [[nodiscard]] Troupe& troupe() const { return troupe_; }
  [[nodiscard]] double time() const { return time_; }

  /// Called after the troupe has been given each frame, and at the end of each update.
  std::function<void(const SourceFrame& frame)> on_frame;
  std::function<void(float dt)> on_update;

 private:
  void keep_pace();
  [[nodiscard]] bool listens_at(const Endpoint& place) const;
  void relay_frame();
  void send_vmc();
  void check_sent(bool is_sent);
  void add_to_takes();

  Feed& feed_;
  Troupe& troupe_;
  std::deque<VmcSender> senders_;
  std::optional<KinectOscSender> relay_;
  std::optional<TroupeTakes> takes_;
  std::optional<double> first_seen_;
  std::optional<std::chrono::steady_clock::time_point> start_;
  double time_ = 0;
  bool has_warned_of_network_ = false;
  bool has_warned_of_relay_ = false;
  SourceFrame frame_;
  Pose world_;
};

/// Calls `perform` and then `save`, even if `perform` throws or the user interrupts it: a live
/// performance cannot be repeated.
void run_and_save(const std::function<void()>& perform, const std::function<void()>& save);

}  // namespace limber
