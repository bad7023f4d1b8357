#include "authoring/formats/collada/primitives.h"

#include <unordered_set>

#include "authoring/assets/polygons.h"
#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::array<std::string_view, 7> kKinds{"triangles", "polylist", "polygons",  "tristrips",
                                                 "trifans",   "lines",    "linestrips"};

enum Attribute { kPosition, kNormal, kUv, kColour };
constexpr std::array<std::string_view, 4> kSemantics{"POSITION", "NORMAL", "TEXCOORD", "COLOR"};

constexpr std::uint32_t kNoVertex = UINT32_MAX;
/// How many slots are tried for a match. Past that a vertex is repeated, which does no harm.
constexpr int kLongestSearch = 16;
constexpr std::size_t kWorkPerElement = 128;

/// Calls `visit` with each input and the offset of its index within a corner.
template <class Visit>
void for_each_input(Document& document, Element primitive, Element vertices, Visit visit) {
  for (const Element input : primitive.children("input")) {
    document.spend(input, kWorkPerElement);
    const std::size_t offset = document.count_of(input, "offset", 0);
    visit(input, offset);
    if (attribute(input, "semantic") != "VERTEX") continue;
    for (const Element shared : vertices.children("input")) {
      document.spend(shared, kWorkPerElement);
      visit(shared, offset);
    }
  }
}

class PrimitiveReader {
 public:
  PrimitiveReader(Document& document, Element primitive, Element vertices)
      : document_(document), element_(primitive) {
    for_each_input(document, primitive, vertices, [&](Element input, std::size_t offset) {
      stride_ = std::max(stride_, offset + 1);
      choose(input, offset);
    });
    if (inputs_[kPosition].element.empty()) {
      document.fail(primitive, "<{}> has no positions; export the file again", primitive.name());
    }
  }

  Primitive read() {
    read_runs();
    if (numbers_.empty()) return {};
    for (Input& input : inputs_) {
      if (!input.element.empty()) input.source = &document_.source(input.element);
    }
    if (uv_inputs_.size() > 1) merge_uv_indices();
    weld_corners();
    fill_vertices();
    connect_corners();
    return std::move(result_);
  }

 private:
  struct Input {
    Element element;
    std::size_t offset = 0;
    const Source* source = nullptr;
  };

  /// A polygon, strip or fan, or a hole in the polygon before it.
  struct Run {
    std::size_t corners;
    bool is_hole = false;
  };

  /// An index into each attribute's source.
  using Key = glm::ivec4;

  void choose(Element input, std::size_t offset) {
    const auto semantic = std::ranges::find(kSemantics, attribute(input, "semantic"));
    if (semantic == kSemantics.end()) return;
    const std::size_t which = semantic - kSemantics.begin();
    // Skins and morphs count points as <vertices> does, so positions come from nowhere else.
    if (which == kPosition && input.parent() == element_) return;
    if (inputs_[which].element.empty()) inputs_[which] = {input, offset};
    if (which == kUv && std::ssize(uv_inputs_) < kMaxUvSetCount)
      uv_inputs_.push_back({input, offset});
  }

  /// A key has one UV index. For several sets it is a new last number of each corner: the first
  /// corner that has the same index in every set.
  void merge_uv_indices() {
    const std::size_t corner_count = numbers_.size() / stride_;
    document_.spend(element_, corner_count * uv_inputs_.size() * sizeof(Vec2));
    const auto hash = [&](std::size_t corner) {
      std::size_t value = 0;
      for (const Input& input : uv_inputs_)
        value = value * 0x9E3779B1 + numbers_[corner * stride_ + input.offset];
      return value;
    };
    const auto are_equal = [&](std::size_t first, std::size_t second) {
      document_.spend(element_, 1);
      return std::ranges::all_of(uv_inputs_, [&](const Input& input) {
        return numbers_[first * stride_ + input.offset] ==
               numbers_[second * stride_ + input.offset];
      });
    };
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_set<std::size_t, decltype(hash), decltype(are_equal)> distinct(
        corner_count, hash, are_equal, &arena);
    std::vector<int> widened;
    widened.reserve(numbers_.size() + corner_count);
    for (std::size_t corner = 0; corner < corner_count; ++corner) {
      std::copy_n(&numbers_[corner * stride_], stride_, std::back_inserter(widened));
      widened.push_back(static_cast<int>(*distinct.insert(corner).first));
    }
    numbers_ = std::move(widened);
    inputs_[kUv].offset = stride_++;
  }

  void append_run(Element list, bool is_hole) {
    document_.spend(list, kWorkPerElement);
    const std::size_t before = numbers_.size();
    document_.read_indices(list, numbers_);
    const std::size_t count = numbers_.size() - before;
    if (count % stride_ != 0) {
      document_.fail(list, "<{}> holds {} indices, but each corner takes {}; export the file again",
                     list.name(), count, stride_);
    }
    runs_.push_back({count / stride_, is_hole});
  }

  void read_runs() {
    for (const Element child : element_.children()) {
      if (is(child, "p")) append_run(child, false);
      if (!is(child, "ph")) continue;
      append_run(child.child("p"), false);
      for (const Element hole : child.children("h")) append_run(hole, true);
    }
    const std::size_t corners = numbers_.size() / stride_;
    if (is(element_, "polylist")) {
      split_by_vcount(corners);
      check_count(runs_.size());
    } else if (is(element_, "triangles")) {
      if (corners % 3 != 0) {
        document_.fail(element_, "<triangles> has {} corners, which make no whole number of them",
                       corners);
      }
      check_count(corners / 3);
    } else if (is(element_, "polygons")) {
      check_count(std::ranges::count(runs_, false, &Run::is_hole));
    }
    // Exporters disagree on what the count of strips, fans and lines is, and nothing rests on it.
  }

  void split_by_vcount(std::size_t corners) {
    std::vector<int> sizes;
    document_.read_indices(element_.child("vcount"), sizes);
    runs_.clear();
    runs_.reserve(sizes.size());
    std::size_t sum = 0;
    for (const int size : sizes) {
      runs_.push_back({static_cast<std::uint32_t>(size)});
      sum += runs_.back().corners;
    }
    if (sum != corners) {
      document_.fail(element_, "<vcount> sums to {} corners, but <p> has {}; export the file again",
                     sum, corners);
    }
  }

  void check_count(std::size_t found) {
    const std::size_t declared = document_.count_of(element_, "count", found);
    if (declared > found) {
      document_.fail(element_, "the count of <{}> is {}, but it holds {}; export the file again",
                     element_.name(), declared, found);
    }
    if (declared < found) {
      document_.warn(element_, "the count of <{}> is {}, but it holds {}, which are used",
                     element_.name(), declared, found);
    }
  }

  void weld_corners() {
    // An attribute that is not there repeats the position's index, which spares a branch.
    std::array<std::size_t, kSemantics.size()> at{};
    for (std::size_t which = 0; which < at.size(); ++which) {
      at[which] = inputs_[inputs_[which].source != nullptr ? which : std::size_t{kPosition}].offset;
    }
    const std::size_t corners = numbers_.size() / stride_;
    std::size_t most_vertices = 0;
    for (const Input& input : inputs_) {
      if (input.source != nullptr) most_vertices = std::max(most_vertices, input.source->count);
    }
    keys_.reserve(std::min(corners, 2 * most_vertices));
    corners_.resize(corners);

    const std::size_t mask = std::bit_ceil(2 * corners) - 1;
    std::vector<std::uint32_t> table(mask + 1, kNoVertex);
    const int* numbers = numbers_.data();
    for (std::uint32_t& vertex : corners_) {
      const Key key(numbers[at[0]], numbers[at[1]], numbers[at[2]], numbers[at[3]]);
      numbers += stride_;
      std::uint32_t& slot = table[slot_of(key, table, mask)];
      if (slot == kNoVertex || keys_[slot] != key) {
        slot = static_cast<std::uint32_t>(keys_.size());
        keys_.push_back(key);
      }
      vertex = slot;
    }
  }

  /// The slot that holds the key, or else a free one, or else one to take over.
  [[nodiscard]] std::size_t slot_of(const Key& key, const std::vector<std::uint32_t>& table,
                                    std::size_t mask) const {
    const glm::uvec4 parts =
        glm::uvec4(key) * glm::uvec4(0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F);
    std::size_t slot = (std::uint64_t{parts.x + parts.y + parts.z + parts.w} * (mask + 1)) >> 32;
    for (int tries = 0;
         tries < kLongestSearch && table[slot] != kNoVertex && keys_[table[slot]] != key; ++tries) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /// `get_index` gives a key's index in `source`. Exporters write -1 where a corner lacks a value.
  template <class T, class GetIndex>
  void gather(Attribute which, const Source source, float absent, GetIndex get_index,
              std::vector<T>& values) const {
    values.resize(keys_.size());
    for (std::size_t vertex = 0; vertex < keys_.size(); ++vertex) {
      const int index = get_index(keys_[vertex]);
      if (static_cast<std::size_t>(index) >= source.count && (index >= 0 || which == kPosition)) {
        document_.fail(element_, "<{}> has {} index {}, but there are {}; export the file again",
                       element_.name(), kSemantics[which], index, source.count);
      }
      values[vertex] = index < 0 ? T(absent) : record_of<T>(source, index, absent);
    }
  }

  template <class T>
  void fill(Attribute which, float absent, std::vector<T>& values) const {
    if (inputs_[which].source == nullptr) return;
    gather(
        which, *inputs_[which].source, absent, [&](const Key& key) { return key[which]; }, values);
  }

  void fill_vertices() {
    Mesh& mesh = result_.mesh;
    fill(kPosition, 0, mesh.positions);
    fill(kNormal, 0, mesh.normals);
    fill(kColour, 1, mesh.colours);
    for (const Input& input : uv_inputs_) {
      const auto get_index = [&](const Key& key) {
        return uv_inputs_.size() == 1 ? key[kUv] : numbers_[key[kUv] * stride_ + input.offset];
      };
      std::vector<Vec2>& uvs = result_.uv_sets.emplace_back();
      gather(kUv, document_.source(input.element), 0, get_index, uvs);
      for (Vec2& uv : uvs) uv.y = 1 - uv.y;
    }
    result_.points.reserve(keys_.size());
    for (const Key& key : keys_) result_.points.push_back(key[kPosition]);
  }

  void connect_polygons() {
    const std::function<void(std::size_t)> spend = [&](std::size_t work) {
      document_.spend(element_, work);
    };
    std::vector<Ring> rings;
    std::size_t start = 0;
    for (std::size_t run = 0; run < runs_.size(); start += runs_[run++].corners) {
      rings.push_back(Ring(corners_).subspan(start, runs_[run].corners));
      if (run + 1 < runs_.size() && runs_[run + 1].is_hole) continue;
      triangulate(rings, result_.mesh.positions, spend, result_.mesh.indices);
      rings.clear();
    }
  }

  void connect_strips() {
    const Strip kind = is(element_, "linestrips") ? Strip::kLines
                       : is(element_, "trifans")  ? Strip::kFan
                                                  : Strip::kTriangles;
    const std::uint32_t* at = corners_.data();
    for (const Run& run : runs_) {
      unfold(kind, {at, run.corners}, result_.mesh.indices);
      at += run.corners;
    }
  }

  void connect_corners() {
    Mesh& mesh = result_.mesh;
    if (is(element_, "lines") || is(element_, "linestrips")) mesh.topology = Topology::kLines;
    const bool is_polygons = is(element_, "polylist") || is(element_, "polygons");
    const auto is_triangle = [](const Run& run) { return run.corners == 3 && !run.is_hole; };
    if (is(element_, "triangles") || is(element_, "lines") ||
        (is_polygons && std::ranges::all_of(runs_, is_triangle))) {
      mesh.indices = std::move(corners_);
      return;
    }
    mesh.indices.reserve(corners_.size() * 3 / 2);
    if (is_polygons) {
      connect_polygons();
    } else {
      connect_strips();
    }
  }

  Document& document_;
  Element element_;
  std::array<Input, kSemantics.size()> inputs_{};
  std::vector<Input> uv_inputs_;
  std::size_t stride_ = 1;
  std::vector<int> numbers_;
  std::vector<Run> runs_;
  std::vector<Key> keys_;               ///< For each vertex.
  std::vector<std::uint32_t> corners_;  ///< The vertex of each corner.
  Primitive result_;
};

}  // namespace

bool is_primitive(Element element) {
  return std::ranges::find(kKinds, element.name()) != kKinds.end();
}

const Source& positions_of(Document& document, Element geometry) {
  const Element input = input_of(geometry.child("mesh").child("vertices"), "POSITION");
  if (input.empty()) {
    document.fail(geometry, "geometry {} has no positions; export the file again",
                  quote(name_of(geometry)));
  }
  return document.source(input);
}

std::vector<Element> find_uv_inputs(Document& document, Element primitive, Element vertices) {
  std::vector<Element> inputs;
  for_each_input(document, primitive, vertices, [&](Element input, std::size_t /*offset*/) {
    if (attribute(input, "semantic") == kSemantics[kUv]) inputs.push_back(input);
  });
  return inputs;
}

Primitive read_primitive(Document& document, Element primitive, Element vertices) {
  return PrimitiveReader(document, primitive, vertices).read();
}

}  // namespace limber::collada
