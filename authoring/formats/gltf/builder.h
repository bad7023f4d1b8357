#pragma once

#include <map>
#include <span>

#include "authoring/formats/gltf/source.h"

namespace limber::gltf {

/// What an accessor is for, which decides how it is stored.
enum class Use { kData, kTimes, kPositions, kAttribute, kMorph };

/// One animated property, as glTF lays it out.
struct Channel {
  Json target;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times{};
  std::vector<float> values{};
  int width = 1;
};

/// Floats, vectors or matrices as a run of floats.
template <class T>
std::span<const float> as_floats(const std::vector<T>& values) {
  constexpr std::size_t kBytes = sizeof(T);
  return {reinterpret_cast<const float*>(values.data()), values.size() * (kBytes / sizeof(float))};
}

/// Gathers a document's binary data. Each `add` returns the index of what it made.
class Builder {
 public:
  Json json = Json::object();
  ContentCounts dropped_content;  ///< What the model holds and glTF cannot.

  int add_view(ByteView bytes, int target = 0);
  int add_floats(std::span<const float> values, int width, Use use);
  int add_indices(std::span<const std::uint32_t> indices);
  int add_inverse_binds(std::vector<Mat4> matrices);
  /// As many JOINTS_n and WEIGHTS_n as hold every influence. `slots` renumbers the skin's.
  Json add_weights(const Skin& skin, std::span<const std::uint32_t> slots);
  /// Makes `image` refer to `encoded`, which must have a media type.
  void embed(ByteView encoded, Json& image);
  /// `animation` holds the name and the like. Nothing is added where no channel has a key.
  void add_animation(Json animation, std::vector<Channel> channels);

  /// The GLB file.
  std::string finish() &&;

 private:
  template <class T>
  int add_accessor(std::span<const T> values, int width, int component, int target);
  int add_sparse(std::span<const float> values, int width, std::span<const std::uint32_t> places);
  int add_times(std::vector<float> times);

  Bytes binary_;
  std::map<std::vector<float>, int> timelines_;
};

/// The channels of an animation's joint tracks.
std::vector<Channel> joint_channels(const Animation& animation, std::span<const int> node_of_joint);

void set_transform(const Transform& transform, Json& node);

/// Mends what exporters commonly write and the specification forbids. No index changes.
void conform(Json& json);

/// Everything but the animations, from the model's own fields. Node i is joint i. Returns the node
/// that holds each mesh.
std::vector<int> add_model(const Model& model, Builder& builder);
/// The channels that drive the morph targets of the meshes that add_model placed.
std::vector<Channel> morph_channels(const Animation& animation, const Model& model,
                                    std::span<const int> node_of_mesh);

enum class OwnAnimations { kKeep, kDrop };

/// A whole document. Its nodes, meshes, skins, materials, textures and images keep their indices.
void add_source(const GltfSource& source, OwnAnimations animations, Builder& builder);

}  // namespace limber::gltf
