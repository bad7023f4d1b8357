// Ear clipping, with each hole joined to the outline by a cut (Eberly, "Triangulation by Ear
// Clipping").

#include "authoring/assets/polygons.h"

#include <limits>

namespace limber {
namespace {

using Point = glm::dvec2;

struct Corner {
  Point at;
  std::uint32_t vertex;
};
using Loop = std::vector<Corner>;

constexpr std::size_t kWorkPerTest = 2;

/// Positive where a, b, c turn left.
double turn(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Vec3 area_vector(Ring ring, std::span<const Vec3> positions) {
  const Vec3 first = positions[ring[0]];
  Vec3 sum(0);
  for (std::size_t i = 2; i < ring.size(); ++i) {
    sum += glm::cross(positions[ring[i - 1]] - first, positions[ring[i]] - first);
  }
  return sum;
}

bool is_convex(Ring ring, std::span<const Vec3> positions, const Vec3& normal) {
  Vec3 edge = positions[ring.back()] - positions[ring[ring.size() - 2]];
  Vec3 corner = positions[ring.back()];
  for (const std::uint32_t vertex : ring) {
    const Vec3 next_edge = positions[vertex] - corner;
    if (next_edge == Vec3(0)) continue;
    if (glm::dot(glm::cross(edge, next_edge), normal) < 0) return false;
    edge = next_edge;
    corner = positions[vertex];
  }
  return true;
}

/// Along the first diagonal, unless that folds one half over the other.
void split_quad(Ring ring, std::span<const Vec3> positions, std::vector<std::uint32_t>& indices) {
  const auto from_first = [&](int corner) { return positions[ring[corner]] - positions[ring[0]]; };
  const Vec3 diagonal = from_first(2);
  const bool folds =
      glm::dot(glm::cross(from_first(1), diagonal), glm::cross(diagonal, from_first(3))) < 0;
  const std::size_t first = folds ? 1 : 0;
  const auto corner = [&](std::size_t i) { return ring[(first + i) % 4]; };
  indices.insert(indices.end(), {corner(0), corner(1), corner(2), corner(0), corner(2), corner(3)});
}

/// Drops the axis nearest the normal, so that the outline runs anticlockwise.
Loop flatten(Ring ring, std::span<const Vec3> positions, const Vec3& normal) {
  const Vec3 size = glm::abs(normal);
  const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  Loop loop;
  for (const std::uint32_t vertex : ring) {
    const Vec3& p = positions[vertex];
    const Point at(p[(axis + 1) % 3], p[(axis + 2) % 3]);
    loop.push_back({normal[axis] < 0 ? Point(at.y, at.x) : at, vertex});
  }
  return loop;
}

/// Whether `to` lies on the inner side of the loop's corner.
bool opens_toward(const Loop& loop, std::size_t corner, const Point& to) {
  const Point& before = loop[(corner + loop.size() - 1) % loop.size()].at;
  const Point& at = loop[corner].at;
  const Point& after = loop[(corner + 1) % loop.size()].at;
  const bool left_of_both = turn(before, at, to) > 0 && turn(at, after, to) > 0;
  const bool left_of_either = turn(before, at, to) > 0 || turn(at, after, to) > 0;
  return turn(before, at, after) >= 0 ? left_of_both : left_of_either;
}

bool crosses(const Loop& loop, const Point& from, const Point& to) {
  Point a = loop.back().at;
  for (const Corner& corner : loop) {
    const Point& b = corner.at;
    if (turn(from, to, a) * turn(from, to, b) < 0 && turn(a, b, from) * turn(a, b, to) < 0) {
      return true;
    }
    a = b;
  }
  return false;
}

/// `hole` runs clockwise from its rightmost corner, and no hole still to come reaches further
/// right, so a cut to the right can meet only the outline.
void join_hole(Loop& outline, const Loop& hole, const std::function<void(std::size_t)>& spend) {
  const Point& from = hole[0].at;
  std::size_t nearest = 0;
  double least = std::numeric_limits<double>::infinity();
  spend(kWorkPerTest * outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point& to = outline[i].at;
    const double distance = glm::dot(to - from, to - from);
    if (to.x < from.x || distance >= least) continue;
    if (distance > 0 && !opens_toward(outline, i, from)) continue;
    spend(kWorkPerTest * outline.size());
    if (crosses(outline, from, to)) continue;
    nearest = i;
    least = distance;
  }
  Loop detour{outline[nearest]};
  detour.insert(detour.end(), hole.begin(), hole.end());
  detour.push_back(hole[0]);
  outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(nearest), detour.begin(),
                 detour.end());
}

bool is_ear(const Loop& loop, const Point& a, const Point& b, const Point& c) {
  if (turn(a, b, c) <= 0) return a == b || b == c || a == c;
  return std::ranges::none_of(loop, [&](const Corner& corner) {
    const Point& p = corner.at;
    return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b &&
           p != c;
  });
}

void clip_ears(Loop& loop, const std::function<void(std::size_t)>& spend,
               std::vector<std::uint32_t>& indices) {
  std::size_t tip = 0;
  for (std::size_t tries = 0; loop.size() >= 3; tip = (tip + 1) % loop.size()) {
    const Corner& a = loop[(tip + loop.size() - 1) % loop.size()];
    const Corner& b = loop[tip];
    const Corner& c = loop[(tip + 1) % loop.size()];
    spend(kWorkPerTest * loop.size());
    // A polygon that crosses itself may have no ear; then any corner must do.
    if (++tries <= loop.size() && !is_ear(loop, a.at, b.at, c.at)) continue;
    indices.insert(indices.end(), {a.vertex, b.vertex, c.vertex});
    loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(tip));
    tries = 0;
  }
}

}  // namespace

void triangulate(std::span<const Ring> rings, std::span<const Vec3> positions,
                 const std::function<void(std::size_t)>& spend,
                 std::vector<std::uint32_t>& indices) {
  const Ring ring = rings[0];
  if (ring.size() < 3) return;
  if (rings.size() == 1 && ring.size() == 4) return split_quad(ring, positions, indices);
  const Vec3 normal =
      ring.size() == 3 && rings.size() == 1 ? Vec3(0) : area_vector(ring, positions);
  if (rings.size() == 1 && (ring.size() == 3 || is_convex(ring, positions, normal))) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      for (const std::uint32_t vertex : {ring[0], ring[i - 1], ring[i]}) indices.push_back(vertex);
    }
    return;
  }

  const auto rightward = [](const Corner& corner) { return corner.at.x; };
  std::vector<Loop> holes;
  for (const Ring inner : rings.subspan(1)) {
    if (inner.size() < 3) continue;
    Loop& hole = holes.emplace_back(flatten(inner, positions, normal));
    if (glm::dot(area_vector(inner, positions), normal) > 0) std::ranges::reverse(hole);
    std::rotate(hole.begin(), std::ranges::max_element(hole, {}, rightward), hole.end());
  }
  std::ranges::sort(holes, std::greater(), [&](const Loop& hole) { return rightward(hole[0]); });
  Loop outline = flatten(ring, positions, normal);
  for (const Loop& hole : holes) join_hole(outline, hole, spend);
  clip_ears(outline, spend, indices);
}

void unfold(Strip kind, std::span<const std::uint32_t> strip, std::vector<std::uint32_t>& indices) {
  for (std::size_t i = kind == Strip::kLines ? 1 : 2; i < strip.size(); ++i) {
    if (kind == Strip::kLines) {
      indices.insert(indices.end(), {strip[i - 1], strip[i]});
    } else if (kind == Strip::kFan) {
      indices.insert(indices.end(), {strip[0], strip[i - 1], strip[i]});
    } else {
      indices.insert(indices.end(), {strip[i - 2 + i % 2], strip[i - 1 - i % 2], strip[i]});
    }
  }
}

}  // namespace limber
