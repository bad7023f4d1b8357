#include "bindings/c/crowds.h"

#include <bit>

#include "runtime/core/aligned.h"

using namespace limber;
using namespace limber::border;

namespace {

// Characters that are updated before their poses are handed over, which the cache then still holds.
constexpr int kBatch = 32;

constexpr ControllerSettings kController;
constexpr LimberCharacterSettings kDefaults{.size = sizeof(LimberCharacterSettings),
                                            .world_pose = false,
                                            .about_root = false,
                                            .life_size = false,
                                            .plant_feet = kController.plant_feet,
                                            .drive = LIMBER_DRIVE_CODE,
                                            .velocity_half_life = kController.velocity_half_life,
                                            .turn_half_life = kController.turn_half_life,
                                            .search_interval = kController.search_interval,
                                            .blend_half_life = kController.blend_half_life,
                                            .switch_margin = kController.switch_margin,
                                            .leash = kController.leash};

ControllerSettings controller_settings(const LimberCharacterSettings& given) {
  for (const float seconds : {given.velocity_half_life, given.turn_half_life, given.search_interval,
                              given.blend_half_life}) {
    require(is_between(seconds, 0.001F, 10),
            "half-lives and search_interval must be from 0.001 to 10 seconds, not {}", seconds);
  }
  require(is_between(given.switch_margin, 0, 100) && is_between(given.leash, 0, 100),
          "switch_margin and leash must be from 0 to 100");
  require(given.drive == LIMBER_DRIVE_CODE || given.drive == LIMBER_DRIVE_ANIMATION,
          "{} is no LimberDrive", given.drive);
  return {.velocity_half_life = given.velocity_half_life,
          .turn_half_life = given.turn_half_life,
          .search_interval = given.search_interval,
          .blend_half_life = given.blend_half_life,
          .switch_margin = given.switch_margin,
          .leash = given.leash,
          .drive = given.drive == LIMBER_DRIVE_CODE ? Drive::kCode : Drive::kAnimation,
          .plant_feet = given.plant_feet != 0};
}

// A pose as seen from `origin`, facing `yaw`. Written out for a turn about Y alone, it costs a
// fraction of relative_to.
void centre(PoseView world, Vec3 origin, float yaw, PoseSpan centred) noexcept {
  std::ranges::copy(world, centred.begin());
  const Quat undo = yaw_rotation(-yaw);
  const float cosine = 1 - 2 * undo.y * undo.y;
  const float sine = 2 * undo.w * undo.y;
  const Vec4 across(undo.y, undo.y, -undo.y, -undo.y);
  for (Transform& joint : centred) {
    const Vec3 offset = joint.position - origin;
    joint.position.x = cosine * offset.x + sine * offset.z;
    joint.position.y = offset.y;
    joint.position.z = cosine * offset.z - sine * offset.x;
    const Vec4 q = std::bit_cast<Vec4>(joint.rotation);
    joint.rotation = std::bit_cast<Quat>(undo.w * q + across * Vec4(q.z, q.w, q.x, q.y));
  }
}

}  // namespace

LimberCrowd::LimberCrowd(const LimberMotion& motion, const LimberRig* rig,
                         const LimberCharacterSettings* settings, int size)
    : motion_(motion.motion),
      posed_((rig != nullptr ? *rig : motion.rig).rig),
      settings_(settings_or(settings, kDefaults)),
      crowd(*motion_, size, controller_settings(settings_)) {
  if (posed_ != motion.rig.rig) {
    retargeter_.emplace(motion.rig.humanoid(), rig->humanoid(),
                        RetargetSettings{.life_size = settings_.life_size != 0});
    scratch_.resize(static_cast<std::size_t>(size) * motion.rig.joints());
  }
  for (int joint = 0; joint < joints(); ++joint) {
    if (posed_->skeleton.parent(joint) == kNoJoint) roots_.push_back(joint);
  }
  characters.reserve(size);
  for (Controller& controller : crowd.characters()) {
    characters.push_back({this, &controller, retargeter_ ? retargeter_->scale() : 1});
  }
}

void LimberCrowd::write_pose(int character, PoseSpan scratch, PoseSpan pose) const noexcept {
  const PoseView world = crowd.pose(character);
  const TrajectoryPoint& root = crowd[character].root();
  if (!retargeter_ && !settings_.about_root) {
    if (settings_.world_pose) {
      std::ranges::copy(world, pose.begin());
    } else {
      to_local(posed_->skeleton, world, pose);
    }
    return;
  }

  prefetch(pose.data(), pose.size_bytes());
  // The retargeter expects the floor at 0, so it too is given the pose about the root.
  const PoseSpan centred = retargeter_ ? scratch : pose;
  const Vec3 origin(root.place);
  centre(world, origin, settings_.about_root ? root.yaw : 0, centred);
  if (!retargeter_) {
    if (!settings_.world_pose) to_local(posed_->skeleton, pose, pose);
    return;
  }

  retargeter_->apply(centred, pose);
  if (!settings_.about_root) {
    for (const int joint : roots_) pose[joint].position += origin * retargeter_->scale();
  }
  if (settings_.world_pose) to_world(posed_->skeleton, pose, pose);
}

void LimberCrowd::update(int first, int count, float dt, PoseSpan poses) noexcept {
  const std::size_t room = scratch_.size() / characters.size();
  const PoseSpan scratch = PoseSpan(scratch_).subspan(first * room, room);
  const std::size_t stride = joints();
  for (int start = first; start < first + count; start += kBatch) {
    const int end = std::min(start + kBatch, first + count);
    crowd.update(start, end, dt);
    for (int index = start; index < end; ++index) {
      if (crowd[index].detail() == Detail::kRootOnly) continue;
      write_pose(index, scratch, poses.subspan((index - first) * stride, stride));
    }
  }
}

LimberResult limber_character_defaults(LimberCharacterSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, kDefaults);
}

LimberResult limber_crowd_create(const LimberMotion* motion, const LimberRig* rig,
                                 const LimberCharacterSettings* settings, int32_t size,
                                 LimberCrowd** crowd) {
  LIMBER_MAKES(crowd);
  LIMBER_NEEDS(motion);
  LIMBER_REQUIRE(size > 0 && size <= LIMBER_LARGEST_CROWD, "size is {}, and must be from 1 to {}",
                 size, LIMBER_LARGEST_CROWD);
  return guard(__func__, [&] { *crowd = new LimberCrowd(*motion, rig, settings, size); });
}

void limber_crowd_destroy(LimberCrowd* crowd) { delete crowd; }

LimberResult limber_crowd_character(LimberCrowd* crowd, int32_t index,
                                    LimberCharacter** character) {
  LIMBER_MAKES(character);
  LIMBER_NEEDS(crowd);
  LIMBER_INDEX(index, crowd->size());
  *character = &crowd->characters[index];
  return LIMBER_OK;
}

#define LIMBER_RANGE(crowd, first, count)                                              \
  LIMBER_REQUIRE((first) >= 0 && (count) >= 0 && (count) <= (crowd)->size() - (first), \
                 "{} characters from {} are not within a crowd of {}", count, first,   \
                 (crowd)->size())

LimberResult limber_crowd_steer(LimberCrowd* crowd, int32_t first, int32_t count,
                                const LimberVec3* velocities, const float* facings) {
  LIMBER_NEEDS(crowd, velocities);
  LIMBER_RANGE(crowd, first, count);
  for (int index = 0; index < count; ++index) {
    LIMBER_REQUIRE(is_finite(from_c(velocities[index])) &&
                       (facings == nullptr || std::isfinite(facings[index])),
                   "velocity or facing {} is not finite", index);
  }
  for (int index = 0; index < count; ++index) {
    crowd->characters[first + index].steer(
        velocities[index], facings != nullptr ? facings[index] : LIMBER_FACE_TRAVEL);
  }
  return LIMBER_OK;
}

LimberResult limber_crowd_choose_detail(LimberCrowd* crowd, int32_t first, int32_t count,
                                        LimberPlace viewer, float reduced_from,
                                        float root_only_from) {
  LIMBER_NEEDS(crowd);
  LIMBER_RANGE(crowd, first, count);
  LIMBER_REQUIRE(is_finite(Vec3(from_c(viewer))) && reduced_from >= 0 && root_only_from >= 0,
                 "the viewer must be finite, and the distances not negative");
  const LimberCharacter& any = crowd->characters.front();
  const auto scale = static_cast<float>(any.scale);
  crowd->crowd.choose_detail(first, first + count, any.from_host(viewer),
                             {reduced_from / scale, root_only_from / scale});
  return LIMBER_OK;
}

LimberResult limber_crowd_update(LimberCrowd* crowd, int32_t first, int32_t count, float dt,
                                 LimberTransform* poses, size_t transform_count) {
  LIMBER_NEEDS(crowd, poses);
  LIMBER_RANGE(crowd, first, count);
  LIMBER_COUNT(transform_count, static_cast<size_t>(count) * crowd->joints());
  LIMBER_REQUIRE(dt >= 0, "dt is {}, and must be 0 or more", dt);
  if (count > 0) crowd->update(first, count, dt, view(poses, transform_count));
  return LIMBER_OK;
}

LimberResult limber_crowd_states(const LimberCrowd* crowd, int32_t first, int32_t count,
                                 LimberCharacterState* states) {
  LIMBER_NEEDS(crowd, states);
  LIMBER_RANGE(crowd, first, count);
  for (int index = 0; index < count; ++index) {
    states[index] = crowd->characters[first + index].state();
  }
  return LIMBER_OK;
}
