#include "authoring/learn/checkpoint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

#include "runtime/core/error.h"
#include "runtime/match/motion_file.h"

namespace limber {
namespace {

// Raise it when a lesson changes, so that no run goes on from another's weights.
constexpr int kTeachingVersion = 1;

std::vector<Matrix*> memory_of(Lesson& lesson) {
  std::vector<Matrix*> all;
  for (Perceptron& perceptron : lesson.perceptrons) {
    for (Perceptron::Layer& layer : perceptron.layers()) {
      all.insert(all.end(), {&layer.weights, &layer.transposed});
      std::ranges::copy(layer.optimiser.memory(), std::back_inserter(all));
    }
  }
  return all;
}

template <class T>
void append(std::span<T> values, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

template <class T>
void take(std::string_view& bytes, std::span<T> values) {
  if (bytes.size() < values.size_bytes())
    throw Error("has a checkpoint that ends early; delete it");
  std::memcpy(values.data(), bytes.data(), values.size_bytes());
  bytes.remove_prefix(values.size_bytes());
}

std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace

Checkpoints::Checkpoints(const Motion& searched, const LearnSettings& settings)
    : run_(hash_of(fmt::format("{} {} {} {}", kTeachingVersion, settings.minutes, settings.seed,
                               settings.learning_rate),
                   hash_of(save_motion(searched), 0))) {}

std::string Checkpoints::write(const Bookmark& bookmark,
                               std::span<const std::unique_ptr<Lesson>> lessons) const {
  std::string bytes(sizeof run_, 0);
  append(std::span(&bookmark, 1), bytes);
  for (const std::unique_ptr<Lesson>& lesson : lessons) {
    for (Matrix* matrix : memory_of(*lesson)) append(matrix->values(), bytes);
  }
  const std::uint64_t hash = hash_of(std::string_view(bytes).substr(sizeof run_), run_);
  std::memcpy(bytes.data(), &hash, sizeof hash);
  return bytes;
}

std::optional<Bookmark> Checkpoints::open(std::string_view bytes) {
  std::uint64_t hash = 0;
  Bookmark bookmark;
  if (bytes.size() < sizeof hash + sizeof bookmark) return std::nullopt;
  take(bytes, std::span(&hash, 1));
  if (hash != hash_of(bytes, run_)) return std::nullopt;
  take(bytes, std::span(&bookmark, 1));
  unread_ = bytes;
  return bookmark;
}

void Checkpoints::restore(Lesson& lesson) {
  for (Matrix* matrix : memory_of(lesson)) take(unread_, matrix->values());
}

}  // namespace limber
