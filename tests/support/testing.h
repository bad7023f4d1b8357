#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <random>
#include <string_view>

#include "authoring/formats/text/files.h"
#include "runtime/core/math.h"

namespace limber::test {

::testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected,
                                   float distance = 1e-5F);
::testing::AssertionResult is_near(const Quat& actual, const Quat& expected, float angle = 1e-4F);

/// Whether `text` holds every one of `parts`.
::testing::AssertionResult mentions(std::string_view text,
                                    std::initializer_list<std::string_view> parts);
/// Whether `action` throws an Error whose message holds every one of `parts`.
::testing::AssertionResult fails_with(const std::function<void()>& action,
                                      std::initializer_list<std::string_view> parts);

/// How many times `action` calls operator new.
int count_allocations(const std::function<void()>& action);

/// Runs `check` with each instruction set that this processor has.
void on_every_instruction_set(const std::function<void()>& check);

/// Seeded values for property tests.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  float uniform(float least, float most);
  float normal();
  /// From 0 to `count` - 1.
  int below(int count);
  /// Each component lies within `reach` of zero.
  Vec3 vector(float reach = 1);
  Quat rotation();

 private:
  std::mt19937 engine_;
};

/// A folder of its own that is removed with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] Path operator/(std::string_view name) const { return folder_ / to_path(name); }
  /// Writes a file here and returns its path.
  Path write(std::string_view name, std::string_view bytes) const;

 private:
  Path folder_;
};

/// A file under tests/fixtures.
Path fixture(std::string_view name);

/// A path under the folder that LIMBER_DATA names, or an empty one where it is not set.
Path real_data(std::string_view name);

}  // namespace limber::test

#define SKIP_WITHOUT_REAL_DATA() \
  if (::limber::test::real_data(".").empty()) GTEST_SKIP() << "set LIMBER_DATA to run this test"
