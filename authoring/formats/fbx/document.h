#pragma once

#include <deque>
#include <string>

#include "authoring/formats/fbx/records.h"
#include "runtime/core/error.h"
#include "runtime/core/math.h"

namespace limber::fbx {

/// A node, a mesh, a curve or any other part of a scene.
struct Object {
  /// An object that is attached to this one, or to one of its properties.
  struct Link {
    const Object* object;
    std::string_view property;
  };

  const Record* record;
  std::string name{};
  std::string_view kind{};  ///< Within its class: "LimbNode" for a Model, "Skin" for a Deformer.
  const Record* defaults = nullptr;  ///< The file's template, for properties that it leaves out.
  std::vector<Link> parts{};
  std::vector<Link> owners{};

  [[nodiscard]] bool is(std::string_view type) const { return record->name == type; }
  /// The parts of that class and, if one is given, kind.
  [[nodiscard]] std::vector<const Object*> parts_of(std::string_view type,
                                                    std::string_view of_kind = {}) const;
  [[nodiscard]] double number(std::string_view property, double absent) const;
  [[nodiscard]] Vec3 vector(std::string_view property, float absent = 0) const;
  [[nodiscard]] std::string_view text(std::string_view property) const;
  /// How many a search for one may pass.
  [[nodiscard]] std::size_t count_properties() const;
  /// The control points that a cluster or a shape acts on. Throws unless each is below `points`.
  std::vector<std::uint32_t> listed_points(std::size_t points) const;
  /// For messages.
  [[nodiscard]] std::string title() const;
};

/// A file's objects, connected, and its conventions.
class Document {
 public:
  explicit Document(std::string_view file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Object& scene() const { return objects_.front(); }
  [[nodiscard]] const std::deque<Object>& objects() const { return objects_; }
  [[nodiscard]] const Record& root() const { return root_; }
  /// One of the file's strings as UTF-8. A text file was decoded as a whole.
  [[nodiscard]] std::string decode(std::string_view string) const;

  [[nodiscard]] float metres_per_unit() const { return metres_per_unit_; }
  /// Turns the file's up axis into Y.
  [[nodiscard]] const Quat& upright() const { return upright_; }
  [[nodiscard]] double ticks_per_second() const { return ticks_per_second_; }

 private:
  void connect_objects();

  bool is_binary_;
  Record root_;
  std::deque<Object> objects_;
  float metres_per_unit_ = 1;
  Quat upright_ = kNoRotation;
  double ticks_per_second_ = 1;
};

}  // namespace limber::fbx
