#include "tests/support/testing.h"

#include <cstdlib>

#include "runtime/core/error.h"
#include "runtime/core/simd.h"

namespace limber::test {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

AssertionResult is_near(const Vec3& actual, const Vec3& expected, float distance) {
  if (glm::distance(actual, expected) <= distance) return AssertionSuccess();
  return AssertionFailure() << fmt::format("({}, {}, {}) is not within {} of ({}, {}, {})",
                                           actual.x, actual.y, actual.z, distance, expected.x,
                                           expected.y, expected.z);
}

AssertionResult is_near(const Quat& actual, const Quat& expected, float angle) {
  const float apart = angle_between(actual, expected);
  if (apart <= angle) return AssertionSuccess();
  return AssertionFailure() << "the rotations are " << apart << " radians apart";
}

AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos) {
      return AssertionFailure() << '"' << text << "\" does not mention \"" << part << '"';
    }
  }
  return AssertionSuccess();
}

AssertionResult fails_with(const std::function<void()>& action,
                           std::initializer_list<std::string_view> parts) {
  try {
    action();
  } catch (const Error& error) {
    return mentions(error.what(), parts);
  }
  return AssertionFailure() << "no error was thrown";
}

float Random::uniform(float least, float most) {
  return std::uniform_real_distribution(least, most)(engine_);
}

float Random::normal() { return std::normal_distribution<float>()(engine_); }

int Random::below(int count) { return std::uniform_int_distribution(0, count - 1)(engine_); }

Vec3 Random::vector(float reach) {
  return {uniform(-reach, reach), uniform(-reach, reach), uniform(-reach, reach)};
}

Quat Random::rotation() { return glm::normalize(Quat{normal(), normal(), normal(), normal()}); }

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() /
              fmt::format("limber-test-{:08x}", std::random_device()())) {
  std::filesystem::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Path Scratch::write(std::string_view name, std::string_view bytes) const {
  write_file(*this / name, bytes);
  // Whatever a test writes is a good start for a fuzzer.
  if (const char* seeds = std::getenv("LIMBER_SEEDS")) {
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    write_file(to_path(seeds) / fmt::format("{:x}{}", hash, extension_of(to_path(name))), bytes);
  }
  return *this / name;
}

Path fixture(std::string_view name) { return to_path(LIMBER_FIXTURES) / to_path(name); }

void on_every_instruction_set(const std::function<void()>& check) {
  const InstructionSet usual = instruction_set();
  for (const InstructionSet set : supported_instruction_sets()) {
    SCOPED_TRACE(name_of(set));
    use_instruction_set(set);
    check();
  }
  use_instruction_set(usual);
}

Path real_data(std::string_view name) {
  const char* folder = std::getenv("LIMBER_DATA");
  return folder == nullptr || *folder == '\0' ? Path() : to_path(folder) / to_path(name);
}

}  // namespace limber::test
