#include "bindings/c/handles.h"
#include "runtime/match/motion_file.h"

using namespace limber;
using namespace limber::border;

LimberResult limber_motion_load(const void* bytes, size_t size, const char* name,
                                LimberMotion** motion) {
  LIMBER_MAKES(motion);
  LIMBER_NEEDS(bytes);
  return guard(__func__, [&] {
    const auto loaded = std::make_shared<const Motion>(load_motion(
        {static_cast<const char*>(bytes), size}, name != nullptr ? name : "the motion file"));
    *motion = new LimberMotion{loaded, {{loaded, &loaded->rig}}};
  });
}

void limber_motion_destroy(LimberMotion* motion) { delete motion; }

LimberResult limber_motion_info(const LimberMotion* motion, LimberMotionInfo* info) {
  LIMBER_NEEDS(motion, info);
  *info = {.rig = &motion->rig,
           .joint_count = motion->rig.joints(),
           .tag_count = static_cast<int>(motion->motion->tags.size()),
           .is_humanoid = motion->rig.is_humanoid(),
           .top_speed = motion->motion->repertoire.top_speeds({.forbidden = kActionTag})[0]};
  return LIMBER_OK;
}

LimberResult limber_motion_tag_name(const LimberMotion* motion, int32_t index, const char** name) {
  LIMBER_NEEDS(motion, name);
  LIMBER_INDEX(index, std::ssize(motion->motion->tags));
  *name = motion->motion->tags[index].c_str();
  return LIMBER_OK;
}

LimberResult limber_motion_find_tag(const LimberMotion* motion, const char* name, LimberTags* tag) {
  LIMBER_NEEDS(motion, name, tag);
  *tag = motion->motion->tag(name);
  if (*tag != 0) return LIMBER_OK;
  return fail(LIMBER_ERROR_UNAVAILABLE, __func__, "the motion has no tag '{}'", name);
}
