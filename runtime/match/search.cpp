#include "runtime/match/search.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/match/search.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace limber::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kFanOut = SearchIndex::kFanOut;
constexpr int kLeafSize = SearchIndex::kLeafSize;
constexpr int kWideDimensions = 16;

constexpr hn::CappedTag<std::int32_t, kFanOut> kCosts;
constexpr hn::Repartition<std::int16_t, decltype(kCosts)> kPairs;
constexpr int kLanes = hn::MaxLanes(kCosts);
using Costs = hn::Vec<decltype(kCosts)>;
using Pairs = hn::Vec<decltype(kPairs)>;

HWY_INLINE Pairs broadcast_pair(const std::int16_t* pair) {
  std::int32_t both = 0;
  std::memcpy(&both, pair, sizeof both);
  return hn::BitCast(kPairs, hn::Set(kCosts, both));
}

HWY_INLINE Costs add_squares(Costs sum, Pairs gaps) {
  Costs odd = hn::Zero(kCosts);
  const Costs even = hn::ReorderWidenMulAccumulate(kCosts, gaps, gaps, hn::Zero(kCosts), odd);
  return hn::Add(sum, hn::RearrangeToOddPlusEven(even, odd));
}

// A bit for each lane that costs less than `bound`.
HWY_INLINE unsigned get_bits_below(Costs costs, Cost bound) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kCosts, hn::Lt(costs, hn::Set(kCosts, bound)), bits.data());
  return bits[0];
}

// The costs of a node's boxes, or of a leaf's entries.
template <int kCount>
struct Row {
  static constexpr int kVectors = kCount / kLanes;
  Costs parts[kVectors];

  // An implicit constructor would be compiled without NEON's target, which its vectors need.
  HWY_INLINE Row() {}

  template <class Visit>
  HWY_INLINE void each(const Visit& visit) {
#pragma GCC unroll 4
    for (int part = 0; part < kVectors; ++part) visit(parts[part], part * kLanes);
  }
  [[nodiscard]] HWY_INLINE Costs least() const {
    Costs result = parts[0];
#pragma GCC unroll 4
    for (int part = 1; part < kVectors; ++part) result = hn::Min(result, parts[part]);
    return result;
  }
  [[nodiscard]] HWY_INLINE bool any_below(Cost bound) const {
    return !hn::AllFalse(kCosts, hn::Lt(least(), hn::Set(kCosts, bound)));
  }
};

class Walk {
 public:
  Walk(const SearchIndex& index, const SearchLimits& limits)
      : index_(index), limits_(limits), best_{{}, limits.to_beat} {}

  void visit_tree(int root, const SearchPoint& query, int flip) {
    query_ = query.data();
    flip_ = flip;
    visit_node(root);
  }
  [[nodiscard]] Match best() const { return best_; }

 private:
  [[nodiscard]] const std::int16_t* leaf_at(int leaf) const {
    return index_.leaves.data() + std::ptrdiff_t{leaf} * index_.leaf_size();
  }
  [[nodiscard]] const std::int16_t* node_at(int node) const {
    return index_.boxes.data() + std::ptrdiff_t{node} * index_.node_size();
  }

  HWY_INLINE void visit_leaf(int leaf) {
    const std::int16_t* values = leaf_at(leaf);
    Row<kLeafSize> costs;
    costs.each([](Costs& cost, int /*first*/) HWY_ATTR { cost = hn::Zero(kCosts); });
    // The widest dimensions come first, and mostly settle the matter.
    int dimension = 0;
    for (const int end : {std::min(index_.dimensions, kWideDimensions), index_.dimensions}) {
      for (; dimension < end; dimension += 2, values += 2 * kLeafSize) {
        const Pairs query = broadcast_pair(query_ + dimension);
        costs.each([&](Costs& cost, int first) HWY_ATTR {
          cost = add_squares(cost, hn::Sub(query, hn::Load(kPairs, values + 2 * first)));
        });
      }
      if (!costs.any_below(best_.cost)) return;
    }

    HWY_ALIGN Cost each[kLeafSize];
    unsigned candidates = 0;
    costs.each([&](Costs& cost, int first) HWY_ATTR {
      hn::Store(cost, kCosts, each + first);
      candidates |= get_bits_below(cost, best_.cost) << first;
    });
    for (; candidates != 0; candidates &= candidates - 1) {
      const int entry = std::countr_zero(candidates);
      if (each[entry] >= best_.cost) continue;
      const FrameId frame{index_.entries[leaf * kLeafSize + entry] ^ flip_};
      const auto holds = [frame](const FrameRange& range) { return range.holds(frame); };
      if (std::ranges::none_of(limits_.excluded, holds)) best_ = {frame, each[entry]};
    }
  }

  void visit_node(int node) {
    const std::int16_t* box = node_at(node);
    const std::int32_t* children = index_.children.data() + std::ptrdiff_t{node} * kFanOut;
    Row<kFanOut> keys;
    keys.each([](Costs& key, int /*first*/) HWY_ATTR { key = hn::Zero(kCosts); });
    for (int dimension = 0; dimension < index_.dimensions; dimension += 2, box += 4 * kFanOut) {
      const Pairs query = broadcast_pair(query_ + dimension);
      keys.each([&](Costs& key, int first) HWY_ATTR {
        const Pairs low = hn::Load(kPairs, box + 2 * first);
        const Pairs high = hn::Load(kPairs, box + 2 * (kFanOut + first));
        key = add_squares(key, hn::Sub(query, hn::Min(hn::Max(query, low), high)));
      });
    }
    // A key is a box's cost with the child's number in its lowest bits, so one minimum gives both.
    const Costs done = hn::Set(kCosts, std::numeric_limits<Cost>::max());
    unsigned promising = 0;
    keys.each([&](Costs& key, int first) HWY_ATTR {
      const auto absent =
          hn::Eq(hn::LoadU(kCosts, children + first), hn::Set(kCosts, SearchIndex::kNoChild));
      key = hn::IfThenElse(
          absent, done, hn::Or(hn::And(key, hn::Set(kCosts, -kFanOut)), hn::Iota(kCosts, first)));
      promising |= get_bits_below(key, best_.cost) << first;
    });
    for (; promising != 0; promising &= promising - 1) {
      const std::int32_t child = children[std::countr_zero(promising)];
      prefetch(child < 0 ? leaf_at(~child) : node_at(child),
               kWideDimensions * kLeafSize * sizeof *box);
    }
    while (true) {
      const Costs least = hn::MinOfLanes(kCosts, keys.least());
      const Cost key = hn::GetLane(least);
      if ((key & -kFanOut) >= best_.cost) return;
      keys.each([&](Costs& other, int /*first*/)
                    HWY_ATTR { other = hn::IfThenElse(hn::Eq(other, least), done, other); });
      const std::int32_t child = children[key & (kFanOut - 1)];
      if (child < 0) {
        visit_leaf(~child);
      } else {
        visit_node(child);
      }
    }
  }

  const SearchIndex& index_;
  const SearchLimits& limits_;
  Match best_;
  const std::int16_t* query_ = nullptr;
  int flip_ = 0;
};

}  // namespace

Match walk_trees(const SearchIndex& index, const SearchPoint& query, const SearchLimits& limits) {
  SearchPoint mirrored;
  int lean = 0;
  for (int dimension = index.dimensions - 1; dimension >= 0; --dimension) {
    mirrored[dimension] =
        static_cast<std::int16_t>(query[dimension] * index.mirror_signs[dimension]);
    // The stored half lies on the positive side of the first sided dimension.
    if (index.mirror_signs[dimension] < 0) lean = query[dimension];
  }
  Walk walk(index, limits);
  for (const SearchTree& tree : index.trees) {
    if (!limits.tags.accepts(tree.tags)) continue;
    const int first = tree.folded && lean < 0 ? 1 : 0;
    walk.visit_tree(tree.root, first == 1 ? mirrored : query, first);
    if (tree.folded) walk.visit_tree(tree.root, first == 1 ? query : mirrored, 1 - first);
  }
  return walk.best();
}

}  // namespace limber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limber {

void SearchIndex::prefetch(FrameId frame) const noexcept {
  limber::prefetch(&leaves[std::size_t{1} * (places[frame.code] / 2 / kLeafSize) * leaf_size()],
                   leaf_size() * sizeof leaves[0]);
}

void SearchIndex::read(FrameId frame, SearchPoint& point) const noexcept {
  const int place = places[frame.code] >> 1;
  const bool flipped = (places[frame.code] & 1) != 0;
  const std::int16_t* values =
      leaves.data() + std::ptrdiff_t{place / kLeafSize} * leaf_size() + 2 * (place % kLeafSize);
  for (int dimension = 0; dimension < dimensions; dimension += 2, values += 2 * kLeafSize) {
    std::memcpy(&point[dimension], values, 2 * sizeof *values);
  }
  for (int dimension = 0; flipped && dimension < dimensions; ++dimension) {
    point[dimension] = static_cast<std::int16_t>(point[dimension] * mirror_signs[dimension]);
  }
}

Cost SearchIndex::cost(const SearchPoint& a, const SearchPoint& b) const noexcept {
  std::int64_t sum = 0;
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    const std::int64_t gap = a[dimension] - b[dimension];
    sum += gap * gap;
  }
  return static_cast<Cost>(std::min<std::int64_t>(sum, kAnyCost));
}

Match find_nearest(const SearchIndex& index, const SearchPoint& query,
                   const SearchLimits& limits) noexcept {
  return LIMBER_KERNEL(walk_trees)(index, query, limits);
}

}  // namespace limber
#endif
