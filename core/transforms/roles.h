#pragma once

#include "plan/config.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

namespace gs {

/// Pipelines a kernel whose main loop fetches its tiles with the copy engine.
void splitRoles(mlir::func::FuncOp kernel, mlir::scf::ForOp loop, const Config& config);

/// The end of the kernel's buffers and signals, in bytes.
int64_t sharedBytesOf(mlir::func::FuncOp kernel);

} // namespace gs
