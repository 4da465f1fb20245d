// Calls of the instructions that the target table describes.
#pragma once

#include "transforms/lanes/lane_context.h"

namespace gs {

/// Calls a function that returns the bits of `type`, as one `field` or as a struct of several.
mlir::Value callForBits(const LaneContext& lanes, llvm::StringRef callee,
                        mlir::ValueRange arguments, CallType field, mlir::Type type);

/// One matrix instruction; the fragments may have any type of the right size. Returns the new sums.
mlir::Value callMatrixInstruction(const LaneContext& lanes, const Intrinsic& intrinsic,
                                  mlir::Value a, mlir::Value b, mlir::Value sums);

} // namespace gs
