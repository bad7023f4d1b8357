#include "authoring/recipe/recipe.h"

#include "authoring/formats/toml/settings.h"

namespace limber {
namespace {

constexpr double kHeaviest = 100;

std::string required_text(const Settings& table, std::string_view key) {
  const std::optional<std::string> text = table.text(key);
  if (!text || text->empty()) throw table.error(key, "is missing");
  return *text;
}

void read_overrides(const Settings& table, TakeUse& use) {
  if (const std::optional<std::string> name = table.text("class")) {
    const auto* found = std::ranges::find(kClipClassNames, *name);
    if (found == kClipClassNames.end())
      throw table.error("class", "must be idle, cycle, turn, start, stop, capture or other");
    use.clip_class = static_cast<ClipClass>(found - kClipClassNames.begin());
  }
  if (const std::optional<double> speed = table.number("speed", 0.01, 30))
    use.speed = static_cast<float>(*speed);
  if (const std::optional<double> degrees = table.number("direction", -360, 360))
    use.direction = static_cast<float>(glm::radians(*degrees));
  if (const std::optional<double> degrees = table.number("yaw", -720, 720))
    use.yaw = static_cast<float>(glm::radians(*degrees));
  use.screen = table.flag("screen").value_or(true);
}

RecipeTake read_take(const Settings& table) {
  table.allow({"file", "clip", "map", "frames", "tags", "mirror", "loop", "action", "bias", "class",
               "speed", "direction", "yaw", "screen"});
  RecipeTake take{table.path("file"), table.text("clip").value_or(""), table.path("map")};
  if (take.file.empty()) throw table.error("file", "is missing");
  take.place = table.place("file");
  take.use = {std::nullopt,
              table.texts("tags"),
              table.flag("mirror").value_or(true),
              table.flag("loop"),
              table.flag("action").value_or(false),
              static_cast<float>(table.number("bias", -kHeaviest, kHeaviest).value_or(0))};
  read_overrides(table, take.use);
  if (take.use.action && take.use.tags.empty())
    throw table.error("action", "needs a tag to be asked for by");
  if (std::ranges::count(take.use.tags, "") > 0) throw table.error("tags", "holds an empty name");
  if (table.has("frames")) {
    const std::vector<double> ends = table.numbers("frames");
    const auto is_frame = [](double value) {
      return value >= 0 && value < 1e9 && value == std::floor(value);
    };
    if (ends.size() != 2 || !std::ranges::all_of(ends, is_frame) || ends[0] > ends[1]) {
      throw table.error("frames",
                        "needs the first frame and the last, counted from 0, like [120, 480]");
    }
    take.use.frames = {static_cast<int>(ends[0]), static_cast<int>(ends[1]) + 1};
  }
  return take;
}

void read_feature(const Settings& table, std::vector<RecipeFeature>& features) {
  table.allow({"bone", "time", "position", "velocity", "direction", "gait"});
  if (const std::optional<double> weight = table.number("gait", 0, kHeaviest)) {
    table.allow({"gait"});
    if (*weight > 0)
      features.push_back({{FeatureKind::kGait, kNoJoint, 0, static_cast<float>(*weight)}});
    return;
  }
  if (table.has("bone") == table.has("time"))
    throw table.error("bone", "or 'time' is needed, but not both");
  const bool is_bone = table.has("bone");
  const char* const second = is_bone ? "velocity" : "direction";
  table.allow({is_bone ? "bone" : "time", "position", second});
  if (!table.has("position") && !table.has(second))
    throw table.error("position", fmt::format("or '{}' needs a weight", second));
  const auto time = static_cast<float>(
      table.number("time", -FeatureSpace::kFarthestTime, FeatureSpace::kFarthestTime).value_or(0));
  const auto add = [&](const char* key, FeatureKind kind) {
    const auto weight = static_cast<float>(table.number(key, 0, kHeaviest).value_or(0));
    if (weight > 0)
      features.push_back(
          {{kind, kNoJoint, time, weight}, table.text("bone").value_or(""), table.place("bone")});
  };
  add("position", is_bone ? FeatureKind::kJointPosition : FeatureKind::kTrajectoryPosition);
  add(second, is_bone ? FeatureKind::kJointVelocity : FeatureKind::kTrajectoryDirection);
}

RecipeRig read_rig(const Settings& table) {
  table.allow({"root", "feet", "unit", "facing"});
  RecipeRig rig{required_text(table, "root"), table.texts("feet"), std::nullopt,
                static_cast<float>(glm::radians(table.number("facing", -360, 360).value_or(0))),
                table.place()};
  if (rig.feet.empty() || rig.feet.size() > Legs::kMost)
    throw table.error("feet", fmt::format("needs from 1 to {} joints", Legs::kMost));
  if (const std::optional<double> unit = table.number("unit", 1e-6, 1e3))
    rig.unit = static_cast<float>(*unit);
  return rig;
}

std::string toml_list(const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + toml_string(text);
  return "[" + list + "]";
}

std::string format_take(const RecipeTake& take, const Path& folder) {
  const auto relative = [&](const Path& path) {
    return toml_string(to_text(std::filesystem::proximate(path, folder).generic_u8string()));
  };
  std::string text = fmt::format("\n[[take]]\nfile = {}\n", relative(take.file));
  if (!take.clip.empty()) text += fmt::format("clip = {}\n", toml_string(take.clip));
  if (!take.map.empty()) text += fmt::format("map = {}\n", relative(take.map));
  const TakeUse& use = take.use;
  if (use.frames)
    text += fmt::format("frames = [{}, {}]\n", use.frames->first, use.frames->end - 1);
  text +=
      fmt::format("tags = {}\nmirror = {}\nbias = {}\n", toml_list(use.tags), use.mirror, use.bias);
  if (use.loop) text += fmt::format("loop = {}\n", *use.loop);
  if (use.clip_class) text += fmt::format("class = \"{}\"\n", get_name(*use.clip_class));
  if (use.speed) text += fmt::format("speed = {}\n", *use.speed);
  if (use.direction) text += fmt::format("direction = {:g}\n", glm::degrees(*use.direction));
  if (use.yaw) text += fmt::format("yaw = {:g}\n", glm::degrees(*use.yaw));
  if (!use.screen) text += "screen = false\n";
  return use.action ? text + "action = true\n" : text;
}

std::string format_feature(const RecipeFeature& entry) {
  constexpr std::array kKeys{"position", "velocity", "position", "direction"};
  const Feature& feature = entry.feature;
  if (feature.kind == FeatureKind::kGait)
    return fmt::format("\n[[feature]]\ngait = {}\n", feature.weight);
  return fmt::format("\n[[feature]]\n{}\n{} = {}\n",
                     feature.is_trajectory() ? fmt::format("time = {}", feature.time)
                                             : "bone = " + toml_string(entry.bone),
                     kKeys.at(static_cast<std::size_t>(feature.kind)), feature.weight);
}

}  // namespace

Recipe read_recipe(const Path& file) {
  const Settings settings(file);
  settings.allow({"take", "feature", "rig"});
  Recipe recipe;
  for (const Settings& table : settings.tables("take")) recipe.takes.push_back(read_take(table));
  for (const Settings& table : settings.tables("feature")) read_feature(table, recipe.features);
  if (settings.has("feature") && recipe.features.empty()) {
    throw settings.error(
        "feature",
        "is an empty list, or all its weights are 0; leave it out for the default features");
  }
  for (const Settings& table : settings.tables("rig")) {
    if (recipe.rig) throw settings.error("rig", "is given twice");
    recipe.rig = read_rig(table);
  }
  return recipe;
}

std::string format_recipe(const Recipe& recipe, const Path& file) {
  std::string text = "# A recipe for `limber bake --recipe`. Paths are relative to this file.\n";
  if (const std::optional<RecipeRig>& rig = recipe.rig) {
    text += fmt::format("\n[rig]\nroot = {}\nfeet = {}\nfacing = {}\n", toml_string(rig->root),
                        toml_list(rig->feet), glm::degrees(rig->facing));
    if (rig->unit) text += fmt::format("unit = {}\n", *rig->unit);
  }
  for (const RecipeTake& take : recipe.takes)
    text += format_take(take, std::filesystem::absolute(file).parent_path());
  for (const RecipeFeature& feature : recipe.features) text += format_feature(feature);
  return text;
}

}  // namespace limber
