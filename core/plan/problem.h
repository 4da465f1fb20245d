#pragma once

#include "support/buffer.h"

#include <optional>
#include <string>
#include <vector>

namespace gs {

enum class Role { Batch, M, N, K };

struct Loop {
  Role role = Role::K;
  Size size;
  bool operator==(const Loop&) const = default;
};

/// One dimension of a buffer as the loops index it: (coefficients . loops + constant) / divisor.
struct IndexedDimension {
  std::vector<int64_t> coefficients; ///< one per loop
  int64_t constant = 0;
  int64_t divisor = 1; ///< above 1 only if guarded: zeros lie between the stored elements
  Size extent;
  Size stride; ///< in elements
  /// The index may fall outside [0, extent) or between elements, where the operand is zero.
  bool guarded = false;
  bool operator==(const IndexedDimension&) const = default;
};

/// Where the element at a point of the loops lies: offset + the sum of index * stride.
/// The dimensions may be a reshaped or sliced view of the buffer's own.
struct Access {
  int buffer = 0; ///< into Problem::buffers
  int64_t offset = 0;
  std::vector<IndexedDimension> dimensions;
  bool operator==(const Access&) const = default;
};

/// A or B: an elementwise function of one or more buffers.
struct Operand {
  ElementType type = ElementType::F32; ///< as multiplied, before exact widening to the accumulator
  std::vector<Access> sources;         ///< at least one; the first is the largest
  bool computed = false;               ///< false when it is just the first source's value
  bool operator==(const Operand&) const = default;
};

/// Any contraction or convolution, as one implicit GEMM with its fused neighbours:
/// result[batch, m, n] = epilogue(sum over k of a[batch, m, k] * b[batch, k, n]).
///
/// Each of batch, m, n and k counts through the loops of its role, the last one fastest.
struct Problem {
  enum class Kind { Matmul, ConvForward, ConvBackwardData, ConvBackwardWeights };

  Kind kind = Kind::Matmul;
  std::vector<Loop> loops;
  std::vector<Buffer> buffers; ///< the inputs, then the result
  int symbolCount = 0;         ///< every symbol is by itself a dimension of some buffer
  Operand a, b;
  ElementType accumulator = ElementType::F32; ///< f32, f64, i32 or i64
  ElementType declaredSum = ElementType::F32; ///< what the op says it sums in; may be narrower
  /// The product is (a - a's zero point) * (b - b's), with scalar zero points.
  bool hasZeroPoints = false;
  std::vector<Access> epilogueSources; ///< the initial value, biases, scales
  std::vector<std::string> epilogue;   ///< its steps in words; empty when the sum is stored as is
  Access result;

  Size size(Role role) const {
    Size product;
    for (const Loop& loop : loops)
      if (loop.role == role)
        product = product * loop.size;
    return product;
  }
  ElementType storedType(const Access& access) const { return buffers[access.buffer].type; }
  bool operator==(const Problem&) const = default;
};

} // namespace gs
