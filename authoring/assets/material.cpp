#include "authoring/assets/material.h"

#include <algorithm>

namespace limber {

UvTransform UvTransform::from_v_up(const Vec2& offset, float rotation, const Vec2& scale) {
  // The new origin is the point (0, 1) of the old coordinates.
  const Vec2 origin = offset + scale.y * Vec2(-std::sin(rotation), std::cos(rotation));
  return {{origin.x, 1 - origin.y}, rotation, scale};
}

void UvTransform::apply(std::vector<Vec2>& uvs) const {
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  for (Vec2& uv : uvs) {
    uv *= scale;
    uv = offset + Vec2(cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x);
  }
}

const TextureMap* Material::find_map(MapRole role) const {
  const auto found = std::ranges::find(maps, role, &TextureMap::role);
  return found == maps.end() ? nullptr : &*found;
}

void MaterialTemplate::add_map(const TextureMap& map, std::string_view uv_name) {
  material.maps.push_back(map);
  map_uv_names_.push_back(uv_name);
}

int MaterialTemplate::instantiate(const std::function<int(std::string_view uv_name)>& find_uv_set,
                                  std::vector<Material>& materials) {
  std::vector<int> uv_sets{find_uv_set(color_uv_name)};
  for (const std::string_view name : map_uv_names_) uv_sets.push_back(find_uv_set(name));
  const auto [entry, is_new] = instances_.try_emplace(uv_sets, static_cast<int>(materials.size()));
  if (is_new) {
    Material& instance = materials.emplace_back(material);
    instance.mapping.uv_set = uv_sets[0];
    for (std::size_t map = 0; map < instance.maps.size(); ++map)
      instance.maps[map].mapping.uv_set = uv_sets[map + 1];
  }
  return entry->second;
}

}  // namespace limber
