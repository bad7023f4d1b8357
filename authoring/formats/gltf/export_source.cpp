// The JSON is kept and the binary data is laid out afresh, which mends the strides, ranges and
// unnormalised numbers of real files and leaves out what nothing uses.

#include <set>

#include "authoring/formats/gltf/accessors.h"
#include "authoring/formats/gltf/builder.h"

namespace limber::gltf {
namespace {

constexpr std::uint32_t kMostSlots = 1 << 16;

bool is_weight_attribute(std::string_view name) {
  return name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
}

void conform_attribute(std::string_view name, Numbers& numbers) {
  for (float& value : numbers.values) {
    if (!std::isfinite(value)) value = 0;
    if (name.starts_with("COLOR_")) value = std::clamp(value, 0.F, 1.F);
  }
  if ((name != "NORMAL" && name != "TANGENT") || numbers.width < 3) return;
  for (std::size_t i = 0; i < numbers.values.size(); i += numbers.width) {
    float* const v = &numbers.values[i];
    const Vec3 unit = direction_or({v[0], v[1], v[2]}, name == "NORMAL" ? kUp : kLeft);
    std::copy_n(&unit.x, 3, v);
    if (numbers.width == 4) v[3] = v[3] < 0 ? -1 : 1;
  }
}

/// Removes a material's references to textures whose image is missing.
void drop_textures(const std::set<int>& missing, Json& object) {
  if (!object.is_object()) return;
  auto& members = object.get_ref<Json::object_t&>();
  std::erase_if(members, [&](const auto& entry) {
    return entry.first.ends_with("Texture") &&
           missing.contains(index_of(member(entry.second, "index")));
  });
  for (auto& [key, child] : members) {
    if (key != "extras") drop_textures(missing, child);
  }
}

/// How many sets of texture coordinates a material reads.
int count_uv_sets(const Json& object) {
  if (!object.is_object()) return 0;
  int sets = object.contains("index") || object.contains("texCoord")
                 ? std::clamp(index_of(member(object, "texCoord")), 0, kMaxUvSetCount - 1) + 1
                 : 0;
  for (const auto& [key, child] : object.items()) {
    if (key != "extras") sets = std::max(sets, count_uv_sets(child));
  }
  return sets;
}

/// A copy of an object, less some members.
Json copy_without(Item object, const std::set<std::string_view>& keys) {
  Json copy = Json::object();
  for (const Item member : object.members()) {
    if (!keys.contains(member.key())) copy.emplace(member.key(), member.to_json());
  }
  return copy;
}

class SourceCopier {
 public:
  SourceCopier(const GltfSource& source, Builder& builder)
      : source_(source), builder_(builder), json_(builder.json), accessors_(source) {}

  void copy_scene() {
    json_ = copy_without(source_.document.root(),
                         {"accessors", "bufferViews", "buffers", "animations"});
    for (Json& image : list(json_, "images")) {
      image.erase("bufferView");
      image.erase("uri");
    }
    restate_primitives();
    for (const char* key : {"extensions", "nodes", "meshes", "materials", "textures", "scenes"}) {
      if (json_.contains(key)) copy_views_within(json_[key]);
    }
    copy_nodes();
    for (Json& mesh : list(json_, "meshes")) {
      for (Json& primitive : list(mesh, "primitives")) copy_primitive(primitive);
    }
    copy_skins();
    copy_images();
  }

  void copy_animation(const Structure::Animation& original) {
    std::vector<Channel> channels;
    for (const auto& [target, node, path, keys, morph_target] : original.channels) {
      if (!is_node_path(path) && !target["extensions"]) continue;
      if (path == "weights" && !has_morphs(node)) continue;
      const Numbers& output = accessors_.numbers(keys.values);
      accessors_.spend(output.values.size());
      channels.push_back({target.to_json(), keys.interpolation, accessors_.read<float>(keys.times),
                          output.values, output.width});
    }
    builder_.add_animation(copy_without(original.item, {"channels", "samplers"}),
                           std::move(channels));
  }

 private:
  [[nodiscard]] bool has_morphs(int node) const {
    const int mesh = node < 0 ? -1 : element(source_.structure.nodes, node, "node").mesh;
    if (mesh < 0) return false;
    const auto& parts = element(source_.structure.meshes, mesh, "mesh").primitives;
    return !parts.empty() && !parts[0].targets.empty();
  }

  /// As they were read: without Draco, and without attributes that are absent.
  void restate_primitives() {
    for (std::size_t mesh = 0; mesh < source_.structure.meshes.size(); ++mesh) {
      const auto& parts = source_.structure.meshes[mesh].primitives;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        Json& primitive = json_["meshes"][mesh]["primitives"][i];
        primitive["attributes"] = parts[i].attributes;
        primitive["targets"] = parts[i].targets;
        if (parts[i].draco) primitive["extensions"].erase(kDraco);
      }
    }
  }

  /// Extensions keep data of their own in buffer views.
  void copy_views_within(Json& value) {
    if (!value.is_structured()) return;
    for (auto [key, child] : value.items()) {
      if (key == "bufferView" && child.is_number()) {
        const auto [found, added] = views_.emplace(index_of(child), 0);
        if (added) found->second = builder_.add_view(view_bytes(source_, found->first));
        child = found->second;
      } else if (key != "extras") {
        copy_views_within(child);
      }
    }
  }

  /// Points `reference` at a copy of its accessor, which primitives go on sharing.
  template <class Add>
  void copy_accessor(Json& reference, Use use, Add add) {
    const int original = index_of(reference);
    const auto [found, added] = copies_.emplace(std::pair(original, use), 0);
    if (added) {
      found->second = add(original);
      for (const char* key : {"name", "extras"}) {
        json_["accessors"][found->second][key] =
            source_.structure.accessors[original].item[key].to_json();
      }
    }
    reference = found->second;
  }

  void copy_attributes(Json& attributes, Use kind) {
    for (const auto& entry : attributes.items()) {
      const std::string& name = entry.key();
      const Use use = kind == Use::kAttribute && name == "POSITION" ? Use::kPositions : kind;
      copy_accessor(entry.value(), use, [&](int original) {
        Numbers numbers = accessors_.numbers(original);
        conform_attribute(kind == Use::kAttribute ? std::string_view(name) : "", numbers);
        return builder_.add_floats(numbers.values, numbers.width, use);
      });
    }
  }

  const Json& copy_weights(const Attributes& attributes) {
    const auto [found, added] = weights_.emplace(attributes, Json::object());
    if (!added || !attributes.contains("JOINTS_0") || !attributes.contains("WEIGHTS_0"))
      return found->second;
    WeightLists lists = accessors_.weights(
        attributes, count_up(accessors_.numbers(attributes.at("JOINTS_0")).count()));
    std::uint32_t slots = 0;
    for (const Influence& influence : lists.influences) {
      slots = std::max(slots, std::min(influence.slot, kMostSlots - 1) + 1);
    }
    const Skin skin =
        make_skin(std::vector<int>(slots), std::vector<Mat4>(slots), std::move(lists), {});
    return found->second = builder_.add_weights(skin, count_up(slots));
  }

  void add_missing_uvs(Json& primitive) {
    const int material = index_of(member(primitive, "material"));
    const int positions = index_of(member(primitive, "attributes", "POSITION"));
    if (material < 0 || positions < 0) return;
    const std::size_t vertices = json_["accessors"][positions]["count"];
    for (int set = count_uv_sets(element(list(json_, "materials"), material, "material"));
         set-- > 0;) {
      Json& uvs = primitive["attributes"][fmt::format("TEXCOORD_{}", set)];
      if (uvs.is_null())
        uvs = builder_.add_floats(std::vector<float>(2 * vertices), 2, Use::kAttribute);
    }
  }

  void copy_primitive(Json& primitive) {
    auto& attributes = primitive["attributes"].get_ref<Json::object_t&>();
    std::map<std::string, int> weights;
    for (const auto& [name, accessor] : attributes) {
      if (is_weight_attribute(name)) weights[name] = index_of(accessor);
    }
    std::erase_if(attributes, [](const auto& entry) { return is_weight_attribute(entry.first); });
    copy_attributes(primitive["attributes"], Use::kAttribute);
    add_missing_uvs(primitive);
    primitive["attributes"].update(copy_weights(weights));
    for (Json& target : list(primitive, "targets")) {
      // A morph target may only move what the primitive has.
      std::erase_if(target.get_ref<Json::object_t&>(), [&](const auto& entry) {
        return !attributes.contains(entry.first) || is_weight_attribute(entry.first);
      });
      copy_attributes(target, Use::kMorph);
    }
    if (index_of(member(primitive, "indices")) < 0) return;
    copy_accessor(primitive["indices"], Use::kData,
                  [&](int original) { return builder_.add_indices(accessors_.indices(original)); });
  }

  /// A node that has a matrix may not be animated, so none keeps one.
  void copy_nodes() {
    Json::array_t& nodes = list(json_, "nodes");
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      Json& node = nodes[index];
      set_transform(source_.structure.nodes[index].transform, node);
      if (member(node, "extensions", "EXT_mesh_gpu_instancing", "attributes").is_object()) {
        copy_attributes(node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], Use::kData);
      }
    }
  }

  void copy_skins() {
    for (int index = 0; index < std::ssize(list(json_, "skins")); ++index) {
      Json& skin = json_["skins"][index];
      skin.erase("bindShapeMatrix");
      skin["inverseBindMatrices"] =
          source_.structure.skins[index].inverse_binds < 0
              ? Json()
              : Json(builder_.add_inverse_binds(accessors_.inverse_binds(index)));
    }
  }

  /// A missing image keeps its index as one white pixel, which no material uses.
  void copy_images() {
    std::set<int> missing_images;
    for (int index = 0; index < std::ssize(source_.images); ++index) {
      const ByteView original = source_.images[index];
      const Bytes encoded =
          media_type(original).empty() ? to_png(original) : Bytes(original.begin(), original.end());
      if (encoded.empty()) missing_images.insert(index);
      builder_.embed(encoded.empty() ? white_png() : encoded, json_["images"][index]);
    }
    std::set<int> missing;
    for (int index = 0; index < std::ssize(list(json_, "textures")); ++index) {
      if (missing_images.contains(index_of(member(json_["textures"][index], "source"))))
        missing.insert(index);
    }
    if (missing.empty()) return;
    for (Json& material : list(json_, "materials")) drop_textures(missing, material);
  }

  const GltfSource& source_;
  Builder& builder_;
  Json& json_;
  Accessors accessors_;
  std::map<int, int> views_;
  std::map<std::pair<int, Use>, int> copies_;
  std::map<std::map<std::string, int>, Json> weights_;
};

}  // namespace

void add_source(const GltfSource& source, OwnAnimations animations, Builder& builder) {
  SourceCopier copier(source, builder);
  copier.copy_scene();
  if (animations == OwnAnimations::kDrop) return;
  for (const Structure::Animation& animation : source.structure.animations)
    copier.copy_animation(animation);
}

}  // namespace limber::gltf
