#include "app/scenes/coverage_scene.h"

#include <fmt/core.h>
#include <imgui.h>

#include <array>

#include "app/render/ramp.h"
#include "authoring/bake/screening.h"

namespace limber {
namespace {

constexpr ImU32 kInk = IM_COL32(225, 228, 232, 255);
constexpr ImU32 kFaint = IM_COL32(150, 156, 165, 255);
constexpr ImU32 kMissing = IM_COL32(255, 150, 70, 255);
constexpr float kSheetWidth = 1280;
constexpr float kSheetHeight = 720;
constexpr int kMostTakes = 16;

// Dark for nothing, then from blue at a tenth of a second to yellow at a minute.
ImU32 heat(float seconds) {
  if (seconds < 0.05F) return IM_COL32(44, 47, 54, 255);
  constexpr std::array kRamp{Vec3(0.2F, 0.27F, 0.55F), Vec3(0.13F, 0.63F, 0.53F),
                             Vec3(0.98F, 0.9F, 0.2F)};
  const Vec3 colour = along_ramp(kRamp, std::log(seconds * 10) / std::log(600.F));
  return ImColor(colour.r, colour.g, colour.b);
}

// Drawing on a sheet of fixed size, which is fitted to the picture.
struct Sheet {
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  float scale = std::min(ImGui::GetIO().DisplaySize.x / kSheetWidth,
                         ImGui::GetIO().DisplaySize.y / kSheetHeight);

  [[nodiscard]] ImVec2 at(const Vec2& point) const { return {point.x * scale, point.y * scale}; }
  void box(const Vec2& corner, const Vec2& size, ImU32 colour) const {
    list.AddRectFilled(at(corner), at(corner + size), colour);
  }
  // `align` is 0 for text that starts at the point, 0.5 for centred and 1 for text that ends there.
  void write(const Vec2& point, const std::string& text, ImU32 colour = kFaint,
             float align = 0) const {
    const float width = ImGui::CalcTextSize(text.c_str()).x;
    list.AddText(nullptr, ImGui::GetFontSize() * scale, at(point - Vec2(align * width, 8)), colour,
                 text.c_str());
  }
};

void draw_travel(const Sheet& sheet, const Coverage& coverage) {
  constexpr Vec2 kCentre(250, 240);
  constexpr float kRing = 17;
  sheet.write({30, 26}, "Steady travel, by direction and speed", kInk);
  for (int band = 0; band < Coverage::kSpeeds; ++band) {
    for (int direction = 0; direction < kTravelDirections; ++direction) {
      const auto corner = [&](float across, float out) {
        const float angle = (static_cast<float>(direction) + across) * 2 * kPi / kTravelDirections;
        return sheet.at(kCentre - Vec2(std::sin(angle), std::cos(angle)) *
                                      (kRing * (static_cast<float>(band) + out)));
      };
      sheet.list.AddQuadFilled(corner(0.47F, 0.05F), corner(0.47F, 0.95F), corner(-0.47F, 0.95F),
                               corner(-0.47F, 0.05F), heat(coverage.travel[band][direction]));
    }
  }
  for (int band = 1; band < Coverage::kSpeeds; band += 2) {
    sheet.write(kCentre + Vec2(0.7F * kRing * static_cast<float>(band + 1)),
                fmt::format("{}{}", (band + 1) / 2, band + 1 == Coverage::kSpeeds ? " m/s" : ""),
                kInk);
  }
  sheet.write(kCentre - Vec2(0, 182), "forward", kFaint, 0.5F);
  sheet.write(kCentre + Vec2(0, 182), "backward", kFaint, 0.5F);
  sheet.write(kCentre - Vec2(176, 0), "left", kFaint, 1);
  sheet.write(kCentre + Vec2(176, 0), "right");
}

void draw_turning(const Sheet& sheet, const Coverage& coverage) {
  constexpr Vec2 kOrigin(570, 396);
  constexpr Vec2 kCell(36, 33);
  sheet.write({510, 26}, "Turning, by speed", kInk);
  for (int band = 0; band < Coverage::kSpeeds; ++band) {
    for (int turn = 0; turn < Coverage::kTurns; ++turn) {
      sheet.box(kOrigin + kCell * Vec2(Coverage::kTurns - 1 - turn, -1 - band), kCell - 2.F,
                heat(coverage.turning[band][turn]));
    }
    if (band % 2 == 0)
      sheet.write(kOrigin + kCell * Vec2(-0.2F, -band), fmt::format("{} m/s", band / 2), kFaint, 1);
  }
  for (int turn = 0; turn < Coverage::kTurns; turn += 2) {
    sheet.write(kOrigin + kCell * Vec2(static_cast<float>(turn) + 0.5F, 0.35F),
                fmt::format("{}", std::abs(turn - Coverage::kTurns / 2) * 45), kFaint, 0.5F);
  }
  sheet.write(kOrigin + kCell * Vec2(4.5F, 0.95F), "left      degrees a second      right", kFaint,
              0.5F);
}

void draw_advice(const Sheet& sheet, const Coverage& coverage) {
  Vec2 pen(930, 26);
  sheet.write(
      pen, coverage.to_capture.empty() ? "Nothing is missing" : "Missing, and worth capturing next",
      kInk);
  for (const std::string& gap : coverage.to_capture) sheet.write(pen += Vec2(0, 28), gap, kMissing);
  pen = {930, 370};
  for (const float seconds : {0.F, 0.1F, 1.F, 10.F, 60.F}) {
    sheet.box(pen, {58, 22}, heat(seconds));
    sheet.write(pen + Vec2(29, 36), fmt::format("{} s", seconds), kFaint, 0.5F);
    pen.x += 60;
  }
}

// The takes with most that is never chosen, as bars in time.
void draw_takes(const Sheet& sheet, const Coverage& coverage, const Motion& motion) {
  sheet.write(
      {30, 456},
      fmt::format("Never chosen in an hour of random input, in orange: {:.0f} % of the frames",
                  100 * coverage.unplayed_share),
      kInk);
  std::vector<int> takes;
  const auto list = [&](int take) {
    if (takes.size() < kMostTakes && std::ranges::count(takes, take) == 0) takes.push_back(take);
  };
  for (const Coverage::Stretch& stretch : coverage.unplayed) list(stretch.take);
  int longest = 1;
  for (const Segment& segment : motion.segments) {
    list(segment.take);
    longest = std::max(longest, segment.take_frame + segment.frames);
  }
  const float frame_width = 400 / static_cast<float>(longest);
  for (int row = 0; row < std::ssize(takes); ++row) {
    const int column = 2 * row / kMostTakes;
    const Vec2 start(220 + 630 * column, 482 + 28 * (row % (kMostTakes / 2)));
    sheet.write(start + Vec2(-8, 9), motion.takes[takes[row]].substr(0, 24), kFaint, 1);
    for (const Segment& segment : motion.segments) {
      if (segment.take != takes[row]) continue;
      const auto first = coverage.played.begin() + segment.first;
      for (const FrameSpan& run : runs_of(std::vector<bool>(first, first + segment.frames))) {
        sheet.box(start + Vec2(segment.take_frame + run.first, 0) * frame_width,
                  {static_cast<float>(run.size()) * frame_width, 18},
                  first[run.first] ? heat(2) : kMissing);
      }
    }
  }
}

}  // namespace

void CoverageScene::panel() {
  const Sheet sheet;
  sheet.list.AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(27, 29, 34, 255));
  draw_travel(sheet, *coverage_);
  draw_turning(sheet, *coverage_);
  draw_advice(sheet, *coverage_);
  draw_takes(sheet, *coverage_, *motion_);
}

}  // namespace limber
