#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.h"
#include "app/render/picture.h"
#include "authoring/assets/model.h"

namespace limber {

#ifdef LIMBER_WINDOWLESS
inline constexpr bool kHasWindow = false;
#else
inline constexpr bool kHasWindow = true;
#endif

/// How a scene is shown. Whatever is left out, the scene or the kind of output decides.
struct ShowOptions {
  /// For the window's title, and a picture that the user did not name.
  std::string name = "scene";
  std::vector<Path> inputs;  ///< Files that the picture must not replace.

  Path picture;
  std::string size;               ///< Such as "1280x720"; in a strip, of each frame.
  std::optional<double> time;     ///< Of the picture, or of the first frame.
  std::optional<double> seconds;  ///< That a film or a strip covers, or that a window stays open.
  int frames = 1;                 ///< Side by side in one PNG.
  std::optional<double> yaw;      ///< Degrees.
  std::optional<double> pitch;    ///< Degrees.
  float zoom = 1;
  bool panels = false;  ///< Whether a picture has them too.

  /// `size` in pixels, or `usual`.
  [[nodiscard]] Size size_or(Size usual) const;
  [[nodiscard]] bool is_film() const;
  /// Throws for options that cannot be met. Call it before any long work.
  void check() const;
  /// Throws if the picture would replace one of the model's textures.
  void check_textures(const Model& model) const;
};

/// Whether `show` would open a window.
bool opens_window(const ShowOptions& options);

/// The options that every command with a scene shares.
void add_show_options(Command& command, ShowOptions& options);

}  // namespace limber
