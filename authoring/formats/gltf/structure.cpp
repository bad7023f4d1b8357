#include "authoring/formats/gltf/structure.h"

#include <charconv>
#include <functional>

namespace limber::gltf {
namespace {

template <class Read>
auto each_of(Item array, Read read) {
  std::vector<std::invoke_result_t<Read, Item>> items;
  items.reserve(array.size());
  for (std::size_t i = 0; i < array.size(); ++i)
    items.push_back(std::invoke(read, array.element(i)));
  return items;
}

/// The same for one of the document's own lists; a fault names the entry.
template <class Read>
auto each_entry(Item array, const char* kind, Read read) {
  if (array && (!array.is_array() || !std::ranges::all_of(array.elements(), &Item::is_object)))
    throw Error("its {} are not a list of objects; export it again", array.key());
  int index = -1;
  try {
    return each_of(array, [&](Item entry) {
      ++index;
      return read(entry);
    });
  } catch (const Error& error) {
    throw Error("{} {}: {}", kind, index, error.what());
  }
}

std::vector<int> indices_of(Item array) { return each_of(array, &Item::index); }

std::vector<float> weights_of(Item object) {
  return each_of(object["weights"], [](Item weight) { return weight.number(0.F); });
}

std::size_t size_of(Item number) {
  constexpr double kBeyondAnyFile = 4e9;
  const double size = number.number(0.0);
  if (size < 0) throw Error("has a negative {}; export it again", number.key());
  return static_cast<std::size_t>(std::min(size, kBeyondAnyFile));
}

Structure::View read_view(Item view) {
  return {view["buffer"].index(), size_of(view["byteOffset"]), size_of(view["byteLength"]),
          size_of(view["byteStride"])};
}

int width_of(std::string_view type) {
  constexpr std::pair<std::string_view, int> kWidths[] = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
  for (const auto& [name, width] : kWidths) {
    if (name == type) return width;
  }
  return 0;
}

/// `layout` at the place that an accessor, or a part of a sparse one, names.
Structure::Layout placed(Structure::Layout layout, Item place) {
  layout.view = place["bufferView"].index();
  layout.offset = size_of(place["byteOffset"]);
  if (const Item component = place["componentType"]) layout.component = component.index();
  return layout;
}

Structure::Accessor read_accessor(Item accessor) {
  const Structure::Layout whole = placed({.count = size_of(accessor["count"]),
                                          .width = width_of(accessor["type"].text()),
                                          .normalised = accessor["normalized"].flag()},
                                         accessor);
  const Item sparse = accessor["sparse"];
  Structure::Layout changes = whole;
  changes.count = size_of(sparse["count"]);
  return {whole, placed({.count = changes.count}, sparse["indices"]),
          placed(changes, sparse["values"]), accessor};
}

Transform transform_of(Item node) {
  // Some exporters write an empty list for what they leave out.
  const auto part = [&](const char* key) { return node[key].size() == 0 ? Item() : node[key]; };
  if (const Item matrix = part("matrix")) return to_transform(matrix.numbers(Mat4(1)));
  const glm::dvec4 q = part("rotation").numbers(glm::dvec4(0, 0, 0, 1));
  Transform transform;
  transform.position = part("translation").numbers(Vec3(0));
  transform.rotation = glm::normalize(glm::dquat(q.w, q.x, q.y, q.z));
  transform.scale = part("scale").numbers(Vec3(1));
  return transform;
}

Structure::Node read_node(Item node) {
  const Item tip = node["extras"][kTipExtra];
  return {name_of(node),
          node["mesh"].index(),
          node["skin"].index(),
          node["camera"].index(),
          indices_of(node["children"]),
          transform_of(node),
          tip.is_array() ? std::optional(tip.numbers(Vec3(0))) : std::nullopt,
          weights_of(node)};
}

/// Early VRM exporters write -1 for an attribute that is absent.
Attributes read_attributes(Item object) {
  Attributes attributes;
  for (const Item accessor : object.members()) {
    if (accessor.is_number() && accessor.index() >= 0)
      attributes.emplace(accessor.key(), accessor.index());
  }
  return attributes;
}

Structure::Primitive read_primitive(Item primitive) {
  if (!primitive["attributes"].is_object())
    throw Error("has a primitive without attributes; export it again");
  return {read_attributes(primitive["attributes"]),
          primitive["indices"].index(),
          primitive["material"].index(),
          to_index(primitive["mode"].number(double{kTriangles})),
          each_of(primitive["targets"], read_attributes),
          primitive["extensions"][kDraco]};
}

Structure::Mesh read_mesh(Item mesh) {
  const Item primitives = mesh["primitives"];
  Item names = mesh["extras"]["targetNames"];
  if (!names.is_array()) names = primitives.element(0)["extras"]["targetNames"];
  return {name_of(mesh), each_of(primitives, read_primitive), weights_of(mesh), names};
}

Structure::Skin read_skin(Item skin) {
  return {indices_of(skin["joints"]), skin["inverseBindMatrices"].index(),
          skin["bindShapeMatrix"].numbers(Mat4(1))};
}

/// With EXT_texture_webp, the core source is only a fallback, and may be absent.
int read_texture_source(Item texture) {
  return (texture["source"] ? texture : texture["extensions"]["EXT_texture_webp"])["source"]
      .index();
}

/// Sets the node and path of a KHR_animation_pointer channel that targets "/nodes/N/PATH", or one
/// element of it, "/nodes/N/weights/I".
void resolve_pointer(Structure::Channel& channel) {
  constexpr std::string_view kPrefix = "/nodes/";
  const std::string_view pointer =
      channel.target["extensions"]["KHR_animation_pointer"]["pointer"].text();
  if (!pointer.starts_with(kPrefix)) return;
  const char* const end = pointer.data() + pointer.size();
  int node = -1;
  const char* const node_end = std::from_chars(pointer.data() + kPrefix.size(), end, node).ptr;
  const std::string_view path(node_end, end);
  constexpr std::string_view kWeight = "/weights/";
  if (path.starts_with(kWeight)) {
    if (std::from_chars(node_end + kWeight.size(), end, channel.morph_target).ptr != end ||
        channel.morph_target < 0)
      return;
    channel.path = "weights";
  } else if (path.starts_with('/') && is_node_path(path.substr(1))) {
    channel.path = path.substr(1);
  } else {
    return;
  }
  channel.node = node;
}

Structure::Sampler read_sampler(Item sampler) {
  const std::string_view name = sampler["interpolation"].text();
  return {sampler["input"].index(), sampler["output"].index(),
          name == "STEP"          ? Interpolation::kStep
          : name == "CUBICSPLINE" ? Interpolation::kCubic
                                  : Interpolation::kLinear};
}

Structure::Animation read_animation(Item animation) {
  const std::vector<Structure::Sampler> samplers = each_of(animation["samplers"], read_sampler);
  const auto read_channel = [&](Item channel) {
    const Item target = channel["target"];
    if (!target["path"]) throw Error("has a channel that names no property; export it again");
    Structure::Channel result{target, target["node"].index(), target["path"].text(),
                              element(samplers, channel["sampler"].index(), "sampler")};
    if (result.path == "pointer") resolve_pointer(result);
    return result;
  };
  return {animation, name_of(animation), each_of(animation["channels"], read_channel)};
}

}  // namespace

bool is_node_path(std::string_view path) {
  return path == "translation" || path == "rotation" || path == "scale" || path == "weights";
}

std::string_view name_of(Item object) {
  const Item name = object["name"];
  return name.is_text() ? name.text() : std::string_view();
}

Structure read_structure(Item document) {
  return {each_entry(document["bufferViews"], "buffer view", read_view),
          each_entry(document["accessors"], "accessor", read_accessor),
          each_entry(document["nodes"], "node", read_node),
          each_entry(document["meshes"], "mesh", read_mesh),
          each_entry(document["skins"], "skin", read_skin),
          each_entry(document["animations"], "animation", read_animation),
          each_entry(document["textures"], "texture", read_texture_source),
          each_entry(document["scenes"], "scene",
                     [](Item scene) { return indices_of(scene["nodes"]); }),
          document["scene"].index()};
}

}  // namespace limber::gltf
