#pragma once

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/IR/BuiltinOps.h>

namespace gs {

/// Rewrites each kernel that has a loop around a gs.dot, and tidies up after.
void forEachMainLoop(mlir::ModuleOp module,
                     llvm::function_ref<void(mlir::func::FuncOp, mlir::scf::ForOp)> rewrite);

/// Merges ops that compute the same value, and removes those whose results nothing uses.
void tidy(mlir::Operation* kernel);

/// What the kernels of a linalg op are named after.
std::string kernelNameOf(mlir::Operation* op);

} // namespace gs
