#include "reference/tolerance.h"

namespace gs::reference {
namespace {

/// Of exp, tanh, erf and the like, in units of the last place.
constexpr double approximationUlps = 8;

/// What kernels compute in, whatever narrower type an op declares.
ElementType workingType(ElementType type) {
  return type == ElementType::F64 ? type : ElementType::F32;
}

/// The error of `steps` roundings, in units of the size of what is rounded. The first term is the
/// worst case, which truncating hardware and constant inputs come near. The second makes room for
/// partial sums that are larger in the kernel's order than in ours.
double accumulatedRoundoff(double steps, const FloatFormat& accumulator) {
  return (steps + 8 * std::sqrt(steps)) * accumulator.unitRoundoff();
}

} // namespace

Rounding::Rounding(ElementType type, Kind kind)
    : format(type), working(workingType(type)), kind(kind) {
  if (kind == Kind::Approximate) {
    relativeSlack = 2 * approximationUlps * working.unitRoundoff();
    absoluteSlack = working.smallestNormal();
  } else if (kind == Kind::Fusable && type == ElementType::F64) {
    relativeSlack = 2 * working.unitRoundoff(); // our own arithmetic has rounded too
  }
}

Bounded Rounding::operator()(Bounded exact) const {
  if (kind == Kind::Exact)
    return exact;
  double value = format.round(exact.value), reach = exact.error;
  if (reach == unbounded || !std::isfinite(exact.value))
    return {value, reach};
  reach += relativeSlack * (std::abs(exact.value) + reach) + absoluteSlack;
  // Rounding is monotonic, so the ends of the interval tell how far it can take a kernel.
  double error = reach == 0 ? 0
                            : std::max(distance(format.round(exact.value - reach), value),
                                       distance(format.round(exact.value + reach), value));
  if (kind == Kind::Fusable && std::isfinite(value))
    error = std::max(error, reach + std::abs(exact.value - value));
  return {value, error};
}

SumTolerance::SumTolerance(ElementType declaredType, int64_t terms, const Precision& precision) {
  FloatFormat accumulator(workingType(declaredType));
  auto steps = static_cast<double>(terms);
  perPeak = accumulatedRoundoff(steps, accumulator);
  underflow = steps * accumulator.smallestNormal();
  if (precision.narrowAccumulator) {
    FloatFormat narrow(*precision.narrowAccumulator);
    steps = std::ceil(steps / precision.termsPerRounding);
    perPeak += accumulatedRoundoff(steps, narrow);
    underflow += steps * narrow.smallestNormal() * narrow.unitRoundoff();
  }
  perNorm = perInitial = perPeak;
  if (precision.tf32) {
    // Each of two operands loses up to a whole last place. The losses' mean scales the sum, and
    // their spread adds up like the products themselves.
    double perProduct = 4 * FloatFormat(ElementType::TF32).unitRoundoff();
    perPeak += perProduct;
    perNorm += 3 * perProduct;
  }
  // A term loses up to a last place of its run's sum: in step if signs agree, else at random.
  constexpr double lastPlace = 0x1p-13;
  auto run = static_cast<double>(std::min(terms, precision.truncatedTerms));
  perPeak += (run / 2 + std::sqrt(run)) * lastPlace;
  perNorm += 6 * std::sqrt(run) * lastPlace;
}

} // namespace gs::reference
