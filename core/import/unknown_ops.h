#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace gs {

/// Makes functions that get their data from ops of unknown dialects, as IREE's dispatches do, into
/// ones that can be run: those ops' regions are inlined, and their results become arguments.
void exposeUnknownInputs(mlir::ModuleOp module);

} // namespace gs
