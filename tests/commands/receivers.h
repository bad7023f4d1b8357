#pragma once

#include "devices/osc/listener.h"
#include "runtime/core/error.h"
#include "tests/commands/program.h"

namespace limber::test {

/// Limber sends to six ports in a row, so a test holds them all.
class Receivers {
 public:
  Receivers() {
    while (sources_.size() < 6) {
      const int port = sources_.empty() ? 0 : first_.port + static_cast<int>(sources_.size());
      try {
        auto listener = std::make_unique<OscListener>(Endpoint{.port = std::uint16_t(port)});
        if (sources_.empty()) first_ = listener->local();
        sources_.push_back(std::make_unique<LiveSource>(std::move(listener)));
      } catch (const Error&) {
        sources_.clear();
      }
    }
  }

  [[nodiscard]] std::string address() const { return to_text(first_); }

  bool get(int avatar, const std::function<bool(const SourceFrame&)>& is_wanted) {
    return comes_true([&] {
      while (sources_[avatar]->poll(0, frame)) {
        if (!frame.bodies().empty() && is_wanted(frame)) return true;
      }
      return false;
    });
  }
  [[nodiscard]] bool has_heard(int avatar) { return sources_[avatar]->poll(0, frame); }

  SourceFrame frame;

 private:
  Endpoint first_;
  std::vector<std::unique_ptr<LiveSource>> sources_;
};

}  // namespace limber::test
