#include "authoring/formats/gltf/builder.h"

#include <utility>

namespace limber::gltf {
namespace {

constexpr int kSparseBelowOneIn = 3;

template <class T>
ByteView bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

Json describe(std::size_t numbers, int width, int component) {
  const std::string type = width == 1   ? "SCALAR"
                           : width <= 4 ? fmt::format("VEC{}", width)
                           : width == 9 ? "MAT3"
                                        : "MAT4";
  return {{"componentType", component}, {"count", numbers / width}, {"type", type}};
}

void set_range(std::span<const float> values, int width, Json& accessor) {
  std::vector<float> least(values.begin(), values.begin() + width);
  std::vector<float> most = least;
  for (std::size_t i = 0; i < values.size(); i += width) {
    for (int k = 0; k < width; ++k) {
      least[k] = std::min(least[k], values[i + k]);
      most[k] = std::max(most[k], values[i + k]);
    }
  }
  accessor["min"] = least;
  accessor["max"] = most;
}

std::vector<std::uint32_t> nonzero_elements(std::span<const float> values, int width) {
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < values.size(); i += width) {
    if (std::ranges::any_of(values.subspan(i, width), [](float value) { return value != 0; })) {
      places.push_back(i / width);
    }
  }
  return places;
}

/// A spline needs two keys, and rotations must be of unit length.
void conform_keys(Channel& channel) {
  std::vector<float>& values = channel.values;
  if (channel.interpolation == Interpolation::kCubic && channel.times.size() == 1) {
    const std::ptrdiff_t third = std::ssize(values) / 3;
    values = std::vector(values.begin() + third, values.begin() + 2 * third);
    channel.interpolation = Interpolation::kLinear;
  }
  if (member(channel.target, "path") != "rotation" || channel.width != 4) return;
  const bool cubic = channel.interpolation == Interpolation::kCubic;
  for (std::size_t i = cubic ? 4 : 0; i < values.size(); i += cubic ? 12 : 4) {
    const Quat q = glm::normalize(Quat(values[i + 3], values[i], values[i + 1], values[i + 2]));
    std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, &values[i]);
  }
}

template <class T>
Channel to_channel(const Curve<T>& curve, int node, const char* path) {
  Channel channel{
      {{"node", node}, {"path", path}}, curve.interpolation, curve.times, {}, T::length()};
  channel.values.reserve(curve.values.size() * T::length());
  for (const T& value : curve.values) {
    channel.values.insert(channel.values.end(), {value.x, value.y, value.z});
    if constexpr (T::length() == 4) channel.values.push_back(value.w);
  }
  return channel;
}

void append_word(std::string& file, std::size_t word) {
  for (int shift = 0; shift < 32; shift += 8) file += static_cast<char>(word >> shift);
}

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

}  // namespace

int Builder::add_view(ByteView bytes, int target) {
  if (binary_.size() + bytes.size() > kLargestFile) {
    throw Error("its GLB would exceed {} MB; split the scene or the clip", kLargestFile >> 20);
  }
  Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  binary_.insert(binary_.end(), bytes.begin(), bytes.end());
  binary_.resize(padded(binary_.size()));
  return append(json, "bufferViews", std::move(view));
}

template <class T>
int Builder::add_accessor(std::span<const T> values, int width, int component, int target) {
  Json accessor = describe(values.size(), width, component);
  accessor["bufferView"] = add_view(bytes_of(values), target);
  return append(json, "accessors", std::move(accessor));
}

int Builder::add_sparse(std::span<const float> values, int width,
                        std::span<const std::uint32_t> places) {
  std::vector<float> changes;
  for (const std::size_t place : places) {
    std::copy_n(&values[place * width], width, std::back_inserter(changes));
  }
  Json accessor = describe(values.size(), width, kFloat);
  Json& sparse = accessor["sparse"] = {{"count", places.size()}};
  sparse["indices"]["componentType"] = kUnsignedInt;
  sparse["indices"]["bufferView"] = add_view(bytes_of(places));
  sparse["values"]["bufferView"] = add_view(bytes_of<float>(changes));
  return append(json, "accessors", std::move(accessor));
}

int Builder::add_floats(std::span<const float> values, int width, Use use) {
  if (values.empty() ||
      !std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw Error("cannot be written: it has an empty array or a number that is not finite");
  }
  std::vector<std::uint32_t> places;
  if (use == Use::kMorph) places = nonzero_elements(values, width);
  if (use == Use::kMorph && places.empty()) places.push_back(0);
  const bool sparse =
      use == Use::kMorph && places.size() * width * kSparseBelowOneIn < values.size();
  const int target = use == Use::kData || use == Use::kTimes ? 0 : int{kVertexBuffer};
  const int index =
      sparse ? add_sparse(values, width, places) : add_accessor(values, width, kFloat, target);
  if (use != Use::kData && use != Use::kAttribute)
    set_range(values, width, json["accessors"][index]);
  return index;
}

int Builder::add_indices(std::span<const std::uint32_t> indices) {
  constexpr int kTarget = kIndexBuffer;
  // The largest value of each type is reserved for restarting a strip.
  if (std::ranges::any_of(indices, [](std::uint32_t index) { return index >= 0xFFFF; })) {
    return add_accessor(indices, 1, kUnsignedInt, kTarget);
  }
  const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
  return add_accessor<std::uint16_t>(narrow, 1, kUnsignedShort, kTarget);
}

int Builder::add_inverse_binds(std::vector<Mat4> matrices) {
  for (Mat4& matrix : matrices) {
    for (int column = 0; column < 4; ++column) matrix[column].w = column == 3 ? 1 : 0;
  }
  return add_floats(as_floats(matrices), 16, Use::kData);
}

Json Builder::add_weights(const Skin& skin, std::span<const std::uint32_t> slots) {
  const std::size_t vertices = skin.influences.size() / skin.influences_per_vertex;
  Json attributes;
  for (int first = 0; first < skin.influences_per_vertex; first += 4) {
    std::vector<std::uint16_t> joints(4 * vertices);
    std::vector<float> weights(4 * vertices);
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
      const std::span<const Influence> rest = skin.of_vertex(vertex).subspan(first);
      for (std::size_t k = 0; k < std::min<std::size_t>(rest.size(), 4) && rest[k].weight > 0;
           ++k) {
        joints[4 * vertex + k] = slots[rest[k].slot];
        weights[4 * vertex + k] = rest[k].weight;
      }
    }
    attributes[fmt::format("JOINTS_{}", first / 4)] =
        add_accessor<std::uint16_t>(joints, 4, kUnsignedShort, kVertexBuffer);
    attributes[fmt::format("WEIGHTS_{}", first / 4)] = add_floats(weights, 4, Use::kAttribute);
  }
  return attributes;
}

void Builder::embed(ByteView encoded, Json& image) {
  image["mimeType"] = media_type(encoded);
  image["bufferView"] = add_view(encoded);
}

/// Two keys at one instant, a jump, are parted by the least that a float can.
int Builder::add_times(std::vector<float> times) {
  for (std::size_t key = 1; key < times.size(); ++key) {
    times[key] = std::max(times[key], std::nextafter(std::max(times[key - 1], 1e-9F), INFINITY));
  }
  const auto [found, added] = timelines_.emplace(std::move(times), 0);
  if (added) found->second = add_floats(found->first, 1, Use::kTimes);
  return found->second;
}

void Builder::add_animation(Json animation, std::vector<Channel> channels) {
  // Of two channels with one target the later holds, and time may not be negative.
  std::map<Json, Channel*> targets;
  float start = 0;
  for (Channel& channel : channels) {
    if (channel.times.empty()) continue;
    start = std::min(start, channel.times[0]);
    Channel* const earlier = std::exchange(targets[channel.target], &channel);
    if (earlier != nullptr) earlier->times.clear();
  }
  if (targets.empty()) return;

  constexpr std::array kNames{"STEP", "LINEAR", "CUBICSPLINE"};
  for (Channel& channel : channels) {
    if (channel.times.empty()) continue;
    conform_keys(channel);
    for (float& time : channel.times) time -= start;
    Json sampler{{"interpolation", kNames[static_cast<int>(channel.interpolation)]}};
    sampler["input"] = add_times(std::move(channel.times));
    sampler["output"] = add_floats(channel.values, channel.width, Use::kData);
    const int index = append(animation, "samplers", std::move(sampler));
    append(animation, "channels", {{"sampler", index}, {"target", std::move(channel.target)}});
  }
  append(json, "animations", std::move(animation));
}

std::string Builder::finish() && {
  json["asset"]["version"] = "2.0";
  json["asset"]["generator"] = "Limber";
  if (!binary_.empty()) append(json, "buffers", {{"byteLength", binary_.size()}});
  conform(json);
  std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize(padded(text.size()), ' ');

  const std::size_t size = 20 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
  std::string file;
  file.reserve(size);
  for (const std::size_t word :
       std::array<std::size_t, 5>{kMagic, 2, size, text.size(), kJsonChunk}) {
    append_word(file, word);
  }
  file += text;
  if (binary_.empty()) return file;
  append_word(file, binary_.size());
  append_word(file, kBinaryChunk);
  file.append(reinterpret_cast<const char*>(binary_.data()), binary_.size());
  return file;
}

std::vector<Channel> joint_channels(const Animation& animation,
                                    std::span<const int> node_of_joint) {
  std::vector<Channel> channels;
  for (const JointTrack& track : animation.joints) {
    const int node = node_of_joint[track.joint];
    channels.push_back(to_channel(track.position, node, "translation"));
    channels.push_back(to_channel(track.rotation, node, "rotation"));
    channels.push_back(to_channel(track.scale, node, "scale"));
  }
  return channels;
}

void set_transform(const Transform& transform, Json& node) {
  for (const char* key : {"matrix", "translation", "rotation", "scale"}) node.erase(key);
  const Vec3& p = transform.position;
  const Vec3& s = transform.scale;
  const Quat q = glm::normalize(transform.rotation);
  const auto unit = [](float number) { return std::clamp(number, -1.F, 1.F); };
  if (p != Vec3(0)) node["translation"] = {p.x, p.y, p.z};
  if (q != kNoRotation) node["rotation"] = {unit(q.x), unit(q.y), unit(q.z), unit(q.w)};
  if (s != Vec3(1)) node["scale"] = {s.x, s.y, s.z};
}

}  // namespace limber::gltf
