#pragma once

#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "app/render/picture.h"
#include "authoring/assets/model.h"

namespace limber {

// The renderer uploads each of these once, and keeps its copy for as long as the original lives.
using SharedMesh = std::shared_ptr<const Mesh>;
using SharedPicture = std::shared_ptr<const Picture>;

enum class Layer {
  kSolid,
  kGhost,   ///< Only its nearest surface is drawn, as opaque as its colour's alpha.
  kOverlay  ///< In front of the other layers, and without shadows.
};

struct Paint {
  Vec4 colour{0.8F, 0.8F, 0.8F, 1};  ///< Linear RGBA; it multiplies the texture.
  Layer layer = Layer::kSolid;
  SharedPicture texture{};
  float roughness = 0.6F;
  float metallic = 0;
  Alpha alpha = Alpha::kOpaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
};

struct Pen {
  Vec4 colour{0, 0, 0, 1};  ///< Linear RGBA.
  float width = 2;          ///< Pixels, in a picture 720 high.
  Layer layer = Layer::kSolid;
};

/// The sun, the haze and the floor.
struct Surroundings {
  Vec3 focus{0};            ///< Shadows are drawn round this point.
  float shadow_reach = 15;  ///< Metres from the focus.
  float haze = 30;          ///< Metres at which things have mostly faded into the sky.
  float scale = 1;          ///< Sizes the grid and the softness of shadows: 1 suits people.
  Vec3 to_sun{-0.4F, 0.95F, 0.62F};
  bool has_floor = true;
  float floor_height = 0;
  /// Leaves out shadows and gloss, which take most of a software renderer's time.
  bool is_matte = false;
};

/// Everything in one frame. It is plain data, which any number of cameras can then draw.
class Canvas {
 public:
  /// Copies of a mesh that differ only in pose and colour, and so take one draw call.
  struct Batch {
    SharedMesh mesh;
    Paint paint;
    bool is_mirrored = false;
    int stride = 0;
    /// `stride` for each copy: its colour, then the top three rows of each matrix.
    std::vector<Vec4> copies{};
  };

  struct Line {
    Vec3 from;
    Vec3 to;
    Pen pen;
  };

  /// A mesh without a skin.
  void add(const SharedMesh& mesh, const Mat4& placed, const Paint& paint);
  /// `palette` has a matrix for each slot of the mesh's skin.
  void add(const SharedMesh& mesh, std::span<const Mat4> palette, const Paint& paint);

  void add_line(const Vec3& from, const Vec3& to, const Pen& pen);
  /// A level circle.
  void add_circle(const Vec3& centre, float radius, const Pen& pen);
  /// A line with a level head.
  void add_arrow(const Vec3& from, const Vec3& to, const Pen& pen);

  [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

  Surroundings surroundings;
  Vec3 origin{0};            ///< Where what is added from now on is placed.
  Vec3 camera_left = kLeft;  ///< For a scene that lays things out across the view.

 private:
  using Key =
      std::tuple<const Mesh*, const Picture*, Layer, float, float, Alpha, float, bool, bool>;

  std::map<Key, std::size_t> batch_of_;
  std::vector<Batch> batches_;
  std::vector<Line> lines_;
};

}  // namespace limber
