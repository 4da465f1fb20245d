#pragma once

#include "support/element_type.h"

namespace gs::reference {

/// What a kernel may lose, beyond summing exact products in f32 (or f64) in any order.
struct Precision {
  bool tf32 = false; ///< operands are cut to 10 mantissa bits
  /// The type of a 16-bit accumulator, which is rounded once per `termsPerRounding` products.
  std::optional<ElementType> narrowAccumulator;
  int termsPerRounding = 1;
  /// Runs of this many products are summed with 13 fraction bits, each cut off towards zero.
  int64_t truncatedTerms = 0;
};

} // namespace gs::reference
