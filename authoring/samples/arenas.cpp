#include "authoring/samples/arenas.h"

#include <array>

#include "authoring/assets/random.h"

namespace limber {
namespace {

constexpr float kCube = 2;
constexpr float kOpenRoundStart = 9;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  unsigned key() { return engine_(); }
  int from(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
  float within(float reach) { return reach * (2 * random_share(engine_) - 1); }
  Vec2 place(float reach) { return {within(reach), within(reach)}; }
  Vec2 heading() {
    const float yaw = within(kPi);
    return {std::sin(yaw), std::cos(yaw)};
  }

 private:
  std::mt19937 engine_;
};

void add_cube(Arena& field, Dice& dice, const Vec2& centre, const Vec2& heading) {
  Obstacle cube{Obstacle::kBox, centre, Vec2(kCube / 2), kCube, heading};
  decorate(cube, dice.key());
  field.obstacles.push_back(cube);
}

/// Puts a figure of cubes, given in cube widths, anywhere that it stands `apart` from the rest.
void add_figure(Arena& field, Dice& dice, const std::vector<Vec2>& figure, float apart) {
  for (int attempt = 0; attempt < 50; ++attempt) {
    const Vec2 origin = dice.place(kFieldReach);
    const Vec2 heading = dice.heading();
    const auto placed = [&](const Vec2& cube) {
      return origin + kCube * (cube.x * Vec2(heading.y, -heading.x) + cube.y * heading);
    };
    const auto fits = [&](const Vec2& cube) {
      const Vec2 place = placed(cube);
      return std::max(std::abs(place.x), std::abs(place.y)) < kFieldReach &&
             glm::length(place) > kOpenRoundStart && field.clearance(place) > apart;
    };
    if (!std::ranges::all_of(figure, fits)) continue;
    for (const Vec2& cube : figure) add_cube(field, dice, placed(cube), heading);
    return;
  }
}

std::vector<Vec2> dead_end(int width, int depth) {
  std::vector<Vec2> figure;
  figure.reserve(width + 2 + 2 * depth);
  for (int x = 0; x < width + 2; ++x) figure.emplace_back(x, 0);
  for (int y = 1; y <= depth; ++y) figure.insert(figure.end(), {Vec2(0, y), Vec2(width + 1, y)});
  return figure;
}

std::vector<Vec2> cluster(Dice& dice) {
  std::vector<Vec2> figure;
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Vec2 cube = dice.place(2.2F);
    const auto overlaps = [&](const Vec2& other) {
      return std::abs(cube.x - other.x) < 1 && std::abs(cube.y - other.y) < 1;
    };
    if (std::ranges::none_of(figure, overlaps)) figure.push_back(cube);
  }
  return figure;
}

/// The points of a grid to which a disc of radius `room` can be brought from the start.
std::vector<Vec2> reachable(const Arena& arena, float spacing, int reach, float room) {
  const int side = 2 * reach + 1;
  std::vector<bool> is_tried(side * side);
  std::vector<glm::ivec2> found{{0, 0}};
  std::vector<Vec2> places{arena.start};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const glm::ivec2 point = found[next] + step;
      const int index = (point.y + reach) * side + point.x + reach;
      if (std::max(std::abs(point.x), std::abs(point.y)) > reach || is_tried[index]) continue;
      is_tried[index] = true;
      const Vec2 place = arena.start + spacing * Vec2(point);
      if (arena.clearance(place) < room) continue;
      found.push_back(point);
      places.push_back(place);
    }
  }
  return places;
}

}  // namespace

Arena snake_field(unsigned seed) {
  Dice dice(seed);
  Arena field;
  const float rim = kFieldReach + kCube / 2;
  for (int i = 0; i < static_cast<int>(2 * rim / kCube); ++i) {
    const float along = i * kCube - rim;
    for (const Vec2& place : {Vec2(along, -rim), {rim, along}, {-along, rim}, {-rim, -along}}) {
      add_cube(field, dice, place, {0, 1});
    }
  }
  for (const int width : {5, 4, 2, 2}) add_figure(field, dice, dead_end(width, dice.from(3, 6)), 5);
  for (int wall = 0; wall < 4; ++wall) {
    std::vector<Vec2> figure(dice.from(5, 10));
    for (std::size_t i = 0; i < figure.size(); ++i) figure[i] = Vec2(i, 0);
    add_figure(field, dice, figure, 3);
  }
  for (int i = 0; i < 6; ++i) add_figure(field, dice, cluster(dice), 2);
  for (int i = 0; i < 24; ++i) add_figure(field, dice, {Vec2(0)}, 2);
  return field;
}

std::vector<Vec2> apple_places(const Arena& field, unsigned seed, int count, float radius,
                               float turning_radius) {
  constexpr float kSpacing = 0.5F;
  constexpr float kLeastTrip = 10;
  const std::vector<Vec2> places =
      reachable(field, kSpacing, static_cast<int>(kFieldReach / kSpacing), 2.5F * radius);
  Dice dice(~seed);
  std::vector<Vec2> apples;
  while (std::ssize(apples) < count) {
    const Vec2 centre = places[dice.from(0, static_cast<int>(places.size()) - 1)];
    const Vec2 heading = dice.heading();
    const Vec2 apple = centre + heading * dice.within(turning_radius);
    if (field.clearance(centre) < turning_radius + radius + 0.5F) continue;
    if (glm::distance(apple, apples.empty() ? field.start : apples.back()) > kLeastTrip) {
      apples.push_back(apple);
    }
  }
  return apples;
}

Arena thicket(unsigned seed) {
  constexpr int kFirstRow = 34;
  Dice dice(seed);
  for (;;) {
    std::vector<bool> is_post(barn::kRows * barn::kColumns);
    for (int clump = 0; clump < 14; ++clump) {
      int at = dice.from(kFirstRow * barn::kColumns, barn::kRows * barn::kColumns - 1);
      for (int post = dice.from(2, 9); post > 0 && at < std::ssize(is_post); --post) {
        is_post[at] = true;
        at += std::array{1, -1, barn::kColumns}[dice.from(0, 2)];
      }
    }
    Arena world = barn::empty_world(static_cast<int>(seed));
    for (int row = 0; row < barn::kRows; ++row) {
      for (int column = 0; column < barn::kColumns; ++column) {
        const bool is_wall = row == 0 || column == 0 || column == barn::kColumns - 1;
        if (is_wall || is_post[row * barn::kColumns + column]) barn::add_post(world, column, row);
      }
    }
    const auto is_through = [](const Vec2& place) { return place.y > 10; };
    if (std::ranges::any_of(reachable(world, 0.075F, 96, 0.37F), is_through)) return world;
  }
}

Arena obstacle_course() {
  Arena yard{.goal = {0, 17}};
  const auto add = [&](Obstacle::Shape shape, const Vec2& centre, const Vec2& half, float height,
                       float yaw = 0) {
    Obstacle obstacle{shape, centre, half, height, {std::sin(yaw), std::cos(yaw)}};
    decorate(obstacle, yard.obstacles.size());
    yard.obstacles.push_back(obstacle);
  };
  const auto wall = [&](const Vec2& from, const Vec2& to, float height) {
    const int pieces = static_cast<int>(std::lround(glm::distance(from, to) / 1.2F));
    const Vec2 step = (to - from) / static_cast<float>(pieces);
    for (int piece = 0; piece < pieces; ++piece) {
      add(Obstacle::kBox, from + (piece + 0.5F) * step, {0.15F, glm::length(step) / 2}, height,
          std::atan2(step.x, step.y));
    }
  };
  wall({-5, -2}, {-5, 19}, 0.9F);
  wall({5, -2}, {5, 19}, 0.9F);
  wall({-4.85F, -2}, {4.85F, -2}, 0.9F);
  wall({-4.85F, 19}, {4.85F, 19}, 0.9F);
  add(Obstacle::kBox, {0.1F, 3}, Vec2(0.5F), 1, 0.4F);
  add(Obstacle::kBox, {-2.6F, 2.4F}, Vec2(0.4F), 0.8F, 1);
  add(Obstacle::kBox, {2.9F, 4.2F}, {0.7F, 0.35F}, 0.6F, -0.3F);
  add(Obstacle::kPost, {1.1F, 5.6F}, Vec2(0.25F), 2.2F);
  add(Obstacle::kPost, {-1.5F, 5.4F}, Vec2(0.25F), 2.2F);
  wall({-1.85F, 11}, {1.85F, 11}, 1.3F);
  wall({-2, 7.5F}, {-2, 11.15F}, 1.3F);
  wall({2, 7.5F}, {2, 11.15F}, 1.3F);
  add(Obstacle::kBox, {4.2F, 9}, Vec2(0.45F), 0.9F, 0.2F);
  add(Obstacle::kPost, {-4.1F, 9.8F}, Vec2(0.35F), 0.9F);
  add(Obstacle::kBox, {-1.9F, 14}, {0.9F, 0.3F}, 0.5F, 0.3F);
  add(Obstacle::kPost, {1.7F, 14.2F}, Vec2(0.35F), 1);
  return yard;
}

}  // namespace limber
