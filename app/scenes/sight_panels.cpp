#include "app/scenes/sight_panels.h"

#include <imgui.h>

#include "app/window/panels.h"

namespace limber {
namespace {

constexpr float kPadding = 20;

void plot(Picture& picture, int x, int y, const Vec3& colour) {
  if (x < 0 || y < 0 || x >= picture.size.width || y >= picture.size.height) return;
  const Vec4 bytes(255.0F * colour, 255);
  for (int i = 0; i < Picture::kChannels; ++i) {
    picture.bytes[picture.offset(x, y) + i] = static_cast<std::uint8_t>(bytes[i]);
  }
}

}  // namespace

Picture map_picture(const Trial& trial) {
  constexpr int kSide = FloorGrid::kSide;
  const Navigator& navigator = trial.vision().navigator();
  const FloorGrid& grid = navigator.map().grid();
  Picture picture({kSide, kSide});
  const auto paint = [&](const glm::ivec2& cell, const Vec3& colour) {
    plot(picture, kSide - 1 - cell.x, kSide - 1 - cell.y, colour);
  };
  for (int cell = 0; cell < FloorGrid::kCells; ++cell) {
    const int evidence = navigator.map().evidence()[cell];
    const Vec3 known = evidence > 0 ? Vec3(0.05F) : Vec3(0.93F);
    paint({cell % kSide, cell / kSide}, evidence == 0 ? Vec3(0.42F, 0.46F, 0.53F) : known);
  }
  const auto dot = [&](const Vec2& place, float radius, const Vec3& colour) {
    const int reach = static_cast<int>(radius);
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        if (std::hypot(x, y) <= radius) paint(grid.to_cells(place) + Vec2(x, y), colour);
      }
    }
  };
  const auto line = [&](std::span<const Vec2> places, const Vec4& colour) {
    for (std::size_t i = 1; i < places.size(); ++i) {
      const int steps = 1 + static_cast<int>(glm::distance(places[i - 1], places[i]) / grid.cell);
      for (int step = 0; step <= steps; ++step) {
        dot(glm::mix(places[i - 1], places[i], static_cast<float>(step) / steps), 0,
            glm::sqrt(colour));
      }
    }
  };
  line(navigator.planner().route(), kRouteColour);
  line(navigator.planner().manoeuvre(), kManoeuvreColour);
  dot(on_floor(trial.goal().position), 3.2F, {0.1F, 0.75F, 0.25F});
  dot(trial.place(), std::max(trial.agent().radius / grid.cell, 2.3F), glm::sqrt(kManoeuvreColour));
  return picture;
}

void show_sight_panels(const Trial& trial) {
  const float width = std::min<float>(Vision::kImageSize.width, ImGui::GetIO().DisplaySize.x / 5);
  begin_panel("Left eye, right eye, depth", {1, 0.16F},
              3 * width + kPadding + 2 * ImGui::GetStyle().ItemSpacing.x);
  show_picture(trial.vision().left(), width);
  ImGui::SameLine();
  show_picture(trial.vision().right(), width);
  ImGui::SameLine();
  const Navigator& navigator = trial.vision().navigator();
  show_picture(colour_disparities(navigator.disparities(), navigator.settings().disparities,
                                  Guesses::kDropped),
               width);
  ImGui::End();

  begin_panel("Map and route", {0, 1}, width + kPadding);
  show_picture(map_picture(trial), width);
  ImGui::End();
}

}  // namespace limber
