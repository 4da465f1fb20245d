#pragma once

#include "support/tensor.h"

namespace gs {

struct RandomValues {
  uint64_t seed = 1;
  /// Floats have either sign and a magnitude between an eighth of this and twice this. None is near
  /// zero, so every term of a sum matters.
  double magnitude = 1;
  /// Integers are uniform over the values of this many bits, signed unless the type is not.
  int integerBits = 8;

  /// Sums of `terms` products of such floats are near 1, where no type overflows and where biases
  /// and activations matter.
  static RandomValues forSumsOf(int64_t terms, uint64_t seed);
};

/// Fills all of the storage, gaps included. The values do not depend on the number of cores.
void fillRandom(const Tensor& tensor, const RandomValues& values);

/// Sets all of the storage, gaps included, to what no right kernel leaves in its result: a NaN, or
/// an unlikely integer.
void poison(const Tensor& tensor);
void poison(const Tensor& tensor, std::span<const int64_t> indices);
bool isPoison(const Tensor& tensor, int64_t index);

} // namespace gs
