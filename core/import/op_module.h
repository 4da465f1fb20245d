#pragma once

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

namespace gs {

struct OpModule {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::Operation* op = nullptr; ///< the linalg op, for recognize()
};

} // namespace gs
