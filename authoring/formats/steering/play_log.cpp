#include "authoring/formats/steering/play_log.h"

#include <fmt/core.h>

namespace limber {
namespace {

// The apostrophe keeps a spreadsheet from running a take's name as a formula.
std::string format_text_cell(const std::string& text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",;\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

void PlayLog::add_row(double time, const Controller& controller) {
  std::string cells = ",,";
  if (const FrameId frame = controller.frame(); frame.exists()) {
    const Segment& segment = controller.motion().segment_of(frame);
    cells = fmt::format("{},{},{:d}", format_text_cell(controller.motion().takes[segment.take]),
                        segment.get_take_frame(frame.frame()), frame.mirrored());
  }
  text_ += fmt::format("{:.6f},{},{:.3f}\n", time, cells, controller.get_last_cost());
}

}  // namespace limber
