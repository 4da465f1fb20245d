#pragma once

#include "reference/values.h"

#include <mlir/IR/AffineExpr.h>

#include <functional>

namespace gs::reference {

using Operands = std::span<const Values* const>;

/// An elementwise op, on operands of equal size.
using ScalarOp = std::function<Values(Operands)>;

/// For the arith and math ops that have operands, and affine.apply; empty for any other op.
ScalarOp compileScalarOp(mlir::Operation* op);

/// An integer or float attribute as one point. Throws for others.
Values constantValue(mlir::Attribute attribute);

/// The value that an integer of `bits` bits holds after being given `value`.
int64_t wrapped(int64_t value, int bits);
int integerBits(mlir::Type type);

/// `expression` at `count` points; `leaf` gives the values of a dimension or symbol.
std::vector<int64_t>
evaluateAffine(mlir::AffineExpr expression, size_t count,
               llvm::function_ref<std::vector<int64_t>(mlir::AffineExpr)> leaf);

// The two halves of compileScalarOp().
ScalarOp compileFloatOp(mlir::Operation* op);
ScalarOp compileIntegerOp(mlir::Operation* op);

} // namespace gs::reference
