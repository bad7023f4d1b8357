#include "tests/support/osc/packets.h"

#include "runtime/core/error.h"

namespace limber::test {

std::string serialised(lo_message message, const std::string& address) {
  std::string bytes(lo_message_length(message, address.c_str()), '\0');
  lo_message_serialise(message, address.c_str(), bytes.data(), nullptr);
  lo_message_free(message);
  return bytes;
}

std::string osc_message(const std::string& address, const std::vector<Argument>& arguments) {
  lo_message message = lo_message_new();
  for (const Argument& value : arguments) {
    if (const auto* text = std::get_if<0>(&value)) lo_message_add_string(message, text->c_str());
    if (const auto* number = std::get_if<1>(&value)) lo_message_add_float(message, *number);
    if (const auto* number = std::get_if<2>(&value)) lo_message_add_double(message, *number);
    if (const auto* number = std::get_if<3>(&value)) lo_message_add_int32(message, *number);
  }
  return serialised(message, address);
}

bool liblo_reads_bundle(std::string bytes) {
  for (bytes.erase(0, 16); bytes.size() >= 4;) {
    const std::size_t size = 256 * std::uint8_t(bytes[2]) + std::uint8_t(bytes[3]);
    if (4 + size > bytes.size()) return false;
    lo_message message = lo_message_deserialise(&bytes[4], size, nullptr);
    if (message == nullptr) return false;
    lo_message_free(message);
    bytes.erase(0, 4 + size);
  }
  return bytes.empty();
}

std::string osc_bundle(const std::vector<std::string>& elements) {
  std::string bytes = std::string("#bundle\0", 8) + std::string(8, '\xFF');
  for (const std::string& element : elements) {
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(element.size() >> shift);
    bytes += element;
  }
  return bytes;
}

std::vector<std::string> kinect_messages(const Body& body) {
  std::vector<std::string> messages;
  for (const BodyJoint joint : kAllBodyJoints) {
    const auto& [at, state] = body.joints[joint];
    messages.push_back(
        osc_message(fmt::format("/bodies/{}/joints/{}", body.id, name_of(joint)),
                    {at.x, at.y, at.z, state == TrackingState::kTracked ? "Tracked" : "Inferred"}));
  }
  messages.push_back(
      osc_message(fmt::format("/bodies/{}/hands/Left", body.id), {"Closed", "High"}));
  messages.push_back(osc_message(fmt::format("/bodies/{}/hands/Right", body.id), {"Open", "Low"}));
  return messages;
}

}  // namespace limber::test
