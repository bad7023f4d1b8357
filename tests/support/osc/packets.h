#pragma once

// Packets as liblo makes them, so that Limber is tested against an encoder that is not its own.

#include <lo/lo.h>

#include <string>
#include <variant>
#include <vector>

#include "runtime/track/frame.h"

namespace limber::test {

using Argument = std::variant<std::string, float, double, int>;

/// Frees the message.
std::string serialised(lo_message message, const std::string& address);

std::string osc_message(const std::string& address, const std::vector<Argument>& arguments);

/// Whether liblo takes each element of a bundle for a valid message.
bool liblo_reads_bundle(std::string bytes);

/// Its time tag lies far in the future.
std::string osc_bundle(const std::vector<std::string>& elements);

/// What KinectV2-OSC sends for a body with the left hand closed and the right one open.
std::vector<std::string> kinect_messages(const Body& body);

}  // namespace limber::test
