#include <charconv>
#include <glm/mat3x3.hpp>
#include <utility>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/bvh/header.h"
#include "authoring/formats/bvh/names.h"
#include "authoring/formats/text/words.h"

namespace limber {
namespace bvh {
namespace {

constexpr float kCentimetresPerMetre = 100;
constexpr float kStillDistance = 1e-3F;  // centimetres
constexpr int kDeepestIndent = 64;

/// Appends a space and `value` with four decimals, several times sooner than a general formatter.
void append_number(std::string& text, double value) {
  const std::int64_t units = std::llrint(std::abs(value) * 1e4);
  std::array<char, 32> digits{' ', '-'};
  char* const start = &digits[value < 0 && units > 0 ? 2 : 1];
  char* const point = std::to_chars(start, start + 20, units / 10000).ptr;
  std::to_chars(point, point + 5, 10000 + units % 10000);
  *point = '.';
  text.append(digits.data(), point + 5);
}

void append_numbers(std::string& text, const glm::dvec3& values) {
  for (int i = 0; i < 3; ++i) append_number(text, values[i]);
}

/// Degrees about Z, X and Y. Of all the triples that give `rotation`, the nearest to `previous`.
glm::dvec3 to_euler(const Quat& rotation, const glm::dvec3& previous) {
  const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
  double cos_z = m[1][1];
  double sin_z = -m[1][0];
  const double cos_x = std::sqrt(cos_z * cos_z + sin_z * sin_z);
  if (cos_x < 1e-5) {  // Z and Y turn about one axis here, so Z stays as it was.
    cos_z = std::cos(glm::radians(previous[0]));
    sin_z = std::sin(glm::radians(previous[0]));
  }
  const glm::dvec3 angles = glm::degrees(
      glm::dvec3(std::atan2(sin_z, cos_z), std::atan2(m[1][2], cos_x),
                 std::atan2(cos_z * m[2][0] + sin_z * m[2][1], cos_z * m[0][0] + sin_z * m[0][1])));
  const glm::dvec3 step = angles - previous;
  if (glm::dot(step, step) < 90 * 90) return angles;

  const auto step_to = [&](const glm::dvec3& to) {
    return to - previous - 360.0 * glm::round((to - previous) / 360.0);
  };
  const glm::dvec3 plain = step_to(angles);
  const glm::dvec3 flipped = step_to({angles[0] + 180, 180 - angles[1], angles[2] + 180});
  return previous + (glm::dot(plain, plain) <= glm::dot(flipped, flipped) ? plain : flipped);
}

/// Restates local poses as BVH needs them: in centimetres, without scales, and in axes that are the
/// world's when the skeleton is at rest.
class Restater {
 public:
  explicit Restater(const Skeleton& skeleton)
      : skeleton_(skeleton),
        rest_(to_world(skeleton, skeleton.rest_pose())),
        stretches_(skeleton.size()),
        pose_(skeleton.size()) {}

  PoseView restate(PoseView local, std::span<const int> columns = {}) {
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
      const int parent = skeleton_.parent(joint);
      const Quat above = parent == kNoJoint ? kNoRotation : rest_[parent].rotation;
      const Mat3 stretch = parent == kNoJoint ? Mat3(kCentimetresPerMetre) : stretches_[parent];
      const auto& [position, rotation, scale] = local[columns.empty() ? joint : columns[joint]];

      Mat3& own = stretches_[joint] = stretch;
      if (stretch != Mat3(stretch[0][0])) {
        const Mat3 turn = glm::mat3_cast(rotation);
        own = glm::transpose(turn) * stretch * turn;
      }
      for (int axis = 0; axis < 3; ++axis) own[axis] *= scale[axis];

      Transform& restated = pose_[joint];
      restated.position = above * (stretch * position);
      restated.rotation = above * rotation * glm::conjugate(rest_[joint].rotation);
      if (!(glm::length(restated.position) < kLargestNumber) ||
          !std::isnormal(glm::dot(restated.rotation, restated.rotation))) {
        throw Error("joint {} cannot be written as BVH: its motion is not finite",
                    quote(skeleton_[joint].name));
      }
    }
    return pose_;
  }

  /// The joint's tip in the pose last restated, or zero.
  [[nodiscard]] Vec3 tip(int joint) const {
    const Vec3 tip = stretches_[joint] * skeleton_[joint].tip.value_or(Vec3(0));
    return glm::length(tip) < kLargestNumber ? rest_[joint].rotation * tip : Vec3(0);
  }

 private:
  const Skeleton& skeleton_;
  Pose rest_;
  std::vector<Mat3> stretches_;  ///< What is left of each world matrix once its rotation is undone.
  Pose pose_;
};

/// A joint as the file lists it.
struct Entry {
  int joint = kNoJoint;  ///< kNoJoint is the root that gathers a forest.
  int depth = 0;
  std::string name{};
  Vec3 offset{0};
  Vec3 tip{0};
  bool moves = false;
  // On the frame last written. Most joints of a character, as in its hair, never turn.
  Quat rotation{0, 0, 0, 0};
  glm::dvec3 angles{0};
  std::string digits{};
};

std::vector<Entry> list_depth_first(const Skeleton& skeleton) {
  std::vector<std::string> names = writable_names(skeleton);
  std::vector<Entry> pending;
  for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
    if (skeleton.parent(joint) == kNoJoint) pending.push_back({joint});
  }
  std::vector<Entry> entries;
  if (pending.size() != 1) {
    entries.push_back({.name = names.back()});
    for (Entry& root : pending) root.depth = 1;
  }
  while (!pending.empty()) {
    Entry& entry = entries.emplace_back(std::move(pending.back()));
    pending.pop_back();
    entry.name = std::move(names[entry.joint]);
    const std::span<const int> children = skeleton.children(entry.joint);
    for (std::size_t i = children.size(); i-- > 0;)
      pending.push_back({children[i], entry.depth + 1});
  }
  return entries;
}

Transform transform_of(const Entry& entry, PoseView pose) {
  return entry.joint == kNoJoint ? Transform{} : pose[entry.joint];
}

/// A joint that never moves gets no position channels, and an offset from the clip, not the rest.
void find_offsets(const Skeleton& skeleton, const Clip& clip, std::span<const int> columns,
                  std::span<Entry> entries) {
  Restater restater(skeleton);
  for (int frame = 0; frame < clip.frames(); ++frame) {
    const PoseView pose = restater.restate(clip[frame], columns);
    for (Entry& entry : entries) {
      const Vec3 position = transform_of(entry, pose).position;
      if (frame == 0) entry.offset = position;
      entry.moves |= length_squared(position - entry.offset) > kStillDistance * kStillDistance;
    }
  }
  entries[0].moves = true;
  const PoseView rest = restater.restate(skeleton.rest_pose());
  for (Entry& entry : entries) {
    if (entry.joint == kNoJoint) continue;
    if (entry.moves || clip.frames() == 0) entry.offset = rest[entry.joint].position;
    entry.tip = restater.tip(entry.joint);
  }
}

void append_hierarchy(std::string& text, std::span<const Entry> entries) {
  const auto line = [&](int depth, std::string_view words) {
    text.append("\n").append(std::min(depth, kDeepestIndent), '\t').append(words);
  };
  text += "HIERARCHY";
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    line(entry.depth, (i == 0 ? "ROOT " : "JOINT ") + entry.name);
    line(entry.depth, "{");
    line(entry.depth + 1, "OFFSET");
    append_numbers(text, entry.offset);
    line(entry.depth + 1, entry.moves ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
    text += " Zrotation Xrotation Yrotation";

    const int next_depth = i + 1 < entries.size() ? entries[i + 1].depth : 0;
    if (next_depth > entry.depth) continue;
    line(entry.depth + 1, "End Site");
    line(entry.depth + 1, "{");
    line(entry.depth + 2, "OFFSET");
    append_numbers(text, entry.tip);
    for (int depth = entry.depth + 1; depth >= next_depth; --depth) line(depth, "}");
  }
}

}  // namespace
}  // namespace bvh

std::string format_bvh(const Skeleton& skeleton, const Clip& clip, std::span<const int> columns) {
  if (skeleton.size() == 0)
    throw Error("a BVH needs a joint, and there is none; export the rig too");
  if (clip.frames() > 0 && columns.empty() && clip.joints() != skeleton.size()) {
    throw Error("a clip of {} joints cannot be written with a skeleton of {}", clip.joints(),
                skeleton.size());
  }
  std::vector<bvh::Entry> entries = bvh::list_depth_first(skeleton);
  bvh::find_offsets(skeleton, clip, columns, entries);

  std::string text;
  bvh::append_hierarchy(text, entries);
  text += fmt::format("\nMOTION\nFrames: {}\nFrame Time: {:.9f}", clip.frames(), 1 / clip.rate());
  text.reserve(text.size() + 27 * (entries.size() + 1) * clip.frames());
  bvh::Restater restater(skeleton);
  for (int frame = 0; frame < clip.frames(); ++frame) {
    const PoseView pose = restater.restate(clip[frame], columns);
    const std::size_t row = text.size();
    for (bvh::Entry& entry : entries) {
      const Transform local = bvh::transform_of(entry, pose);
      if (entry.moves) bvh::append_numbers(text, local.position);
      if (std::exchange(entry.rotation, local.rotation) != local.rotation) {
        entry.angles = bvh::to_euler(local.rotation, entry.angles);
        entry.digits.clear();
        bvh::append_numbers(entry.digits, entry.angles);
      }
      text += entry.digits;
    }
    text[row] = '\n';
  }
  text += '\n';
  return text;
}

}  // namespace limber
