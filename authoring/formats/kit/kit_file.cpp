#include "authoring/formats/kit/kit_file.h"

#include <fmt/ranges.h>

#include "authoring/formats/text/words.h"
#include "authoring/formats/toml/settings.h"
#include "runtime/touch/striker.h"

namespace limber {
namespace {

using Words = std::vector<std::string>;

constexpr double kThinnest = 1e-4;  // Metres.
constexpr double kLargest = 100;
constexpr double kFarthest = 10'000;
constexpr float kUsualThickness = 0.005F;
constexpr std::size_t kMostTables = 1024;
constexpr std::size_t kMostLayers = 32;

float number(const Settings& table, const char* key, double least, double most, float usual) {
  return static_cast<float>(table.number(key, least, most).value_or(usual));
}

std::optional<int> whole_number(const Settings& table, const char* key, int least, int most) {
  const std::optional<double> value = table.number(key, least, most);
  if (!value) return std::nullopt;
  if (*value != std::round(*value)) throw table.error(key, "needs a whole number");
  return static_cast<int>(*value);
}

void require(const Settings& table, const char* key, std::string_view example) {
  if (!table.has(key)) throw table.error(key, fmt::format("is missing; add {} = {}", key, example));
}

Vec3 vector(const Settings& table, const char* key, const Vec3& usual = Vec3(0)) {
  if (!table.has(key)) return usual;
  const std::vector<double> values = table.numbers(key);
  if (values.size() != 3) throw table.error(key, "needs three numbers, as in [0, 1, 0]");
  if (std::ranges::any_of(values, [](double value) { return std::abs(value) > kFarthest; })) {
    throw table.error(key, fmt::format("needs numbers within {} of zero", kFarthest));
  }
  return {values[0], values[1], values[2]};
}

std::vector<Settings> tables(const Settings& table, const char* key) {
  std::vector<Settings> found = table.tables(key);
  if (found.size() <= kMostTables) return found;
  throw table.error(key, fmt::format("is given over {} times, which is the limit", kMostTables));
}

// Which of `choices` the key names.
int choice(const Settings& table, const char* key, const Words& choices) {
  const std::string word = lower_case(table.text(key).value_or(""));
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw table.error(
      key, fmt::format("is {}, but must be one of {}", quote(word), fmt::join(choices, ", ")));
}

Transform read_placement(const Settings& table) {
  if (table.has("normal") && table.has("rotation")) {
    throw table.error("rotation", "cannot stand beside 'normal'; keep one of them");
  }
  const Vec3 normal = vector(table, "normal", kUp);
  if (glm::length(normal) < 1e-6F) throw table.error("normal", "has no direction; try [0, 1, 0]");
  // What a hand holds lies on the palm, and not inside it.
  return {vector(table, "center", table.has("held_by") ? kUp * touch::kPalmRadius : Vec3(0)),
          rotation_between(kUp, normal) * Quat(glm::radians(vector(table, "rotation")))};
}

// `known` is the other keys that the table may have.
touch::Shape read_shape(const Settings& table, const Transform& placed, Words known) {
  using enum touch::Shape::Kind;
  const std::array<Words, 5> keys{{{"radius"},
                                   {"radius", "from", "to"},
                                   {"size"},
                                   {"radius", "thickness"},
                                   {"radius", "thickness", "height"}}};
  known.insert(known.end(), {"shape", "center", "normal", "rotation"});
  if (!table.has("shape")) {
    for (const Words& some : keys) known.insert(known.end(), some.begin(), some.end());
    table.allow(known);
    require(table, "shape", "\"disc\"");
  }
  const int index = choice(table, "shape", {"sphere", "capsule", "box", "disc", "ring"});
  known.insert(known.end(), keys[index].begin(), keys[index].end());
  table.allow(known);

  const auto kind = static_cast<touch::Shape::Kind>(index);
  if (kind == kBox) {
    require(table, "size", "[0.2, 0.05, 0.1]");
    const Vec3 size = vector(table, "size");
    if (std::min({size.x, size.y, size.z}) <= 0) throw table.error("size", "needs sides above 0");
    return touch::box(placed.position, size, placed.rotation);
  }
  require(table, "radius", "0.1");
  const float radius = number(table, "radius", kThinnest, kLargest, 0);
  if (kind == kSphere) return touch::sphere(placed.position, radius);
  if (kind == kCapsule) {
    for (const char* end : {"from", "to"}) require(table, end, "[0, 1, 0]");
    return touch::capsule(placed * vector(table, "from"), placed * vector(table, "to"), radius);
  }
  const float thickness = number(table, "thickness", 0, kLargest, kUsualThickness);
  const Vec3 normal = placed.rotation * kUp;
  if (kind == kDisc) return touch::disc(placed.position, normal, radius, thickness);
  return touch::ring(placed.position, normal, radius, thickness,
                     number(table, "height", 0, kLargest, 0));
}

std::vector<touch::Shape> read_shapes(const Settings& table) {
  Words known{"name",  "held_by",        "struck_by",      "sound",      "samples",
              "pitch", "note",           "channel",        "color",      "spin",
              "swing", "period",         "least_speed",    "full_speed", "least_gain",
              "curve", "least_interval", "rearm_distance", "part"};
  const std::vector<Settings> parts = tables(table, "part");
  std::vector<touch::Shape> shapes;
  if (parts.empty() || table.has("shape")) {
    shapes.push_back(read_shape(table, {}, known));
  } else {
    known.insert(known.end(), {"center", "normal", "rotation"});
    table.allow(known);
  }
  for (const Settings& part : parts) shapes.push_back(read_shape(part, read_placement(part), {}));
  return shapes;
}

touch::Response read_response(const Settings& table) {
  const touch::Response usual;
  const touch::Response response{
      .least_speed = number(table, "least_speed", 0, 50, usual.least_speed),
      .full_speed = number(table, "full_speed", 0, 100, usual.full_speed),
      .least_gain = number(table, "least_gain", 0, 1, usual.least_gain),
      .curve = number(table, "curve", 0.05, 20, usual.curve),
      .least_interval = number(table, "least_interval", 0, 3600, usual.least_interval),
      .rearm_distance = number(table, "rearm_distance", 0, 10, usual.rearm_distance)};
  if (response.full_speed > response.least_speed) return response;
  throw table.error(table.has("full_speed") ? "full_speed" : "least_speed",
                    fmt::format("leaves no range: full_speed, {}, must be above least_speed, {}",
                                response.full_speed, response.least_speed));
}

HandName hand_name(const Settings& table, const char* key, const std::string& name) {
  return {lower_case(name), table.error(key, "= " + quote(name)).what()};
}

void read_sound(const Settings& table, Piece& piece) {
  Words names;
  for (const TimbreFacts& timbre : kTimbres) {
    // "tom" hides in "custom" and "bottom", so any other sound in the name goes first.
    if (piece.timbre == Timbre::kTom &&
        lower_case(piece.name).find(timbre.name) != std::string::npos) {
      piece.timbre = static_cast<Timbre>(names.size());
    }
    names.emplace_back(timbre.name);
  }
  if (table.has("sound")) piece.timbre = static_cast<Timbre>(choice(table, "sound", names));
  piece.samples = table.paths("samples");
  for (const Path& sample : piece.samples) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(sample, ignored)) {
      throw table.error("samples", fmt::format("names '{}', which is no file; paths start from the "
                                               "scene's folder",
                                               to_text(sample)));
    }
  }
  if (piece.samples.size() > kMostLayers) {
    throw table.error("samples", fmt::format("has over {} layers", kMostLayers));
  }
  piece.samples_place = table.place("samples") + ": 'samples'";
  piece.pitch = number(table, "pitch", -24, 24, 0);
  piece.note = whole_number(table, "note", 0, 127);
  piece.channel = whole_number(table, "channel", 1, 16).value_or(piece.channel);
}

Piece read_piece(const Settings& table, std::size_t index) {
  Piece piece{.name = table.text("name").value_or(fmt::format("instrument {}", index + 1)),
              .instrument = {.shapes = read_shapes(table),
                             .placement = read_placement(table),
                             .response = read_response(table)}};
  if (const auto name = table.text("held_by")) piece.held_by = hand_name(table, "held_by", *name);
  for (const std::string& name : table.texts("struck_by")) {
    piece.struck_by.push_back(hand_name(table, "struck_by", name));
  }
  read_sound(table, piece);
  if (table.has("color")) {
    const Vec3 colour = vector(table, "color");
    if (colour != glm::clamp(colour, 0.F, 1.F)) throw table.error("color", "needs values 0 to 1");
    piece.colour = colour * colour;
  }
  piece.spin = glm::radians(vector(table, "spin"));
  piece.swing = vector(table, "swing");
  piece.period = number(table, "period", 0.05, 3600, piece.period);
  return piece;
}

Stick read_stick(const Settings& table) {
  table.allow({"held_by", "from", "to", "radius"});
  require(table, "held_by", "\"right\"");
  Stick stick{hand_name(table, "held_by", table.text("held_by").value_or(""))};
  stick.axis = {vector(table, "from", stick.axis.a), vector(table, "to", stick.axis.b)};
  stick.radius = number(table, "radius", kThinnest, 1, stick.radius);
  return stick;
}

}  // namespace

Kit read_kit(const Path& path) {
  const Settings file(path);
  file.allow({"instrument", "stick", "look_ahead", "noise"});
  Kit kit;
  for (const Settings& table : tables(file, "instrument")) {
    Piece piece = read_piece(table, kit.pieces.size());
    if (std::ranges::count(kit.pieces, piece.name, &Piece::name) > 0) {
      throw table.error("name", quote(piece.name) + " is taken; give each instrument its own");
    }
    kit.pieces.push_back(std::move(piece));
  }
  if (kit.pieces.empty()) {
    throw file.error("instrument", "is missing; begin each one with a line [[instrument]]");
  }
  for (const Settings& table : tables(file, "stick")) kit.sticks.push_back(read_stick(table));
  kit.look_ahead = number(file, "look_ahead", 0, 0.1, 0);
  if (file.has("noise")) kit.noise = number(file, "noise", 1e-5, 0.1, 0);
  return kit;
}

}  // namespace limber
