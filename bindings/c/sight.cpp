// Eyes, stereo and the navigator.

#include <glm/gtc/type_ptr.hpp>

#include "bindings/c/handles.h"
#include "runtime/sight/navigator.h"

using namespace limber;
using namespace limber::border;

struct LimberStereo {
  StereoCamera camera;
};

struct LimberNavigator {
  Navigator navigator;
};

namespace {

static_assert(LIMBER_TRUSTED == DisparityMap::kTrusted && LIMBER_MAP_SIDE == FloorGrid::kSide);
static_assert(LIMBER_PROGRESS_BAD_INPUT == static_cast<int>(Progress::kBadInput));

constexpr NavigatorSettings kUsual;
constexpr LimberNavigatorSettings kDefaults{.size = sizeof(LimberNavigatorSettings),
                                            .radius = kUsual.agent.radius,
                                            .margin = kUsual.agent.margin,
                                            .height = kUsual.agent.height,
                                            .step_height = kUsual.agent.step_height,
                                            .speed = kUsual.agent.speed,
                                            .turning_radius = kUsual.agent.turning_radius,
                                            .can_stop = kUsual.agent.can_stop,
                                            .braking = kUsual.agent.braking,
                                            .reaction = kUsual.agent.reaction,
                                            .disparities = kUsual.disparities,
                                            .range = kUsual.range,
                                            .cell = kUsual.cell,
                                            .memory = kUsual.memory};

constexpr const char* kImageRule =
    "an image needs pixels of 1, 3 or 4 channels, and bytes for every row of its eye's lens";
constexpr const char* kPairRule =
    "the eyes are no pair: each needs a focal length, and the left one must be at +X of the right";

Lens read_lens(const LimberLens& lens) {
  return {lens.width,
          lens.height,
          {lens.focal_x, lens.focal_y},
          {lens.center_x, lens.center_y},
          {lens.k1, lens.k2, lens.p1, lens.p2, lens.k3}};
}
Eye read_eye(const LimberEye& eye) {
  return {read_lens(eye.lens), from_c(eye.position), from_c(eye.rotation)};
}
Eyes read_eyes(const LimberEyes& eyes) { return {read_eye(eyes.left), read_eye(eyes.right)}; }

LimberLens written(const Lens& lens) {
  const auto [k1, k2, p1, p2, k3] = lens.distortion;
  return {
      lens.width, lens.height, lens.focal.x, lens.focal.y, lens.centre.x, lens.centre.y, k1, k2, p1,
      p2,         k3};
}
LimberEye written(const Eye& eye) {
  return {written(eye.lens), to_c(eye.position), to_c(eye.rotation)};
}
LimberEyes written(const Eyes& eyes) { return {written(eyes.left), written(eyes.right)}; }

bool is_side(int pixels) { return pixels > 0 && pixels <= StereoMatcher::kLongestSide; }

// It has no pixels unless the caller's bytes hold them all.
ImageView read_image(const LimberImage& image, const LimberLens& lens) {
  const bool has_format = image.channels == 1 || image.channels == 3 || image.channels == 4;
  if (!has_format || !is_side(lens.width) || !is_side(lens.height)) return {};
  const std::size_t row = static_cast<std::size_t>(lens.width) * image.channels;
  const std::size_t stride = image.stride != 0 ? image.stride : row;
  if (stride < row || image.byte_count < row ||
      (image.byte_count - row) / stride < static_cast<std::size_t>(lens.height - 1)) {
    return {};
  }
  return {static_cast<const std::uint8_t*>(image.pixels),
          lens.width,
          lens.height,
          static_cast<PixelFormat>(image.channels),
          image.bottom_first ? RowOrder::kBottomFirst : RowOrder::kTopFirst,
          static_cast<std::ptrdiff_t>(stride)};
}

void write_map(const DisparityMap& map, float* disparity, std::uint8_t* confidence) {
  std::ranges::copy(map.disparity, disparity);
  std::ranges::copy(map.confidence, confidence);
}

}  // namespace

LimberResult limber_lens_pinhole(int32_t width, int32_t height, float field_of_view,
                                 LimberLens* lens) {
  LIMBER_NEEDS(lens);
  LIMBER_REQUIRE(is_side(width) && is_side(height), "a side must be from 1 to {} pixels",
                 StereoMatcher::kLongestSide);
  LIMBER_REQUIRE(field_of_view > 0 && field_of_view < kPi,
                 "field_of_view is {}, and must be radians between 0 and pi", field_of_view);
  *lens = written(Lens::pinhole(width, height, field_of_view));
  return LIMBER_OK;
}

LimberResult limber_eyes_parallel(const LimberLens* lens, float baseline, LimberEyes* eyes) {
  LIMBER_NEEDS(lens, eyes);
  LIMBER_REQUIRE(baseline > 0 && std::isfinite(baseline), "baseline must be above 0");
  *eyes = written(Eyes::parallel(read_lens(*lens), baseline));
  return LIMBER_OK;
}

LimberResult limber_eyes_calibrated(const LimberLens* left, const LimberLens* right,
                                    const float rotation[9], LimberVec3 translation,
                                    LimberEyes* eyes) {
  LIMBER_NEEDS(left, right, rotation, eyes);
  *eyes = written(Eyes::calibrated(read_lens(*left), read_lens(*right),
                                   glm::transpose(glm::make_mat3(rotation)), from_c(translation)));
  return LIMBER_OK;
}

LimberResult limber_eyes_look_at(LimberEyes* eyes, LimberVec3 point) {
  LIMBER_NEEDS(eyes);
  LIMBER_REQUIRE(is_finite(from_c(point)), "the point is not finite");
  *eyes = written(read_eyes(*eyes).looking_at(from_c(point)));
  return LIMBER_OK;
}

LimberResult limber_eyes_geometry(const LimberEyes* eyes, LimberGeometry* geometry) {
  LIMBER_NEEDS(eyes, geometry);
  const std::optional<StereoGeometry> found = rectified_geometry(read_eyes(*eyes));
  LIMBER_REQUIRE(found.has_value(), "{}", kPairRule);
  *geometry = {written(found->eye), found->baseline};
  return LIMBER_OK;
}

LimberResult limber_geometry_point(const LimberGeometry* geometry, float x, float y,
                                   float disparity, LimberVec3* point) {
  LIMBER_NEEDS(geometry, point);
  LIMBER_REQUIRE(disparity > 0, "disparity is {}, and must be above 0", disparity);
  *point =
      to_c(StereoGeometry{read_eye(geometry->eye), geometry->baseline}.point({x, y}, disparity));
  return LIMBER_OK;
}

LimberResult limber_stereo_create(const LimberEyes* eyes, int32_t disparities,
                                  LimberStereo** stereo) {
  LIMBER_MAKES(stereo);
  LIMBER_NEEDS(eyes);
  return guard(
      __func__,
      [&] {
        *stereo = new LimberStereo{{read_eyes(*eyes), disparities}};
      },
      LIMBER_ERROR_ARGUMENT);
}

void limber_stereo_destroy(LimberStereo* stereo) { delete stereo; }

LimberResult limber_stereo_see(LimberStereo* stereo, const LimberEyes* eyes,
                               const LimberImage* left, const LimberImage* right, float* disparity,
                               uint8_t* confidence, size_t pixel_count) {
  LIMBER_NEEDS(stereo, eyes, left, right, disparity, confidence);
  StereoCamera& camera = stereo->camera;
  LIMBER_COUNT(pixel_count, camera.map().disparity.size());
  const ImageView left_view = read_image(*left, eyes->left.lens);
  const ImageView right_view = read_image(*right, eyes->right.lens);
  LIMBER_REQUIRE(are_given(left_view.pixels, right_view.pixels), "{}", kImageRule);
  LIMBER_REQUIRE(camera.aim(read_eyes(*eyes)), "the lenses have changed their size, or {}",
                 kPairRule);
  camera.see(left_view, right_view);
  write_map(camera.map(), disparity, confidence);
  return LIMBER_OK;
}

LimberResult limber_navigator_defaults(LimberNavigatorSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, kDefaults);
}

LimberResult limber_look_defaults(LimberLook* look, size_t size) {
  LimberLook usual{};
  usual.head = to_c(Transform());
  usual.goal_reach = Goal().reach;
  return give_defaults(__func__, look, size, usual);
}

LimberResult limber_navigator_create(const LimberEyes* eyes,
                                     const LimberNavigatorSettings* settings,
                                     LimberNavigator** navigator) {
  LIMBER_MAKES(navigator);
  LIMBER_NEEDS(eyes);
  const auto make = [&] {
    const LimberNavigatorSettings given = settings_or(settings, kDefaults);
    const Agent agent{.radius = given.radius,
                      .margin = given.margin,
                      .height = given.height,
                      .step_height = given.step_height,
                      .speed = given.speed,
                      .turning_radius = given.turning_radius,
                      .can_stop = given.can_stop != 0,
                      .braking = given.braking,
                      .reaction = given.reaction};
    *navigator = new LimberNavigator{Navigator(
        read_eyes(*eyes), {agent, given.disparities, given.range, given.cell, given.memory})};
  };
  return guard(__func__, make, LIMBER_ERROR_ARGUMENT);
}

void limber_navigator_destroy(LimberNavigator* navigator) { delete navigator; }

LimberResult limber_navigator_update(LimberNavigator* navigator, const LimberLook* look,
                                     LimberGuidance* guidance) {
  LIMBER_NEEDS(navigator, look, guidance);
  LIMBER_SIZED(look);
  const ImageView left = read_image(look->left, look->eyes.left.lens);
  const ImageView right = read_image(look->right, look->eyes.right.lens);
  LIMBER_REQUIRE(are_given(left.pixels, right.pixels), "{}", kImageRule);
  const Guidance found = navigator->navigator.update(
      left, right, read_eyes(look->eyes),
      {from_c(look->position), look->facing, from_c(look->head), look->tail},
      {from_c(look->goal), look->goal_reach, look->goal_radius}, look->dt);
  *guidance = {to_c(found.velocity), found.facing, found.curvature,
               static_cast<LimberProgress>(found.progress)};
  return LIMBER_OK;
}

LimberResult limber_navigator_reset(LimberNavigator* navigator) {
  LIMBER_NEEDS(navigator);
  navigator->navigator.reset();
  return LIMBER_OK;
}

LimberResult limber_navigator_depth(const LimberNavigator* navigator, float* disparity,
                                    uint8_t* confidence, size_t pixel_count) {
  LIMBER_NEEDS(navigator, disparity, confidence);
  const DisparityMap& map = navigator->navigator.disparities();
  LIMBER_COUNT(pixel_count, map.disparity.size());
  write_map(map, disparity, confidence);
  return LIMBER_OK;
}

LimberResult limber_navigator_map(const LimberNavigator* navigator, int8_t* cells,
                                  size_t cell_count, LimberVec3* corner) {
  LIMBER_NEEDS(navigator, cells, corner);
  const ObstacleMap& map = navigator->navigator.map();
  LIMBER_COUNT(cell_count, map.evidence().size());
  std::ranges::copy(map.evidence(), cells);
  *corner = to_c(above(map.grid().corner));
  return LIMBER_OK;
}

LimberResult limber_navigator_route(const LimberNavigator* navigator, LimberVec3* points,
                                    int32_t capacity, int32_t* count) {
  LIMBER_NEEDS(navigator, points, count);
  LIMBER_REQUIRE(capacity >= 0, "capacity is {}, and must be 0 or more", capacity);
  const std::span<const Vec2> route = navigator->navigator.planner().route();
  *count = std::min(capacity, static_cast<int>(route.size()));
  for (int index = 0; index < *count; ++index) points[index] = to_c(above(route[index]));
  return LIMBER_OK;
}
