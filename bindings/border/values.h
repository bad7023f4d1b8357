#pragma once

// The C interface's plain values as the runtime's, and back.

#include <limber.h>

#include <cstddef>

#include "runtime/rig/ground.h"
#include "runtime/rig/humanoid.h"

namespace limber::border {

inline Vec3 from_c(const LimberVec3& v) { return {v.x, v.y, v.z}; }
inline Quat from_c(const LimberQuat& q) { return {q.w, q.x, q.y, q.z}; }
inline Place from_c(const LimberPlace& p) { return {p.x, p.y, p.z}; }
inline Transform from_c(const LimberTransform& t) {
  return {from_c(t.position), from_c(t.rotation), from_c(t.scale)};
}

inline LimberVec3 to_c(const Vec3& v) { return {v.x, v.y, v.z}; }
inline LimberQuat to_c(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline LimberPlace to_c(const Place& p) { return {p.x, p.y, p.z}; }
inline LimberTransform to_c(const Transform& t) {
  return {to_c(t.position), to_c(t.rotation), to_c(t.scale)};
}

// Arrays are used where they lie.
static_assert(sizeof(Vec3) == sizeof(LimberVec3) && offsetof(Quat, w) == 3 * sizeof(float));
static_assert(sizeof(Transform) == sizeof(LimberTransform));
static_assert(alignof(Transform) == alignof(LimberTransform));
inline PoseView view(const LimberTransform* pose, std::size_t count) {
  return {reinterpret_cast<const Transform*>(pose), count};
}
inline PoseSpan view(LimberTransform* pose, std::size_t count) {
  return {reinterpret_cast<Transform*>(pose), count};
}
inline std::span<const Vec3> view(const LimberVec3* points, std::size_t count) {
  return {reinterpret_cast<const Vec3*>(points), count};
}

static_assert(LIMBER_BONE_COUNT == kBoneCount + 1 && LIMBER_NO_JOINT == kNoJoint);
inline bool is_bone(LimberBone bone) { return bone > LIMBER_BONE_NONE && bone < LIMBER_BONE_COUNT; }
inline Bone bone_of(LimberBone bone) { return static_cast<Bone>(bone - 1); }
inline LimberBone to_c(Bone bone) { return static_cast<LimberBone>(bone) + 1; }

/// False for what is no number, too.
inline bool is_between(float value, float least, float most) {
  return value >= least && value <= most;
}

/// Whether a quaternion is near enough to unit length to have been meant as a rotation.
inline bool is_rotation(const Quat& q) { return is_between(glm::dot(q, q), 0.8F, 1.25F); }

/// Whether every number is finite, and the rotation is one.
inline bool is_sound(const Transform& t) {
  return is_finite(t.position) && is_rotation(t.rotation) && is_finite(t.scale);
}

/// `q` at unit length. One that is so already, as nearly as floats can be, keeps its bits.
inline Quat tidied(const Quat& q) {
  return std::abs(glm::dot(q, q) - 1) < 1e-6F ? q : glm::normalize(q);
}

struct HostSkeleton {
  Skeleton skeleton;
  BoneMap known;
};

/// Checks and copies a host's joints. Throws.
HostSkeleton read_joints(const LimberJoint* joints, int count);

}  // namespace limber::border
