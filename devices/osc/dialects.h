#pragma once

// No tracker marks the end of a frame in OSC. Each dialect gathers messages into bodies, and says
// when one repeats what it has, which shows that the next frame has begun.

#include <bitset>

#include "devices/osc/message.h"
#include "runtime/core/transform.h"
#include "runtime/track/source_frame.h"

namespace limber::osc {

/// As KinectV2-OSC spells them, in the order of their enums.
inline constexpr std::array<std::string_view, 3> kTrackingStates{"NotTracked", "Inferred",
                                                                 "Tracked"};
inline constexpr std::array<std::string_view, 5> kHandStates{"Unknown", "NotTracked", "Open",
                                                             "Closed", "Lasso"};

enum class Reading { kForeign, kTaken, kStartsNextFrame };

class Dialect {
 public:
  virtual ~Dialect() = default;

  /// A message that starts the next frame is not taken, and comes again after `finish`.
  virtual Reading read(const Message& message) = 0;
  /// Whether there is anything for a frame.
  [[nodiscard]] virtual bool has_news() const = 0;
  /// Whether it is as much as the frame before had.
  [[nodiscard]] virtual bool looks_whole() const = 0;
  /// Adds what was gathered to `frame`, and starts afresh.
  virtual void finish(TrackerFrame& frame) = 0;
};

/// KinectV2-OSC: /bodies/ID/joints/NAME and /bodies/ID/hands/SIDE.
class KinectDialect final : public Dialect {
 public:
  Reading read(const Message& message) override;
  [[nodiscard]] bool has_news() const override { return joints_ > 0; }
  [[nodiscard]] bool looks_whole() const override { return joints_ >= joints_before_; }
  void finish(TrackerFrame& frame) override;

 private:
  struct Person {
    Body body;
    PerJoint<bool> has{};
  };

  Person* find_or_add(std::uint64_t id);

  // More than a frame holds, so that it is the frame that chooses among too many.
  std::array<Person, 2 * TrackerFrame::kMostBodies> people_;
  std::size_t count_ = 0;
  int joints_ = 0;
  int joints_before_ = kBodyJointCount;
};

/// /mediapipe/pose, with a person's number and 33 world landmarks.
class MediaPipeDialect final : public Dialect {
 public:
  Reading read(const Message& message) override;
  [[nodiscard]] bool has_news() const override { return !people_.bodies().empty(); }
  [[nodiscard]] bool looks_whole() const override { return people_.bodies().size() >= before_; }
  void finish(TrackerFrame& frame) override;

 private:
  TrackerFrame people_;
  std::size_t before_ = 1;
};

/// VMC's root and bones, of one performer. A bone keeps its value until another comes.
class VmcDialect final : public Dialect {
 public:
  Reading read(const Message& message) override;
  [[nodiscard]] bool has_news() const override { return fresh_.any(); }
  [[nodiscard]] bool looks_whole() const override { return fresh_.count() >= before_; }
  void finish(TrackerFrame& frame) override;

 private:
  [[nodiscard]] const Transform& operator[](Bone bone) const {
    return bones_[static_cast<int>(bone)];
  }
  [[nodiscard]] std::optional<float> standing_height() const;

  Transform root_;
  std::array<Transform, kBoneCount> bones_;
  std::bitset<kBoneCount> fresh_;
  bool is_root_fresh_ = false;
  std::size_t before_ = kBoneCount;
};

}  // namespace limber::osc
