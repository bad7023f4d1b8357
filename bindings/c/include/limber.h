/* Limber's runtime, for C99 and any language that can call it. docs/c.md is the manual.
 *
 * Space    Right-handed, Y up. A character faces +Z and has its left at +X. Seconds and radians,
 *          and metres unless a call says otherwise. A facing is a turn about Y: 0 is +Z, pi/2 +X.
 * Errors   A call that fails returns a code other than LIMBER_OK, and limber_last_error says why.
 *          A null pointer is an error unless it is called optional, and so is an array whose count
 *          is not the expected one. Motion files and frames from a tracker need not be trusted.
 * Memory   Arrays are the caller's, and none is kept past the call. Only making a handle or a mask
 *          allocates, and a handle that cannot be made is set to null. A handle keeps alive what
 *          it needs, so destroy them in any order. Destroying null does nothing.
 * Settings A struct that begins with `size` is filled by its defaults function, and then changed.
 * Threads  Any number of threads may share a handle in the calls that take it as const. Motions,
 *          rigs, retargeters and paths never change. A call that changes a handle needs it to
 *          itself, but each character of a crowd counts as a handle of its own. Only a Kinect
 *          starts a thread. Callbacks run on the calling thread, and must return normally.
 */
#ifndef LIMBER_H
#define LIMBER_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define LIMBER_API __attribute__((visibility("default")))
#elif defined(LIMBER_EXPORTS)
#define LIMBER_API __declspec(dllexport)
#else
#define LIMBER_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

/* ---- Basics ---------------------------------------------------------------------------------- */

/** Rises whenever a program must be compiled anew for the library. */
#define LIMBER_ABI_VERSION 1

typedef int32_t LimberResult;
enum {
  LIMBER_OK,
  LIMBER_ERROR_ARGUMENT,    /**< Null, of the wrong size or out of range. Nothing was changed. */
  LIMBER_ERROR_DATA,        /**< A file, skeleton, path or scene that cannot be used. */
  LIMBER_ERROR_UNAVAILABLE, /**< There is no such tag, action or device. */
  LIMBER_ERROR_MEMORY,
  LIMBER_ERROR_CANCELLED,
  LIMBER_ERROR_INTERNAL
};

/** The library's LIMBER_ABI_VERSION. */
LIMBER_API int32_t limber_abi_version(void);
/** Why this thread's latest failed call failed, in UTF-8. It lasts until the next one fails. */
LIMBER_API const char* limber_last_error(void);

/** 0 or 1, in four bytes in every language. */
typedef int32_t LimberBool;

typedef struct LimberVec3 {
  float x, y, z;
} LimberVec3;

typedef struct LimberQuat {
  float x, y, z, w;
} LimberQuat;

/** A place in the world, precise however far it is from the origin. */
typedef struct LimberPlace {
  double x, y, z;
} LimberPlace;

/** Scales, then rotates, then moves. A pose is an array of one for each joint. */
typedef struct LimberTransform {
  LimberVec3 position;
  LimberQuat rotation;
  LimberVec3 scale;
} LimberTransform;

/* ---- Rigs ------------------------------------------------------------------------------------ */

/** A skeleton, with what is known of it as a person. */
typedef struct LimberRig LimberRig;

/** The humanoid bones of VRM 1.0. */
typedef int32_t LimberBone;
enum {
  LIMBER_BONE_NONE,
  LIMBER_BONE_HIPS,
  LIMBER_BONE_SPINE,
  LIMBER_BONE_CHEST,
  LIMBER_BONE_UPPER_CHEST,
  LIMBER_BONE_NECK,
  LIMBER_BONE_HEAD,
  LIMBER_BONE_LEFT_EYE,
  LIMBER_BONE_RIGHT_EYE,
  LIMBER_BONE_JAW,
  LIMBER_BONE_LEFT_UPPER_LEG,
  LIMBER_BONE_LEFT_LOWER_LEG,
  LIMBER_BONE_LEFT_FOOT,
  LIMBER_BONE_LEFT_TOES,
  LIMBER_BONE_RIGHT_UPPER_LEG,
  LIMBER_BONE_RIGHT_LOWER_LEG,
  LIMBER_BONE_RIGHT_FOOT,
  LIMBER_BONE_RIGHT_TOES,
  LIMBER_BONE_LEFT_SHOULDER,
  LIMBER_BONE_LEFT_UPPER_ARM,
  LIMBER_BONE_LEFT_LOWER_ARM,
  LIMBER_BONE_LEFT_HAND,
  LIMBER_BONE_RIGHT_SHOULDER,
  LIMBER_BONE_RIGHT_UPPER_ARM,
  LIMBER_BONE_RIGHT_LOWER_ARM,
  LIMBER_BONE_RIGHT_HAND,
  LIMBER_BONE_LEFT_THUMB_METACARPAL,
  LIMBER_BONE_LEFT_THUMB_PROXIMAL,
  LIMBER_BONE_LEFT_THUMB_DISTAL,
  LIMBER_BONE_LEFT_INDEX_PROXIMAL,
  LIMBER_BONE_LEFT_INDEX_INTERMEDIATE,
  LIMBER_BONE_LEFT_INDEX_DISTAL,
  LIMBER_BONE_LEFT_MIDDLE_PROXIMAL,
  LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE,
  LIMBER_BONE_LEFT_MIDDLE_DISTAL,
  LIMBER_BONE_LEFT_RING_PROXIMAL,
  LIMBER_BONE_LEFT_RING_INTERMEDIATE,
  LIMBER_BONE_LEFT_RING_DISTAL,
  LIMBER_BONE_LEFT_LITTLE_PROXIMAL,
  LIMBER_BONE_LEFT_LITTLE_INTERMEDIATE,
  LIMBER_BONE_LEFT_LITTLE_DISTAL,
  LIMBER_BONE_RIGHT_THUMB_METACARPAL,
  LIMBER_BONE_RIGHT_THUMB_PROXIMAL,
  LIMBER_BONE_RIGHT_THUMB_DISTAL,
  LIMBER_BONE_RIGHT_INDEX_PROXIMAL,
  LIMBER_BONE_RIGHT_INDEX_INTERMEDIATE,
  LIMBER_BONE_RIGHT_INDEX_DISTAL,
  LIMBER_BONE_RIGHT_MIDDLE_PROXIMAL,
  LIMBER_BONE_RIGHT_MIDDLE_INTERMEDIATE,
  LIMBER_BONE_RIGHT_MIDDLE_DISTAL,
  LIMBER_BONE_RIGHT_RING_PROXIMAL,
  LIMBER_BONE_RIGHT_RING_INTERMEDIATE,
  LIMBER_BONE_RIGHT_RING_DISTAL,
  LIMBER_BONE_RIGHT_LITTLE_PROXIMAL,
  LIMBER_BONE_RIGHT_LITTLE_INTERMEDIATE,
  LIMBER_BONE_RIGHT_LITTLE_DISTAL,
  LIMBER_BONE_COUNT
};

#define LIMBER_NO_JOINT (-1)

typedef struct LimberJoint {
  const char* name;     /**< UTF-8. Optional: it is only a hint. */
  int32_t parent;       /**< An earlier joint, or LIMBER_NO_JOINT. */
  LimberBone bone;      /**< The bone that it plays, where that is known. */
  LimberTransform rest; /**< Relative to the parent. */
} LimberJoint;

/** Makes a rig of the host's own joints: in any unit, with any bone axes, in a T- or an A-pose.
 *  Where hips, spine, head and each limb's three bones are all given, that is the whole map.
 *  Otherwise the rest are found from the shape. It fails if the skeleton is no humanoid. */
LIMBER_API LimberResult limber_rig_create(const LimberJoint* joints, int32_t count,
                                          LimberRig** rig);
LIMBER_API void limber_rig_destroy(LimberRig* rig);

LIMBER_API LimberResult limber_rig_joint_count(const LimberRig* rig, int32_t* count);
/** The joints, each with the bone that it was found to play. Names last as long as the rig. */
LIMBER_API LimberResult limber_rig_joints(const LimberRig* rig, LimberJoint* joints, int32_t count);
/** The joint that plays a bone, or LIMBER_NO_JOINT. */
LIMBER_API LimberResult limber_rig_find_bone(const LimberRig* rig, LimberBone bone, int32_t* joint);
/** The local pose of a T that stands on the origin and faces +Z. */
LIMBER_API LimberResult limber_rig_reference_pose(const LimberRig* rig, LimberTransform* local,
                                                  int32_t count);

/** Between a local pose, which is relative to each parent, and a world pose. Both may be one array.
 */
LIMBER_API LimberResult limber_pose_to_world(const LimberRig* rig, const LimberTransform* local,
                                             LimberTransform* world, int32_t count);
LIMBER_API LimberResult limber_pose_to_local(const LimberRig* rig, const LimberTransform* world,
                                             LimberTransform* local, int32_t count);

/* ---- Layers ---------------------------------------------------------------------------------- */

/** A mask says for each joint how much of a layer it takes, from 0 to 1. This one has the spine,
 *  more and more toward the chest, and the arms and head whole. */
LIMBER_API LimberResult limber_mask_upper_body(const LimberRig* rig, float* mask, int32_t count);
/** `joint` and all below it. */
LIMBER_API LimberResult limber_mask_below(const LimberRig* rig, int32_t joint, float* mask,
                                          int32_t count);
/** Lays a clip's pose, or a tracked one, over `base`. Both are local poses of one rig. `weight`
 *  fades the whole layer in and out. */
LIMBER_API LimberResult limber_pose_layer(const LimberTransform* layer, const float* mask,
                                          float weight, LimberTransform* base, int32_t count);

/* ---- Retargeting ----------------------------------------------------------------------------- */

/** Carries poses from one humanoid to another. It keeps no state, so one serves a whole crowd. */
typedef struct LimberRetargeter LimberRetargeter;

typedef struct LimberRetargetSettings {
  uint32_t size;
  /** Bends the legs so that feet stand and roll where the source's do. */
  LimberBool plant_feet;
  /** Resizes the target, at its roots, until its legs are as long as the source's. */
  LimberBool life_size;
} LimberRetargetSettings;

LIMBER_API LimberResult limber_retarget_defaults(LimberRetargetSettings* settings, size_t size);
/** `settings` is optional. */
LIMBER_API LimberResult limber_retargeter_create(const LimberRig* source, const LimberRig* target,
                                                 const LimberRetargetSettings* settings,
                                                 LimberRetargeter** retargeter);
LIMBER_API void limber_retargeter_destroy(LimberRetargeter* retargeter);

/** From a world pose that stands on y = 0 to a local pose, which must be other memory. */
LIMBER_API LimberResult limber_retargeter_apply(const LimberRetargeter* retargeter,
                                                const LimberTransform* source_world,
                                                int32_t source_count, LimberTransform* target_local,
                                                int32_t target_count);
/** How far the target travels, in its own unit, for each unit of the source's travel. */
LIMBER_API LimberResult limber_retargeter_scale(const LimberRetargeter* retargeter, float* scale);

/* ---- Motion files ---------------------------------------------------------------------------- */

/** A .limber file, searched or learned. */
typedef struct LimberMotion LimberMotion;

/** One bit for each of a motion's tags. */
typedef uint64_t LimberTags;

typedef struct LimberMotionInfo {
  const LimberRig* rig; /**< The takes' own skeleton, in metres. It goes with the motion. */
  int32_t joint_count;
  int32_t tag_count;
  LimberBool is_humanoid;
  float top_speed; /**< The fastest sustained travel straight ahead, in metres a second. */
} LimberMotionInfo;

/** Validates the whole of a file's bytes. `name` is optional, and begins any error message. */
LIMBER_API LimberResult limber_motion_load(const void* bytes, size_t size, const char* name,
                                           LimberMotion** motion);
LIMBER_API void limber_motion_destroy(LimberMotion* motion);

LIMBER_API LimberResult limber_motion_info(const LimberMotion* motion, LimberMotionInfo* info);
/** The name of the tag whose bit is 1 << index. It lasts as long as the motion. */
LIMBER_API LimberResult limber_motion_tag_name(const LimberMotion* motion, int32_t index,
                                               const char** name);
LIMBER_API LimberResult limber_motion_find_tag(const LimberMotion* motion, const char* name,
                                               LimberTags* tag);

/* ---- Motion matching ------------------------------------------------------------------------- */

/** Wanted velocity and facing in, pose out. It starts at the origin, standing, and facing +Z.
 *  With a rig, its places and speeds are in that rig's unit, and its strides fit that rig's legs.
 */
typedef struct LimberCharacter LimberCharacter;

/** In place of a facing: the character turns the way that it goes. */
#define LIMBER_FACE_TRAVEL 1e30F

typedef int32_t LimberDrive;
enum {
  LIMBER_DRIVE_CODE,     /**< The wanted velocity decides where it goes. It is responsive. */
  LIMBER_DRIVE_ANIMATION /**< The takes' root motion does. It slides less, and answers later. */
};

typedef struct LimberCharacterSettings {
  uint32_t size;
  /** Poses are world poses, not local ones. */
  LimberBool world_pose;
  /** Poses are relative to the state's `root` and `facing`, which the host gives to its own node.
   */
  LimberBool about_root;
  /** The rig is resized at its roots to the performer, and moves in metres. */
  LimberBool life_size;
  LimberBool plant_feet;
  LimberDrive drive;
  float velocity_half_life; /**< Seconds for the intended velocity to follow the wanted one. */
  float turn_half_life;     /**< The same for the facing. */
  float search_interval;    /**< Seconds. A sharp change of input searches at once. */
  float blend_half_life;    /**< Seconds for a cut to fade. Shorter pops; longer slides. */
  float switch_margin;      /**< The gain that a cut must bring. Larger cuts less often. */
  float leash; /**< Metres, at the performer's size, that the root may stray from `position`. */
} LimberCharacterSettings;

LIMBER_API LimberResult limber_character_defaults(LimberCharacterSettings* settings, size_t size);
/** `rig` and `settings` are optional. Without a rig, poses are of the motion's own. */
LIMBER_API LimberResult limber_character_create(const LimberMotion* motion, const LimberRig* rig,
                                                const LimberCharacterSettings* settings,
                                                LimberCharacter** character);
/** It leaves a crowd's character alone. */
LIMBER_API void limber_character_destroy(LimberCharacter* character);

/** Moves on by `dt` seconds, which may be any step, and writes the pose. */
LIMBER_API LimberResult limber_character_update(LimberCharacter* character, float dt,
                                                LimberTransform* pose, int32_t count);

typedef int32_t LimberDetail;
enum {
  LIMBER_DETAIL_FULL,
  LIMBER_DETAIL_REDUCED,  /**< A third of the searches, and no foot planting. */
  LIMBER_DETAIL_ROOT_ONLY /**< It moves, but no pose is written. */
};

typedef struct LimberCharacterState {
  LimberPlace root;     /**< The point on the ground under it. */
  LimberPlace position; /**< Where it is meant to be: the place for the host's collision shape. */
  LimberVec3 velocity;
  LimberQuat rotation; /**< The facing, as a rotation. */
  float facing;        /**< The way that its legs face. */
  float scale;         /**< The rig's units to a metre of the motion. */
  /** On the ground: bit 2n for the heel of leg n, left first, and 2n + 1 for its ball. */
  uint32_t contacts;
  LimberDetail detail;
  LimberBool is_under_way; /**< It has yet to come to its spot, or to its path's end. */
  LimberBool is_in_action;
} LimberCharacterState;

LIMBER_API LimberResult limber_character_state(const LimberCharacter* character,
                                               LimberCharacterState* state);
/** Where it is meant to be in `seconds`, walls considered. */
LIMBER_API LimberResult limber_character_predict(const LimberCharacter* character, float seconds,
                                                 LimberPlace* place, float* facing);
LIMBER_API LimberResult limber_character_set_detail(LimberCharacter* character,
                                                    LimberDetail detail);

/** Sets the wanted ground velocity. It holds until the next steer, go_to or follow. */
LIMBER_API LimberResult limber_character_steer(LimberCharacter* character, LimberVec3 velocity,
                                               float facing);
/** Goes straight to a spot and stops there. */
LIMBER_API LimberResult limber_character_go_to(LimberCharacter* character, LimberPlace spot,
                                               float facing, float speed);
/** Puts it elsewhere at once, in mid-stride. Any spot, path or action is given up. */
LIMBER_API LimberResult limber_character_teleport(LimberCharacter* character, LimberPlace place,
                                                  float facing);

/** Plays only frames that have all of `required` and none of `forbidden`; with neither, the
 *  untagged ones. If no frame passes, it fails and goes on as it was. */
LIMBER_API LimberResult limber_character_use_tags(LimberCharacter* character, LimberTags required,
                                                  LimberTags forbidden);
/** Plays an action that has all of `tags`, warped to land on the optional `spot`, and returns to
 *  locomotion. It fails if there is no such action, or one is playing. */
LIMBER_API LimberResult limber_character_start_action(LimberCharacter* character, LimberTags tags,
                                                      const LimberPlace* spot);

/* ---- Paths ----------------------------------------------------------------------------------- */

/** A timed walk through waypoints, from rest to rest, which slows down for bends. */
typedef struct LimberPath LimberPath;

typedef struct LimberWaypoint {
  LimberPlace place; /**< Its height is ignored. */
  float speed;       /**< From here on. */
  float facing;      /**< From here on, or LIMBER_FACE_TRAVEL. */
} LimberWaypoint;

typedef struct LimberPathSettings {
  uint32_t size;
  LimberBool smooth;   /**< Passes through the waypoints on a curve, not on straight legs. */
  float corner_radius; /**< Metres, at the performer's size. Corners are cut by about half of it. */
  /** The most, along the path or across it, in those metres a second squared. */
  float acceleration;
} LimberPathSettings;

LIMBER_API LimberResult limber_path_defaults(LimberPathSettings* settings, size_t size);
/** Makes a path for any number of characters of `walker`'s scale. `settings` is optional. */
LIMBER_API LimberResult limber_path_create(const LimberCharacter* walker,
                                           const LimberWaypoint* waypoints, int32_t count,
                                           const LimberPathSettings* settings, LimberPath** path);
LIMBER_API void limber_path_destroy(LimberPath* path);
LIMBER_API LimberResult limber_path_duration(const LimberPath* path, float* seconds);

/** Goes to the path's start, then along it. */
LIMBER_API LimberResult limber_character_follow(LimberCharacter* character, const LimberPath* path);

/* ---- The host's world ------------------------------------------------------------------------ */

typedef struct LimberGround {
  void* user;
  /** Gives the surface at `place`, whose own height tells one storey from another. The outputs
   *  start as level ground at that height. It is called some tens of times a frame. */
  void (*under)(void* user, const LimberPlace* place, double* height, LimberVec3* normal);
  /** Optional. Moves `to` where a wall stops, or turns aside, someone who comes from `from`. */
  void (*slide)(void* user, const LimberPlace* from, LimberPlace* to);
} LimberGround;

/** Copies `ground`, which is optional: without one the floor is level. */
LIMBER_API LimberResult limber_character_set_ground(LimberCharacter* character,
                                                    const LimberGround* ground);
/** For a host with its own collisions: where it had to move the state's `position`. Without a
 *  ground, the height given here is the floor's. */
LIMBER_API LimberResult limber_character_correct(LimberCharacter* character, LimberPlace position);

/* ---- Crowds ---------------------------------------------------------------------------------- */

/** Many characters on one motion and rig, with their searches spread over the frames. Threads may
 *  work on ranges that do not overlap, and the results are the same however the work is split. */
typedef struct LimberCrowd LimberCrowd;

#define LIMBER_LARGEST_CROWD 250000

/** `rig` and `settings` are optional. */
LIMBER_API LimberResult limber_crowd_create(const LimberMotion* motion, const LimberRig* rig,
                                            const LimberCharacterSettings* settings, int32_t size,
                                            LimberCrowd** crowd);
LIMBER_API void limber_crowd_destroy(LimberCrowd* crowd);
/** One of its characters, for any of the calls above. It goes with the crowd. */
LIMBER_API LimberResult limber_crowd_character(LimberCrowd* crowd, int32_t index,
                                               LimberCharacter** character);

/* These work on `count` characters from `first`, and their arrays begin with that one. */

/** `facings` is optional. */
LIMBER_API LimberResult limber_crowd_steer(LimberCrowd* crowd, int32_t first, int32_t count,
                                           const LimberVec3* velocities, const float* facings);
/** Sets each one's detail by its distance from the viewer, such as 25 and 150 metres. */
LIMBER_API LimberResult limber_crowd_choose_detail(LimberCrowd* crowd, int32_t first, int32_t count,
                                                   LimberPlace viewer, float reduced_from,
                                                   float root_only_from);
/** Writes one pose after another: `transform_count` is `count` times the joints. */
LIMBER_API LimberResult limber_crowd_update(LimberCrowd* crowd, int32_t first, int32_t count,
                                            float dt, LimberTransform* poses,
                                            size_t transform_count);
LIMBER_API LimberResult limber_crowd_states(const LimberCrowd* crowd, int32_t first, int32_t count,
                                            LimberCharacterState* states);

/* ---- Tracking -------------------------------------------------------------------------------- */

#define LIMBER_MOST_BODIES 6

/** Kinect V2's joints, in its order. */
enum {
  LIMBER_BODY_SPINE_BASE,
  LIMBER_BODY_SPINE_MID,
  LIMBER_BODY_NECK,
  LIMBER_BODY_HEAD,
  LIMBER_BODY_SHOULDER_LEFT,
  LIMBER_BODY_ELBOW_LEFT,
  LIMBER_BODY_WRIST_LEFT,
  LIMBER_BODY_HAND_LEFT,
  LIMBER_BODY_SHOULDER_RIGHT,
  LIMBER_BODY_ELBOW_RIGHT,
  LIMBER_BODY_WRIST_RIGHT,
  LIMBER_BODY_HAND_RIGHT,
  LIMBER_BODY_HIP_LEFT,
  LIMBER_BODY_KNEE_LEFT,
  LIMBER_BODY_ANKLE_LEFT,
  LIMBER_BODY_FOOT_LEFT,
  LIMBER_BODY_HIP_RIGHT,
  LIMBER_BODY_KNEE_RIGHT,
  LIMBER_BODY_ANKLE_RIGHT,
  LIMBER_BODY_FOOT_RIGHT,
  LIMBER_BODY_SPINE_SHOULDER,
  LIMBER_BODY_HAND_TIP_LEFT,
  LIMBER_BODY_THUMB_LEFT,
  LIMBER_BODY_HAND_TIP_RIGHT,
  LIMBER_BODY_THUMB_RIGHT,
  LIMBER_BODY_JOINT_COUNT
};

/* Both have Kinect's numbers. */
typedef int32_t LimberJointState;
enum { LIMBER_JOINT_NOT_TRACKED, LIMBER_JOINT_INFERRED, LIMBER_JOINT_TRACKED };
typedef int32_t LimberHandState;
enum {
  LIMBER_HAND_UNKNOWN,
  LIMBER_HAND_NOT_TRACKED,
  LIMBER_HAND_OPEN,
  LIMBER_HAND_CLOSED,
  LIMBER_HAND_LASSO
};

typedef struct LimberSensedJoint {
  LimberVec3 position; /**< Ignored if the joint is not tracked, or if a number is not finite. */
  LimberJointState state;
} LimberSensedJoint;

/** A pose that needs no skeleton, in Limber's own space with the floor at 0. At rest it is a T that
 *  faces +Z, in which every rotation is the identity, as in VRM. */
typedef struct LimberHumanoidPose {
  /** By LimberBone, each relative to the bone above it. All zeros stands for no rotation. */
  LimberQuat rotations[LIMBER_BONE_COUNT];
  LimberVec3 pelvis;   /**< The point midway between the hip joints. */
  float pelvis_height; /**< Of that point when standing straight. */
} LimberHumanoidPose;

/** In Kinect V2's camera space: +Y is the sensor's up and +Z its view. Someone who faces the sensor
 *  has the left shoulder at the smaller X. */
typedef struct LimberBody {
  uint64_t id; /**< Any number that stays the same while the source follows this person. */
  /** Optional, from a source that has solved the body itself. The rest is then ignored. */
  const LimberHumanoidPose* pose;
  LimberSensedJoint joints[LIMBER_BODY_JOINT_COUNT];
  LimberHandState hands[2]; /**< Left first. */
  LimberQuat head; /**< The turn away from facing the sensor. All zeros where it is not known. */
} LimberBody;

typedef struct LimberFrame {
  uint32_t size;
  int32_t body_count;
  double time; /**< Seconds, from any origin. */
  /** A point's height is dot(floor_normal, point) + floor_height. With a normal of all zeros, the
   *  floor is found from the people. */
  LimberVec3 floor_normal;
  float floor_height;
  /** Someone who turns away is reported as facing the sensor, left and right exchanged. */
  LimberBool confuses_front_and_back;
  /** False where joints are given about the hips, as MediaPipe's are. */
  LimberBool has_room_position;
  LimberBody bodies[LIMBER_MOST_BODIES];
} LimberFrame;

/** An empty frame of a Kinect V2. */
LIMBER_API LimberResult limber_frame_defaults(LimberFrame* frame, size_t size);

/** Follows up to six people, each in a slot of their own. Everything comes out in the room: the
 *  floor at 0, the origin where the first person stood, and the sensor toward +Z. */
typedef struct LimberTracker LimberTracker;

LIMBER_API LimberResult limber_tracker_create(LimberTracker** tracker);
LIMBER_API void limber_tracker_destroy(LimberTracker* tracker);

/** Solves a frame. Push every frame that arrives. */
LIMBER_API LimberResult limber_tracker_push(LimberTracker* tracker, const LimberFrame* frame);
/** Moves the people on by `dt` seconds, at any rate, about one frame behind the newest. */
LIMBER_API LimberResult limber_tracker_advance(LimberTracker* tracker, float dt);
/** Instead of advancing: puts them exactly at the newest frame, as for a recording. */
LIMBER_API LimberResult limber_tracker_catch_up(LimberTracker* tracker);

typedef int32_t LimberPresence;
enum {
  LIMBER_PERFORMER_ABSENT, /**< Hide the avatar. */
  LIMBER_PERFORMER_LIVE,
  LIMBER_PERFORMER_FADING /**< The person is lost, and the pose eases to rest. */
};

typedef struct LimberPerformer {
  uint64_t id; /**< The source's, for whoever has the slot or had it last. */
  LimberPresence presence;
  float opacity; /**< 1 while live; it falls to 0 as the fade ends. */
  LimberVec3 pelvis;
  float facing;
  LimberSensedJoint joints[LIMBER_BODY_JOINT_COUNT]; /**< The newest, unfiltered. */
} LimberPerformer;

LIMBER_API LimberResult limber_tracker_performer(const LimberTracker* tracker, int32_t slot,
                                                 LimberPerformer* performer);
/** From camera space to the room, which is also where the sensor is. */
LIMBER_API LimberResult limber_tracker_sensor(const LimberTracker* tracker,
                                              LimberTransform* sensor);

/** Puts one person's pose on one rig, and plants its feet. Any number may follow one slot. */
typedef struct LimberAvatar LimberAvatar;

typedef uint32_t LimberAvatarFlags;
enum {
  LIMBER_AVATAR_MIRROR = 1,    /**< Moves as the person's reflection does. */
  LIMBER_AVATAR_IN_PLACE = 2,  /**< Stays at the origin, wherever the person walks. */
  LIMBER_AVATAR_UPPER_BODY = 4 /**< Stands still below the waist, for someone who is seated. */
};

/** At `life_size` the rig is resized at its roots to an adult's legs, and moves in metres.
 * Otherwise its travel is the person's times the ratio of their legs, in its own unit. */
LIMBER_API LimberResult limber_avatar_create(const LimberRig* rig, LimberBool life_size,
                                             LimberAvatar** avatar);
LIMBER_API void limber_avatar_destroy(LimberAvatar* avatar);
/** Writes a local pose. Call it once after each advance. The flags may change at any time. */
LIMBER_API LimberResult limber_avatar_pose(LimberAvatar* avatar, const LimberTracker* tracker,
                                           int32_t slot, LimberAvatarFlags flags,
                                           LimberTransform* local, int32_t count);

/* ---- Kinect V2 ------------------------------------------------------------------------------- */

/** A Kinect V2, read on a thread of its own. It may be plugged in later, or unplugged. */
typedef struct LimberKinect LimberKinect;

typedef int32_t LimberKinectStatus;
enum {
  LIMBER_KINECT_WAITING,
  LIMBER_KINECT_RECEIVING,
  LIMBER_KINECT_NO_SENSOR,
  LIMBER_KINECT_NO_SERVICE
};

/** It needs Windows and Microsoft's Kinect20.dll. That, and Kinect20.Face.dll for the head's turn,
 *  are looked for in the optional `folder` (UTF-8), beside the program and in the system. */
LIMBER_API LimberResult limber_kinect_create(const char* folder, LimberKinect** kinect);
/** It waits some hundredths of a second for the thread. */
LIMBER_API void limber_kinect_destroy(LimberKinect* kinect);
/** Takes the oldest frame that waits, if one does, into a frame that has its size set. */
LIMBER_API LimberResult limber_kinect_poll(LimberKinect* kinect, LimberFrame* frame,
                                           LimberBool* has_frame);
/** The optional `sentence` gets words for the user, with the cure. They last for good. */
LIMBER_API LimberResult limber_kinect_status(const LimberKinect* kinect, LimberKinectStatus* status,
                                             const char** sentence);

/* ---- Strikes --------------------------------------------------------------------------------- */

/** Strikers and instruments, which are known by their places in the arrays that it is made from. */
typedef struct LimberTouch LimberTouch;

#define LIMBER_NOBODY (-1)
#define LIMBER_OPENXR_HAND_POINTS 26
/** The most strikers, instruments, and points, links or shapes of one. */
#define LIMBER_MOST_TOUCH_PARTS 1024

typedef int32_t LimberStrikerKind;
enum {
  LIMBER_STRIKER_OPENXR_HAND, /**< OpenXR's joints in their order, with the fingers linked. */
  LIMBER_STRIKER_POINTS,      /**< Spheres of `radii`, and capsules along `links`. */
  LIMBER_STRIKER_LIMB         /**< The hand or foot `bone` of `rig`, which is in metres. */
};

typedef struct LimberLink {
  int32_t from, to;
} LimberLink;

typedef struct LimberStriker {
  uint32_t size;
  LimberStrikerKind kind;
  const float* radii;
  const LimberLink* links;
  const LimberRig* rig;
  int32_t point_count;
  int32_t link_count;
  LimberBone bone;
  uint32_t layers;         /**< It meets the instruments that share one of these. */
  float noise;             /**< Metres of the tracker's jitter. Too little makes speeds noisy. */
  float most_acceleration; /**< Metres a second squared. Faster is a jump, which is no strike. */
  float let_go_distance;   /**< The shown hand lets go once the real one is this far through. */
} LimberStriker;

typedef int32_t LimberShapeKind;
enum {
  LIMBER_SHAPE_SPHERE,  /**< Of `radius`. */
  LIMBER_SHAPE_CAPSULE, /**< Of `radius`, about a line of `height` along Y. */
  LIMBER_SHAPE_BOX,     /**< Of `sides`. */
  LIMBER_SHAPE_DISC,    /**< Of `radius` about Y, and `thickness`. */
  LIMBER_SHAPE_RING     /**< Of `radius` to the middle of a wall of `thickness` and `height`. */
};

typedef struct LimberShape {
  LimberShapeKind kind;
  LimberVec3 center;
  LimberQuat rotation; /**< All zeros stands for no rotation. */
  LimberVec3 sides;
  float radius;
  float thickness;
  float height;
} LimberShape;

typedef struct LimberInstrument {
  uint32_t size;
  int32_t shape_count;
  const LimberShape* shapes; /**< In its own space. */
  /** In the world, or relative to the grip of whoever holds it. Its scale is ignored. */
  LimberTransform placement;
  int32_t held_by; /**< A striker, who then never strikes it, or LIMBER_NOBODY. */
  uint32_t layers;
  float least_speed;    /**< Metres a second. A slower touch is silent. */
  float full_speed;     /**< From here on the gain is 1. */
  float least_gain;     /**< At the least speed. */
  float curve;          /**< The exponent in between: under 1, soft blows come out louder. */
  float least_interval; /**< Seconds between strikes. Any value swallows fast rolls. */
  float rearm_distance; /**< Metres that a striker must withdraw before it can strike again. */
} LimberInstrument;

typedef struct LimberStrike {
  double time; /**< Of the contact, between frames. With look-ahead it may be still to come. */
  float speed; /**< Along the normal, relative to the instrument. */
  float gain;  /**< From 0 to 1. */
  LimberVec3 position;
  LimberVec3 normal; /**< Out of the instrument. */
  int32_t striker;
  int32_t point; /**< The striker's point that is nearest to the contact. */
  int32_t instrument;
  int32_t shape;
  float edge; /**< 0 in the middle of a face, and 1 at the rim. */
} LimberStrike;

typedef struct LimberRayHit {
  int32_t instrument; /**< LIMBER_NOBODY for a miss. */
  float distance;
  LimberVec3 position;
  LimberVec3 normal;
} LimberRayHit;

LIMBER_API LimberResult limber_striker_defaults(LimberStriker* striker, size_t size);
LIMBER_API LimberResult limber_instrument_defaults(LimberInstrument* instrument, size_t size);
/** With a `look_ahead` in seconds, a strike is reported up to that long before it happens, which
 *  hides a tracker's delay. An array whose count is 0 is optional. */
LIMBER_API LimberResult limber_touch_create(const LimberStriker* strikers, int32_t striker_count,
                                            const LimberInstrument* instruments,
                                            int32_t instrument_count, float look_ahead,
                                            LimberTouch** touch);
LIMBER_API void limber_touch_destroy(LimberTouch* touch);
LIMBER_API LimberResult limber_touch_point_count(const LimberTouch* touch, int32_t striker,
                                                 int32_t* count);

/** A grip has its origin in the palm, +Y out of the palm and +Z toward the fingers. */
LIMBER_API LimberResult limber_grip(LimberVec3 palm, LimberVec3 palm_normal, LimberVec3 to_fingers,
                                    LimberTransform* grip);
/** Gives a striker's points for the next step; one that is not finite is not tracked. The optional
 *  `grip` carries what it holds. Call it once for each frame of the tracker, even a still one. */
LIMBER_API LimberResult limber_touch_move(LimberTouch* touch, int32_t striker,
                                          const LimberVec3* points, int32_t count,
                                          const LimberTransform* grip);
/** The same for a limb, from a world pose of its rig. */
LIMBER_API LimberResult limber_touch_move_limb(LimberTouch* touch, int32_t striker,
                                               const LimberTransform* world, int32_t count);
/** The striker and what it holds are gone until it is next moved. */
LIMBER_API LimberResult limber_touch_lose(LimberTouch* touch, int32_t striker);
/** Gives an instrument's placement for the next step. */
LIMBER_API LimberResult limber_touch_place(LimberTouch* touch, int32_t instrument,
                                           const LimberTransform* placement);

/** Takes everything to `time`, in the tracker's own seconds, and lists the strikes in order.
 *  `capacity` must be at least strikers times instruments, so that none is ever lost. */
LIMBER_API LimberResult limber_touch_step(LimberTouch* touch, double time, LimberStrike* strikes,
                                          int32_t capacity, int32_t* count);

/** The blocked hand: where to draw each point. The optional `held_back` leads there from the real
 * one. */
LIMBER_API LimberResult limber_touch_shown(const LimberTouch* touch, int32_t striker,
                                           LimberVec3* points, int32_t count,
                                           LimberVec3* held_back);
/** Where an instrument is. A held one is not present while its hand is lost. */
LIMBER_API LimberResult limber_touch_instrument_pose(const LimberTouch* touch, int32_t instrument,
                                                     LimberTransform* pose, LimberBool* is_present);
/** The first instrument on one of `layers` between two points. */
LIMBER_API LimberResult limber_touch_cast_ray(const LimberTouch* touch, LimberVec3 from,
                                              LimberVec3 to, uint32_t layers, LimberRayHit* hit);

/* ---- Stereo ---------------------------------------------------------------------------------- */

/** A camera's intrinsics, in pixels: x runs to the right and y down from the middle of the top left
 *  pixel. The distortion is in the order of OpenCV and ROS. */
typedef struct LimberLens {
  int32_t width, height;
  float focal_x, focal_y;
  float center_x, center_y;
  float k1, k2, p1, p2, k3;
} LimberLens;

/** A camera in the head's space. Like a character it looks along its +Z, with its left at +X. */
typedef struct LimberEye {
  LimberLens lens;
  LimberVec3 position;
  LimberQuat rotation;
} LimberEye;

typedef struct LimberEyes {
  LimberEye left, right;
} LimberEyes;

/** A renderer's camera. `field_of_view` is from the top of the image to the bottom. */
LIMBER_API LimberResult limber_lens_pinhole(int32_t width, int32_t height, float field_of_view,
                                            LimberLens* lens);
/** Two like eyes that look along +Z, either side of the head's origin. */
LIMBER_API LimberResult limber_eyes_parallel(const LimberLens* lens, float baseline,
                                             LimberEyes* eyes);
/** Two real cameras, from a stereo calibration's R, row by row as OpenCV lists it, and T. */
LIMBER_API LimberResult limber_eyes_calibrated(const LimberLens* left, const LimberLens* right,
                                               const float rotation[9], LimberVec3 translation,
                                               LimberEyes* eyes);
/** Turns each eye to a point in the head's space, and keeps it level. */
LIMBER_API LimberResult limber_eyes_look_at(LimberEyes* eyes, LimberVec3 point);

/** What gives disparities their meaning: the rectified left eye, and how far the other is to its
 *  right. Depth is focal_x * baseline / disparity. */
typedef struct LimberGeometry {
  LimberEye eye;
  float baseline;
} LimberGeometry;

LIMBER_API LimberResult limber_eyes_geometry(const LimberEyes* eyes, LimberGeometry* geometry);
/** What a pixel shows, in the head's space. The disparity must be above 0. */
LIMBER_API LimberResult limber_geometry_point(const LimberGeometry* geometry, float x, float y,
                                              float disparity, LimberVec3* point);

/** 8-bit pixels, of the size of the eye's lens. */
typedef struct LimberImage {
  const void* pixels;
  size_t byte_count;
  size_t stride;           /**< Bytes from one stored row to the next; 0 where rows are packed. */
  int32_t channels;        /**< 1, 3 or 4. Alpha is ignored, and BGR does as well as RGB. */
  LimberBool bottom_first; /**< As in OpenGL. Files and Direct3D store the top row first. */
} LimberImage;

/** Depth from any two eyes. */
typedef struct LimberStereo LimberStereo;

/** The least confidence of a disparity that was measured. Treat the rest as unknown. */
#define LIMBER_TRUSTED 64

/** It searches disparities from 0 to `disparities` - 1, of at most 256. */
LIMBER_API LimberResult limber_stereo_create(const LimberEyes* eyes, int32_t disparities,
                                             LimberStereo** stereo);
LIMBER_API void limber_stereo_destroy(LimberStereo* stereo);
/** Fills in each pixel of the left lens, the top row first. The eyes may turn or zoom between
 * calls. */
LIMBER_API LimberResult limber_stereo_see(LimberStereo* stereo, const LimberEyes* eyes,
                                          const LimberImage* left, const LimberImage* right,
                                          float* disparity, uint8_t* confidence,
                                          size_t pixel_count);

/* ---- Finding the way by sight ---------------------------------------------------------------- */

/** Turns two images into a wanted velocity, over a floor that is level and has some texture. */
typedef struct LimberNavigator LimberNavigator;

typedef struct LimberNavigatorSettings {
  uint32_t size;
  float radius;         /**< Of the body, seen from above. */
  float margin;         /**< Kept clear beyond the radius. More closes gaps. */
  float height;         /**< It passes under what is higher, */
  float step_height;    /**< and over what is lower. */
  float speed;          /**< Metres a second, at the most. */
  float turning_radius; /**< With 0 it turns on the spot. */
  LimberBool can_stop;  /**< One that cannot always keeps room for a full circle. */
  float braking;        /**< Metres a second squared. */
  float reaction;       /**< Seconds from a frame's taking until the brakes bite. */
  int32_t disparities;  /**< Nothing nearer than focal length x baseline / this is measured. */
  float range;          /**< Within which depth is believed. */
  float cell;           /**< The side of one of the map's cells. */
  float memory;         /**< Seconds for which an obstacle that is out of sight is kept. */
} LimberNavigatorSettings;

/** One look, with the pose at which the images were taken. */
typedef struct LimberLook {
  uint32_t size;
  float dt; /**< Seconds since the last look. */
  LimberImage left, right;
  LimberEyes eyes;
  LimberVec3 position;  /**< On the floor. */
  float facing;         /**< The way that it travels, or would set off. */
  LimberTransform head; /**< In the world. Its scale is ignored. */
  float tail;           /**< Metres of body that follow in its track. */
  LimberVec3 goal;
  float goal_reach;  /**< Within which it has arrived. */
  float goal_radius; /**< For a thing to be touched: a ball that is no obstacle. */
} LimberLook;

typedef int32_t LimberProgress;
enum {
  LIMBER_PROGRESS_UNDER_WAY,
  LIMBER_PROGRESS_ARRIVED,
  LIMBER_PROGRESS_NO_ROUTE, /**< What it has seen shuts it off from the goal. */
  LIMBER_PROGRESS_BLIND,    /**< The eyes find no floor, which may be dark, plain or hidden. */
  LIMBER_PROGRESS_BAD_INPUT /**< The eyes are no pair, or a number is not finite. */
};

typedef struct LimberGuidance {
  LimberVec3 velocity;
  float facing;
  float curvature; /**< With a turning circle: radians to the left for each metre. */
  LimberProgress progress;
} LimberGuidance;

#define LIMBER_MAP_SIDE 256

LIMBER_API LimberResult limber_navigator_defaults(LimberNavigatorSettings* settings, size_t size);
LIMBER_API LimberResult limber_look_defaults(LimberLook* look, size_t size);
/** `settings` is optional. */
LIMBER_API LimberResult limber_navigator_create(const LimberEyes* eyes,
                                                const LimberNavigatorSettings* settings,
                                                LimberNavigator** navigator);
LIMBER_API void limber_navigator_destroy(LimberNavigator* navigator);

/** Call it 10 to 30 times a second. */
LIMBER_API LimberResult limber_navigator_update(LimberNavigator* navigator, const LimberLook* look,
                                                LimberGuidance* guidance);
/** Forgets everything, as for a new level. */
LIMBER_API LimberResult limber_navigator_reset(LimberNavigator* navigator);

/** What the last look saw, as limber_stereo_see gives it. */
LIMBER_API LimberResult limber_navigator_depth(const LimberNavigator* navigator, float* disparity,
                                               uint8_t* confidence, size_t pixel_count);
/** The floor round it, in LIMBER_MAP_SIDE rows along z of as many cells along x, from `corner`.
 *  A cell is above 0 for an obstacle, below for free floor and 0 for the unknown. */
LIMBER_API LimberResult limber_navigator_map(const LimberNavigator* navigator, int8_t* cells,
                                             size_t cell_count, LimberVec3* corner);
/** The first points of the way to the goal, at y = 0. There are none where there is no route. */
LIMBER_API LimberResult limber_navigator_route(const LimberNavigator* navigator, LimberVec3* points,
                                               int32_t capacity, int32_t* count);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif /* LIMBER_H */
