#pragma once

#include "import/workload.h"
#include "support/error.h"

#include <mlir/IR/Block.h>
#include <mlir/IR/BuiltinOps.h>

#include <memory>

namespace gs {

/// Scalar code: a block of elementwise arith and math ops and constants that uses nothing from
/// outside and has no terminator. Its ops keep their locations.
struct ScalarCode {
  std::unique_ptr<mlir::Block> block;
  mlir::Value result; ///< an op's result or one of the block's arguments
};

/// A linalg op with all that fuses into its kernel.
struct ImplicitGemm {
  mlir::Operation* op = nullptr;
  mlir::Operation* last = nullptr; ///< the last consumer that is fused, or `op`
  Problem problem;
  /// What each of the problem's buffers holds: a tensor, memref or scalar of the function. The
  /// last is the fused result, or the memref that the op writes.
  std::vector<mlir::Value> values;
  /// From one argument per source to a value of the operand's type (signless i8 for u8). Where a
  /// guard of any source fails, the operand is zero whatever the code yields.
  ScalarCode a, b;
  /// From the sum (of the accumulator's type) and one argument per epilogue source to the stored
  /// value. It adds the initial value and narrows to the declared type itself.
  ScalarCode epilogue;
  /// If the problem has zero points: from one argument per epilogue source to the accumulator's
  /// type.
  ScalarCode aZeroPoint, bZeroPoint;
};

/// States an op's direction, by its directionName, where the maps cannot tell it.
constexpr llvm::StringLiteral convolutionAttribute = "convolution";

/// Leaves the IR as it is. Throws Error (BadInput) with the reason if `op` is no implicit GEMM.
ImplicitGemm recognize(mlir::Operation* op);

struct SkippedOp {
  mlir::Operation* op = nullptr;
  std::string reason;
  bool isProduct = false; ///< it is one, but its sizes or memory are past what a kernel can take
};

struct Recognition {
  std::vector<ImplicitGemm> gemms; ///< in program order
  std::vector<SkippedOp> skipped;  ///< ops that look like one and are not
};
Recognition recognizeAll(mlir::ModuleOp module, const std::stop_token& stop = {});

} // namespace gs
