#include <algorithm>

#include <set>

#include "runtime/sight/stereo_camera.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

constexpr int kWidth = 150;
constexpr int kHeight = 70;
constexpr int kDisparities = 32;

/// Brightness at any place.
using Pattern = std::function<float(float x, float y)>;

struct Image {
  Image(const Pattern& pattern, int columns = kWidth, int rows = kHeight)
      : width(columns), height(rows) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const float value = pattern(static_cast<float>(x), static_cast<float>(y));
        bytes.push_back(static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F))));
      }
    }
  }
  [[nodiscard]] ImageView view() const { return {bytes.data(), width, height}; }

  int width;
  int height;
  std::vector<std::uint8_t> bytes;
};

/// Smooth random blotches, some three pixels across.
Pattern blotches(unsigned seed) {
  Random random(seed);
  std::vector<float> knots(128 * 128);
  for (float& knot : knots) knot = random.uniform(60, 190);
  return [knots](float x, float y) {
    const auto knot = [&](float u, float v) {
      return knots[(static_cast<int>(v) & 127) * 128 + (static_cast<int>(u) & 127)];
    };
    const float u = x / 2.7F + 1024;
    const float v = y / 2.7F + 1024;
    const float across = u - std::floor(u);
    return std::lerp(std::lerp(knot(u, v), knot(u + 1, v), across),
                     std::lerp(knot(u, v + 1), knot(u + 1, v + 1), across), v - std::floor(v));
  };
}

/// As the right eye sees it.
Pattern shifted(const Pattern& pattern, float disparity) {
  return [=](float x, float y) { return pattern(x + disparity, y); };
}

Pattern noisy(const Pattern& pattern, Random& random, float deviation) {
  return [=, &random](float x, float y) { return pattern(x, y) + deviation * random.normal(); };
}

DisparityMap match(const Image& left, const Image& right, int disparities = kDisparities) {
  StereoMatcher matcher(left.width, left.height, disparities);
  EXPECT_TRUE(matcher.match(left.view(), right.view()));
  return matcher.map();
}

struct Area {
  int left = kDisparities;
  int top = 0;
  int right = kWidth;
  int bottom = kHeight;
};

float mean_over(const Area& area, const std::function<float(int x, int y)>& value) {
  float sum = 0;
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) sum += value(x, y);
  }
  return sum / static_cast<float>((area.right - area.left) * (area.bottom - area.top));
}

float trusted_share(const DisparityMap& map, const Area& area = {}) {
  return mean_over(area, [&](int x, int y) { return map.trusted(x, y) ? 1.0F : 0.0F; });
}

float mean_error(const DisparityMap& map, float truth, const Area& area = {}) {
  return mean_over(area,
                   [&](int x, int y) { return std::abs(map.disparity[map.index(x, y)] - truth); });
}

bool same(const DisparityMap& a, const DisparityMap& b) {
  return a.disparity == b.disparity && a.confidence == b.confidence;
}

TEST(StereoMatcher, FindsAShiftToATenthOfAPixel) {
  const Pattern wall = blotches(1);
  for (const float disparity : {0.0F, 1.3F, 7.0F, 12.25F, 20.5F, 29.8F, 31.0F}) {
    const DisparityMap map = match(wall, shifted(wall, disparity));
    EXPECT_LT(mean_error(map, disparity), 0.1F) << disparity;
    EXPECT_GT(trusted_share(map), 0.85F) << disparity;
  }
}

TEST(StereoMatcher, ReachesTheLargestDisparities) {
  const Pattern wall = blotches(2);
  for (const float disparity : {127.5F, 200.0F, 254.0F}) {
    const DisparityMap map = match({wall, 330, 20}, {shifted(wall, disparity), 330, 20}, 256);
    EXPECT_LT(mean_error(map, disparity, {265, 0, 330, 20}), 0.2F) << disparity;
  }
}

TEST(StereoMatcher, FollowsAFloorAcrossItsStrips) {
  const Pattern floor = blotches(3);
  const DisparityMap map =
      match(floor, Pattern([&](float x, float y) { return floor(x + 3 + y / 4, y); }));
  for (int y = 2; y < kHeight - 2; ++y) {
    EXPECT_LT(mean_error(map, 3 + static_cast<float>(y) / 4, {kDisparities, y, kWidth, y + 1}),
              0.2F)
        << y;
  }
}

TEST(StereoMatcher, GuessesButDoesNotTrustWhatOnlyOneEyeSees) {
  const Pattern wall = blotches(4);
  const Pattern card = blotches(5);
  const auto scene = [&](float near, float far) -> Pattern {
    return [=](float x, float y) {
      return x + near >= 80 && x + near < 120 ? card(x + near, y) : wall(x + far, y);
    };
  };
  const DisparityMap map = match(scene(0, 0), scene(22, 6));
  EXPECT_LT(mean_error(map, 22, {83, 0, 117, kHeight}), 0.1F);
  EXPECT_LT(mean_error(map, 6, {123, 0, kWidth, kHeight}), 0.1F);
  const Area hidden{66, 0, 77, kHeight};
  EXPECT_LT(trusted_share(map, hidden), 0.02F);
  EXPECT_LT(mean_error(map, 6, hidden), 1);
  EXPECT_LT(trusted_share(map, {0, 0, 5, kHeight}), 0.02F);
}

TEST(StereoMatcher, TrustsOnlyTheEdgesOfAPlainSurface) {
  const Pattern card = [](float x, float /*y*/) { return x >= 60 && x < 120 ? 150.0F : 100.0F; };
  Random random(6);
  for (const float noise : {0.0F, 1.0F, 2.0F}) {
    const DisparityMap map =
        match(noisy(card, random, noise), noisy(shifted(card, 9), random, noise));
    EXPECT_LT(trusted_share(map, {66, 0, 114, kHeight}), 0.005F) << noise;
    for (const Area& edge : {Area{59, 0, 61, kHeight}, Area{119, 0, 121, kHeight}}) {
      const auto row_is_trusted = [&](int /*x*/, int y) {
        return map.trusted(edge.left, y) || map.trusted(edge.left + 1, y) ? 1.0F : 0.0F;
      };
      EXPECT_GT(mean_over(edge, row_is_trusted), 0.8F) << noise;
      const auto trusted_error = [&](int x, int y) {
        return map.trusted(x, y) ? std::abs(map.disparity[map.index(x, y)] - 9) : 0;
      };
      EXPECT_LT(mean_over(edge, trusted_error), 0.3F) << noise;
    }
  }
}

TEST(StereoMatcher, TrustsNothingInABlankView) {
  const Pattern blank = [](float, float) { return 90.0F; };
  EXPECT_EQ(trusted_share(match(blank, blank), {0, 0, kWidth, kHeight}), 0);
}

TEST(StereoMatcher, DoesNotTrustRepeatedTexture) {
  Random random(7);
  float trusted = 0;
  constexpr int kTrials = 12;
  for (int trial = 0; trial < kTrials; ++trial) {
    const float period = random.uniform(5, 15);
    const Pattern fence = [=](float x, float /*y*/) {
      return 128 + 50 * std::sin(2 * kPi * x / period);
    };
    trusted += trusted_share(match(fence, shifted(fence, random.uniform(2, 29))));
  }
  EXPECT_LT(trusted / kTrials, 0.02F);
}

TEST(StereoMatcher, BearsNoiseUnequalExposureAndARowOfMisalignment) {
  const Pattern wall = blotches(8);
  Random random(8);
  const std::vector<Pattern> faults{noisy(shifted(wall, 11), random, 8),
                                    [&](float x, float y) { return 0.5F * wall(x + 11, y) + 10; },
                                    [&](float x, float y) { return wall(x + 11, y + 1); }};
  for (const Pattern& right : faults) EXPECT_LT(mean_error(match(wall, right), 11), 0.4F);
}

TEST(StereoMatcher, ReadsEveryLayoutAlike) {
  const std::array<Image, 2> grey{blotches(9), shifted(blotches(9), 5.5F)};
  const DisparityMap expected = match(grey[0], grey[1]);
  StereoMatcher matcher(kWidth, kHeight, kDisparities);
  for (const PixelFormat format : {PixelFormat::kGrey, PixelFormat::kRgb, PixelFormat::kRgba}) {
    for (const RowOrder order : {RowOrder::kTopFirst, RowOrder::kBottomFirst}) {
      const int channels = static_cast<int>(format);
      const int stride = kWidth * channels + 13;
      std::vector<std::uint8_t> bytes(2 * kHeight * stride, 7);
      for (int pixel = 0; pixel < 2 * kHeight * kWidth; ++pixel) {
        const int eye = pixel / (kHeight * kWidth);
        const int y = pixel / kWidth % kHeight;
        const int row = eye * kHeight + (order == RowOrder::kTopFirst ? y : kHeight - 1 - y);
        std::fill_n(&bytes[row * stride + pixel % kWidth * channels], std::min(channels, 3),
                    grey[eye].bytes[pixel % (kHeight * kWidth)]);
      }
      EXPECT_TRUE(
          matcher.match({bytes.data(), kWidth, kHeight, format, order, stride},
                        {&bytes[kHeight * stride], kWidth, kHeight, format, order, stride}));
      EXPECT_TRUE(same(matcher.map(), expected));
    }
  }
}

TEST(StereoMatcher, GivesOneAnswerAtAnySizeOnEveryInstructionSetWhateverCameBefore) {
  Random random(10);
  const Pattern wall = blotches(10);
  const Pattern snow = [&](float, float) { return random.uniform(0, 255); };
  for (int trial = 0; trial < 40; ++trial) {
    const int width = std::array{1, 31, 32, 33, 65, 1 + random.below(100)}[random.below(6)];
    const int height = std::array{1, 16, 17, 32, 33, 1 + random.below(80)}[random.below(6)];
    const int disparities = std::array{1, 2, 33, 256, 1 + random.below(70)}[random.below(5)];
    const Image left(noisy(wall, random, 6), width, height);
    const Image right(shifted(wall, random.uniform(0, 12)), width, height);
    const DisparityMap expected = match(left, right, disparities);
    EXPECT_GE(std::ranges::min(expected.disparity), 0);
    EXPECT_LT(std::ranges::max(expected.disparity), disparities);
    StereoMatcher matcher(width, height, disparities);
    on_every_instruction_set([&] {
      matcher.match(Image(snow, width, height).view(), Image(snow, width, height).view());
      matcher.match(left.view(), right.view());
      EXPECT_TRUE(same(matcher.map(), expected)) << width << ' ' << height << ' ' << disparities;
    });
  }
}

TEST(StereoMatcher, RefusesWhatItCannotMatch) {
  EXPECT_TRUE(fails_with([] { StereoMatcher(0, 10, 16); }, {"0 by 10"}));
  EXPECT_TRUE(fails_with([] { StereoMatcher(10, 20'000, 16); }, {"16384"}));
  EXPECT_TRUE(fails_with([] { StereoMatcher(10, 10, 257); }, {"257", "256"}));

  const Image image(blotches(11));
  ImageView overlapping = image.view();
  overlapping.stride = kWidth - 1;
  StereoMatcher matcher(kWidth, kHeight, kDisparities);
  for (const ImageView& wrong :
       {ImageView{}, ImageView{image.bytes.data(), kWidth, 9}, overlapping}) {
    EXPECT_TRUE(matcher.match(image.view(), image.view()));
    EXPECT_FALSE(matcher.match(image.view(), wrong));
    EXPECT_EQ(trusted_share(matcher.map()), 0);
  }
}

const Lens kLens = Lens::pinhole(kWidth, kHeight, 0.6F);

TEST(Eyes, ProjectThroughADistortingLens) {
  const Lens lens{640, 480, {500, 400}, {320, 240}, {-0.2F, 0.04F, 0.01F, -0.02F, -0.008F}};
  // At x = 0.3 and y = 0.4, r2 is 0.25 and the radial factor 0.952375.
  EXPECT_TRUE(is_near(Vec3(lens.project({-0.6F, -0.8F, 2}).value_or(Vec2(0)), 0),
                      {459.75625F, 392.74F, 0}, 1e-3F));
  EXPECT_FALSE(lens.project({0, 0, -1}));
  EXPECT_FALSE(lens.project({3, 0, 1}));
}

TEST(Eyes, TakeACalibrationInItsOwnAxes) {
  const Mat3 rotation = glm::mat3_cast(from_rotation_vector({0.02F, 0.1F, -0.03F}));
  const Vec3 translation(-0.12F, 0.004F, 0.01F);
  const Eye right = Eyes::calibrated(kLens, kLens, rotation, translation).right;
  const Vec3 flip(-1, -1, 1);
  const Vec3 point(0.3F, -0.2F, 2);
  EXPECT_TRUE(is_near(glm::conjugate(right.rotation) * (flip * point - right.position),
                      flip * (rotation * point + translation)));
}

/// A textured wall through `centre`, which faces the head's origin.
Image photograph(const Eye& eye, const Vec3& centre) {
  const Pattern wall = blotches(12);
  const Vec3 normal = glm::normalize(centre);
  const Vec3 across = glm::normalize(glm::cross(kUp, normal));
  const Lens& lens = eye.lens;
  const auto pattern = [&](float x, float y) {
    Vec3 ray = kForward;
    for (int step = 0; step < 8; ++step) {
      ray += Vec3((lens.project(ray).value_or(Vec2(0)) - Vec2(x, y)) / lens.focal, 0);
    }
    ray = eye.rotation * ray;
    const Vec3 hit =
        eye.position + ray * glm::dot(centre - eye.position, normal) / glm::dot(ray, normal);
    return wall(50 * glm::dot(hit, across), 50 * hit.y);
  };
  return {pattern, lens.width, lens.height};
}

void expect_to_see_wall(StereoCamera& camera, const Eyes& eyes, const Vec3& centre) {
  const Image left = photograph(eyes.left, centre);
  const Image right = photograph(eyes.right, centre);
  EXPECT_EQ(count_allocations([&] { camera.aim(eyes) && camera.see(left.view(), right.view()); }),
            0);
  const DisparityMap& map = camera.map();
  const auto share_off_by = [&](float metres) {
    return mean_over({0, 0, kWidth, kHeight}, [&](int x, int y) {
      const Vec3 point = camera.geometry().point(Vec2(x, y), map.disparity[map.index(x, y)]);
      const float error = std::abs(glm::dot(point - centre, glm::normalize(centre)));
      return map.trusted(x, y) && !(error < metres) ? 1.0F : 0.0F;
    });
  };
  EXPECT_GT(trusted_share(map), 0.6F);
  EXPECT_LT(share_off_by(0.04F), 0.03F);
  EXPECT_LT(share_off_by(0.2F), 0.003F);
}

TEST(StereoCamera, SeesAWallWithParallelAndWithConvergingEyes) {
  const Eyes eyes = Eyes::parallel(kLens, 0.25F);
  StereoCamera camera(eyes, kDisparities);
  EXPECT_NEAR(camera.geometry().disparity(2), 0.25F * kLens.focal.x / 2, 1e-4F);
  expect_to_see_wall(camera, eyes, {0, 0, 2});
  for (const Vec3& target : {Vec3(0, 0, 2), Vec3(1, 0, 1.7F), Vec3(-0.7F, -0.6F, 1.8F)}) {
    SCOPED_TRACE(target.x);
    expect_to_see_wall(camera, eyes.looking_at(target), target);
  }
}

TEST(StereoCamera, SeesAWallWithUnlikeDistortingCamerasBadlyMounted) {
  const Eyes eyes{{{kWidth, kHeight, {112, 114}, {77, 33}, {-0.2F, 0.05F, 0.002F, -0.003F}},
                   {0.12F, 0.01F, 0},
                   from_rotation_vector({0.02F, -0.03F, 0.04F})},
                  {{180, 90, {130, 130}, {86, 47}, {0.1F}},
                   {-0.13F, 0, 0.02F},
                   from_rotation_vector({-0.01F, 0.05F, -0.02F})}};
  StereoCamera camera(eyes, kDisparities);
  expect_to_see_wall(camera, eyes, {0, 0, 2});
}

TEST(StereoCamera, RectifiesAlikeOnEveryInstructionSet) {
  Lens lens = kLens;
  lens.distortion = {-0.2F, 0.05F, 0.002F, -0.003F};
  const Eyes eyes = Eyes::parallel(lens, 0.25F).looking_at({1, -0.4F, 1.2F});
  const Image image(blotches(13));
  std::set<std::vector<std::uint8_t>> answers;
  on_every_instruction_set([&] {
    StereoCamera camera(eyes, kDisparities);
    ASSERT_TRUE(camera.see(image.view(), image.view()));
    const ImageView& left = camera.left_image();
    answers.emplace(left.row(0), left.row(left.height));
  });
  EXPECT_EQ(answers.size(), 1U);
}

TEST(StereoCamera, IsBlindWithEyesThatCannotSeeDepth) {
  const Eyes eyes = Eyes::parallel(kLens, 0.25F);
  const Image image(blotches(13));
  StereoCamera camera(eyes, kDisparities);
  for (const Eyes& wrong :
       {Eyes::parallel(kLens, 0), Eyes::parallel(kLens, -0.25F), Eyes::parallel(kLens, NAN),
        Eyes::parallel({kWidth, kHeight}, 0.25F), eyes.looking_at({9, 0, 0.1F})}) {
    EXPECT_TRUE(fails_with([&] { StereoCamera(wrong, kDisparities); }, {"cannot see depth"}));
    EXPECT_FALSE(camera.aim(wrong));
    EXPECT_FALSE(camera.see(image.view(), image.view()));
    EXPECT_EQ(trusted_share(camera.map()), 0);
    EXPECT_TRUE(camera.aim(eyes) && camera.see(image.view(), image.view()));
  }
  EXPECT_FALSE(camera.aim(Eyes::parallel(Lens::pinhole(64, 64, 1), 0.25F)));
}

}  // namespace
}  // namespace limber::test
