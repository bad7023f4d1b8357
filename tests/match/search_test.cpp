#include "authoring/bake/feature_table.h"
#include "authoring/bake/indexing.h"
#include "authoring/bake/search_tree.h"
#include "runtime/core/simd.h"
#include "tests/match/walks.h"

namespace limber::test {
namespace {

class EachInstructionSet : public ::testing::TestWithParam<InstructionSet> {
 protected:
  void SetUp() override {
    sample_motion();
    use_instruction_set(GetParam());
  }
  void TearDown() override { use_instruction_set(supported_instruction_sets().front()); }
};

INSTANTIATE_TEST_SUITE_P(Search, EachInstructionSet,
                         ::testing::ValuesIn(supported_instruction_sets()),
                         [](const auto& set) { return std::string(name_of(set.param)); });

struct Known {
  FrameId frame;
  TagSet tags;
  std::vector<std::int16_t> point;
};

Cost brute_force(const std::vector<Known>& frames, const SearchPoint& query,
                 const SearchLimits& limits) {
  Cost best = limits.to_beat;
  for (const Known& known : frames) {
    if (!limits.tags.accepts(known.tags) || limits.excluded[0].holds(known.frame)) continue;
    const std::int16_t* point = known.point.data();
    const std::int16_t* wanted = query.data();
    Cost cost = 0;
    for (std::size_t i = 0, size = known.point.size(); i < size && cost < best; ++i)
      cost += (point[i] - wanted[i]) * (point[i] - wanted[i]);
    best = std::min(best, cost);
  }
  return best;
}

void expect_exact(const SearchIndex& index, const std::vector<Known>& frames,
                  const SearchPoint& query, const SearchLimits& limits) {
  const Match match = find_nearest(index, query, limits);
  ASSERT_EQ(match.cost, brute_force(frames, query, limits));
  ASSERT_EQ(match.frame.exists(), match.cost < limits.to_beat);
  if (!match.frame.exists()) return;
  SearchPoint point{};
  index.read(match.frame, point);
  EXPECT_EQ(index.cost(point, query), match.cost);
  EXPECT_FALSE(limits.excluded[0].holds(match.frame));
}

// Two trees of random walks, the first folded.
SearchIndex random_index(Random& random, int dimensions, int frames, std::vector<Known>& known) {
  SearchIndex index;
  index.dimensions = dimensions;
  for (int i = 0; i < dimensions; ++i) index.mirror_signs.push_back(random.below(2) == 0 ? -1 : 1);
  index.places.assign(4 * frames, -1);
  const float reach = kLongestPoint / std::sqrt(static_cast<float>(dimensions));
  for (const TagSet tags : {1, 2}) {
    PointSet points;
    std::vector<std::int16_t> point(dimensions);
    for (int frame = 0; frame < frames; ++frame) {
      for (std::int16_t& value : point)
        value = static_cast<std::int16_t>(std::clamp(value + 200 * random.normal(), -reach, reach));
      points.frames.push_back(FrameId::of(frame + (tags == 1 ? 0 : frames), false));
      points.rows.insert(points.rows.end(), point.begin(), point.end());
      known.push_back({points.frames.back(), tags, point});
      if (tags == 2) continue;
      known.push_back({{points.frames.back().code + 1}, tags, point});
      std::ranges::transform(point, index.mirror_signs, known.back().point.begin(),
                             std::multiplies());
    }
    add_tree(points, tags, tags == 1, index);
  }
  return index;
}

TEST_P(EachInstructionSet, EqualsBruteForceOnRandomPoints) {
  Random random(7);
  for (const auto& [dimensions, frames] :
       {std::pair{2, 1}, {4, 17}, {28, 129}, {28, 1500}, {62, 300}, {128, 40}}) {
    std::vector<Known> known;
    const SearchIndex index = random_index(random, dimensions, frames, known);
    for (int trial = 0; trial < 60; ++trial) {
      const Known& start = known[random.below(static_cast<int>(known.size()))];
      const float noise = (trial % 3 == 0 ? kLongestQuery - kLongestPoint : 300) /
                          std::sqrt(static_cast<float>(dimensions));
      SearchPoint query{};
      for (int i = 0; i < dimensions; ++i)
        query[i] = static_cast<std::int16_t>(start.point[i] + random.uniform(-noise, noise));
      const std::array excluded{
          FrameRange{start.frame + -random.below(20), start.frame + random.below(20)}};
      const TagFilter tags{static_cast<TagSet>(random.below(3)),
                           static_cast<TagSet>(random.below(2))};
      expect_exact(index, known, query,
                   {trial % 2 == 0 ? kAnyCost : random.below(1'000'000), tags, excluded});
    }
  }
}

TEST_P(EachInstructionSet, EqualsBruteForceOnACharactersOwnQueries) {
  const Motion& motion = sample_motion();
  std::vector<Known> known;
  for (const Segment& segment : motion.segments) {
    EXPECT_EQ(segment.entries, segment.frames - (segment.loops ? 1 : 20))
        << "a clip's end is not searched";
    for (int code = 2 * segment.first; code < 2 * (segment.first + segment.entries); ++code) {
      SearchPoint point;
      motion.index.read({code}, point);
      known.push_back({{code}, 0, {point.begin(), point.begin() + motion.index.dimensions}});
    }
  }
  Controller controller(motion);
  SearchRecord search{};
  controller.record_searches(&search);
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    controller.steer(random.vector(3));
    run_for(controller, random.uniform(0.1F, 0.8F));
    EXPECT_TRUE(search.excluded.holds(search.playing));
    expect_exact(motion.index, known, search.query,
                 {search.to_beat, search.tags, {&search.excluded, 1}});
  }
}

TEST_P(EachInstructionSet, GivesTheSamePoses) {
  const Course course{{0, {0.5F, 0, 1.2F}}, {1.5F}};
  const Walk here = walk(Controller(sample_motion()), course);
  use_instruction_set(supported_instruction_sets().front());
  const Walk best = walk(Controller(sample_motion()), course);
  for (int joint = 0; joint < here.world.joints(); ++joint) {
    EXPECT_TRUE(is_near(here.world[90][joint].position, best.world[90][joint].position, 2e-3F));
  }
}

TEST(Features, DescribeASteadyWalk) {
  const Motion motion = bake({stroll({0, 0, 1.2F}, 10)}).motion;
  const std::vector<float> rows =
      measure_features(motion, motion.space.features, motion.segments[0], false);
  ASSERT_EQ(motion.space.values(), 29);
  EXPECT_NEAR(rows[29 * 20 + 27], 0, 0.01F) << "it stands";
  EXPECT_NEAR(rows[29 * 400 + 27], 1, 0.01F) << "it strides";
  // The last frame's trajectory runs on past the take.
  for (const int frame : {400, motion.segments[0].frames - 1}) {
    const float* row = &rows[29 * frame];
    EXPECT_GT(row[0], row[3]) << "the left foot is at +X";
    EXPECT_NEAR(row[14], 1.2F, 0.25F);
    EXPECT_NEAR(row[16], 0.4F, 0.04F);
    EXPECT_NEAR(row[20], 1.2F, 0.1F);
    EXPECT_NEAR(row[26], 1, 0.01F);
    EXPECT_EQ(row[28], 0) << "it does not run";
  }
}

TEST(Features, AQueryKeepsThePoseAndSwapsTheTrajectory) {
  const FeatureSpace& space = sample_motion().space;
  SearchPoint playing{};
  SearchPoint query{};
  sample_motion().index.read(FrameId::of(500, true), playing);
  const Segment& segment = sample_motion().segment_of(FrameId::of(500, true));
  const std::vector<float> rows = measure_features(sample_motion(), space.features, segment, true);
  const float* own = &rows[29 * (500 - segment.first) + 15];
  std::array<Vec2, 7> wanted;
  for (int i = 0; i < 7; ++i) wanted[i] = {own[2 * i], own[2 * i + 1]};
  wanted[2].x += 1;
  space.make_query(playing, wanted, query);
  const std::vector<float> costs = space.cost_by_feature(playing, query);
  for (int feature = 0; feature < std::ssize(costs); ++feature) {
    EXPECT_NEAR(std::sqrt(costs[feature]), feature == 7 ? space.scales[19] / space.unit : 0, 0.02F)
        << feature;
  }
}

TEST(Features, OfOneSideOnlyAreSearchedOnBothSidesOfTheMirror) {
  Motion motion = bake({stroll()}).motion;
  const int hand = motion.rig.humanoid.bones[Bone::kLeftHand];
  index_features(
      {{FeatureKind::kJointPosition, hand}, {FeatureKind::kTrajectoryPosition, kNoJoint, -0.5F}},
      motion);
  EXPECT_FALSE(motion.index.trees[0].folded);
  SearchPoint point{};
  motion.index.read(FrameId::of(170, true), point);
  EXPECT_EQ(find_nearest(motion.index, point, {}).frame, FrameId::of(170, true));
  EXPECT_TRUE(fails_with([&] { index_features({}, motion); }, {"feature list is empty"}));
}

}  // namespace
}  // namespace limber::test
