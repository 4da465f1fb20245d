// The ops between floats and integers: comparisons, selection and casts.

#include "reference/scalar_ops.h"

#include "reference/tolerance.h"
#include "support/error.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/IR/TypeUtilities.h>

namespace gs::reference {
namespace {

using namespace mlir;

/// `holds(a, b, i)` at each point, uncertain where the operands' intervals meet.
template <typename Holds>
ScalarOp comparison(Holds holds) {
  return [holds](Operands operands) {
    const Values &a = *operands.front(), &b = *operands.back();
    Values result{.integers = std::vector<int64_t>(a.size())};
    for (size_t i = 0; i < result.integers.size(); ++i) {
      result.integers[i] = holds(a, b, i);
      double reach = a.error(i) + b.error(i);
      // `x != x` is how NaN is tested for, and no error changes that.
      bool meet = &a != &b && reach > 0 && std::abs(a.number(i) - b.number(i)) <= reach;
      result.setError(i, meet || reach == unbounded);
    }
    return result;
  };
}

ScalarOp compareFloats(arith::CmpFOp op) {
  // Whether it holds for less, equal, greater and unordered.
  std::array<bool, 4> outcomes;
  for (auto [outcome, left] : llvm::zip(outcomes, std::array{-1.0, 0.0, 1.0, std::nan("")}))
    outcome = arith::applyCmpPredicate(op.getPredicate(), APFloat(left), APFloat(0.0));
  return comparison([outcomes](const Values& a, const Values& b, size_t i) {
    double x = a.reals[i], y = b.reals[i];
    return outcomes[x < y ? 0 : x == y ? 1 : x > y ? 2 : 3];
  });
}

ScalarOp compareIntegers(arith::CmpIOp op) {
  return comparison([predicate = op.getPredicate(), bits = integerBits(op.getLhs().getType())](
                        const Values& a, const Values& b, size_t i) {
    auto read = [&](const Values& values) { return APInt(64, values.integers[i]).trunc(bits); };
    return arith::applyCmpPredicate(predicate, read(a), read(b));
  });
}

template <bool (*Test)(double)>
ScalarOp classification() {
  return comparison([](const Values& a, const Values&, size_t i) { return Test(a.reals[i]); });
}

Values select(Operands operands) {
  const Values& condition = *operands[0];
  Values result{operands[1]->reals, operands[1]->integers};
  for (size_t i = 0; i < condition.size(); ++i) {
    const Values& taken = *operands[condition.integers[i] ? 1 : 2];
    const Values& other = *operands[condition.integers[i] ? 2 : 1];
    if (taken.reals.empty())
      result.integers[i] = taken.integers[i];
    else
      result.reals[i] = taken.reals[i];
    double error = taken.error(i);
    if (condition.error(i) > 0)
      error = std::max(error, distance(other.number(i), taken.number(i)) + other.error(i));
    result.setError(i, error);
  }
  return result;
}

ScalarOp integerToFloat(Operation* op) {
  return [bits = integerBits(op->getOperand(0).getType()), isSigned = isa<arith::SIToFPOp>(op),
          rounding = Rounding(storageType(op->getResult(0).getType()), Rounding::Kind::Nearest)](
             Operands operands) {
    const Values& source = *operands[0];
    Values result{.reals = std::vector<double>(source.size())};
    for (size_t i = 0; i < result.reals.size(); ++i) {
      int64_t raw = source.integers[i];
      double value = isSigned ? static_cast<double>(llvm::SignExtend64(raw, bits))
                              : static_cast<double>(raw & llvm::maskTrailingOnes<uint64_t>(bits));
      double lostInDouble = std::abs(value) > 0x1p53 ? std::abs(value) * 0x1p-52 : 0;
      Bounded rounded = rounding({value, source.error(i) + lostInDouble});
      result.reals[i] = rounded.value;
      result.setError(i, rounded.error);
    }
    return result;
  };
}

ScalarOp floatToInteger(Operation* op) {
  int bits = integerBits(op->getResult(0).getType());
  double least = isa<arith::FPToSIOp>(op) ? -std::ldexp(1.0, bits - 1) : 0;
  return [bits, least, end = least + std::ldexp(1.0, bits)](Operands operands) {
    const Values& source = *operands[0];
    Values result{.integers = std::vector<int64_t>(source.size())};
    for (size_t i = 0; i < result.integers.size(); ++i) {
      double value = std::trunc(source.reals[i]);
      double low = std::trunc(source.reals[i] - source.error(i));
      double high = std::trunc(source.reals[i] + source.error(i));
      bool defined = value >= least && value < end; // the op gives poison otherwise
      if (defined)
        result.integers[i] = wrapped(static_cast<int64_t>(static_cast<__int128>(value)), bits);
      // An unsigned value is stored signed, so its neighbours lie far apart in the middle.
      double middle = std::ldexp(1.0, bits - 1);
      defined = defined && (low < middle) == (high < middle);
      result.setError(i, defined ? std::max(high - value, value - low) : unbounded);
    }
    return result;
  };
}

ScalarOp bitcast(arith::BitcastOp op) {
  auto formatOf = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type))
               ? std::optional<FloatFormat>(storageType(type))
               : std::nullopt;
  };
  return [from = formatOf(op.getIn().getType()), to = formatOf(op.getType()),
          width = integerBits(op.getType())](Operands operands) {
    const Values& source = *operands[0];
    Values result;
    for (size_t i = 0; i < source.size(); ++i) {
      uint64_t bits = from ? from->encode(source.reals[i]) : source.integers[i];
      if (to)
        result.reals.push_back(to->decode(bits));
      else
        result.integers.push_back(wrapped(static_cast<int64_t>(bits), width));
    }
    for (size_t i = 0; i < source.errors.size(); ++i)
      result.setError(i, source.errors[i] > 0 ? unbounded : 0);
    return result;
  };
}

ScalarOp applyAffine(Operation* op) {
  return [map = op->getAttrOfType<AffineMapAttr>("map").getValue()](Operands operands) {
    auto leaf = [&](AffineExpr variable) {
      auto dimension = dyn_cast<AffineDimExpr>(variable);
      return operands[dimension ? dimension.getPosition()
                                : map.getNumDims() + cast<AffineSymbolExpr>(variable).getPosition()]
          ->integers;
    };
    return Values{.integers = evaluateAffine(map.getResult(0), operands[0]->size(), leaf)};
  };
}

bool isNan(double value) {
  return std::isnan(value);
}
bool isInfinite(double value) {
  return std::isinf(value);
}
bool isFinite(double value) {
  return std::isfinite(value);
}

} // namespace

ScalarOp compileScalarOp(Operation* op) {
  if (op->getNumOperands() == 0 || llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>))
    return {};
  if (op->getName().getStringRef() == "affine.apply" && op->isRegistered())
    return applyAffine(op);
  return llvm::TypeSwitch<Operation*, ScalarOp>(op)
      .Case(compareFloats)
      .Case(compareIntegers)
      .Case(bitcast)
      .Case([](arith::SelectOp) { return select; })
      .Case([](math::IsNaNOp) { return classification<isNan>(); })
      .Case([](math::IsInfOp) { return classification<isInfinite>(); })
      .Case([](math::IsFiniteOp) { return classification<isFinite>(); })
      .Case<arith::SIToFPOp, arith::UIToFPOp>(integerToFloat)
      .Case<arith::FPToSIOp, arith::FPToUIOp>(floatToInteger)
      .Default([](Operation* other) {
        ScalarOp compiled = compileFloatOp(other);
        return compiled ? compiled : compileIntegerOp(other);
      });
}

Values constantValue(Attribute attribute) {
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return {.reals = {real.getValueAsDouble()}};
  auto integer = dyn_cast<IntegerAttr>(attribute);
  if (!integer)
    badInput("a constant is not a number");
  int bits = integerBits(integer.getType());
  return {.integers = {wrapped(integer.getValue().getSExtValue(), bits)}};
}

int64_t wrapped(int64_t value, int bits) {
  return bits == 1 ? value & 1 : llvm::SignExtend64(value, bits);
}

int integerBits(Type type) {
  type = getElementTypeOrSelf(type);
  unsigned bits = type.isIndex() ? 64 : type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
  if (bits == 0 || bits > 64)
    badInput("it has values that are not numbers of 1 to 64 bits");
  return static_cast<int>(bits);
}

std::vector<int64_t> evaluateAffine(AffineExpr expression, size_t count,
                                    function_ref<std::vector<int64_t>(AffineExpr)> leaf) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return std::vector<int64_t>(count, constant.getValue());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (!binary)
    return leaf(expression);
  std::vector<int64_t> left = evaluateAffine(binary.getLHS(), count, leaf);
  std::vector<int64_t> right = evaluateAffine(binary.getRHS(), count, leaf);
  AffineExprKind kind = expression.getKind();
  for (auto [a, b] : llvm::zip(left, right)) {
    if (kind == AffineExprKind::Add)
      a += b;
    else if (kind == AffineExprKind::Mul)
      a *= b;
    else if (b <= 0)
      badInput("an affine map of the input divides by {}", b);
    else if (kind == AffineExprKind::Mod)
      a = llvm::mod(a, b);
    else
      a = kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(a, b)
                                           : llvm::divideCeilSigned(a, b);
  }
  return left;
}

} // namespace gs::reference
