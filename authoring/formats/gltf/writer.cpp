#include <numeric>

#include "authoring/formats/gltf/builder.h"
#include "authoring/formats/gltf/gltf.h"

namespace limber {
namespace gltf {
namespace {

/// With a `replacement`, that is the file's one animation.
std::string format(const Model& model, const Animation* replacement,
                   ContentCounts* dropped_content) {
  return at_place(model.name, [&] {
    Builder builder;
    std::span<const Animation> animations(replacement, replacement != nullptr ? 1 : 0);
    std::vector<int> node_of_joint(model.skeleton.size());
    std::vector<int> node_of_mesh;
    if (model.source) {
      add_source(*model.source, animations.empty() ? OwnAnimations::kKeep : OwnAnimations::kDrop,
                 builder);
      node_of_joint = model.source->node_of_joint;
    } else {
      builder.dropped_content = model.ancillary_content;
      node_of_mesh = add_model(model, builder);
      std::iota(node_of_joint.begin(), node_of_joint.end(), 0);
      if (animations.empty()) animations = model.animations;
    }
    for (const Animation& animation : animations) {
      std::vector<Channel> channels = joint_channels(animation, node_of_joint);
      std::ranges::move(morph_channels(animation, model, node_of_mesh),
                        std::back_inserter(channels));
      builder.add_animation({{"name", animation.name}}, std::move(channels));
    }
    if (dropped_content != nullptr) dropped_content->add(builder.dropped_content);
    return std::move(builder).finish();
  });
}

}  // namespace
}  // namespace gltf

std::string format_glb(const Model& model, ContentCounts* dropped_content) {
  return gltf::format(model, nullptr, dropped_content);
}

std::string format_glb(const Model& model, const Clip& motion, std::string name,
                       ContentCounts* dropped_content) {
  const Animation animation = to_animation(motion, model.skeleton, std::move(name));
  return gltf::format(model, &animation, dropped_content);
}

}  // namespace limber
