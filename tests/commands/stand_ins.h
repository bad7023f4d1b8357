#pragma once

#include "tests/support/testing.h"

namespace limber::test {

/// A second of the first built-in performer to appear, as KinectReader saves it.
std::string kinect_csv();

/// Writes small files under the names that the manual gives to a user's own.
void write_stand_ins(const Path& folder);

}  // namespace limber::test
