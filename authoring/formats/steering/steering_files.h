#pragma once

// Courses and paths: the CSV files that steer a character. Facing is in degrees in both.

#include "authoring/assets/course.h"
#include "authoring/formats/text/files.h"
#include "runtime/core/error.h"
#include "runtime/match/ground_path.h"

namespace limber {

/// Columns `time`, `vx`, `vz` and, optionally, `facing`.
Course read_course(const Path& file, Warnings& warnings);

/// Columns `x`, `z` and, optionally, `speed` and `facing`. An empty speed keeps the one before.
/// The last row's speed applies to the last leg, unless the row above states one.
std::vector<Waypoint> read_waypoints(const Path& file, Warnings& warnings);

}  // namespace limber
