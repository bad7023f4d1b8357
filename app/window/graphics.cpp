#include "app/window/graphics.h"

#include <SDL.h>

#include "runtime/core/error.h"

namespace limber {
namespace {

#ifdef __linux__
constexpr bool kMayLackDisplay = true;
#else
constexpr bool kMayLackDisplay = false;
#endif

bool is_set(const char* variable) {
  const char* value = SDL_getenv(variable);
  return value != nullptr && *value != '\0';
}

[[noreturn]] void fail() {
  throw Error(
      "OpenGL 3.3 is not available: {}; install a graphics driver, or Mesa (libegl1, "
      "libgl1-mesa-dri)",
      SDL_GetError());
}

}  // namespace

bool has_display() {
  if (kMayLackDisplay && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return false;
  // A display that is named may still be gone, and SDL then falls back on drawing unseen.
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  const std::string driver = SDL_GetCurrentVideoDriver();
  SDL_Quit();
  return driver != "offscreen" && driver != "dummy";
}

Graphics::Library::Library(bool is_visible) {
  if (!is_visible && kMayLackDisplay) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

Graphics::Library::~Library() { SDL_Quit(); }

Graphics::Graphics() : Graphics("", {16, 16}, false) {}

Graphics::Graphics(const std::string& title, Size size) : Graphics(title, size, true) {
  SDL_GL_SetSwapInterval(1);
}

Graphics::Graphics(const std::string& title, Size size, bool is_visible)
    : library_(is_visible),
      window_(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               size.width, size.height,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                   (is_visible ? SDL_WINDOW_SHOWN : SDL_WINDOW_HIDDEN)),
              SDL_DestroyWindow),
      context_(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr, SDL_GL_DeleteContext) {
  if (!context_) fail();
}

Size Graphics::size() const {
  Size size;
  SDL_GL_GetDrawableSize(window(), &size.width, &size.height);
  return size;
}

}  // namespace limber
