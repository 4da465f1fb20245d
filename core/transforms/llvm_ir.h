#pragma once

#include "backend/backend.h"

#include <mlir/IR/BuiltinOps.h>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace gs {

/// Optimised LLVM IR for the module's target, from the llvm dialect. With `keepLines`, each
/// instruction has the line of its op's location as a debug location.
std::unique_ptr<llvm::Module> toLlvmIr(mlir::ModuleOp module, const Backend& backend,
                                       const Config& config, llvm::LLVMContext& context,
                                       bool keepLines);

} // namespace gs
