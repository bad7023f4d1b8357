#pragma once

// The calls of the DLL in Yoshihisa Nitta's NtKinect tutorial for Unity. docs/ntkinect.md is the
// manual. One thread at a time may use a handle.

#include <cstdint>

#if !defined(_WIN32)
#define NTKINECT_API __attribute__((visibility("default")))
#elif defined(NTKINECT_EXPORTS)
#define NTKINECT_API __declspec(dllexport)
#else
#define NTKINECT_API __declspec(dllimport)
#endif

// NOLINTBEGIN(readability-identifier-naming): existing scripts call these names.
extern "C" {

/// Opens the sensor, or the recording that LIMBER_RECORDING names. If it cannot, it says why on
/// standard error and gives null, which the other calls accept.
NTKINECT_API void* getKinect() noexcept;

/// Returns how many people there are, and describes them in the order of the sensor's slots: 75
/// floats of camera space, 25 tracking states and the slot for each. The arrays must have room for
/// six, and the rest of them is left alone. With no new frame, it gives the last one again.
NTKINECT_API std::int32_t setSkeleton(void* kinect, float* positions, std::int32_t* states,
                                      std::int32_t* slots) noexcept;

NTKINECT_API void stopKinect(void* kinect) noexcept;
}
// NOLINTEND(readability-identifier-naming)
