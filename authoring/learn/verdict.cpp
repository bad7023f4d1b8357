#include "authoring/learn/verdict.h"

#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr unsigned kCourseSeed = 1;
constexpr float kCourseSeconds = 120;
constexpr float kFastestCourse = 3.4F;
constexpr float kGoodError = 0.01F;  // For a person; it scales with the legs.

}  // namespace

Verdict::Verdict(const Motion& source, const Learned& result) {
  const float top_speed = std::ranges::max(source.repertoire.top_speeds({0, kActionTag}));
  const Course course =
      random_course(kCourseSeed, kCourseSeconds, std::min(top_speed, kFastestCourse));
  searched = score_course(source, course);
  learned = score_course(result.motion, course);

  const float size = source.legs.legs.empty() ? 1 : source.legs.legs[0].size();
  const auto note = [&](bool is_worse, const char* fault) {
    if (is_worse) faults.emplace_back(fault);
  };
  note(result.errors.mean > kGoodError * size, "its poses are blurred");
  note(learned.slide > 1.5F * searched.slide + 0.03F * size, "its feet slide");
  note(learned.grounded < searched.grounded - 0.08F, "its feet leave the floor");
  note(learned.pop > 1.3F * searched.pop + 20 * size, "it jerks");
  note(learned.stray > 1.5F * searched.stray + 0.01F * size, "it strays from the course");
}

}  // namespace limber
