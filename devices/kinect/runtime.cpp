#include "devices/kinect/kinect.h"
#include "runtime/core/error.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace limber {

#ifdef _WIN32

namespace {

// std::filesystem would bring the standard library's locales into limber.dll, and double its size.
std::wstring full_path(const std::string& path) {
  constexpr int kLongest = 32'768;
  std::wstring wide(kLongest, 0);
  std::wstring full(kLongest, 0);
  MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), kLongest - 1);
  GetFullPathNameW(wide.c_str(), kLongest, full.data(), nullptr);
  return full;
}

// The libraries are never unloaded, as the runtime keeps threads of its own. The current folder is
// not searched: a download that lies there must not run.
template <class Function>
void resolve(std::string_view folder, const char* library, const char* name, Function*& function) {
  HMODULE module = nullptr;
  if (!folder.empty()) {
    module = LoadLibraryExW(full_path(fmt::format("{}/{}", folder, library)).c_str(), nullptr,
                            LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  }
  if (module == nullptr) {
    module = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  }
  if (module == nullptr) return;
  function = reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(module, name)));
}

}  // namespace

KinectRuntime load_kinect_runtime(std::string_view folder) {
  KinectRuntime runtime;
  resolve(folder, "Kinect20.dll", "GetDefaultKinectSensor", runtime.get_default_sensor);
  if (runtime.get_default_sensor == nullptr) {
    throw Error(
        "Kinect20.dll cannot be loaded; install Microsoft's Kinect for Windows Runtime 2.0");
  }
  resolve(folder, "Kinect20.Face.dll", "CreateFaceFrameSource", runtime.create_face_source);
  return runtime;
}

#else

KinectRuntime load_kinect_runtime(std::string_view /*folder*/) {
  throw Error(
      "a Kinect V2 tracks bodies only on Windows; run Limber there, or send from there with "
      "`limber track kinect --osc ADDRESS` and give osc:ADDRESS as the source here");
}

#endif

}  // namespace limber
