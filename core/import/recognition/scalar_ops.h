#pragma once

#include "import/implicit_gemm.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace gs {

/// Of a linalg op that is fused.
constexpr size_t maxBodyOps = 128;

/// An arith or math op, on scalars or tensors, that every back end can apply to an element.
bool isFusable(mlir::Operation* op);

/// A linalg op that makes each element of its one result from elements of its operands, with
/// fusable ops alone.
bool isElementwise(mlir::linalg::LinalgOp op);

/// A change of type that keeps zero zero.
bool isConversion(mlir::Operation* op);

/// A value with its type, which tells u8 from i8.
struct TypedValue {
  mlir::Value value;
  ElementType type{};
};
/// The narrowest value that `value` is an exact widening of.
TypedValue beforeExactWidening(mlir::Value value);

void removeDeadOps(ScalarCode& code);

/// In words, what the code does to `from`, one of its values. `sideKind` names the addition of a
/// value that does not depend on `from`.
std::vector<std::string> describeSteps(const ScalarCode& code, mlir::Value from,
                                       llvm::function_ref<std::string(mlir::Value)> sideKind);

} // namespace gs
