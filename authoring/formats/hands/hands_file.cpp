#include "authoring/formats/hands/hands_file.h"

#include <array>
#include <utility>

#include "authoring/formats/text/sniffing.h"
#include "authoring/formats/text/table.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr std::size_t kMostPoints = 256;
constexpr std::size_t kMostPlaces = 100'000'000;  // Four hours of two hands at 120 Hz.
constexpr double kFarthest = 10'000;              // Metres.
constexpr float kWidestHand = 3;                  // With a stick or a staff in it.
constexpr double kLargestRadius = 1;
constexpr double kMaxFrameInterval = 1.5;  // Seconds.
constexpr double kMaxHandSpeed = 50;       // Metres per second.
constexpr int kMinStepCount = 10;
constexpr std::size_t kHeadBytes = 1 << 16;

using Triple = std::array<int, 3>;

Triple triple_of(const Table& table, const std::string& name) {
  return {table.column(name + "_x"), table.column(name + "_y"), table.column(name + "_z")};
}

// The names that have columns for X, Y and Z, and are no directions.
std::vector<std::string> point_names(const Table& table, const std::string& file) {
  std::vector<std::string> names;
  for (const std::string& column : table.columns()) {
    if (!column.ends_with("_x") && !column.ends_with("_y") && !column.ends_with("_z")) continue;
    const std::string name = column.substr(0, column.size() - 2);
    if (name.ends_with("normal") || name.ends_with("direction") || name.ends_with("velocity") ||
        table.column(name + "_w") >= 0) {
      continue;
    }
    for (const char* axis : {"_x", "_y", "_z"}) {
      if (table.column(name + axis) >= 0) continue;
      throw Error("{}: the header line has {} but no {}; a point needs all three", file,
                  quote(column), quote(name + axis));
    }
    if (column.ends_with("_x")) names.push_back(name);
    if (names.size() > kMostPoints) throw Error("{}: has over {} points a hand", file, kMostPoints);
  }
  if (names.empty()) {
    throw Error("{}: the header line names no point; add columns like palm_x, palm_y, palm_z",
                file);
  }
  return names;
}

class Reader {
 public:
  explicit Reader(const Path& path)
      : table_(path, std::array<std::string, 2>{"time_s", "side"}),
        names_(point_names(table_, to_text(path))) {
    if (table_.rows() * names_.size() > kMostPlaces) {
      throw Error("{}: has {} rows of {} points, and the limit on their product is {}; split it",
                  to_text(path), table_.rows(), names_.size(), kMostPlaces);
    }
    take_.points.reserve(table_.rows() * names_.size());
    for (const std::string& name : names_) {
      columns_.push_back(triple_of(table_, name));
      radii_.push_back(table_.column(name + "_radius"));
      model_.points.push_back({name, name == "palm" ? touch::kPalmRadius : touch::kFingerRadius});
    }
    touch::link_fingers(model_);
    wrist_ = model_.find("wrist");
    palm_ = model_.find("palm") >= 0 ? model_.find("palm") : std::max(wrist_, 0);
    for (const char* finger : {"index", "little", "pinky"}) {
      for (const char* joint : {"_proximal", "_mcp", "_finger_mcp"}) {
        int& knuckle = knuckles_[finger == std::string("index") ? 0 : 1];
        knuckle = std::max(knuckle, model_.find(finger + std::string(joint)));
      }
    }
  }

  HandTake read(int& repeats) {
    std::vector<Vec3> places(names_.size());
    for (int row = 0; row < table_.rows(); ++row) {
      Side& side = side_of(row);
      const double time = table_.number(row, time_);
      if (time < side.time) {
        throw table_.error(row, time_, "is before this hand's previous row; sort the rows by time");
      }
      const double interval = time - std::exchange(side.time, time);
      if (interval == 0) {
        ++repeats;
        continue;
      }
      read_points(row, side, places);
      count_step(interval,
                 glm::distance(std::exchange(side.position, places[palm_]), places[palm_]));
      const std::string_view id = table_.text(row, id_);
      take_.add({.time = time,
                 .hand = side.hand,
                 .grip = grip_of(row, places, take_.hands[side.hand].name == "left"),
                 .is_found_anew = std::exchange(side.id, id) != id},
                places);
    }
    check_units();
    std::ranges::stable_sort(take_.sightings, {}, &HandTake::Sighting::time);
    return std::move(take_);
  }

 private:
  struct Side {
    int hand = -1;
    double time = -HUGE_VAL;
    Vec3 position{NAN};
    std::string_view id;
    std::vector<bool> has_radius;
  };

  void count_step(double seconds, float distance) {
    if (!std::isfinite(distance)) return;
    ++step_count_;
    long_step_count_ += seconds > kMaxFrameInterval ? 1 : 0;
    fast_step_count_ += distance > kMaxHandSpeed * seconds ? 1 : 0;
  }

  // A few such steps are dropouts or glitches, but many mean another unit.
  void check_units() const {
    if (step_count_ < kMinStepCount) return;
    if (2 * long_step_count_ > step_count_) {
      throw table_.error(
          0, time_,
          fmt::format("most rows are over {} s apart; give times in seconds", kMaxFrameInterval));
    }
    if (4 * fast_step_count_ > step_count_) {
      throw table_.error(
          0, columns_[palm_][0],
          fmt::format("the hand keeps moving at over {} m/s; give positions in metres",
                      kMaxHandSpeed));
    }
  }

  Side& side_of(int row) {
    const std::string word = lower_case(table_.text(row, side_));
    const bool is_left = word == "left" || word == "l";
    if (!is_left && word != "right" && word != "r") {
      throw table_.error(row, side_, quote(word) + " is no side; write left or right");
    }
    Side& side = sides_[is_left ? 0 : 1];
    if (side.hand < 0) {
      side.hand = static_cast<int>(take_.hands.size());
      side.has_radius.resize(names_.size());
      take_.hands.push_back({is_left ? "left" : "right", model_});
    }
    return side;
  }

  // Nothing for an empty cell, or for the "nan" that programs write in place of one.
  [[nodiscard]] std::optional<double> number(int row, int column) const {
    const std::string_view cell = table_.text(row, column);
    if (cell.size() == 3 && lower_case(cell) == "nan") return std::nullopt;
    return table_.optional_number(row, column);
  }

  // Not finite where all three cells are empty.
  [[nodiscard]] Vec3 vector(int row, const Triple& columns) const {
    Vec3 value(NAN);
    int missing = -1;
    int given = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<double> cell = number(row, columns[axis]);
      if (!cell) {
        missing = std::max(missing, columns[axis]);
        continue;
      }
      if (std::abs(*cell) > kFarthest) {
        throw table_.error(row, columns[axis], "is over 10 km; give positions in metres");
      }
      value[axis] = static_cast<float>(*cell);
      ++given;
    }
    if (given > 0 && missing >= 0) {
      throw table_.error(row, missing, "a number is missing; give all of X, Y and Z, or none");
    }
    return value;
  }

  void read_points(int row, Side& side, std::span<Vec3> places) {
    const bool is_seen = number(row, confidence_) != 0;
    for (std::size_t point = 0; point < places.size(); ++point) {
      places[point] = is_seen ? vector(row, columns_[point]) : Vec3(NAN);
      if (glm::distance(places[point], places[0]) > kWidestHand) {
        throw table_.error(row, columns_[point][0],
                           fmt::format("lies {:.0f} m from {}; give positions in metres",
                                       glm::distance(places[point], places[0]), quote(names_[0])));
      }
      const std::optional<double> radius = number(row, radii_[point]);
      if (!radius || !is_finite(places[point])) continue;
      if (*radius < 0 || *radius > kLargestRadius) {
        throw table_.error(row, radii_[point], "is no radius; give one from 0 to 1, in metres");
      }
      if (side.has_radius[point]) continue;
      side.has_radius[point] = true;
      take_.hands[side.hand].striker.points[point].radius = static_cast<float>(*radius);
    }
  }

  // From the tracker's directions, or else from the knuckles. With neither it does not turn.
  [[nodiscard]] Transform grip_of(int row, std::span<const Vec3> places, bool is_left) const {
    Vec3 normal = vector(row, normal_);
    Vec3 forward = vector(row, direction_);
    if (knuckles_[0] >= 0 && knuckles_[1] >= 0) {
      const Vec3 base = places[wrist_ >= 0 ? wrist_ : palm_];
      const Vec3 index = places[knuckles_[0]] - base;
      const Vec3 little = places[knuckles_[1]] - base;
      if (!is_finite(normal)) normal = glm::cross(index, little) * (is_left ? -1.F : 1.F);
      if (!is_finite(forward)) forward = index + little;
    }
    return touch::grip_at(places[palm_], normal, is_finite(forward) ? forward : kForward);
  }

  Table table_;
  std::vector<std::string> names_;
  int time_ = table_.column("time_s");
  int side_ = table_.column("side");
  int id_ = table_.column("hand_id");
  int confidence_ = table_.column("confidence");
  Triple normal_ = triple_of(table_, "palm_normal");
  Triple direction_ =
      triple_of(table_, table_.column("direction_x") >= 0 ? "direction" : "palm_direction");
  std::vector<Triple> columns_;
  std::vector<int> radii_;

  touch::Striker model_;
  int wrist_ = -1;
  int palm_ = 0;
  std::array<int, 2> knuckles_{-1, -1};  // Of the index and the little finger.
  std::array<Side, 2> sides_;
  HandTake take_;
  int step_count_ = 0;
  int long_step_count_ = 0;
  int fast_step_count_ = 0;
};

}  // namespace

HandTake read_hands(const Path& path, Warnings& warnings) {
  int repeats = 0;
  HandTake take = Reader(path).read(repeats);
  if (repeats > 0) {
    warnings.push_back(
        fmt::format("{}: {} rows repeat a hand's time, and are left out", to_text(path), repeats));
  }
  return take;
}

bool is_hands_file(const Path& path) {
  const std::string head = read_keyword_prefix(path, kHeadBytes);
  const auto has = [&](std::string_view word) { return head.find(word) != std::string::npos; };
  return !has("{") && (has("time_s") || has("palm") || (has("side") && has("_x")));
}

}  // namespace limber
