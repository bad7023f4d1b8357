#include "authoring/assets/model.h"

namespace limber {

void Mesh::set_uv_sets(std::vector<std::vector<Vec2>> sets, const TextureMapping& mapping) {
  if (sets.size() == 1 && mapping.transform == UvTransform()) {
    uvs = std::move(sets[0]);
  } else if (!sets.empty()) {
    uvs = sets.at(mapping.uv_set);
    mapping.transform.apply(uvs);
    uv_sets = std::move(sets);
  }
}

std::vector<int> rig_nodes(const Model& model) {
  const int count = model.skeleton.size();
  std::vector<bool> kept = model.is_joint;
  kept.resize(count);
  if (std::find(kept.begin(), kept.end(), true) == kept.end()) kept.assign(count, true);
  for (const Bone bone : kAllBones) {
    if (model.known_bones.has(bone)) kept[model.known_bones[bone]] = true;
  }
  for (int node = count - 1; node >= 0; --node) {
    const int parent = model.skeleton.parent(node);
    if (kept[node] && parent != kNoJoint) kept[parent] = true;
  }
  std::vector<int> nodes;
  for (int node = 0; node < count; ++node) {
    if (kept[node]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace limber
