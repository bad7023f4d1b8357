#include "app/render/canvas.h"

namespace limber {

void Canvas::add(const SharedMesh& mesh, const Mat4& placed, const Paint& paint) {
  add(mesh, std::span(&placed, 1), paint);
}

void Canvas::add(const SharedMesh& mesh, std::span<const Mat4> palette, const Paint& paint) {
  if (mesh->indices.empty() || palette.empty()) return;
  const bool is_mirrored = glm::determinant(Mat3(palette[0])) < 0;
  const Key key{mesh.get(),         paint.texture.get(), paint.layer,
                paint.roughness,    paint.metallic,      paint.alpha,
                paint.alpha_cutoff, paint.double_sided,  is_mirrored};
  const auto [entry, is_new] = batch_of_.try_emplace(key, batches_.size());
  if (is_new) batches_.push_back({mesh, paint, is_mirrored, 1 + 3 * int(palette.size())});

  std::vector<Vec4>& copies = batches_[entry->second].copies;
  copies.push_back(paint.colour);
  for (Mat4 matrix : palette) {
    matrix[3] += Vec4(origin, 0);
    const Mat4 rows = glm::transpose(matrix);
    copies.insert(copies.end(), {rows[0], rows[1], rows[2]});
  }
}

void Canvas::add_line(const Vec3& from, const Vec3& to, const Pen& pen) {
  lines_.push_back({origin + from, origin + to, pen});
}

void Canvas::add_circle(const Vec3& centre, float radius, const Pen& pen) {
  constexpr int kSides = 40;
  const auto corner = [&](int i) { return centre + radius * yaw_direction(2 * kPi * i / kSides); };
  for (int i = 0; i < kSides; ++i) add_line(corner(i), corner(i + 1), pen);
}

void Canvas::add_arrow(const Vec3& from, const Vec3& to, const Pen& pen) {
  const Vec3 back = 0.35F * (from - to);
  const Vec3 aside = 0.6F * glm::cross(back, kUp);
  for (const Vec3& end : {from, to + back + aside, to + back - aside}) add_line(end, to, pen);
}

}  // namespace limber
