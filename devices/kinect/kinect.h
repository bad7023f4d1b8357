#pragma once

#include <string_view>

#include "devices/source/live_source.h"

#ifdef _WIN32
#define LIMBER_STDCALL __stdcall
#else
#define LIMBER_STDCALL
#endif

namespace limber {

/// The entry points of Microsoft's Kinect for Windows 2.0 runtime.
struct KinectRuntime {
  std::int32_t(LIMBER_STDCALL* get_default_sensor)(void** sensor) = nullptr;
  /// Null without Kinect20.Face.dll.
  std::int32_t(LIMBER_STDCALL* create_face_source)(void* sensor, std::uint64_t id,
                                                   std::uint32_t features, void** source) = nullptr;
};

/// Loads Kinect20.dll and, where it is present, Kinect20.Face.dll: from `folder` (UTF-8), from
/// beside the program or from the system. Throws, with the cure, without the former or off Windows.
KinectRuntime load_kinect_runtime(std::string_view folder = {});

/// What a body's id is: the sensor's tracking id, or the number of its slot, from 0 to 5.
enum class KinectIds { kTracking, kSlots };

/// A Kinect V2. It need not be plugged in yet, and may be unplugged and plugged in again.
std::unique_ptr<Device> open_kinect(const KinectRuntime& runtime,
                                    KinectIds ids = KinectIds::kTracking);

}  // namespace limber
