#include "authoring/formats/recordings/kinect_columns.h"

#include "authoring/formats/text/words.h"

namespace limber {
namespace {

constexpr std::array<std::string_view, 4> kFields{"x", "y", "z", "state"};
constexpr int kFieldCount = kFields.size();
constexpr int kStateField = 3;
constexpr int kJointColumnCount = kBodyJointCount * kFieldCount;

bool erase_word(std::string& text, std::string_view word) {
  const std::size_t index = text.find(word);
  if (index != text.npos) text.erase(index, word.size());
  return index != text.npos;
}

/// "JointType_HandLeft.Position.X" and "Left hand x" both give "handx" and the side "left".
struct Heading {
  explicit Heading(std::string_view name) : letters(lower_case(name)) {
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    for (const char* filler : {"position", "pos", "camera", "joint", "type", "tracking"})
      erase_word(letters, filler);
    side = erase_word(letters, "left") ? "left" : erase_word(letters, "right") ? "right" : "";
  }

  std::string letters;
  std::string_view side;
};

int find_field(std::string_view letters) {
  if (letters == "status" || letters == "tracked") return kStateField;
  const auto found = std::ranges::find(kFields, letters);
  return found == kFields.end() ? -1 : static_cast<int>(found - kFields.begin());
}

std::string make_column_name(int joint, int field) {
  return fmt::format("{} {}", name_of(kAllBodyJoints[joint]), kFields[field]);
}

KinectColumns find_named_columns(const Table& table) {
  std::vector<Heading> joint_headings;
  joint_headings.reserve(kBodyJointCount);
  for (const BodyJoint joint : kAllBodyJoints) joint_headings.emplace_back(name_of(joint));
  KinectColumns columns;
  columns.joints.fill({-1, -1, -1, -1});
  for (int column = 0; column < std::ssize(table.columns()); ++column) {
    const Heading heading(table.columns()[column]);
    const bool is_time = heading.letters == "t" || heading.letters == "ticks" ||
                         heading.letters.find("time") != std::string::npos;
    if (is_time && columns.time < 0) columns.time = column;
    for (int joint = 0; joint < kBodyJointCount; ++joint) {
      std::string rest = heading.letters;
      if (heading.side != joint_headings[joint].side ||
          !erase_word(rest, joint_headings[joint].letters))
        continue;
      const int field = find_field(rest);
      if (field < 0) continue;
      if (std::exchange(columns.joints[joint][field], column) >= 0) {
        throw table.error(0, column, "is the second column for " + make_column_name(joint, field));
      }
    }
  }
  return columns;
}

/// Nothing for a table of another width.
std::optional<KinectColumns> find_positional_columns(const Table& table) {
  const int first_column = static_cast<int>(table.columns().size()) - kJointColumnCount;
  if (first_column != 0 && first_column != 1) return std::nullopt;
  KinectColumns columns{.time = first_column - 1};
  for (int index = 0; index < kJointColumnCount; ++index) {
    columns.joints[index / kFieldCount][index % kFieldCount] = first_column + index;
  }
  return columns;
}

// A header such as "x0,z0,y0,state0" names no joint, but it states the order of the fields.
void check_field_order(const Table& table, const KinectColumns& columns) {
  std::array<int, kFieldCount> fields{};
  for (int field = 0; field < kFieldCount; ++field) {
    fields[field] = find_field(Heading(table.columns()[columns.joints[0][field]]).letters);
  }
  const auto has_field = [&](int field) { return std::ranges::count(fields, field) > 0; };
  if (!has_field(0) || !has_field(1) || !has_field(2)) return;
  for (int field = 0; field < kStateField; ++field) {
    if (fields[field] == field) continue;
    throw table.error(
        0, columns.joints[0][field],
        "is out of order; give x, y, z and state, or name the joints, as in 'SpineBase x'");
  }
}

KinectColumns choose_columns(const Table& table) {
  const KinectColumns named = find_named_columns(table);
  const std::optional<KinectColumns> positional = find_positional_columns(table);
  bool has_names = false;
  bool fits_positions = positional && (named.time < 0 || named.time == positional->time);
  std::string missing_name;
  for (int index = 0; index < kJointColumnCount; ++index) {
    const int joint = index / kFieldCount;
    const int field = index % kFieldCount;
    const int column = named.joints[joint][field];
    has_names |= column >= 0;
    if (column >= 0 && positional) fits_positions &= column == positional->joints[joint][field];
    if (column < 0 && field != kStateField && missing_name.empty())
      missing_name = make_column_name(joint, field);
  }
  if (positional && fits_positions) {
    check_field_order(table, *positional);
    return *positional;
  }
  if (missing_name.empty()) return named;
  if (has_names || positional) {
    throw Error(
        "{}: the header above has its own order of columns, but none for {}; name each joint's x, "
        "y and z",
        table.get_location(0), quote(missing_name));
  }
  throw Error("{}: has {} numbers, but {}", table.get_location(0), table.columns().size(),
              kKinectRowLayout);
}

}  // namespace

KinectColumns find_kinect_columns(Table& table) {
  const KinectColumns columns = choose_columns(table);
  if (columns.time >= 0) table.set_column_name(columns.time, "time");
  for (int joint = 0; joint < kBodyJointCount; ++joint) {
    for (int field = 0; field < kFieldCount; ++field) {
      const int column = columns.joints[joint][field];
      if (column >= 0) table.set_column_name(column, make_column_name(joint, field));
    }
  }
  return columns;
}

}  // namespace limber
