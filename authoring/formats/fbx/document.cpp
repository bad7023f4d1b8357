#include "authoring/formats/fbx/document.h"

#include <map>

#include "authoring/formats/text/encoding.h"
#include "authoring/formats/text/words.h"

namespace limber::fbx {
namespace {

constexpr double kOldestVersion = 7100;
// Only these names reach the model. Others, such as a capture device's, are often not UTF-8.
constexpr std::array<std::string_view, 5> kNamedClasses{"Model", "Geometry", "Deformer", "Material",
                                                        "AnimationStack"};
constexpr std::size_t kFirstValue = 4;  // After a property's name, type, label and flags.

const std::vector<Record>& properties_of(const Record& owner) {
  return owner["Properties70"].children;
}

const Record& property_of(const Record& owner, std::string_view name) {
  static const Record none;
  const std::vector<Record>& properties = properties_of(owner);
  const auto found =
      std::ranges::find(properties, name, [](const Record& entry) { return entry.text(); });
  return found == properties.end() ? none : *found;
}

const Record& property_of(const Object& object, std::string_view name) {
  const Record& own = property_of(*object.record, name);
  return own.values.empty() && object.defaults != nullptr ? property_of(*object.defaults, name)
                                                          : own;
}

const Record* node_template(const Record& root) {
  const std::vector<Record>& types = root["Definitions"].children;
  const auto found =
      std::ranges::find(types, "Model", [](const Record& type) { return type.text(); });
  return found == types.end() ? nullptr : &(*found)["PropertyTemplate"];
}

/// Binary files write "Hips\0\1Model", and text files "Model::Hips".
std::string_view without_class(std::string_view name) {
  const std::size_t end = name.find(std::string_view("\0\1", 2));
  if (end != std::string_view::npos) return name.substr(0, end);
  const std::size_t start = name.find("::");
  return start == std::string_view::npos ? name : name.substr(start + 2);
}

/// Recent files may count time in a new tick, and say so.
double ticks_per_second_of(const Record& header) {
  constexpr double kClassic = 127;
  const bool classic = header["FBXHeaderVersion"].number_or(0) < 1004 ||
                       header["OtherFlags"]["TCDefinition"].number_or(kClassic) == kClassic;
  return classic ? 46'186'158'000.0 : 141'120'000.0;
}

}  // namespace

std::vector<const Object*> Object::parts_of(std::string_view type, std::string_view of_kind) const {
  std::vector<const Object*> found;
  for (const auto& [part, property] : parts) {
    if (property.empty() && part->is(type) && (of_kind.empty() || part->kind == of_kind)) {
      found.push_back(part);
    }
  }
  return found;
}

double Object::number(std::string_view property, double absent) const {
  return property_of(*this, property).number_or(absent, kFirstValue);
}

Vec3 Object::vector(std::string_view property, float absent) const {
  const Record& entry = property_of(*this, property);
  return {entry.number_or(absent, kFirstValue), entry.number_or(absent, kFirstValue + 1),
          entry.number_or(absent, kFirstValue + 2)};
}

std::string_view Object::text(std::string_view property) const {
  return property_of(*this, property).text(kFirstValue);
}

std::size_t Object::count_properties() const {
  return properties_of(*record).size() +
         (defaults == nullptr ? 0 : properties_of(*defaults).size());
}

std::vector<std::uint32_t> Object::listed_points(std::size_t points) const {
  std::vector<std::uint32_t> listed = (*record)["Indexes"].words();
  if (!listed.empty() && std::ranges::max(listed) >= points) {
    throw Error("{} refers to vertex {}, but there are {}; export it again", title(),
                static_cast<std::int32_t>(std::ranges::max(listed)), points);
  }
  return listed;
}

std::string Object::title() const { return fmt::format("{:.40} {}", record->name, quote(name)); }

Document::Document(std::string_view file)
    : is_binary_(is_binary(file)), root_(parse_records(file)) {
  const Record& header = root_["FBXHeaderExtension"];
  if (header["FBXVersion"].number_or(0) < kOldestVersion) {
    throw Error("is not FBX 7.1 or later; export it again as FBX 2011 or newer");
  }
  ticks_per_second_ = ticks_per_second_of(header);

  const Object settings{&root_["GlobalSettings"]};
  metres_per_unit_ = static_cast<float>(settings.number("UnitScaleFactor", 1) / 100);
  const double axis = settings.number("UpAxis", 1);
  if (!std::isnormal(metres_per_unit_) || metres_per_unit_ < 0 || axis < 0 || axis > 2) {
    throw Error("its GlobalSettings give an impossible unit or up axis; export it again");
  }
  Vec3 up(0);
  up[static_cast<int>(axis)] = settings.number("UpAxisSign", 1) < 0 ? -1 : 1;
  upright_ = rotation_between(up, kUp);
  connect_objects();
}

std::string Document::decode(std::string_view string) const {
  return is_binary_ ? decode_name(string) : std::string(string);
}

void Document::connect_objects() {
  std::map<std::int64_t, Object*> numbered{{0, &objects_.emplace_back(Object{&root_})}};
  const Record* const node_defaults = node_template(root_);
  for (const Record& record : root_["Objects"].children) {
    if (record.values.empty()) continue;
    Object& object = objects_.emplace_back(
        Object{&record, std::string(without_class(record.text(1))), record.text(2)});
    if (std::ranges::count(kNamedClasses, record.name) > 0) object.name = decode(object.name);
    if (object.is("Model")) object.defaults = node_defaults;
    if (!numbered.emplace(record.values[0].integer(), &object).second) {
      throw Error("{} has the number of another object; export it again", object.title());
    }
  }
  for (const Record& connection : root_["Connections"].children) {
    if (connection.values.size() < 3 || !connection.text().starts_with('O')) continue;
    const auto part = numbered.find(connection.values[1].integer());
    const auto owner = numbered.find(connection.values[2].integer());
    if (part == numbered.end() || owner == numbered.end()) continue;
    const std::string_view property = connection.text() == "OP" ? connection.text(3) : "";
    owner->second->parts.push_back({part->second, property});
    part->second->owners.push_back({owner->second, property});
  }
}

}  // namespace limber::fbx
