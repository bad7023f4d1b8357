// Tables of Kinect joints in layouts and units other than KinectReader's.

#include <numeric>

#include "authoring/formats/recordings/recording.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

constexpr int kFrameCount = 4;

Vec3 get_position(int joint, int frame) { return {0.01F * frame, 0.025F * joint, 2.5F}; }

struct TableLayout {
  std::vector<int> columns = std::vector<int>(101);  ///< Indices into KinectReader's.
  double time_step = 333333.3;
  float length_scale = 1;
  bool has_header = false;

  TableLayout() { std::iota(columns.begin(), columns.end(), 0); }

  [[nodiscard]] std::string format_cell(int column, int frame) const {
    if (column == 0) return frame < 0 ? "Timestamp" : fmt::format("{}", (frame + 50) * time_step);
    const int joint = (column - 1) / 4;
    const int field = (column - 1) % 4;
    if (frame < 0)
      return fmt::format("{}.{}", name_of(kAllBodyJoints[joint]),
                         std::array{"X", "Y", "Position.Z", "TrackingState"}[field]);
    return field == 3 ? "2" : fmt::format("{}", get_position(joint, frame)[field] * length_scale);
  }

  [[nodiscard]] std::string format() const {
    std::string text;
    for (int frame = has_header ? -1 : 0; frame < kFrameCount; ++frame) {
      for (const int column : columns) text += format_cell(column, frame) + ",";
      text.back() = '\n';
    }
    return text;
  }
};

class KinectTable : public ::testing::Test {
 protected:
  Recording read(std::string_view text) {
    warnings.clear();
    return read_recording(scratch.write("take.csv", text), warnings);
  }

  void expect_standard_motion(std::string_view text) {
    const Recording recording = read(text);
    ASSERT_EQ(recording.frames(), kFrameCount);
    EXPECT_NEAR(recording.times()[3] - recording.times()[0], 0.1, 1e-6);
    SourceFrame frame;
    recording.get(3, frame);
    ASSERT_EQ(frame.bodies().size(), 1U);
    for (int joint = 0; joint < kBodyJointCount; ++joint) {
      EXPECT_TRUE(is_near(frame.bodies()[0].joints[joint].position, get_position(joint, 3)));
    }
  }

  Scratch scratch;
  Warnings warnings;
  TableLayout layout;
};

TEST_F(KinectTable, TheUnitOfLengthIsInferredFromTheBody) {
  for (const auto& [scale, unit] : {std::pair(1000.F, "millimetres"), {100.F, "centimetres"}}) {
    layout.length_scale = scale;
    expect_standard_motion(layout.format());
    EXPECT_TRUE(mentions(warnings.at(0), {unit}));
  }
  layout.length_scale = 39.37F;
  EXPECT_TRUE(fails_with([&] { read(layout.format()); }, {"take.csv", "metres"}));
}

TEST_F(KinectTable, TheUnitOfTimeIsInferredUnlessItIsStated) {
  for (const auto& [step, unit] : {std::pair(1 / 30.0, "as seconds"),
                                   {1e3 / 30, "milliseconds"},
                                   {1e6 / 30, "microseconds"},
                                   {1, "frames"}}) {
    layout.time_step = step;
    expect_standard_motion(layout.format());
    EXPECT_TRUE(mentions(warnings.at(0), {unit}));
  }
  layout.has_header = true;
  layout.time_step = 4;
  EXPECT_EQ(read(replaced(layout.format(), "Timestamp", "time (ms)")).rate(), 250);
  EXPECT_EQ(warnings, Warnings());
}

TEST_F(KinectTable, TheTimeColumnIsOptional) {
  layout.columns.erase(layout.columns.begin());
  expect_standard_motion(layout.format());
  EXPECT_TRUE(mentions(warnings.at(0), {"no time column", "30"}));
}

TEST_F(KinectTable, NamedColumnsMayBeInAnyOrderAndLackStates) {
  layout.has_header = true;
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::ranges::shuffle(layout.columns, std::mt19937(seed));
    if (seed == 4)
      std::erase_if(layout.columns, [](int column) { return column > 0 && column % 4 == 0; });
    expect_standard_motion(replaced(layout.format(), "HandLeft", "left_hand"));
    EXPECT_EQ(warnings, Warnings());
  }
  EXPECT_TRUE(
      fails_with([&] { read(replaced(layout.format(), "Neck.Y", "Nape.Y")); }, {"'Neck y'"}));
}

TEST_F(KinectTable, AHeaderThatContradictsThePositionsIsRejected) {
  const std::string header = "time" + repeated(",x1,z1,y1,state1", 25) + "\n";
  EXPECT_TRUE(fails_with([&] { read(header + layout.format()); }, {"'z1'", "out of order"}));
}

}  // namespace
}  // namespace limber::test
