#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runtime/core/math.h"

namespace limber {

inline constexpr int kMaxUvSetCount = 8;

/// Scale, then rotation in radians, then offset, as KHR_texture_transform defines them.
struct UvTransform {
  Vec2 offset{0};
  float rotation = 0;
  Vec2 scale{1};

  /// From a transform of coordinates whose V axis points up, as in COLLADA and FBX. Its rotation is
  /// counter-clockwise.
  static UvTransform from_v_up(const Vec2& offset, float rotation, const Vec2& scale);

  void apply(std::vector<Vec2>& uvs) const;
  bool operator==(const UvTransform&) const = default;
};

enum class WrapMode { kRepeat, kClamp, kMirror };

struct TextureMapping {
  int uv_set = 0;
  UvTransform transform{};
  std::array<WrapMode, 2> wrap_modes{};  ///< For U and V.

  bool operator==(const TextureMapping&) const = default;
};

/// kBump holds normals or heights: exporters put both in that slot.
enum class MapRole {
  kNormal,
  kBump,
  kEmissive,
  kOcclusion,
  kSpecular,
  kMetallic,
  kRoughness,
  kGlossiness
};

struct TextureMap {
  MapRole role = MapRole::kNormal;
  int image = 0;  ///< In Model::images.
  TextureMapping mapping{};
};

enum class Alpha { kOpaque, kMask, kBlend };

struct Material {
  std::string name;
  Vec4 colour{0.8F, 0.8F, 0.8F, 1};  ///< Linear RGBA; it multiplies the image.
  int image = -1;                    ///< The diffuse texture in Model::images, or -1.
  float roughness = 0.7F;
  float metallic = 0;
  Alpha alpha = Alpha::kOpaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;

  // These are exported and not drawn. A glTF file keeps its own in Model::source.
  TextureMapping mapping{};        ///< Of `image`.
  Vec3 emission{0};                ///< Linear RGB; it multiplies an emissive map.
  std::vector<TextureMap> maps{};  ///< At most one for each role.

  /// Null if there is none.
  [[nodiscard]] const TextureMap* find_map(MapRole role) const;
};

/// A material whose textures refer to UV sets by name, as in COLLADA and FBX. A name can stand for
/// a different index on each mesh, and each combination then needs its own material.
class MaterialTemplate {
 public:
  Material material;
  std::string_view color_uv_name;

  void add_map(const TextureMap& map, std::string_view uv_name);

  /// Returns the index in `materials` for a mesh on which `find_uv_set` resolves the names.
  int instantiate(const std::function<int(std::string_view uv_name)>& find_uv_set,
                  std::vector<Material>& materials);

 private:
  std::vector<std::string_view> map_uv_names_;
  std::map<std::vector<int>, int> instances_;
};

}  // namespace limber
