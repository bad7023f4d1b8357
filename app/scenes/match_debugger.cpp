#include "app/scenes/match_debugger.h"

#include <fmt/core.h>
#include <imgui.h>

#include "app/window/panels.h"
#include "authoring/bake/indexing.h"

namespace limber {
namespace {

constexpr int kCandidates = 5;
constexpr float kPanelWidth = 380;

ImColor colour_of(std::size_t feature) {
  return ImColor::HSV(static_cast<float>(glm::fract(static_cast<double>(feature) * 0.382)), 0.6F,
                      0.95F);
}

}  // namespace

std::string describe(const Motion& motion, FrameId frame) {
  if (motion.is_learned()) return "Learned motion";
  constexpr std::array kOrigins{"", ", blended", ", reversed"};
  const Segment& segment = motion.segment_of(frame);
  return fmt::format(
      "{}, frame {}{}{}", motion.takes[segment.take], segment.get_take_frame(frame.frame()),
      kOrigins.at(static_cast<std::size_t>(segment.origin)), frame.mirrored() ? ", mirrored" : "");
}

MatchDebugger::MatchDebugger(Motion& motion)
    : motion_(&motion), features_(motion.space.features), partners_(mirror_partners(motion.rig)) {}

void MatchDebugger::keep(const Controller& controller, PoseView world, double time) {
  while (!moments_.empty() && moments_.back().time >= time) moments_.pop_back();
  while (!moments_.empty() && moments_.front().time < time - kSecondsKept) moments_.pop_front();
  moments_.push_back({controller, {world.begin(), world.end()}, time, search_});
  cursor_ = static_cast<int>(moments_.size()) - 1;
}

void MatchDebugger::step(int frames) {
  paused = true;
  cursor_ = std::max(0, std::min(cursor_ + frames, static_cast<int>(moments_.size()) - 1));
}

std::vector<MatchDebugger::Candidate> MatchDebugger::candidates() const {
  if (moments_.empty() || !moments_[cursor_].search.playing.exists()) return {};
  const SearchRecord& search = moments_[cursor_].search;
  const FeatureSpace& space = motion_->space;
  std::vector<Candidate> found;
  std::vector<FrameRange> excluded{search.excluded};
  for (FrameId frame = search.playing; frame.exists() && found.size() <= kCandidates;) {
    SearchPoint point{};
    motion_->index.read(frame, point);
    found.push_back(
        {frame,
         static_cast<float>(motion_->index.cost(point, search.query)) / (space.unit * space.unit),
         space.cost_by_feature(point, search.query)});
    if (frame != search.playing)
      excluded.push_back({frame + -Player::kSurroundings, frame + Player::kSurroundings});
    frame = find_nearest(motion_->index, search.query, {kAnyCost, search.tags, excluded}).frame;
  }
  return found;
}

void MatchDebugger::set_weight(int feature, float weight) {
  const Feature changed = features_[feature];
  features_[feature].weight = weight;
  for (Feature& other : features_) {
    if (!changed.is_trajectory() && other.kind == changed.kind &&
        other.joint == partners_[changed.joint])
      other.weight = weight;
  }
}

void MatchDebugger::apply_weights() {
  index_features(features_, *motion_);
  // Earlier queries are points of a space that is gone.
  search_.playing = {};
  for (Moment& moment : moments_) moment.search.playing = {};
}

std::string MatchDebugger::label(const Feature& feature) const {
  if (feature.kind == FeatureKind::kGait) return "gait";
  constexpr std::array kKinds{"position", "velocity", "position", "direction"};
  const char* kind = kKinds.at(static_cast<std::size_t>(feature.kind));
  return feature.is_trajectory()
             ? fmt::format("{} at {:+.2f} s", kind, feature.time)
             : fmt::format("{} {}", motion_->rig.skeleton[feature.joint].name, kind);
}

void MatchDebugger::candidates_panel() const {
  const std::vector<Candidate> found = candidates();
  if (found.empty()) return;
  const float dearest = std::max(std::ranges::max(found, {}, &Candidate::cost).cost, 1e-3F);
  const float width = ImGui::GetContentRegionAvail().x;
  for (const Candidate& candidate : found) {
    const char* role = &candidate == found.data()                                ? "was"
                       : candidate.frame == moments_[cursor_].search.match.frame ? "cut"
                                                                                 : "";
    ImGui::Text("%5.2f %-3s %s", candidate.cost, role, describe(*motion_, candidate.frame).c_str());
    ImVec2 corner = ImGui::GetCursorScreenPos();
    for (std::size_t feature = 0; feature < candidate.features.size(); ++feature) {
      const ImVec2 end(corner.x + width * candidate.features[feature] / dearest, corner.y + 9);
      ImGui::GetWindowDrawList()->AddRectFilled(corner, end, colour_of(feature));
      if (ImGui::IsMouseHoveringRect(corner, end))
        ImGui::SetTooltip("%s: %.2f", label(features_[feature]).c_str(),
                          candidate.features[feature]);
      corner.x = end.x;
    }
    ImGui::Dummy({width, 9});
  }
}

void MatchDebugger::weights_panel() {
  for (int feature = 0; feature < std::ssize(features_); ++feature) {
    ImGui::PushID(feature);
    float weight = features_[feature].weight;
    ImGui::SetNextItemWidth(140);
    if (ImGui::SliderFloat("##weight", &weight, 0, 4, "%.2f", ImGuiSliderFlags_AlwaysClamp))
      set_weight(feature, weight);
    if (ImGui::IsItemDeactivatedAfterEdit()) apply_weights();
    ImGui::SameLine();
    ImGui::TextColored(colour_of(feature), "%s", label(features_[feature]).c_str());
    ImGui::PopID();
  }
}

void MatchDebugger::panel() {
  begin_panel("Debugger", {1, 0}, kPanelWidth);
  ImGui::Checkbox("Pause", &paused);
  ImGui::SameLine();
  const int last = static_cast<int>(moments_.size()) - 1;
  int back = cursor_ - last;
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderInt("##rewind", &back, -last, 0, "rewind: %d frames"))
    step(back + last - cursor_);
  ImGui::TextDisabled("Costs at the last search, by feature");
  candidates_panel();
  ImGui::End();
  begin_panel("Weights", {0, 1}, kPanelWidth);
  weights_panel();
  ImGui::End();
}

}  // namespace limber
