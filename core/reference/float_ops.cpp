// The ops that take floats and give floats.

#include "reference/scalar_ops.h"
#include "reference/tolerance.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/TypeUtilities.h>

namespace gs::reference {
namespace {

using Arguments = std::array<double, 3>;
using enum Rounding::Kind;

struct FloatFunction {
  std::string_view name;
  Rounding::Kind rounding;
  double (*apply)(const Arguments& x);
  int pole = -1; ///< the operand at whose zero the function jumps
};

double maximum(double a, double b) {
  return std::isnan(a) || std::isnan(b) ? a + b : std::max(a, b);
}

// clang-format off
constexpr auto functions = std::to_array<FloatFunction>({
    {"arith.addf",     Fusable,     [](const Arguments& x) { return x[0] + x[1]; }},
    {"arith.subf",     Fusable,     [](const Arguments& x) { return x[0] - x[1]; }},
    {"arith.mulf",     Fusable,     [](const Arguments& x) { return x[0] * x[1]; }},
    {"math.fma",       Fusable,     [](const Arguments& x) { return std::fma(x[0], x[1], x[2]); }},
    {"arith.truncf",   Nearest,     [](const Arguments& x) { return x[0]; }},
    {"arith.negf",     Exact,       [](const Arguments& x) { return -x[0]; }},
    {"arith.remf",     Exact,       [](const Arguments& x) { return std::fmod(x[0], x[1]); }, 1},
    {"arith.maximumf", Exact,       [](const Arguments& x) { return maximum(x[0], x[1]); }},
    {"arith.minimumf", Exact,       [](const Arguments& x) { return -maximum(-x[0], -x[1]); }},
    {"arith.maxnumf",  Exact,       [](const Arguments& x) { return std::fmax(x[0], x[1]); }},
    {"arith.minnumf",  Exact,       [](const Arguments& x) { return std::fmin(x[0], x[1]); }},
    {"math.clampf",    Exact,       [](const Arguments& x) { return maximum(-maximum(-x[0], -x[2]), x[1]); }},
    {"math.absf",      Exact,       [](const Arguments& x) { return std::abs(x[0]); }},
    {"math.copysign",  Exact,       [](const Arguments& x) { return std::copysign(x[0], x[1]); }},
    {"math.ceil",      Exact,       [](const Arguments& x) { return std::ceil(x[0]); }},
    {"math.floor",     Exact,       [](const Arguments& x) { return std::floor(x[0]); }},
    {"math.round",     Exact,       [](const Arguments& x) { return std::round(x[0]); }},
    {"math.roundeven", Exact,       [](const Arguments& x) { return std::nearbyint(x[0]); }},
    {"math.trunc",     Exact,       [](const Arguments& x) { return std::trunc(x[0]); }},
    {"arith.divf",     Approximate, [](const Arguments& x) { return x[0] / x[1]; }, 1},
    {"math.sqrt",      Approximate, [](const Arguments& x) { return std::sqrt(x[0]); }},
    {"math.rsqrt",     Approximate, [](const Arguments& x) { return 1 / std::sqrt(x[0]); }},
    {"math.cbrt",      Approximate, [](const Arguments& x) { return std::cbrt(x[0]); }},
    {"math.powf",      Approximate, [](const Arguments& x) { return std::pow(x[0], x[1]); }},
    {"math.fpowi",     Approximate, [](const Arguments& x) { return std::pow(x[0], x[1]); }},
    {"math.exp",       Approximate, [](const Arguments& x) { return std::exp(x[0]); }},
    {"math.exp2",      Approximate, [](const Arguments& x) { return std::exp2(x[0]); }},
    {"math.expm1",     Approximate, [](const Arguments& x) { return std::expm1(x[0]); }},
    {"math.log",       Approximate, [](const Arguments& x) { return std::log(x[0]); }},
    {"math.log2",      Approximate, [](const Arguments& x) { return std::log2(x[0]); }},
    {"math.log10",     Approximate, [](const Arguments& x) { return std::log10(x[0]); }},
    {"math.log1p",     Approximate, [](const Arguments& x) { return std::log1p(x[0]); }},
    {"math.erf",       Approximate, [](const Arguments& x) { return std::erf(x[0]); }},
    {"math.erfc",      Approximate, [](const Arguments& x) { return std::erfc(x[0]); }},
    {"math.sin",       Approximate, [](const Arguments& x) { return std::sin(x[0]); }},
    {"math.cos",       Approximate, [](const Arguments& x) { return std::cos(x[0]); }},
    {"math.tan",       Approximate, [](const Arguments& x) { return std::tan(x[0]); }},
    {"math.asin",      Approximate, [](const Arguments& x) { return std::asin(x[0]); }},
    {"math.acos",      Approximate, [](const Arguments& x) { return std::acos(x[0]); }},
    {"math.atan",      Approximate, [](const Arguments& x) { return std::atan(x[0]); }},
    {"math.atan2",     Approximate, [](const Arguments& x) { return std::atan2(x[0], x[1]); }},
    {"math.sinh",      Approximate, [](const Arguments& x) { return std::sinh(x[0]); }},
    {"math.cosh",      Approximate, [](const Arguments& x) { return std::cosh(x[0]); }},
    {"math.tanh",      Approximate, [](const Arguments& x) { return std::tanh(x[0]); }},
    {"math.asinh",     Approximate, [](const Arguments& x) { return std::asinh(x[0]); }},
    {"math.acosh",     Approximate, [](const Arguments& x) { return std::acosh(x[0]); }},
    {"math.atanh",     Approximate, [](const Arguments& x) { return std::atanh(x[0]); }},
});
// clang-format on

/// The most that `function` differs from `centre` at the corners of a box around `x`. The boxes are
/// small, so a function is monotonic in each argument there, or flat.
double spread(const FloatFunction& function, const Arguments& x, const Arguments& reach,
              double centre) {
  unsigned uncertain = 0;
  for (int j = 0; j < 3; ++j) {
    if (reach[j] == unbounded || (j == function.pole && reach[j] > std::abs(x[j])))
      return unbounded;
    uncertain |= (reach[j] > 0) << j;
  }
  double most = 0;
  if (!uncertain)
    return most;
  for (unsigned upper = uncertain;; upper = (upper - 1) & uncertain) {
    Arguments corner;
    for (int j = 0; j < 3; ++j)
      corner[j] = upper >> j & 1 ? x[j] + reach[j] : x[j] - reach[j];
    most = std::max(most, distance(function.apply(corner), centre));
    if (!upper)
      return most;
  }
}

Values applyFunction(const FloatFunction& function, const Rounding& rounding, Operands operands) {
  Values result{.reals = std::vector<double>(operands[0]->size())};
  // An exponent is left alone: next to a whole one, a negative base has no power.
  double slack = rounding.argumentSlack();
  for (size_t i = 0; i < result.reals.size(); ++i) {
    Arguments x{}, reach{};
    for (size_t j = 0; j < operands.size(); ++j) {
      x[j] = operands[j]->number(i);
      reach[j] = operands[j]->error(i);
    }
    if (std::isfinite(x[0]))
      reach[0] += slack * std::abs(x[0]);
    double exact = function.apply(x);
    Bounded rounded = rounding({exact, spread(function, x, reach, exact)});
    result.reals[i] = rounded.value;
    result.setError(i, rounded.error);
  }
  return result;
}

bool allowsFusion(mlir::Operation* op) {
  auto flagged = mlir::dyn_cast<mlir::arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr() &&
         flagged.getFastMathFlagsAttr().getValue() != mlir::arith::FastMathFlags::none;
}

} // namespace

ScalarOp compileFloatOp(mlir::Operation* op) {
  if (mlir::isa<mlir::arith::ExtFOp>(op))
    return [](Operands operands) { return *operands[0]; };
  std::string_view name = op->getName().getStringRef();
  const auto* function = std::ranges::find(functions, name, &FloatFunction::name);
  if (function == functions.end())
    return {};
  if (auto truncation = mlir::dyn_cast<mlir::arith::TruncFOp>(op))
    if (truncation.getRoundingmode().value_or(mlir::arith::RoundingMode::to_nearest_even) !=
        mlir::arith::RoundingMode::to_nearest_even)
      throw evaluationError(op, "it does not round to nearest even");

  ElementType type = storageType(op->getResult(0).getType());
  // A skipped rounding to 16 bits is far more than any FMA's, so it needs the op's own leave.
  bool strict = function->rounding == Fusable && bitsOf(type) < 32 && !allowsFusion(op);
  return [function, rounding = Rounding(type, strict ? Nearest : function->rounding)](
             Operands operands) { return applyFunction(*function, rounding, operands); };
}

} // namespace gs::reference
