#include <utility>

#include "authoring/formats/recordings/kinect_columns.h"
#include "authoring/formats/recordings/readers.h"
#include "runtime/track/landmarks.h"

namespace limber {
namespace {

// Nothing where a cell is empty or NaN.
std::optional<SensedJoint> read_joint(const Table& table, int row,
                                      const std::array<int, 4>& columns) {
  Vec4 numbers(0, 0, 0, 2);
  for (int part = 0; part < 4 && columns[part] >= 0; ++part) {
    if (means_unknown(table.text(row, columns[part]))) return std::nullopt;
    numbers[part] = static_cast<float>(table.number(row, columns[part]));
  }
  if (numbers.w != 0 && numbers.w != 1 && numbers.w != 2) {
    throw table.error(row, columns[3],
                      fmt::format("{} is no tracking state: 0, 1 or 2", numbers.w));
  }
  // Without a state column, trackers write zeros for a joint that they do not see.
  if (columns[3] < 0 && Vec3(numbers) == Vec3(0)) return SensedJoint();
  return SensedJoint{Vec3(numbers), to_tracking_state(numbers.w)};
}

// KinectReader writes ticks. Other recorders' units show in the interval between frames.
void convert_times_to_seconds(const Path& path, Recording& recording, Warnings& warnings) {
  struct TimeUnit {
    const char* name;
    double per_second;
    double max_interval = 0.5;
  };
  constexpr double kMinInterval = 1.0 / 125;
  constexpr std::array<TimeUnit, 6> kUnits{{{"ticks", 1e7, 1.5},
                                            {"seconds", 1},
                                            {"milliseconds", 1e3},
                                            {"microseconds", 1e6},
                                            {"nanoseconds", 1e9},
                                            {"frames at 30 a second", Recording::kUsualRate}}};
  const double step = recording.usual_step();
  auto unit = std::ranges::find_if(kUnits, [&](const TimeUnit& candidate) {
    return step >= kMinInterval * candidate.per_second &&
           step <= candidate.max_interval * candidate.per_second;
  });
  if (unit == kUnits.end()) unit = kUnits.begin();
  if (unit != kUnits.begin()) {
    warnings.push_back(
        fmt::format("{}: its times are {:.6g} apart, so they are read as {}; a heading such as "
                    "'time (ms)' states the unit",
                    to_text(path), step, unit->name));
  }
  for (double& time : recording.times()) time /= unit->per_second;
}

}  // namespace

Recording read_kinect_reader(const Path& path, Warnings& warnings) {
  Table table(path, kKinectRowLayout);
  const KinectColumns columns = find_kinect_columns(table);
  int last_column = 0;
  for (const std::array<int, 4>& joint : columns.joints)
    last_column = std::max(last_column, std::ranges::max(joint));
  Recording recording;
  TrackerFrame frame;
  bool has_warned = false;
  for (int row = 0; row < table.rows(); ++row) {
    // A row that lacks a cell has all the later ones in the wrong columns.
    if (table.text(row, last_column).empty() && !table.text(row, columns.joints[0][0]).empty()) {
      if (row + 1 < table.rows()) throw table.error(row, last_column, "the row ends before it");
      warnings.push_back(cut_short(path, recording));
      break;
    }
    Body body{.id = 1};
    bool is_there = false;
    for (int joint = 0; joint < kBodyJointCount; ++joint) {
      const std::optional<SensedJoint> sensed = read_joint(table, row, columns.joints[joint]);
      if (!sensed && !std::exchange(has_warned, true)) {
        constexpr std::string_view kCause = "a joint that lacks a number counts as not tracked";
        warnings.emplace_back(table.error(row, columns.joints[joint][0], kCause).what());
      }
      body.joints[joint] = sensed.value_or(SensedJoint());
      is_there |= body.joints[joint].state != TrackingState::kNotTracked;
    }
    if (columns.time >= 0) frame.time = table.number(row, columns.time);
    frame.clear();
    if (is_there) frame.add(body);
    append_from(path, recording, frame);
  }
  if (columns.time < 0) {
    warnings.push_back(fmt::format("{}: has no time column, so it is read at {} frames a second",
                                   to_text(path), Recording::kUsualRate));
    set_rate(recording, Recording::kUsualRate);
  } else if (!table.has_unit(columns.time)) {
    convert_times_to_seconds(path, recording, warnings);
  }
  return recording;
}

}  // namespace limber
