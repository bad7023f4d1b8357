/* Limber for editors: poses in memory go in, and the bytes of a motion file come out.
 *
 * It follows the rules of limber.h and uses its types, but is a library of its own, which a game
 * need not ship. Its calls take seconds or minutes. Any number may run at once, on any threads.
 */
#ifndef LIMBER_EDITOR_H
#define LIMBER_EDITOR_H

#include "limber.h"

#if defined(_WIN32) && defined(LIMBER_EDITOR_EXPORTS)
#define LIMBER_EDITOR_API __declspec(dllexport)
#else
#define LIMBER_EDITOR_API LIMBER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

/** Why this thread's latest failed call to this library failed, in UTF-8. */
LIMBER_EDITOR_API const char* limber_editor_last_error(void);

/** Is told the share that is done, from 0 to 1, and what is going on. It runs on the calling
 *  thread. Returning false ends the call with LIMBER_ERROR_CANCELLED. */
typedef LimberBool (*LimberProgressCallback)(void* user, float done, const char* activity);

typedef int32_t LimberLoop;
enum {
  LIMBER_LOOP_DETECT, /**< It loops if its frames end as they began. */
  LIMBER_LOOP_NO,
  LIMBER_LOOP_YES /**< The last frame repeats the first. A small mismatch is blended away. */
};

/** Motion in any unit, with any axis up, on any floor. Takes may differ in their skeletons. */
typedef struct LimberTake {
  uint32_t size;
  int32_t joint_count;
  const char* name; /**< Optional, for messages and the report. */
  const LimberJoint* joints;
  const LimberTransform* poses; /**< A local pose for each frame, one after another. */
  const char* const* tags;
  int32_t tag_count;
  int32_t frame_count;
  float frames_per_second;
  int32_t first_frame; /**< Of the part that is used. */
  int32_t last_frame;  /**< The same; -1 stands for the take's last. */
  LimberBool mirror;   /**< Whether its mirror image may be used too. */
  LimberLoop loop;
  LimberBool is_action; /**< A one-off, such as a jump, that plays on request. It needs a tag. */
  float bias;           /**< Added to its cost: 0.5 is a mild dislike. */
} LimberTake;

typedef int32_t LimberFeatureKind;
enum {
  LIMBER_FEATURE_JOINT_POSITION,
  LIMBER_FEATURE_JOINT_VELOCITY,
  LIMBER_FEATURE_TRAJECTORY_POSITION,
  LIMBER_FEATURE_TRAJECTORY_DIRECTION,
  LIMBER_FEATURE_GAIT /**< Whether the character is about to stride, and to run. */
};

/** One thing that frames are compared by. */
typedef struct LimberFeature {
  const char* joint; /**< A joint's name. Optional: without it, `bone` tells the joint. */
  LimberBone bone;
  LimberFeatureKind kind;
  float time; /**< For the trajectory: seconds ahead, from -5 to 5. */
  float weight;
} LimberFeature;

typedef struct LimberBakeSettings {
  uint32_t size;
  int32_t feature_count;
  const LimberFeature* features;   /**< Any replace all the usual ones. */
  LimberProgressCallback progress; /**< Optional. */
  void* user;
  /** For a rig that is no humanoid: up to 8 feet, each of which makes a leg with the two joints
   *  above it. The takes must then have Y up and share one skeleton. */
  const int32_t* feet;
  int32_t foot_count;
  int32_t trunk; /**< With feet: the joint that carries them all, */
  float unit;    /**< the metres in one of the takes' units, */
  float facing;  /**< and the way that the rest pose faces. */
} LimberBakeSettings;

/** A motion file in memory, with a report on it. */
typedef struct LimberOutput LimberOutput;

LIMBER_EDITOR_API LimberResult limber_editor_take_defaults(LimberTake* take, size_t size);
LIMBER_EDITOR_API LimberResult limber_editor_bake_defaults(LimberBakeSettings* settings,
                                                           size_t size);
/** Bakes on the skeleton that has the most motion, and retargets other takes onto it. T-poses and
 *  glitches are left out, and reported. `settings` is optional. */
LIMBER_EDITOR_API LimberResult limber_editor_bake(const LimberTake* takes, int32_t count,
                                                  const LimberBakeSettings* settings,
                                                  LimberOutput** output);
/** The same for the built-in takes: standing, walking, running, turning and strafing. */
LIMBER_EDITOR_API LimberResult limber_editor_bake_samples(const LimberBakeSettings* settings,
                                                          LimberOutput** output);

typedef struct LimberLearnSettings {
  uint32_t size;
  /** The budget. It buys the work that two ordinary cores do in that time, so more finish sooner.
   */
  float minutes;
  uint32_t seed;
  int32_t threads;                 /**< 0 for all. */
  LimberProgressCallback progress; /**< Optional. */
  void* user;
} LimberLearnSettings;

LIMBER_EDITOR_API LimberResult limber_editor_learn_defaults(LimberLearnSettings* settings,
                                                            size_t size);
/** Trains the networks that stand in for a baked file, at a small part of its size. They hold no
 *  actions. It runs threads of its own until it returns. `settings` is optional. */
LIMBER_EDITOR_API LimberResult limber_editor_learn(const void* bytes, size_t size,
                                                   const LimberLearnSettings* settings,
                                                   LimberOutput** output);

/** The file, for limber_motion_load or the disk. It lasts as long as the output. */
LIMBER_EDITOR_API LimberResult limber_editor_output_bytes(const LimberOutput* output,
                                                          const void** bytes, size_t* size);
/** Text for the user: how exact it is, what was left out, and what the takes lack. It lasts as
 * long. */
LIMBER_EDITOR_API LimberResult limber_editor_output_report(const LimberOutput* output,
                                                           const char** report);
LIMBER_EDITOR_API void limber_editor_output_destroy(LimberOutput* output);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif /* LIMBER_EDITOR_H */
