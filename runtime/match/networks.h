#pragma once

// Learned Motion Matching (Holden, Kanoun, Perepichka and Popa, SIGGRAPH 2020): three networks
// stand in for the frames and the search.

#include <array>

#include "runtime/match/network.h"
#include "runtime/match/packed_pose.h"

namespace limber {

/// Where each part of a pose lies in what the decompressor gives. It starts with the lanes of w, x,
/// y and z; its quaternions need not be of unit length.
struct PoseVector {
  static constexpr int kLongest = Network::padded(
      4 * PackedPose::kMostLanes + 3 * PackedPose::kMostMovingJoints + 3 + 4 * Legs::kMost);

  PoseVector(const PoseLayout& layout, const Legs& legs);

  int lanes;
  int shifts;    ///< x, y and z for each.
  int root;      ///< A RootVelocity.
  int contacts;  ///< For each bit of Contacts, above 0 where it is set.
  int landings;  ///< For each leg in the air, x and z of its ankle's travel until it lands.
  int end;

  [[nodiscard]] int size() const { return Network::padded(end); }
  /// The pose `phase` of the way from one vector to another, or beyond it.
  void unpack(const float* from, const float* to, float phase, PackedPose& pose) const noexcept;
};

/// A state is all that a character remembers of its motion: a point of the feature space, in
/// weighted standard deviations; the latent; and a 1 for the one of Repertoire::gaits that plays.
struct Networks {
  static constexpr int kMostGaits = 64;
  static constexpr int kLongestState = 256;
  using State = std::array<float, kLongestState>;

  Network decompressor;  ///< From a state to a PoseVector.
  Network stepper;       ///< From a state to its change over a frame.
  /// From a query, as a state with no latent, to its difference from the nearest frame's state.
  Network projector;
  /// The bounds of the features and the latent, which keep any error from growing without end.
  std::vector<float> lowest;
  std::vector<float> highest;
  std::vector<float> standing;  ///< The query that a character starts from.

  [[nodiscard]] int state_size() const { return stepper.inputs(); }
  /// Where the gaits begin in a state.
  [[nodiscard]] int first_gait() const { return static_cast<int>(lowest.size()); }

  /// Turns the `change` that the stepper or the projector gave for `state` into the new state.
  void complete(const float* state, float* change) const noexcept;
  void step(const float* state, float* next) const noexcept;
  void project(const float* query, float* state) const noexcept;
};

}  // namespace limber
