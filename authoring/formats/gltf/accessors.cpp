#include "authoring/formats/gltf/accessors.h"

#include <cstring>
#include <numeric>

namespace limber::gltf {
namespace {

using Layout = Structure::Layout;

/// Calls `use` with a value of the component's type.
template <class Use>
void with_component(int component, Use use) {
  switch (component) {
    case kByte:
      return use(std::int8_t{});
    case kUnsignedByte:
      return use(std::uint8_t{});
    case kShort:
      return use(std::int16_t{});
    case kUnsignedShort:
      return use(std::uint16_t{});
    case kInt:
    case kUnsignedInt:
      return use(std::uint32_t{});
    case kFloat:
      return use(float{});
    default:
      throw Error("has component type {}, which glTF does not define; export it again", component);
  }
}

struct Run {
  const std::uint8_t* start;
  std::size_t size;  ///< Of an element.
  std::size_t stride;
};

/// Throws unless the elements lie within their view.
Run run_of(const GltfSource& source, const Layout& layout) {
  const ByteView bytes = view_bytes(source, layout.view);
  std::size_t size = layout.width;
  with_component(layout.component, [&](auto stored) { size *= sizeof stored; });
  const std::size_t stride = std::max(source.structure.views[layout.view].stride, size);
  if (layout.offset > bytes.size() || layout.count > bytes.size() ||
      (layout.count > 0 && layout.offset + (layout.count - 1) * stride + size > bytes.size())) {
    throw Error(
        "claims {} elements, more than the {} bytes of buffer view {} hold; export it again",
        layout.count, bytes.size(), layout.view);
  }
  return {bytes.data() + layout.offset, size, stride};
}

template <class Stored, class T>
void convert(const std::uint8_t* start, std::size_t count, T* values) {
  if constexpr (std::is_same_v<Stored, T>) {
    std::memcpy(values, start, count * sizeof(T));
  } else if constexpr (std::is_floating_point_v<Stored>) {
    throw Error("has component type {}, which does not belong there; export it again", +kFloat);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      Stored stored;
      std::memcpy(&stored, start + i * sizeof stored, sizeof stored);
      values[i] = static_cast<T>(+stored);
    }
  }
}

template <class T>
void unpack(const GltfSource& source, const Layout& layout, T* values) {
  if (layout.count == 0) return;
  const Run run = run_of(source, layout);
  const std::size_t numbers = layout.count * layout.width;
  with_component(layout.component, [&]<class Stored>(Stored) {
    const std::size_t at_once = run.stride == run.size ? numbers : layout.width;
    for (std::size_t i = 0; i * at_once < numbers; ++i)
      convert<Stored>(run.start + i * run.stride, at_once, values + i * at_once);
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<T>) {
      if (!layout.normalised) return;
      constexpr auto kFull = static_cast<T>(std::numeric_limits<Stored>::max());
      for (T& value : std::span(values, numbers)) value = std::max(value / kFull, T(-1));
    }
  });
}

template <class Work>
void at_accessor(int accessor, Work work) {
  try {
    work();
  } catch (const Error& error) {
    throw Error("accessor {}: {}", accessor, error.what());
  }
}

}  // namespace

int Accessors::width_of(int accessor) const {
  const int width = element(source_.structure.accessors, accessor, "accessor").layout.width;
  if (width > 0) return width;
  throw Error("accessor {}: has a type that glTF does not define; export it again", accessor);
}

std::size_t Accessors::count_of(int accessor) const {
  const Structure::Accessor& entry = element(source_.structure.accessors, accessor, "accessor");
  at_accessor(accessor, [&] {
    if (entry.layout.view >= 0) run_of(source_, entry.layout);
    if (entry.sparse_values.count > 0) run_of(source_, entry.sparse_values);
  });
  return entry.layout.count;
}

std::size_t Accessors::claim(int accessor, int width) {
  if (width_of(accessor) != width) {
    throw Error("accessor {} has {} numbers an element where {} belong; export it again", accessor,
                width_of(accessor), width);
  }
  const std::size_t count = count_of(accessor);
  spend(count + source_.structure.accessors[accessor].sparse_values.count, width);
  return count;
}

template <class T>
void Accessors::decode(int accessor, T* values) {
  const Structure::Accessor& entry = source_.structure.accessors[accessor];
  const std::size_t width = entry.layout.width;
  at_accessor(accessor, [&] {
    if (entry.layout.view >= 0) unpack(source_, entry.layout, values);
    std::vector<std::uint32_t> places(entry.sparse_places.count);
    std::vector<T> changes(places.size() * width);
    unpack(source_, entry.sparse_places, places.data());
    unpack(source_, entry.sparse_values, changes.data());
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i] >= entry.layout.count) {
        throw Error("replaces element {} of {}; export it again", places[i], entry.layout.count);
      }
      std::copy_n(&changes[i * width], width, &values[places[i] * width]);
    }
  });
}
template void Accessors::decode(int accessor, float* values);

const Numbers& Accessors::numbers(int accessor, int width) {
  const auto found = decoded_.find(accessor);
  if (found != decoded_.end() && found->second.width == width) return found->second;
  Numbers all{width, std::vector<float>(claim(accessor, width) * width)};
  decode(accessor, all.values.data());
  return decoded_[accessor] = std::move(all);
}

std::vector<std::uint32_t> Accessors::indices(int accessor) {
  std::vector<std::uint32_t> values(claim(accessor, 1));
  decode(accessor, values.data());
  return values;
}

std::vector<Mat4> Accessors::inverse_binds(int skin) {
  const Structure::Skin& typed = element(source_.structure.skins, skin, "skin");
  spend(typed.joints.size() * 16);
  std::vector<Mat4> matrices = typed.inverse_binds < 0 ? std::vector(typed.joints.size(), Mat4(1))
                                                       : read<Mat4>(typed.inverse_binds);
  if (typed.bind_shape == Mat4(1)) return matrices;
  for (Mat4& matrix : matrices) matrix *= typed.bind_shape;
  return matrices;
}

WeightLists Accessors::weights(const Attributes& attributes,
                               std::span<const std::uint32_t> vertices) {
  std::vector<std::pair<const Numbers*, const Numbers*>> sets;
  for (int set = 0;; ++set) {
    const auto joints = attributes.find(fmt::format("JOINTS_{}", set));
    const auto weights = attributes.find(fmt::format("WEIGHTS_{}", set));
    if (joints == attributes.end() || weights == attributes.end()) break;
    sets.emplace_back(&numbers(joints->second, 4), &numbers(weights->second, 4));
  }
  WeightLists lists;
  if (sets.empty()) return lists;
  spend(vertices.size() * sets.size() * 8);
  lists.influences.reserve(vertices.size() * sets.size() * 4);
  lists.ends.reserve(vertices.size());
  const auto slot_of = [](float number) {
    return number >= 0 && number < 1e9F ? static_cast<std::uint32_t>(number) : ~0U;
  };
  for (const std::size_t vertex : vertices) {
    bool weighted = false;
    for (const auto& [joints, weights] : sets) {
      if (vertex >= std::min(joints->count(), weights->count())) {
        throw Error("has fewer weights than vertices; export it again");
      }
      for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (weights->values[i] != 0) lists.add(slot_of(joints->values[i]), weights->values[i]);
        weighted = weighted || weights->values[i] > 0;
      }
    }
    // As engines do, a vertex with no weight follows the first joint that it names.
    if (!weighted) lists.add(slot_of(sets[0].first->values[4 * vertex]), 1);
    lists.end_vertex();
  }
  return lists;
}

std::vector<std::uint32_t> count_up(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

}  // namespace limber::gltf
