#include "authoring/assets/arena.h"

#include "authoring/assets/random.h"

namespace limber {

float Obstacle::distance(const Vec2& place) const {
  const Vec2 offset = place - centre;
  if (shape == kPost) return glm::length(offset) - half.x;
  const Vec2 local(offset.x * heading.y - offset.y * heading.x, glm::dot(offset, heading));
  return glm::length(glm::max(glm::abs(local) - half, 0.0F));
}

float Arena::clearance(const Vec2& place) const {
  float least = HUGE_VALF;
  for (const Obstacle& obstacle : obstacles) least = std::min(least, obstacle.distance(place));
  return least;
}

bool Arena::touches(const Vec2& from, const Vec2& to, float radius) const {
  const float length = glm::distance(from, to);
  // Nothing can be met within the room that there is, so each step may be that long.
  for (float along = 0;;) {
    const float room = clearance(along < length ? glm::mix(from, to, along / length) : to) - radius;
    if (room <= 0) return true;
    if (along + room > length) return false;
    along += std::max(room, 1e-3F * length);
  }
}

void decorate(Obstacle& obstacle, unsigned key) {
  constexpr float kPlainShare = 0.4F;
  std::mt19937 engine(key);
  const float hue = random_share(engine);
  const Vec3 pure =
      glm::clamp(glm::abs(glm::fract(hue + Vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
  const float strength = std::min(1.6F * random_share(engine), 0.97F);
  obstacle.colour = glm::mix(Vec3(1), pure, strength) * random_between(engine, 0.1F, 0.9F);
  obstacle.is_plain = random_share(engine) < kPlainShare;
}

namespace barn {

Arena empty_world(int number) {
  return {.number = number, .start = {-2.25F, 3}, .goal = {-2.25F, 13}};
}

void add_post(Arena& world, int column, int row) {
  Obstacle post{Obstacle::kPost, Vec2(-4.425 + 0.15 * column, 0.075 + 0.15 * row), Vec2(0.075F), 1};
  decorate(post, (static_cast<unsigned>(world.number) * kRows + row) * kColumns + column);
  world.obstacles.push_back(post);
}

}  // namespace barn
}  // namespace limber
