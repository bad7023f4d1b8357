#include "runtime/match/motion_file.h"

#define XXH_INLINE_ALL
#include <motion_generated.h>
#include <xxhash.h>

#include <bit>
#include <cstring>

#include "runtime/core/error.h"

namespace limber {
namespace {

static_assert(std::endian::native == std::endian::little);

using Builder = flatbuffers::FlatBufferBuilder;

constexpr std::string_view kMagic = "LIMBER\r\n";

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t body_size;
  std::uint64_t checksum;  // XXH3 of the body.
};

// Each type's two directions stand together, so that they stay in step.

stored::Vec3 store(const Vec3& v) { return {v.x, v.y, v.z}; }
Vec3 fetch(const stored::Vec3& v) { return {v.x(), v.y(), v.z()}; }

stored::Quat store(const Quat& q) { return {q.w, q.x, q.y, q.z}; }
Quat fetch(const stored::Quat& q) { return {q.w(), q.x(), q.y(), q.z()}; }

stored::Placement store(const Transform& t) { return {store(t.position), store(t.rotation)}; }
Transform fetch(const stored::Placement& t) { return {fetch(t.position()), fetch(t.rotation())}; }

stored::Leg store(const Leg& l) {
  return {l.limb.upper,      l.limb.middle, l.limb.end,      l.toes,
          store(l.heel),     store(l.ball), store(l.across), store(l.toe_tip),
          store(l.knee_way), l.ball_height, l.length};
}
Leg fetch(const stored::Leg& l) {
  return {{l.upper(), l.middle(), l.end()},
          l.toes(),
          fetch(l.heel()),
          fetch(l.ball()),
          fetch(l.across()),
          fetch(l.toe_tip()),
          fetch(l.knee_way()),
          l.ball_height(),
          l.length()};
}

stored::Segment store(const Segment& s) {
  return {s.tags, s.take, s.take_frame, s.first, s.frames, s.entries, s.bias, s.mirrors, s.loops};
}
Segment fetch(const stored::Segment& s) {
  return {s.take(), s.take_frame(), s.first(),   s.frames(), s.entries(),
          s.tags(), s.bias(),       s.mirrors(), s.loops()};
}

stored::JointSource store(const JointSource& j) {
  return {store(j.basis), store(j.offset), j.anchor, j.lane, j.shift};
}
JointSource fetch(const stored::JointSource& j) {
  return {fetch(j.basis()), fetch(j.offset()), j.anchor(), j.lane(), j.shift()};
}

stored::Feature store(const Feature& f) {
  return {f.joint, f.time, f.weight, static_cast<std::uint8_t>(f.kind)};
}
Feature fetch(const stored::Feature& f) {
  return {static_cast<FeatureKind>(f.kind()), f.joint(), f.time(), f.weight()};
}

stored::SearchTree store(const SearchTree& t) { return {t.tags, t.root, t.folded}; }
SearchTree fetch(const stored::SearchTree& t) { return {t.tags(), t.root(), t.folded()}; }

stored::Gait store(const Repertoire::Gait& g) { return {g.tags, g.top_speeds}; }
Repertoire::Gait fetch(const stored::Gait& g) {
  Repertoire::Gait gait{g.tags()};
  std::copy_n(g.top_speeds()->data(), kTravelDirections, gait.top_speeds.begin());
  return gait;
}

std::string fetch(const flatbuffers::String& text) { return text.str(); }

template <class T, class Allocator>
auto store(Builder& builder, const std::vector<T, Allocator>& items) {
  if constexpr (std::is_arithmetic_v<T>) {
    return builder.CreateVector(items.data(), items.size());
  } else {
    std::vector<decltype(store(items[0]))> structs;
    structs.reserve(items.size());
    for (const T& item : items) structs.push_back(store(item));
    return builder.CreateVectorOfStructs(structs);
  }
}
template <class Stored, class T, class Allocator>
void fetch(const flatbuffers::Vector<Stored>* items, std::vector<T, Allocator>& result) {
  if constexpr (std::is_arithmetic_v<T>) {
    result.assign(items->data(), items->data() + items->size());
  } else {
    // The verifier checks the alignment of a vector's length, but not that of its structs.
    if (items->size() > 0 &&
        reinterpret_cast<std::uintptr_t>(items->Data()) % alignof(std::remove_pointer_t<Stored>) !=
            0) {
      throw Error("its tables are malformed");
    }
    for (const auto* item : *items) result.push_back(fetch(*item));
  }
}

// A one-byte member that a stored struct has no room for.
template <class T, class Member>
auto store_column(Builder& builder, const std::vector<T>& items, Member T::*member) {
  std::vector<std::uint8_t> column;
  column.reserve(items.size());
  for (const T& item : items) column.push_back(static_cast<std::uint8_t>(item.*member));
  return store(builder, column);
}
template <class T, class Member>
void fetch_column(const flatbuffers::Vector<std::uint8_t>* column, std::vector<T>& items,
                  Member T::*member) {
  if (column == nullptr) return;
  if (column->size() != items.size()) throw Error("its tables are malformed");
  for (unsigned index = 0; index < column->size(); ++index)
    items[index].*member = static_cast<Member>(column->Get(index));
}

auto store(Builder& builder, const Rig& rig, const Legs& legs) {
  std::vector<flatbuffers::Offset<stored::Joint>> joints;
  for (const Joint& joint : rig.skeleton.joints()) {
    const stored::Placement rest = store(joint.rest);
    const stored::Placement reference = store(rig.humanoid.reference[joints.size()]);
    const stored::Vec3 tip = store(joint.tip.value_or(Vec3(0)));
    joints.push_back(stored::CreateJoint(builder, builder.CreateString(joint.name), joint.parent,
                                         &rest, &reference, joint.tip ? &tip : nullptr));
  }
  std::vector<int> bones(kBoneCount);
  for (int bone = 0; bone < kBoneCount; ++bone)
    bones[bone] = rig.humanoid.bones[static_cast<Bone>(bone)];
  return stored::CreateRig(builder, builder.CreateVector(joints), store(builder, bones), legs.body,
                           store(builder, legs.legs));
}
void fetch(const stored::Rig& from, Rig& rig, Legs& legs) {
  std::vector<Joint> joints;
  for (const stored::Joint* joint : *from.joints()) {
    joints.push_back({joint->name()->str(), joint->parent(), fetch(*joint->rest())});
    if (joint->tip() != nullptr) joints.back().tip = fetch(*joint->tip());
    rig.humanoid.reference.push_back(fetch(*joint->reference()));
  }
  rig.skeleton = Skeleton(std::move(joints));
  for (unsigned bone = 0; bone < std::min<unsigned>(kBoneCount, from.bones()->size()); ++bone) {
    rig.humanoid.bones[static_cast<Bone>(bone)] = from.bones()->Get(bone);
  }
  legs.body = from.body();
  fetch(from.legs(), legs.legs);
}

auto store(Builder& builder, const PoseStore& poses) {
  const PoseLayout& layout = poses.layout;
  return stored::CreatePoseStore(builder, layout.sided, layout.central,
                                 store(builder, layout.joints),
                                 store(builder, layout.opposite_shifts),
                                 store(builder, poses.shift_steps), store(builder, poses.records));
}
void fetch(const stored::PoseStore& from, PoseStore& poses) {
  poses.layout.sided = from.sided();
  poses.layout.central = from.central();
  fetch(from.joints(), poses.layout.joints);
  fetch(from.opposite_shifts(), poses.layout.opposite_shifts);
  fetch(from.shift_steps(), poses.shift_steps);
  fetch(from.records(), poses.records);
}

auto store(Builder& builder, const FeatureSpace& space) {
  return stored::CreateFeatureSpace(builder, store(builder, space.features),
                                    store(builder, space.means), store(builder, space.scales),
                                    store(builder, space.axes), space.unit);
}
void fetch(const stored::FeatureSpace& from, FeatureSpace& space) {
  fetch(from.features(), space.features);
  fetch(from.means(), space.means);
  fetch(from.scales(), space.scales);
  fetch(from.axes(), space.axes);
  space.unit = from.unit();
}

auto store(Builder& builder, const SearchIndex& index) {
  return stored::CreateSearchIndex(builder, store(builder, index.mirror_signs),
                                   store(builder, index.trees), store(builder, index.children),
                                   store(builder, index.boxes), store(builder, index.leaves),
                                   store(builder, index.entries), store(builder, index.places));
}
void fetch(const stored::SearchIndex& from, SearchIndex& index) {
  fetch(from.mirror_signs(), index.mirror_signs);
  index.dimensions = static_cast<int>(index.mirror_signs.size());
  fetch(from.trees(), index.trees);
  fetch(from.children(), index.children);
  fetch(from.boxes(), index.boxes);
  fetch(from.leaves(), index.leaves);
  fetch(from.entries(), index.entries);
  fetch(from.places(), index.places);
}

auto store(Builder& builder, const Network& network) {
  std::vector<flatbuffers::Offset<stored::Layer>> layers;
  for (const Network::Layer& layer : network.layers) {
    layers.push_back(stored::CreateLayer(builder, store(builder, layer.weights),
                                         store(builder, layer.scales),
                                         store(builder, layer.biases)));
  }
  return builder.CreateVector(layers);
}
void fetch(const flatbuffers::Vector<flatbuffers::Offset<stored::Layer>>& from, Network& network) {
  if (from.size() > Network::kMostLayers) throw Error("a network has too many layers");
  for (const stored::Layer* stored : from) {
    Network::Layer& layer = network.layers.emplace_back();
    fetch(stored->weights(), layer.weights);
    fetch(stored->scales(), layer.scales);
    fetch(stored->biases(), layer.biases);
  }
}

auto store_searched(Builder& builder, const Motion& motion) {
  return stored::CreateSearchedFrames(builder, store(builder, motion.segments),
                                      store(builder, motion.poses), store(builder, motion.index),
                                      motion.repertoire.stillest.code,
                                      store_column(builder, motion.segments, &Segment::origin));
}
void fetch(const stored::SearchedFrames& from, Motion& motion) {
  fetch(from.segments(), motion.segments);
  fetch_column(from.segment_origins(), motion.segments, &Segment::origin);
  fetch(*from.poses(), motion.poses);
  fetch(*from.index(), motion.index);
  motion.repertoire.stillest = {from.stillest()};
}

auto store_learned(Builder& builder, const Motion& motion) {
  const Networks& networks = *motion.networks;
  return stored::CreateLearnedFrames(
      builder, store(builder, motion.poses), store(builder, networks.decompressor),
      store(builder, networks.stepper), store(builder, networks.projector),
      store(builder, networks.lowest), store(builder, networks.highest),
      store(builder, networks.standing));
}
void fetch(const stored::LearnedFrames& from, Motion& motion) {
  Networks& networks = motion.networks.emplace();
  fetch(*from.poses(), motion.poses);
  fetch(*from.decompressor(), networks.decompressor);
  fetch(*from.stepper(), networks.stepper);
  fetch(*from.projector(), networks.projector);
  fetch(from.lowest(), networks.lowest);
  fetch(from.highest(), networks.highest);
  fetch(from.standing(), networks.standing);
}

auto store(Builder& builder, const Motion& motion) {
  const bool learned = motion.is_learned();
  const auto frames =
      learned ? store_learned(builder, motion).Union() : store_searched(builder, motion).Union();
  return stored::CreateMotion(
      builder, store(builder, motion.rig, motion.legs), builder.CreateVectorOfStrings(motion.takes),
      builder.CreateVectorOfStrings(motion.tags), store(builder, motion.space),
      store(builder, motion.repertoire.gaits),
      learned ? stored::Frames::LearnedFrames : stored::Frames::SearchedFrames, frames,
      store_column(builder, motion.repertoire.gaits, &Repertoire::Gait::is_blend_space));
}
Motion fetch(const stored::Motion& from) {
  Motion motion;
  if (const auto* searched = from.frames_as_SearchedFrames()) {
    fetch(*searched, motion);
  } else if (const auto* learned = from.frames_as_LearnedFrames()) {
    fetch(*learned, motion);
  } else {
    throw Error("it holds an unknown kind of motion");
  }
  fetch(*from.rig(), motion.rig, motion.legs);
  fetch(from.takes(), motion.takes);
  fetch(from.tags(), motion.tags);
  fetch(*from.space(), motion.space);
  fetch(from.gaits(), motion.repertoire.gaits);
  fetch_column(from.blend_space_flags(), motion.repertoire.gaits,
               &Repertoire::Gait::is_blend_space);
  return motion;
}

Motion read_body(const Header& header, std::string_view body) {
  if (body.size() != header.body_size) {
    throw Error("it has {} bytes after its header, which promises {}", body.size(),
                header.body_size);
  }
  if (XXH3_64bits(body.data(), body.size()) != header.checksum)
    throw Error("its checksum is wrong");
  // FlatBuffers reads in place, which needs aligned memory.
  std::string aligned;
  if (reinterpret_cast<std::uintptr_t>(body.data()) % alignof(std::uint64_t) != 0)
    body = aligned.assign(body);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(body.data());
  if (body.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) throw Error("it is too large");
  flatbuffers::Verifier verifier(bytes, body.size());
  if (!stored::VerifyMotionBuffer(verifier)) throw Error("its tables are malformed");
  Motion motion = fetch(*stored::GetMotion(bytes));
  validate(motion);
  return motion;
}

}  // namespace

std::string save_motion(const Motion& motion) {
  const std::size_t size = motion.size_in_memory() + (1U << 20);
  if (size >= FLATBUFFERS_MAX_BUFFER_SIZE)
    throw Error("the motion file would pass 2 GB; bake fewer takes");
  Builder builder(size);
  builder.Finish(store(builder, motion));
  Header header{{},
                kMotionFileVersion,
                builder.GetSize(),
                XXH3_64bits(builder.GetBufferPointer(), builder.GetSize())};
  kMagic.copy(header.magic.data(), header.magic.size());
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  return bytes.append(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
}

Motion load_motion(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with(kMagic))
    throw Error("{}: is not a Limber motion file; make one with `limber bake`", name);
  if (bytes.size() < sizeof(Header))
    throw Error("{}: is damaged: it ends in its header; bake it again", name);
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > kMotionFileVersion) {
    throw Error("{}: has format version {}, from a newer Limber; this one reads up to version {}",
                name, header.version, kMotionFileVersion);
  }
  try {
    if (header.version == 0) throw Error("its format version is 0");
    return read_body(header, bytes.substr(sizeof header));
  } catch (const Error& error) {
    throw Error("{}: is damaged: {}; bake it again", name, error.what());
  }
}

}  // namespace limber
