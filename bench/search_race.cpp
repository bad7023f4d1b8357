#include "bench/search_race.h"

#include <nanoflann.hpp>
#include <numeric>

#include "bench/box_search.h"
#include "bench/harness.h"
#include "runtime/core/error.h"

namespace limber::bench {
namespace {

// The baselines see every frame as it is, then every frame mirrored.
int row_of(const Motion& motion, FrameId id) {
  return id.frame() + (id.mirrored() ? motion.poses.frames() : 0);
}
FrameId frame_of(const Motion& motion, int row) {
  return FrameId::of(row % motion.poses.frames(), row >= motion.poses.frames());
}

std::vector<Rows> searched_rows(const Motion& motion, const TagFilter& tags) {
  std::vector<Rows> rows;
  for (const bool mirrored : {false, true}) {
    for (const Segment& segment : motion.segments) {
      const int first = row_of(motion, FrameId::of(segment.first, mirrored));
      if (tags.accepts(segment.tags) && (segment.mirrors || !mirrored))
        rows.push_back({first, first + segment.entries});
    }
  }
  return rows;
}

// The box search works on the features as they are before PCA, in their natural order.
void append_unrotated(const FeatureSpace& space, const SearchPoint& point,
                      std::vector<float>& values) {
  for (int value = 0; value < space.values(); ++value) {
    const float* axis = &space.axes[value * space.row_size()];
    values.push_back(std::inner_product(axis, axis + space.values(), point.begin(), 0.F));
  }
}

// The points after PCA, in the form that nanoflann asks for.
struct Cloud {
  int size = 0;
  std::vector<float> values;
  std::vector<int> rows;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return rows.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t point, std::size_t axis) const {
    return values[point * size + axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

// NOLINTBEGIN(readability-identifier-naming): nanoflann calls these by name.
struct Nearest {
  const Cloud& cloud;
  Rows excluded;
  float best;
  int row = -1;

  [[nodiscard]] float worstDist() const { return best; }
  [[nodiscard]] static bool full() { return true; }
  bool addPoint(float cost, std::uint32_t point) {
    const int candidate = cloud.rows[point];
    if (cost < best && (candidate < excluded.first || candidate >= excluded.end)) {
      best = cost;
      row = candidate;
    }
    return true;
  }
};
// NOLINTEND(readability-identifier-naming)

using KdTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Adaptor<float, Cloud>, Cloud>;

void check_agreement(const Motion& motion, const SearchRecord& search, int row, const char* peer) {
  SearchPoint point{};
  if (row >= 0) motion.index.read(frame_of(motion, row), point);
  const double theirs = row >= 0 ? motion.index.cost(point, search.query) : search.to_beat;
  // The baselines add up floats.
  if (std::abs(theirs - search.match.cost) > 1e-4 * std::abs(theirs) + 1) {
    throw Error("{} found a cost of {}, and Limber {}", peer, theirs, search.match.cost);
  }
}

}  // namespace

std::vector<SearchRecord> record_searches(Controller controller, const Course& course) {
  Pose pose(controller.motion().rig.skeleton.size());
  SearchRecord record;
  controller.record_searches(&record);
  std::vector<SearchRecord> searches;
  for (int frame = 1; static_cast<float>(frame) <= course.back().time * kFrameRate; ++frame) {
    const Cue cue = cue_at(course, (frame - 0.5) / kFrameRate);
    controller.steer(cue.velocity, cue.facing);
    record.tags = {};
    controller.update(1 / kFrameRate, pose);
    if (record.tags != TagFilter{}) searches.push_back(record);
  }
  return searches;
}

SearchTimes race_searches(const Motion& motion, const std::vector<SearchRecord>& searches) {
  const int size = motion.space.values();
  const std::vector<Rows> searched = searched_rows(motion, searches[0].tags);
  std::vector<float> unrotated;
  Cloud cloud{size, {}, {}};
  SearchPoint point{};
  for (int row = 0; row < 2 * motion.poses.frames(); ++row) {
    motion.index.read(frame_of(motion, row), point);
    append_unrotated(motion.space, point, unrotated);
  }
  for (const Rows& rows : searched) {
    for (int row = rows.first; row < rows.end; ++row) {
      motion.index.read(frame_of(motion, row), point);
      cloud.values.insert(cloud.values.end(), point.begin(), point.begin() + size);
      cloud.rows.push_back(row);
    }
  }
  const BoxSearch boxes(std::move(unrotated), size, searched);
  const KdTree tree(size, cloud);

  std::vector<FloatQuery> plain;
  std::vector<FloatQuery> rotated;
  for (const SearchRecord& search : searches) {
    const Rows excluded{row_of(motion, search.excluded.first),
                        row_of(motion, search.excluded.last) + 1};
    plain.push_back({{}, static_cast<float>(search.to_beat), excluded});
    append_unrotated(motion.space, search.query, plain.back().values);
    rotated.push_back(
        {{search.query.begin(), search.query.begin() + size}, plain.back().to_beat, excluded});
  }
  const auto find_in_tree = [&](const FloatQuery& query) {
    Nearest nearest{cloud, query.excluded, query.to_beat};
    tree.findNeighbors(nearest, query.values.data(), {});
    return nearest.row;
  };
  for (std::size_t query = 0; query < searches.size(); ++query) {
    check_agreement(motion, searches[query], boxes.find(plain[query]), "the box search");
    check_agreement(motion, searches[query], find_in_tree(rotated[query]), "nanoflann");
  }

  const auto count = static_cast<double>(searches.size());
  const auto ours = [&] {
    for (const SearchRecord& search : searches) {
      keep(find_nearest(motion.index, search.query,
                        {search.to_beat, search.tags, {&search.excluded, 1}}));
    }
  };
  const std::vector<double> times =
      measure(Unit::kMicroseconds, {{"Limber", ours, count},
                                    {"boxes",
                                     [&] {
                                       for (const FloatQuery& query : plain)
                                         keep(boxes.find(query));
                                     },
                                     count},
                                    {"nanoflann",
                                     [&] {
                                       for (const FloatQuery& query : rotated)
                                         keep(find_in_tree(query));
                                     },
                                     count}});
  return {times[0], times[1], times[2]};
}

void report_search(const std::string& name, const SearchTimes& times) {
  report(name, times.limber, std::min(times.boxes, times.nanoflann),
         times.boxes < times.nanoflann ? "boxes over 16 and 64 frames" : "nanoflann after PCA",
         "us");
}

}  // namespace limber::bench
