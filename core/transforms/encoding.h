#pragma once

#include "plan/data_tiling.h"

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Operation.h>

namespace gs {

/// On a configured op with data_tiling=true: a #gs.encoding each for A, B and the result.
constexpr llvm::StringLiteral encodingsAttrName = "gs.encodings";

/// Null without data tiling.
mlir::ArrayAttr encodingsOf(const TargetedProblem& work, const Config& config,
                            mlir::MLIRContext* context);

/// Undoes gs-materialize-encoding and returns the op on plain tensors, so that what comes before
/// the packing and after the unpacking can be fused into their kernels. Any other op stays as it
/// is.
mlir::Operation* withPlainOperands(mlir::Operation* op);

} // namespace gs
