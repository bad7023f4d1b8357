#include "authoring/bake/indexing.h"

#include <eigen3/Eigen/Eigenvalues>
#include <map>
#include <numeric>
#include <optional>

#include "authoring/bake/feature_table.h"
#include "authoring/bake/search_tree.h"
#include "authoring/bake/soles.h"
#include "runtime/core/error.h"
#include "runtime/rig/mirror.h"

namespace limber {
namespace {

using Eigen::MatrixXd;
using Eigen::MatrixXf;
using Eigen::VectorXd;
using Eigen::VectorXf;

// Finer steps would leave no room for queries far from anything in the takes.
constexpr float kFinestUnit = 400;

// A segment's values, a column for each frame.
struct Table {
  const Segment* segment;
  bool mirrored;
  MatrixXf values;
};

// The matrix that mirrors a frame's values, if each feature's mirror image is among the features.
std::optional<MatrixXd> mirror_matrix(const std::vector<Feature>& features,
                                      const std::vector<int>& partners, int values) {
  MatrixXd mirror = MatrixXd::Zero(values, values);
  int row = 0;
  for (const Feature& feature : features) {
    int column = 0;
    const auto twin = std::ranges::find_if(features, [&](const Feature& other) {
      const bool same =
          other.kind == feature.kind && other.weight == feature.weight &&
          (feature.is_trajectory() ? &other == &feature : other.joint == partners[feature.joint]);
      if (!same) column += other.size();
      return same;
    });
    if (twin == features.end()) return std::nullopt;
    for (int part = 0; part < feature.size(); ++part, ++row)
      mirror(row, column + part) = part == 0 && feature.kind != FeatureKind::kGait ? -1 : 1;
  }
  return mirror == mirror.transpose() ? std::optional(mirror) : std::nullopt;
}

// What a feature's values are divided by. `size` is the rig's, as a share of a person's.
double divisor_of(const Feature& feature, double spread, double size) {
  constexpr double kWidestSpeeds = 0.6;  // Metres a second: the spread of walks, jogs and turns.
  if (feature.kind == FeatureKind::kGait) return 0.5;
  // Sprints widen a trajectory's spread until a sprinter's start passes for a walker's.
  if (feature.kind == FeatureKind::kTrajectoryPosition)
    spread = std::clamp(kWidestSpeeds * size * std::abs(feature.time), spread / 2, spread);
  // Takes that seldom turn must not make a turn outweigh the speed.
  if (feature.kind == FeatureKind::kTrajectoryDirection)
    spread = std::max(spread, 0.5 * std::sqrt(std::abs(feature.time)));
  // Takes that all do the same have no spread, and must not blow up what little they differ by.
  return std::max(spread, feature.kind == FeatureKind::kJointPosition ? 0.03 : 0.15);
}

// Sets the space's means and scales. Returns the covariance of the values once normalised.
MatrixXd normalise(const std::vector<Table>& tables, const std::optional<MatrixXd>& mirror,
                   double size, FeatureSpace& space) {
  const auto values = tables[0].values.rows();
  VectorXd mean = VectorXd::Zero(values);
  MatrixXd moment = MatrixXd::Zero(values, values);
  double count = 0;
  for (const Table& table : tables) {
    const MatrixXd columns = table.values.cast<double>();
    mean += columns.rowwise().sum();
    moment += columns * columns.transpose();
    count += static_cast<double>(columns.cols());
  }
  if (mirror) {
    mean = (mean + *mirror * mean) / 2;
    moment = (moment + *mirror * moment * *mirror) / 2;
  }
  mean /= count;
  const MatrixXd covariance = moment / count - mean * mean.transpose();

  VectorXd scales(values);
  int first = 0;
  for (const Feature& feature : space.features) {
    const double spread =
        covariance.diagonal().segment(first, feature.size()).cwiseMax(0).cwiseSqrt().mean();
    scales.segment(first, feature.size())
        .setConstant(feature.weight / divisor_of(feature, spread, size));
    first += feature.size();
  }
  space.means.assign(mean.begin(), mean.end());
  space.scales.assign(scales.begin(), scales.end());
  return scales.asDiagonal() * covariance * scales.asDiagonal();
}

// The principal axes as columns, widest first. Mirroring leaves each as it is or reverses it.
MatrixXf principal_axes(const MatrixXd& covariance, const std::optional<MatrixXd>& mirror,
                        std::vector<std::int16_t>& signs) {
  // Adding a large multiple of the mirror keeps axes of the two kinds apart where they are equally
  // wide.
  const double apart = covariance.trace() + 1;
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(
      mirror ? MatrixXd(covariance + apart * *mirror) : covariance);
  const auto sign = [&](int axis) { return mirror && solver.eigenvalues()[axis] < 0 ? -1 : 1; };
  std::vector<int> order(covariance.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int axis) {
    return solver.eigenvalues()[axis] - apart * sign(axis);
  });
  MatrixXf axes(covariance.rows(), covariance.cols());
  for (int column = 0; column < std::ssize(order); ++column) {
    axes.col(column) = solver.eigenvectors().col(order[column]).cast<float>();
    signs[column] = static_cast<std::int16_t>(sign(order[column]));
  }
  return axes;
}

// Turns each table's values into points, and sets the space's axes and unit.
void project(const MatrixXf& axes, std::vector<Table>& tables, FeatureSpace& space) {
  const Eigen::Map<VectorXf> means(space.means.data(), space.values());
  Eigen::Map<VectorXf> scales(space.scales.data(), space.values());
  const MatrixXf projection = axes.transpose() * scales.asDiagonal();
  const float least_bias = std::ranges::min(tables, {}, [](const Table& table) {
                             return table.segment->bias;
                           }).segment->bias;
  float longest = 1;
  for (Table& table : tables) {
    MatrixXf points = MatrixXf::Zero(space.dimensions(), table.values.cols());
    points.topRows(space.values()) = projection * (table.values.colwise() - means);
    points.row(space.values()).setConstant(std::sqrt(table.segment->bias - least_bias));
    longest = std::max(longest, points.colwise().norm().maxCoeff());
    table.values = std::move(points);
  }
  space.unit = std::min(kFinestUnit, kLongestPoint / longest);
  scales *= space.unit;
  space.axes.assign(static_cast<std::size_t>(space.values()) * space.row_size(), 0);
  for (int value = 0; value < space.values(); ++value) {
    for (int axis = 0; axis < space.values(); ++axis)
      space.axes[value * space.row_size() + axis] = axes(value, axis);
  }
}

void plant_trees(const std::vector<Table>& tables, bool can_fold, float unit, SearchIndex& index) {
  std::map<std::pair<TagSet, bool>, PointSet> trees;
  PointSet unsearched;
  for (const Table& table : tables) {
    const Segment& segment = *table.segment;
    PointSet& searched = trees[{segment.tags, can_fold && segment.mirrors}];
    for (int frame = 0; frame < segment.frames; ++frame) {
      PointSet& points = frame < segment.entries ? searched : unsearched;
      points.frames.push_back(FrameId::of(segment.first + frame, table.mirrored));
      for (const float value : table.values.col(frame))
        points.rows.push_back(static_cast<std::int16_t>(std::lrint(value * unit)));
    }
  }
  for (auto& [kind, points] : trees) add_tree(std::move(points), kind.first, kind.second, index);
  add_unsearched(unsearched, index);
  index.children.shrink_to_fit();
  index.boxes.shrink_to_fit();
  index.leaves.shrink_to_fit();
  index.entries.shrink_to_fit();
}

}  // namespace

std::vector<int> mirror_partners(const Rig& rig) {
  if (rig.humanoid.bones.has(Bone::kHips)) return opposite_joints(rig);
  std::vector<int> themselves(rig.skeleton.size());
  std::iota(themselves.begin(), themselves.end(), 0);
  return themselves;
}

void index_features(std::vector<Feature> features, Motion& motion) {
  int values = 0;
  for (const Feature& feature : features) values += feature.size();
  if (values == 0)
    throw Error("the feature list is empty; frames need something to be compared by");
  if (values >= kMostDimensions)
    throw Error("the features have {} values, and the limit is {}", values, kMostDimensions - 1);

  const bool mirrors = std::ranges::any_of(motion.segments, &Segment::mirrors);
  const std::optional<MatrixXd> mirror =
      mirrors ? mirror_matrix(features, mirror_partners(motion.rig), values) : std::nullopt;
  std::vector<Table> tables;
  for (const Segment& segment : motion.segments) {
    for (const bool mirrored : {false, true}) {
      if (mirrored && (mirror || !segment.mirrors)) continue;
      const std::vector<float> rows = measure_features(motion, features, segment, mirrored);
      tables.push_back(
          {&segment, mirrored, Eigen::Map<const MatrixXf>(rows.data(), values, segment.frames)});
    }
  }

  motion.space = {};
  motion.space.features = std::move(features);
  const float size = get_rig_size(motion.legs);
  const MatrixXd covariance = normalise(tables, mirror, size, motion.space);
  motion.index = {};
  motion.index.dimensions = motion.space.dimensions();
  motion.index.mirror_signs.assign(motion.index.dimensions, 1);
  motion.index.places.assign(2 * static_cast<std::size_t>(motion.poses.frames()), -1);
  project(principal_axes(covariance, mirror, motion.index.mirror_signs), tables, motion.space);
  plant_trees(tables, mirror.has_value(), motion.space.unit, motion.index);
}

}  // namespace limber
