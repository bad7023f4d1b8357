#pragma once

#include <map>
#include <span>

#include "authoring/assets/allowance.h"
#include "authoring/assets/cleanup.h"
#include "authoring/formats/gltf/source.h"

namespace limber::gltf {

/// An accessor's elements, each of `width` floats.
struct Numbers {
  int width = 1;
  std::vector<float> values;
  [[nodiscard]] std::size_t count() const { return values.size() / width; }
};

/// Reads accessors of every kind: strided, normalised, sparse.
class Accessors {
 public:
  explicit Accessors(const GltfSource& source) : source_(source), allowance_(source.bytes) {}

  /// Decoded once, and kept for as long as this object.
  const Numbers& numbers(int accessor) { return numbers(accessor, width_of(accessor)); }
  /// The same, where elements must be `width` floats long.
  const Numbers& numbers(int accessor, int width);
  std::vector<std::uint32_t> indices(int accessor);

  /// The numbers in each element.
  [[nodiscard]] int width_of(int accessor) const;
  /// The elements. Throws unless they lie within their view.
  [[nodiscard]] std::size_t count_of(int accessor) const;

  /// The elements as T: a float, or a vector or matrix of them.
  template <class T>
  std::vector<T> read(int accessor) {
    constexpr std::size_t kBytes = sizeof(T);
    std::vector<T> values(claim(accessor, kBytes / sizeof(float)));
    decode(accessor, reinterpret_cast<float*>(values.data()));
    return values;
  }

  /// One matrix a joint of that skin.
  std::vector<Mat4> inverse_binds(int skin);

  /// The influences on some of a primitive's vertices, from all of its JOINTS_n and WEIGHTS_n.
  WeightLists weights(const Attributes& attributes, std::span<const std::uint32_t> vertices);

  /// Counts numbers that are about to be stored, and throws beyond the limit.
  void spend(std::size_t count, std::size_t each = 1) { allowance_.spend(count, each); }

 private:
  /// The count of elements, which must be `width` numbers long and are about to be stored.
  std::size_t claim(int accessor, int width);
  /// `values` are zeros, as many as were claimed.
  template <class T>
  void decode(int accessor, T* values);

  const GltfSource& source_;
  std::map<int, Numbers> decoded_;
  Allowance allowance_;
};

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> count_up(std::size_t count);

}  // namespace limber::gltf
