#pragma once

#include <utility>

#include "devices/network/udp.h"
#include "devices/vmc/bundle.h"

namespace limber::vmc {

/// Sends OSC messages to one place, in as few bundles as hold them.
class Outbox {
 public:
  explicit Outbox(const Endpoint& to) : to_(to) {}

  template <class... Values>
  void add(std::string_view address, Values... values) noexcept {
    if (bundle_.add(address, values...)) return;
    flush();
    bundle_.add(address, values...);
  }

  /// Sends what is left. Returns whether the system took every packet since the last call.
  bool finish() noexcept {
    flush();
    return std::exchange(is_sent_, true);
  }

 private:
  void flush() noexcept {
    is_sent_ &= socket_.send(to_, bundle_.bytes());
    bundle_ = {};
  }

  Endpoint to_;
  UdpSocket socket_;
  Bundle bundle_;
  bool is_sent_ = true;
};

}  // namespace limber::vmc
