#include "devices/osc/decoder.h"

#include "devices/vmc/protocol.h"

namespace limber::osc {
namespace {

// Seconds. The first is the delay that a frame usually has.
constexpr double kPauseAfterWhole = 0.002;
constexpr double kPauseAfterPart = 0.02;
constexpr double kLongestFrame = 0.25;
constexpr double kSilence = 1;

}  // namespace

void Decoder::read(std::span<const char> packet, double now, const FrameSink& deliver) {
  heard_ = now;
  // Packets that never pause must not hold a frame back for ever.
  if (now - began_.value_or(now) > kLongestFrame) finish(deliver);
  for_each_message(packet, [&](const Message& message) {
    if (read_body(message, deliver)) {
      understood_ = gathered_ = now;
      if (!began_ && std::ranges::any_of(dialects(), &Dialect::has_news)) began_ = now;
    } else if (read_face(message)) {
      understood_ = now;
      // A face goes with the next body, or alone while there is none.
      if (message.address() == vmc::kApplyExpressions && now - gathered_ > kSilence) began_ = now;
    }
  });
}

bool Decoder::read_body(const Message& message, const FrameSink& deliver) {
  for (Dialect* dialect : dialects()) {
    const Reading reading = dialect->read(message);
    if (reading == Reading::kForeign) continue;
    if (reading == Reading::kStartsNextFrame) {
      finish(deliver);
      dialect->read(message);
    }
    return true;
  }
  return false;
}

bool Decoder::read_face(const Message& message) {
  if (message.address() == vmc::kApplyExpressions) {
    frame_.expressions = next_expressions_;
    return true;
  }
  const std::optional<std::string_view> name = message.text(0);
  const std::optional<double> weight = message.number(1);
  if (message.address() != vmc::kExpression || !name || !weight) return false;
  next_expressions_.set(*name, static_cast<float>(*weight));
  return true;
}

void Decoder::pause(double now, const FrameSink& deliver) {
  const bool looks_whole = std::ranges::all_of(dialects(), [](const Dialect* dialect) {
    return !dialect->has_news() || dialect->looks_whole();
  });
  if (now - gathered_ >= (looks_whole ? kPauseAfterWhole : kPauseAfterPart)) finish(deliver);
}

void Decoder::finish(const FrameSink& deliver) {
  if (!began_) return;
  frame_.time = *began_;
  began_.reset();
  frame_.clear();
  for (Dialect* dialect : dialects()) {
    if (dialect->has_news()) dialect->finish(frame_);
  }
  deliver(frame_);
}

SourceStatus Decoder::status(double now) const {
  if (now - understood_ < kSilence) return SourceStatus::kReceiving;
  return now - heard_ < kSilence ? SourceStatus::kNotUnderstood : SourceStatus::kWaiting;
}

}  // namespace limber::osc
