#pragma once

#include "reference/precision.h"
#include "support/number.h"

#include <cmath>
#include <limits>

namespace gs::reference {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A value, and how far from it a right kernel's may lie.
struct Bounded {
  double value = 0;
  double error = 0;
};

/// 0 between equal infinities and between NaNs, and unbounded between those and anything else.
inline double distance(double from, double to) {
  double difference = std::abs(from - to);
  if (!std::isnan(difference))
    return difference;
  return from == to || (std::isnan(from) && std::isnan(to)) ? 0 : unbounded;
}

/// How the result of one floating-point op gets from the reals into its type.
class Rounding {
public:
  enum class Kind {
    Exact,       ///< the result is always a value of the type
    Nearest,     ///< correctly rounded
    Fusable,     ///< correctly rounded, or not at all where it is part of an FMA
    Approximate, ///< within a few units of f32's last place (f64's for f64), and then rounded
  };
  Rounding(ElementType type, Kind kind);

  Bounded operator()(Bounded exact) const;
  /// The relative change of an argument that an approximation may amount to.
  double argumentSlack() const {
    return kind == Kind::Approximate ? 2 * working.unitRoundoff() : 0;
  }

private:
  FloatFormat format, working;
  Kind kind;
  double relativeSlack = 0, absoluteSlack = 0;
};

/// The error of a sum of `terms` products in a right kernel.
class SumTolerance {
public:
  SumTolerance(ElementType declaredType, int64_t terms, const Precision& precision);

  /// `norm` is the root of the sum of the products' squares, and `peak` the largest magnitude of a
  /// partial sum. `initial` is the magnitude of what they are added to.
  double operator()(double norm, double peak, double initial) const {
    return perNorm * norm + perPeak * peak + perInitial * initial + (norm > 0 ? underflow : 0);
  }

private:
  double perNorm = 0, perPeak = 0, perInitial = 0, underflow = 0;
};

} // namespace gs::reference
