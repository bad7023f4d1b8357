#include "app/window/show.h"

#include <chrono>
#include <thread>
#include <utility>

#include "app/cli/console.h"
#include "app/cli/signals.h"
#include "app/render/renderer.h"
#include "app/window/controls.h"
#include "app/window/film.h"
#include "app/window/panels.h"

namespace limber {
namespace {

constexpr Size kUsualSize{1280, 720};
constexpr Size kGifSize{640, 360};
constexpr Size kStripFrameSize{320, 440};
constexpr int kStripColumns = 6;
constexpr double kLongestStep = 0.25;  // After a stall, the scene is late instead of leaping.
constexpr double kSlowFrame = 0.04;
constexpr int kSlowFramesBorne = 8;

/// A scene, with its clock and its camera.
class Playback {
 public:
  Playback(Scene& scene, const ShowOptions& options) : scene_(scene) {
    step({}, 0);
    const Shot shot = scene.shot();
    if (options.yaw) start_.yaw = glm::radians(*options.yaw) - shot.yaw;
    if (options.pitch) start_.pitch = glm::radians(*options.pitch) - shot.pitch;
    start_.zoom = options.zoom;
    orbit = start_;
  }

  [[nodiscard]] double time() const { return time_; }

  void step(const Input& input, double dt) {
    if (input.pressed('f')) cut_.reset();
    scene_.observe(renderer_);
    scene_.update(input, static_cast<float>(dt));
    time_ += dt;
  }

  void run_to(double time) {
    while (time - time_ > 1e-7) {
      if (is_termination_requested()) throw Error("interrupted before the picture was complete");
      step({}, std::min(kPictureStep, time - time_));
    }
  }

  /// Gives up smooth edges, which take most of a software renderer's time.
  void favour_speed() {
    samples_ = 1;
    target_.reset();
  }

  const gl::Target& draw(Size size) {
    if (!target_ || target_->size() != size) target_.emplace(size, samples_);
    const Shot shot = scene_.shot();
    if (std::exchange(cut_, shot.cut) != shot.cut) {
      orbit = start_;
      orbit.front = shot.front;
    }
    const Camera camera = orbit.camera(shot, size.aspect());
    Canvas canvas;
    canvas.surroundings.focus = shot.target;
    canvas.camera_left = camera.rotation * kLeft;
    scene_.draw(canvas);
    // The subject is lit from the front, whichever way it was built to face.
    canvas.surroundings.to_sun = yaw_rotation(orbit.front) * canvas.surroundings.to_sun;
    // However far the camera backs away, the subject stays clear.
    canvas.surroundings.haze =
        std::max(canvas.surroundings.haze, 6 * glm::distance(camera.position, shot.target));
    renderer_.load(std::move(canvas));
    renderer_.draw(camera, *target_);
    return *target_;
  }

  Orbit orbit;

 private:
  Scene& scene_;
  Renderer renderer_;
  std::optional<gl::Target> target_;
  int samples_ = 4;
  Orbit start_;
  std::optional<int> cut_;
  double time_ = 0;
};

void run_window(Scene& scene, const ShowOptions& options) {
  using Clock = std::chrono::steady_clock;
  const Graphics graphics("Limber: " + options.name, options.size_or(kUsualSize));
  Playback playback(scene, options);
  Panels panels(graphics);
  Controls controls;
  playback.run_to(options.time.value_or(0));
  const double end = playback.time() + options.seconds.value_or(HUGE_VAL);
  bool shows_panels = true;
  int slow_frames = 0;

  defer_termination();
  for (auto before = Clock::now(); playback.time() <= end && !is_termination_requested();) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return;
      if (!panels.handle(event)) controls.handle(event);
    }
    // A hidden window is not held back by the screen's refresh.
    std::this_thread::sleep_until(before + std::chrono::milliseconds(4));
    const auto now = Clock::now();
    const double dt = std::min(std::chrono::duration<double>(now - before).count(), kLongestStep);
    before = now;
    if (slow_frames < kSlowFramesBorne) {
      slow_frames = dt > kSlowFrame ? slow_frames + 1 : 0;
      if (slow_frames == kSlowFramesBorne) playback.favour_speed();
    }

    Size window;
    SDL_GetWindowSize(graphics.window(), &window.width, &window.height);
    const Input input = controls.take(scene.shot(), window, dt, panels.is_typing(), playback.orbit);
    if (input.pressed(SDLK_ESCAPE)) return;
    shows_panels ^= input.pressed('h');
    playback.step(input, dt);

    const gl::Target& target = playback.draw(graphics.size());
    panels.draw(shows_panels ? &scene : nullptr);
    target.copy_to_window();
    SDL_GL_SwapWindow(graphics.window());
  }
}

/// Takes pictures of a scene at rising times.
class Studio {
 public:
  Studio(Scene& scene, const ShowOptions& options, Size size)
      : scene_(scene), size_(size), playback_(scene, options) {
    if (!options.panels) return;
    SDL_SetWindowSize(graphics_.window(), size.width, size.height);
    panels_.emplace(graphics_);
  }

  Picture take(double time) {
    playback_.run_to(time);
    if (panels_) {
      // A panel needs some frames to find its size. The scene then paints over these.
      for (int i = 0; i < 3; ++i) panels_->draw(&scene_);
    }
    const gl::Target& target = playback_.draw(size_);
    if (panels_) panels_->draw(&scene_);
    return target.read();
  }

 private:
  Scene& scene_;
  Size size_;
  Graphics graphics_;
  Playback playback_;
  std::optional<Panels> panels_;
};

double seconds_covered(const Scene& scene, const ShowOptions& options) {
  return options.seconds.value_or(std::max(scene.duration() - options.time.value_or(0), 0.0));
}

void write_film(Scene& scene, const ShowOptions& options) {
  const bool is_gif = extension_of(options.picture) == ".gif";
  const Size size = options.size_or(is_gif ? kGifSize : kUsualSize);
  const int rate = is_gif ? 25 : 30;  // A GIF counts in hundredths of a second.
  const int frames =
      std::max(1, static_cast<int>(std::lround(seconds_covered(scene, options) * rate)));
  Film film(options.picture, size, rate, frames);
  Studio studio(scene, options, size);
  for (int frame = 0; frame < frames; ++frame) {
    if (frame % (4 * rate) == 0)
      print_status(fmt::format("Drawing frame {} of {}", frame + 1, frames));
    film.add(studio.take(options.time.value_or(0) + static_cast<double>(frame) / rate));
  }
  film.finish();
}

Picture take_still(Scene& scene, const ShowOptions& options) {
  if (options.frames == 1) {
    Studio studio(scene, options, options.size_or(kUsualSize));
    return studio.take(options.time.value_or(scene.best_time()));
  }
  const Size size = options.size_or(kStripFrameSize);
  const int rows = (options.frames + kStripColumns - 1) / kStripColumns;
  const int columns = (options.frames + rows - 1) / rows;
  const double interval = seconds_covered(scene, options) / (options.frames - 1);
  Studio studio(scene, options, size);
  Picture strip({columns * size.width, rows * size.height});
  for (int frame = 0; frame < options.frames; ++frame) {
    strip.paste(studio.take(options.time.value_or(0) + frame * interval),
                frame % columns * size.width, frame / columns * size.height);
  }
  return strip;
}

Path unused_name(const std::string& name) {
  Path path = to_path(fmt::format("limber-{}.png", name));
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path)); ++number) {
    path = to_path(fmt::format("limber-{}-{}.png", name, number));
  }
  return std::filesystem::absolute(path);
}

}  // namespace

void show(Scene& scene, const ShowOptions& options) {
  options.check();
  if (opens_window(options)) return run_window(scene, options);

  const Path path = options.picture.empty() ? unused_name(options.name) : options.picture;
  if (options.is_film()) {
    write_film(scene, options);
  } else {
    write_file(path, encode_png(take_still(scene, options)));
  }
  if (options.picture.empty() && options.frames == 1) {
    print_result(fmt::format("There is no display, so here is a picture: {}", to_text(path)));
  } else {
    print_status(fmt::format("Wrote {}", to_text(path)));
  }
}

}  // namespace limber
