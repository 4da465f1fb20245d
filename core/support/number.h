#pragma once

#include "support/element_type.h"

#include <cstddef>
#include <cstdint>

namespace gs {

/// A floating-point element type as conversions from and to double. They round to nearest, ties to
/// even; what is too large becomes infinite, or NaN where the type has no infinity.
class FloatFormat {
public:
  explicit FloatFormat(ElementType type);

  double round(double value) const;
  /// The stored bits of round(value). A tf32 is stored as an f32.
  uint64_t encode(double value) const;
  double decode(uint64_t bits) const;

  double largest() const { return largestFinite; }
  double smallestNormal() const { return leastNormal; }
  /// The largest relative error of one rounding.
  double unitRoundoff() const { return roundoff; }

private:
  const ElementInfo& type;
  double largestFinite, leastNormal, roundoff;
};

struct IntegerRange {
  int64_t least = 0, most = 0;
};
IntegerRange rangeOf(ElementType integerType);

} // namespace gs
