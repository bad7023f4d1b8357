#include "authoring/formats/steering/steering_files.h"

#include "authoring/formats/text/table.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr double kLongestCourse = 4 * 3600;
constexpr double kFastest = 50;
constexpr double kFarthest = 1e6;

void warn_of_unused(const Path& file, const Table& table, std::span<const std::string> known,
                    Warnings& warnings) {
  for (const std::string& name : table.columns()) {
    if (name.empty() || std::ranges::count(known, name) > 0) continue;
    warnings.push_back(fmt::format("{}: column {} is not used{}", to_text(file), quote(name),
                                   suggest(name, known)));
  }
}

double number_within(const Table& table, int row, std::string_view name, double least, double most,
                     const char* unit) {
  const double value = table.number(row, table.column(name));
  if (value >= least && value <= most) return value;
  throw table.error(row, table.column(name),
                    fmt::format("{} is outside {} to {} {}", value, least, most, unit));
}

std::optional<float> facing_of(const Table& table, int row) {
  const std::optional<double> degrees = table.optional_number(row, table.column("facing"));
  if (!degrees) return std::nullopt;
  return static_cast<float>(glm::radians(std::remainder(*degrees, 360.0)));
}

// No leg starts at the last waypoint, so its speed can only mean the leg that ends there.
void apply_final_speed(const Table& table, std::span<Waypoint> waypoints, Warnings& warnings) {
  const int last_row = table.rows() - 1;
  const int column = table.column("speed");
  const float speed = waypoints[last_row].speed;
  if (last_row == 0 || speed == 0 || speed == waypoints[last_row - 1].speed) return;
  if (table.text(last_row - 1, column).empty()) {
    waypoints[last_row - 1].speed = speed;
  } else {
    warnings.emplace_back(
        table.error(last_row, column, "is not used: the row above sets the speed of the last leg")
            .what());
  }
}

}  // namespace

Course read_course(const Path& file, Warnings& warnings) {
  const std::vector<std::string> columns{"time", "vx", "vz", "facing"};
  const Table table(file, std::span(columns).first(3), columns);
  warn_of_unused(file, table, columns, warnings);
  Course course;
  for (int row = 0; row < table.rows(); ++row) {
    const auto time =
        static_cast<float>(number_within(table, row, "time", 0, kLongestCourse, "seconds"));
    if (row > 0 && time < course.back().time) {
      throw table.error(
          row, table.column("time"),
          fmt::format("{} is earlier than the row above; sort the rows by time", time));
    }
    const Vec3 velocity{number_within(table, row, "vx", -kFastest, kFastest, "m/s"), 0,
                        number_within(table, row, "vz", -kFastest, kFastest, "m/s")};
    course.push_back({time, velocity, facing_of(table, row)});
  }
  return course;
}

std::vector<Waypoint> read_waypoints(const Path& file, Warnings& warnings) {
  const std::vector<std::string> columns{"x", "z", "speed", "facing"};
  const Table table(file, std::span(columns).first(2), columns);
  warn_of_unused(file, table, columns, warnings);
  std::vector<Waypoint> waypoints;
  Waypoint waypoint;
  for (int row = 0; row < table.rows(); ++row) {
    waypoint.place = {number_within(table, row, "x", -kFarthest, kFarthest, "m"), 0,
                      number_within(table, row, "z", -kFarthest, kFarthest, "m")};
    if (!table.text(row, table.column("speed")).empty()) {
      waypoint.speed = static_cast<float>(
          number_within(table, row, "speed", row + 1 < table.rows() ? 0.01 : 0, kFastest, "m/s"));
    }
    waypoint.facing = facing_of(table, row);
    waypoints.push_back(waypoint);
  }
  apply_final_speed(table, waypoints, warnings);
  return waypoints;
}

}  // namespace limber
