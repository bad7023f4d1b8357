#pragma once

#include <array>

#include "authoring/formats/text/table.h"
#include "runtime/track/frame.h"

namespace limber {

inline constexpr std::string_view kKinectRowLayout =
    "a row of KinectReader's has 101: an optional time, then x, y, z and state of 25 joints";

/// Column indices in a table of Kinect joints. An absent time or state is -1.
struct KinectColumns {
  int time = -1;
  std::array<std::array<int, 4>, kBodyJointCount> joints{};  ///< x, y, z and state.
};

/// By name where the header names joints, and otherwise by position. Throws for a header that names
/// only some, or that contradicts the positions. The table's columns get standard names.
KinectColumns find_kinect_columns(Table& table);

}  // namespace limber
